"""A source stays itself through renames, rotation, moves and copies."""

import gzip
import os
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from support import FIXTURES, SAMPLES, by_name, cli, write

from placedict import InputError, NotFoundError, Project
from placedict.records import IngestOptions
from placedict.store import open_store, usage

JANUARY = "兼六園 駐車場\n金沢駅 ランチ\n兼六園 駐車場\n"
FEBRUARY = "東尋坊 バス\n兼六園 駐車場\n"
POSTS = "".join(f"兼六園で{thing}を見た。\n" for thing in ("桜", "雪", "池", "内緒の人"))


def counts(project, *terms):
    with open_store(project.path) as db:
        return usage.term_counts(db, terms)


def spots(*names):
    return "name,lat,lon\n" + "".join(f"{name},36.5,136.6\n" for name in names)


def as_stored_by_the_first_release(project):
    with closing(sqlite3.connect(project.path)) as conn, conn:
        conn.execute(
            "UPDATE sources SET fingerprint = substr(fingerprint, 1, 32), relative_path = NULL, length = NULL, "
            "sample = NULL"
        )


@pytest.mark.parametrize("first_release", [False, True])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize("rotation", ["renamed", "grown", "compressed"])
def test_a_rotated_log(project, rotation, together, order, first_release):
    project.ingest(write("q.log", JANUARY), kind="queries")
    if first_release:
        as_stored_by_the_first_release(project)
    last = (JANUARY + "香林坊 バス\n" * (rotation == "grown")).encode()
    rotated = write("q.log.1.gz", gzip.compress(last)) if rotation == "compressed" else write("q.log.1", last)
    files = [write("q.log", FEBRUARY), rotated][::order]
    for some in [files] if together else [[file] for file in files]:
        project.ingest(*some, kind="queries")
    assert counts(project, "兼六園", "金沢駅", "東尋坊") == [3, 1, 1]
    assert {source.name for source in project.sources()} == {"q.log", rotated.name}


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("together", [True, False])
def test_a_rotated_gazetteer(project, together, order):
    project.ingest(write("spots.csv", spots("兼六園")))
    files = [Path("spots.csv").rename("spots.csv.1"), write("spots.csv", spots("東尋坊"))][::order]
    for some in [files] if together else [[file] for file in files]:
        project.ingest(*some)
    assert by_name(project).keys() == {"兼六園", "東尋坊"}


def test_a_new_edition_replaces_the_old_though_a_backup_lies_beside_it(project):
    project.ingest(write("spots.csv", spots("兼六園", "東尋坊")))
    shutil.copy("spots.csv", "spots.csv.bak")
    assert project.ingest(write("spots.csv", spots("兼六園")))[0].removed == ("東尋坊",)


def test_a_new_month_of_a_log_under_the_same_name(project):
    project.ingest(write("q.log", JANUARY), kind="queries")
    assert "--replace" in project.ingest(write("q.log", FEBRUARY))[0].notes[-1]
    assert counts(project, "兼六園", "金沢駅") == [3, 1]
    project.ingest(write("q.log", FEBRUARY + "東尋坊 宿\n"))
    assert counts(project, "兼六園", "東尋坊") == [3, 2]
    project.ingest(write("q.log", "輪島 朝市\n"), replace=True)
    assert counts(project, "兼六園", "東尋坊", "輪島") == [2, 0, 1]
    assert "q.log~1" in cli("forget", "q.log").stderr
    project.forget("q.log~1")
    assert not project.sources()


def test_a_corrected_log_counts_once(project):
    lines = [f"兼六園 語{number}\n" for number in range(20)]
    project.ingest(write("q.log", "".join(lines)), kind="queries")
    project.ingest(write("q.log", "".join(lines[:5] + lines[6:])))
    assert counts(project, "兼六園", "語5") == [19, 0]


@pytest.fixture
def quoted(project):
    project.ingest(write("spots.csv", spots("兼六園", "東尋坊")), write("posts.txt", POSTS))
    project.score()
    return project


@pytest.mark.parametrize("first_release", [False, True])
def test_a_new_month_of_a_corpus_under_the_same_name(quoted, first_release):
    if first_release:
        as_stored_by_the_first_release(quoted)
    write("posts.txt", "東尋坊は風が強かった。\n")
    with pytest.raises(InputError, match="--replace"):
        quoted.ingest("posts.txt")
    assert quoted.explain("兼六園").examples
    write("posts-january.txt", POSTS)
    quoted.ingest("posts.txt")
    quoted.score()
    assert [by_name(quoted)[name].count for name in ("兼六園", "東尋坊")] == [4, 1]
    quoted.ingest(write("posts.txt", "東尋坊で夕日を見た。\n"), replace=True)
    assert len(quoted.sources()) == 3


@pytest.mark.parametrize("first_release", [False, True])
def test_a_line_removed_from_a_corpus_is_no_longer_quoted(quoted, first_release):
    if first_release:
        as_stored_by_the_first_release(quoted)
    assert "内緒".encode() in quoted.path.read_bytes()
    quoted.ingest(write("posts.txt", POSTS.replace("兼六園で内緒の人を見た。\n", "")))
    assert "内緒".encode() not in quoted.path.read_bytes()
    quoted.score()
    assert len(quoted.explain("兼六園").examples) == 3


