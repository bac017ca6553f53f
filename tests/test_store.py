import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from support import FIXTURES, POSTAL, SAMPLES, by_name, cli, write

from placedict import NameFilter, NotFoundError, Project, StoreError
from placedict.records import SortKey
from placedict.store import connection


def execute(path, sql):
    with closing(sqlite3.connect(path)) as conn, conn:
        return conn.executescript(sql)


@pytest.mark.parametrize(
    "command",
    [
        "status",
        "list",
        "score",
        "discover",
        "review",
        "export out",
        "decisions",
        "forget a",
        "similar 三茶",
    ],
)
def test_a_read_does_not_create_a_store(command):
    assert "There is no store at typo.db" in cli(*command.split(), "--db", "typo.db", status=1, input="").stderr
    assert not list(Path().iterdir())


def test_an_export_with_no_store_points_to_the_built_in_places():
    assert "add --national" in cli("export", "out", status=1).stderr


@pytest.mark.parametrize("command", ["tag", "explain 渋谷", "count a.txt --out out", "export out --national"])
def test_a_mistyped_store_is_an_error_even_where_none_is_needed(command):
    Project("mine.db").decide("渋谷", "reject")
    write("Thumbs.db", "no store" * 20)
    said = cli(*command.split(), "--db", "mien.db", status=1, input="渋谷").stderr
    assert "There is no store at mien.db. Check --db: that folder has mine.db." in said
    assert "no folder wrok" in cli(*command.split(), "--db", "wrok/mine.db", status=1, input="渋谷").stderr
    assert sorted(file.name for file in Path().iterdir()) == ["Thumbs.db", "mine.db"]


@pytest.mark.parametrize(
    "make",
    [
        lambda path: write(path, "名前,緯度\n" * 99),
        lambda path: execute(path, "PRAGMA journal_mode=WAL; CREATE TABLE mine (a)"),
    ],
)
def test_another_file_is_left_alone(project, make):
    make(project.path)
    before = project.path.read_bytes()
    with pytest.raises(StoreError, match="not a placedict store"):
        project.ingest(POSTAL / "ken_all.csv")
    assert project.path.read_bytes() == before
    assert list(Path.cwd().iterdir()) == [project.path]


def test_a_newer_store_is_left_alone(postal):
    execute(
        postal.path,
        "INSERT INTO _sqlite_migrations (migration_set, name, applied_at) VALUES ('placedict', '9999_x', '')",
    )
    before = postal.path.read_bytes()
    with pytest.raises(StoreError, match="newer placedict"):
        postal.decide("三茶", "place")
    assert postal.path.read_bytes() == before


def test_pending_migrations_are_applied(project, monkeypatch):
    files = connection.migration_files()
    with monkeypatch.context() as patch:
        patch.setattr(connection, "migration_files", lambda: files[:1])
        with connection.open_store(project.path, create=True) as db, connection.transaction(db):
            db.execute("INSERT INTO names (name, origin) VALUES ('三茶', 'names')")
    assert project.score().scored == 1


def test_a_verdict_without_its_name_does_not_hide_an_unscored_name(project, monkeypatch):
    files = connection.migration_files()
    with monkeypatch.context() as patch:
        patch.setattr(connection, "migration_files", lambda: files[:8])
        with connection.open_store(project.path, create=True) as db, connection.transaction(db):
            db.execute("INSERT INTO names (name, origin) VALUES ('三茶', 'names')")
            db.execute("INSERT INTO verdicts VALUES ('ムサコ', 1, NULL, 0.5)")
    assert project.status().stale["score"] == "1 name has no fresh score"


