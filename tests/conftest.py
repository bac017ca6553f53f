import shutil

import pytest
from hypothesis import HealthCheck, settings
from support import POSTAL, SAMPLES

from placedict import Project
from placedict.records import DiscoverSettings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PLACEDICT_DB", raising=False)


@pytest.fixture
def project():
    return Project()


@pytest.fixture
def postal(project):
    project.ingest(POSTAL / "ken_all.csv")
    return project


@pytest.fixture(scope="session")
def _discovered_store(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("discovered") / "placedict.db")
    project.ingest(SAMPLES / "postal.csv", SAMPLES / "places.csv", SAMPLES / "invented_posts.txt")
    project.discover(DiscoverSettings(repeatable=True, builtin=False))
    project.score()
    return project.path


@pytest.fixture
def discovered(_discovered_store, project):
    """The sample data, ingested, discovered and scored."""
    shutil.copy(_discovered_store, project.path)
    return project