def test_options_are_remembered(project):
    options = IngestOptions(columns={"name": "避難所名"}, credit="金沢市")
    project.ingest(write("h.csv", "名称,避難所名,緯度,経度\n泉公民館,小丸山小学校,36.5,136.6\n"), options=options)
    assert project.build("h.csv", out="out").ingested[0].unchanged
    project.build(write("h.csv", "名称,避難所名,緯度,経度\n泉公民館,野々市中学校,36.5,136.6\n"), out="out")
    assert (list(by_name(project)), project.sources()[0].credit) == (["野々市中学校"], "金沢市")
    project.ingest("h.csv", options=IngestOptions(columns={"name": ""}, credit=""))
    assert (list(by_name(project)), project.sources()[0].credit) == (["泉公民館"], None)


def test_a_stated_encoding_is_remembered_until_the_file_is_saved_as_utf8(project):
    project.ingest(write("a.txt", "Café\n", "latin-1"), kind="names", options=IngestOptions(encoding="latin-1"))
    for name, encoding in (("Crêpe", "latin-1"), ("兼六園", "utf-8")):
        project.ingest(write("a.txt", name, encoding))
        assert list(by_name(project)) == [name]


@pytest.mark.parametrize(
    ("carry", "first_release"), [(shutil.move, False), (shutil.move, True), (shutil.copytree, False)]
)
def test_a_project_in_another_folder(carry, first_release):
    files = write("old/data/spots.csv", spots("兼六園")), write("old/data/posts.txt", POSTS)
    Project("old/placedict.db").ingest(*files)
    if first_release:
        as_stored_by_the_first_release(Project("old/placedict.db"))
    project = Project(Path(carry("old", "new"), "placedict.db"))
    project.ingest(write("new/data/spots.csv", spots("兼六園", "東尋坊")))
    project.score()
    assert [Path(source.path).parts[-3] for source in project.sources()] == ["new", "new"]
    assert by_name(project)["兼六園"].count == 4


def test_a_store_copied_alone_and_a_renamed_corpus_are_still_read(project):
    project.ingest(write("spots.csv", spots("兼六園")), write("posts.txt", POSTS))
    Path("backup").mkdir()
    copy = Project(shutil.copy(project.path, "backup"))
    copy.score()
    Path("posts.txt").rename("backup/2026.txt")
    project.score()
    assert by_name(copy)["兼六園"].count == by_name(project)["兼六園"].count == 4


def test_forget_means_the_file_that_the_path_leads_to(project):
    project.ingest(write("a/spots.csv", spots("兼六園")), write("b/spots.csv", spots("東尋坊")))
    os.chdir("b")
    project.forget("spots.csv")
    with pytest.raises(NotFoundError, match="give its path"):
        project.forget("spots.csv")
    assert list(by_name(project)) == ["兼六園"]


def test_newer_readers_read_an_old_stores_files_again_and_count_nothing_twice(project):
    shutil.copy(FIXTURES / "stores" / "0.1.db", project.path)
    project.ingest(write("q.log", JANUARY), kind="queries")
    as_stored_by_the_first_release(project)
    before = counts(project, "兼六園"), len(project.sources())
    files = (SAMPLES / "postal.csv", "q.log")
    assert not any(report.unchanged for report in project.ingest(*files))
    assert all(report.unchanged for report in project.ingest(*files))
    assert (counts(project, "兼六園"), len(project.sources())) == before
    assert project.explain("金沢市").entries[0][1].key == "jp:17201"


class Model:
    """Each file has a word of its own. A list's path has one edition, and a log's any number of periods."""

    def __init__(self):
        self.files, self.sources = {}, {}

    def ingest(self, names):
        for name in names:
            self.sources[self.files[name]] = name
        for word, name in list(self.sources.items()):
            if name in names and word != self.files[name]:
                if name.endswith(".csv"):
                    del self.sources[word]
                else:
                    self.sources[word] = next((now for now, held in self.files.items() if held == word), None)


@pytest.mark.parametrize("seed", range(12))
def test_random_histories(seed):
    choose, model, home, words = random.Random(seed), Model(), Path("home"), []
    home.mkdir()
    Project(home / "placedict.db").decide("三茶", "reject")
    for step in range(30):
        project, suffix = Project(home / "placedict.db"), choose.choice([".csv", ".log"])
        name, other = (stem + suffix for stem in choose.sample("abc", 2))
        action = choose.choice(["write", "write", "rename", "move", "ingest", "ingest", "ingest", "forget"])
        if action == "write":
            words.append(f"第{step}公園")
            model.files[name] = words[-1]
            write(home / name, spots(words[-1]) if suffix == ".csv" else f"{words[-1]} 地図\n")
        elif action == "rename" and name in model.files:
            (home / name).replace(home / other)
            model.files[other] = model.files.pop(name)
        elif action == "move":
            home = home.rename(f"home{step}")
        elif action == "ingest" and (names := [one for one in (name, other)[: step % 2 + 1] if one in model.files]):
            project.ingest(*(home / one for one in names), kind="gazetteer" if suffix == ".csv" else "queries")
            model.ingest(names)
        elif action == "forget" and name in model.sources.values():
            project.forget(home / name)
            model.sources = {word: held for word, held in model.sources.items() if held != name}
        project = Project(home / "placedict.db")
        listed = by_name(project)
        held = {word: uses + (word in listed) for word, uses in zip(words, counts(project, *words), strict=True)}
        assert held == {word: int(word in model.sources) for word in words}
        assert len(project.sources()) == len(model.sources)