def test_the_first_format_opens_whole(project):
    shutil.copy(FIXTURES / "stores" / "0.1.db", project.path)
    status, names = project.status(), by_name(project)
    assert [source.kind for source in status.sources] == [
        "gazetteer",
        "gazetteer",
        "corpus",
        "queries",
        "labels",
        "names",
    ]
    assert [(one.name, one.decision, one.reading, one.alias_of) for one in project.decisions()] == [
        ("さいアリ", "landmark", None, "さいたまスーパーアリーナ"),
        ("三茶", "place", "サンチャ", "三軒茶屋"),
    ]
    assert (names["三小牛町"].reading, names["ハマスタ"].is_place, names["兼六園"].lat) == (
        "ミツコウジマチ",
        True,
        36.562,
    )
    assert all(one.landmark_score is not None for one in names.values())
    assert project.explain("兼六園").cowords == ("入園料",)
    assert project.explain("ハマスタ").examples
    assert len(project.similar("三茶")) == 10
    assert [state.name for state in project.redo()] == ["ムサコ"]
    assert project.export("out").rows


def test_one_file_at_rest(discovered):
    discovered.decide("三茶", "place")
    assert list(Path.cwd().iterdir()) == [discovered.path]
    assert Project(shutil.copy(discovered.path, "copy.db")).similar("三茶") == discovered.similar("三茶")


def test_decisions_cannot_be_changed(postal):
    postal.decide("三茶", "place")
    for sql in ("DELETE FROM decisions", "UPDATE decisions SET decision = 'reject'"):
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            execute(postal.path, sql)


def test_status_leads_through_the_stages(project):
    project.ingest(SAMPLES / "places.csv", SAMPLES / "invented_posts.txt")
    for command, run in [
        ("discover", project.discover),
        ("score", project.score),
        ("review", lambda: project.decide("三茶", "place")),
        ("export out", lambda: project.export("out")),
    ]:
        assert project.status().next_command == f"placedict {command}"
        run()
    assert not project.status().stale
    project.decide("ハマスタ", "place")
    assert project.status().stale.keys() == {"export"}


def test_filters_and_sorting(postal):
    def names(**conditions):
        return [record.name for record in postal.names(NameFilter(**conditions))]

    postal.decide("香林坊", "place")
    assert names(kind="building") == ["あべのハルカス"]
    assert names(search="みつこ") == names(search="小牛") == ["三小牛町"]
    assert names(search="%") == names(search="' OR 1 --") == []
    assert names(decided=True) == ["香林坊"]
    assert "一円" in names(reason="withheld")
    assert names(sort=SortKey.SITES)[0] == "中央区"
    with pytest.raises(NotFoundError, match=r"ken_all\.csv"):
        names(source="typo.csv")


def test_forget_keeps_decisions(postal):
    postal.score()
    postal.decide("三小牛町", "place")
    postal.forget("ken_all.csv")
    assert by_name(postal).keys() == {"三小牛町"}
    assert "笹屋町".encode() not in postal.path.read_bytes()


def test_forget_really_removes_text(discovered):
    discovered.ingest(write("log.txt", "兼六園 内緒の話\n"), kind="queries")
    discovered.score()
    discovered.export("out")
    secrets = [text.encode() for text in ("待ち合わせ", "ニコタマ", "タピオカ", "内緒の話")]
    assert all(secret in discovered.path.read_bytes() for secret in secrets)
    discovered.forget("invented_posts.txt")
    discovered.forget("log.txt")
    assert not any(secret in discovered.path.read_bytes() for secret in secrets)


def test_a_project_keeps_its_store_when_the_folder_changes(postal, monkeypatch, tmp_path_factory):
    project = Project("placedict.db")
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    project.decide("三茶", "place")
    assert (len(postal.decisions()), list(Path().iterdir())) == (1, [])


def test_a_read_only_store_of_the_first_format_is_read_as_it_is(project, monkeypatch):
    shutil.copy(FIXTURES / "stores" / "0.1.db", project.path)
    # Root may write anywhere.
    access = os.access
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK and access(path, mode))
    assert by_name(project)["三茶"].decision == "place"
    assert next(project.tag("三茶で飲む")).spans[0].name == "三軒茶屋"
    assert project.export("out").rows
    with pytest.raises(StoreError, match="read-only"):
        project.decide("ハマスタ", "place")
    assert project.path.read_bytes() == (FIXTURES / "stores" / "0.1.db").read_bytes()
