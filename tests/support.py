"""What the tests share, other than fixtures."""

import csv
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import fugashi
import pytest
import unidic_lite

from placedict import Project
from placedict.records import Entry, IngestOptions
from placedict.store import open_store

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"
POSTAL = FIXTURES / "postal"
SAMPLES = ROOT / "placedict" / "sample"
IS_WINDOWS = sys.platform == "win32"
KILLED = 9 if IS_WINDOWS else -9
"""The status after os.kill(pid, 9), which ends a process at once on Windows too."""


def cli(*arguments, status=0, prefix=(), **options):
    command = [*prefix, sys.executable, "-m", "placedict", *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert "Traceback" not in result.stderr
    assert result.returncode == status, result.stderr
    return result


def shell(line, **options):
    """What a printed command prints, in sh or cmd."""
    result = subprocess.run(line, shell=True, capture_output=True, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def temporary_folder_at(folder):
    return os.environ | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(Path(folder).absolute()))


def posix_only(feature):
    return pytest.mark.skipif(IS_WINDOWS, reason=f"needs {feature}, which Windows lacks")


def write(name, content, encoding="utf-8"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return path


def entries_of(path, kind=None, **options):
    """What ingesting a file stores, in the file's order."""
    with tempfile.TemporaryDirectory() as folder:
        Project(Path(folder, "a.db")).ingest(path, kind=kind, options=IngestOptions(**options))
        with open_store(Path(folder, "a.db")) as db:
            return [
                Entry(*row) for row in db.execute(f"SELECT {', '.join(Entry._fields)} FROM entries ORDER BY position")
            ]


def by_name(project, **options):
    return {record.name: record for record in project.names(**options)}


def mecab(folder=None, dicdir=unidic_lite.DICDIR):
    """fugashi as a user would start it."""
    user = ["-u", str(Path(folder, "user.dic"))] if folder else []
    if folder and IS_WINDOWS:
        # fugashi never closes a dictionary, so a later export could not replace it.
        user[1] = shutil.copy(user[1], tempfile.mkdtemp(dir=Path.cwd().parent))
    kind = fugashi.Tagger if dicdir == unidic_lite.DICDIR else fugashi.GenericTagger
    return kind(shlex.join(["-r", os.devnull, "-d", str(dicdir), *user]))


def split(tagger, text):
    return [word.surface for word in tagger(text)]


def exported_rows(folder, file="user.csv"):
    with Path(folder, file).open(encoding="utf-8", newline="") as stream:
        return list(csv.reader(stream))


def require(available, what):
    """CI installs everything, so there a missing tool is a failure."""
    if not available:
        assert not os.environ.get("PLACEDICT_SKIP_NOTHING"), f"{what} is missing"
        pytest.skip(f"needs {what}", allow_module_level=True)
