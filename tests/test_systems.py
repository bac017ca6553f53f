"""What differs between Linux, macOS and Windows. Most of it can only go wrong on Windows, but runs everywhere."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from filelock import FileLock
from support import IS_WINDOWS, POSTAL, SAMPLES, cli, mecab, shell, split, temporary_folder_at, wait_until, write

from placedict import ExportError, Project
from placedict.demo import run_demo
from placedict.records import DiscoverSettings
from placedict.runtime.parallel import CORES
from placedict.runtime.shell import command_line, expanded

# 表 ends in a backslash in cp932, which lacks 𠮷. The rest means something to a shell, a URI or MeCab.
AWKWARD = "山田 太郎の表　𠮷 (1), R&D #2 100%"
REPEATABLE = DiscoverSettings(repeatable=True, builtin=False)


def judged(project):
    return [(one.name, one.place_score, one.neighbour_ratio, one.cluster_ratio) for one in project.names()]


def discover_afresh(path):
    project = Project(path)
    project.ingest(SAMPLES / "postal.csv", SAMPLES / "places.csv", SAMPLES / "invented_posts.txt")
    return project, project.discover(REPEATABLE)


def test_without_annoy_the_answers_are_the_same(discovered, monkeypatch):
    expected = judged(discovered), discovered.similar("三茶")
    monkeypatch.setitem(sys.modules, "annoy", None)
    # As for a vocabulary large enough that the store's index would be used.
    monkeypatch.setattr("placedict.discover.vectors.search._WORDS_PER_NODE", 0)
    assert discovered.similar("三茶") == expected[1]
    project, report = discover_afresh("other.db")
    assert report.index_recall is None
    assert not [note for note in report.notes if "Annoy" in note]
    assert (judged(project), project.similar("三茶")) == expected


@pytest.mark.parametrize("export_format", ["unidic", "ipadic", "sudachi", "kuromoji", "janome"])
def test_an_export_among_awkward_paths_leaves_no_temporary_file(postal, export_format):
    postal.decide("三茶", "place")
    (temporary := Path(AWKWARD, "temp")).mkdir(parents=True)
    store, out = postal.path.rename(Path(AWKWARD, "地名.db")), Path(AWKWARD, "辞書")
    cli("export", out, "--format", export_format, "--db", store, env=temporary_folder_at(temporary))
    assert [one.after for one in Project(store).diff(out, ["三茶で飲む"])] == [("三茶",)]
    assert not [path for path in out.iterdir() if path.is_dir()]
    wait_until(lambda: not list(temporary.iterdir()))


def test_a_store_on_a_share(tmp_path):
    """To SQLite, what follows two slashes is a server's name."""
    share = Path(f"\\\\?\\{tmp_path}" if IS_WINDOWS else f"/{tmp_path}")
    project = Project(share / "placedict.db")
    project.ingest(shutil.copy(POSTAL / "ken_all.csv", share))
    project.export(share / "out")
    assert split(mecab("out"), "三小牛町に行く")[0] == "三小牛町"
    # A write-ahead log needs shared memory, which a network lacks. These two bytes would be 2.
    assert Path("placedict.db").read_bytes()[18:20] == b"\1\1"


@pytest.mark.parametrize("export_format", ["unidic", "csv"])
def test_a_file_that_another_program_has_open_is_replaced_with_all_the_others_or_not_at_all(postal, export_format):
    held = Path("out", postal.export("out", format=export_format).files[0 if export_format == "csv" else -1])
    postal.decide("さいアリ", "place")
    before = {file: file.read_bytes() for file in Path("out").iterdir()}
    if IS_WINDOWS:
        with held.open("rb"), pytest.raises(ExportError, match=f"has .*{held.name} open. Nothing was written"):
            postal.export("out", format=export_format)
        assert {file: file.read_bytes() for file in Path("out").iterdir()} == before
        postal.export("out", format=export_format)
    else:
        with held.open("rb") as old:
            postal.export("out", format=export_format)
            assert old.read() == before[held]
    assert held.read_bytes() != before[held]


def test_a_dictionary_that_sudachi_has_loaded_is_replaced(postal):
    import sudachipy

    running = eval(postal.export("out", format="sudachi").usage, {"sudachipy": sudachipy}).tokenizer()
    postal.decide("さいアリ", "place")
    restarted = eval(postal.export("out", format="sudachi").usage, {"sudachipy": sudachipy}).tokenizer()
    assert [len(one.tokenize("さいアリ")) for one in (running, restarted)] == [2, 1]


def test_the_demo_runs_among_awkward_paths_and_lets_go_of_its_folder(monkeypatch):
    Path(AWKWARD).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(Path(AWKWARD).absolute()))
    report = run_demo(folder := Path(AWKWARD, "見本"))
    assert "さいアリ" in report.after
    assert Project(report.store).similar("三茶")[0].similarity > 0.5
    shutil.rmtree(folder)


def tagged(content, *options):
    command = [sys.executable, "-m", "placedict", "tag", "--json", *options]
    environment = os.environ | {"PYTHONIOENCODING": "cp932"}
    return subprocess.run(command, input=content, capture_output=True, env=environment, check=True).stdout


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "utf-16"])
def test_pipes_carry_what_the_shell_writes_and_give_utf8_with_lf(encoding):
    texts = ["ok", "三茶で飲む", "表参道"]
    printed = tagged("\r\n".join(texts).encode(encoding), *([] if IS_WINDOWS else ["--encoding", encoding]))
    assert b"\r" not in printed
    assert [json.loads(line)["text"] for line in printed.decode().splitlines()] == texts


def test_redirected_output_is_the_same_on_every_system(project):
    project.decide("𠮷野ヶ丘", "place")
    shell(f"{command_line(sys.executable)} -m placedict decisions > dump.tsv")
    assert Path("dump.tsv").read_bytes() == project.dump_decisions().encode()


def test_a_line_down_a_pipe_is_answered_before_the_next_comes():
    command = [sys.executable, "-m", "placedict", "tag", "--csv"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write("三茶で飲む\n".encode())
        process.stdin.flush()
        assert process.stdout.readline().startswith(b"line,")
        assert "三軒茶屋" in process.stdout.readline().decode()


def test_a_printed_command_keeps_its_arguments():
    arguments = [AWKWARD, "text=自由 記述", "@a;b", "a,b", "it's", "a^b|c", str(Path("out", "user.dic").absolute())]
    script = write("arguments.py", "import json, sys; print(json.dumps(sys.argv[1:]))")
    assert json.loads(shell(command_line(sys.executable, script, *arguments))) == arguments


def test_wildcards_are_filled_in_and_nothing_else():
    for name in ("data1.csv", "data[1].csv", "三茶か"):
        write(name, "")
    unchanged = ["data[1].csv", "--text", "三茶?", "100%%", "$PATH", "~三茶", "*.tsv"]
    assert list(expanded(unchanged)) == unchanged
    assert list(expanded(["*.csv", "data[1].*"])) == ["data1.csv", "data[1].csv", "data[1].csv"]
    assert Path(*expanded(["~/a.csv"])) == Path.home() / "a.csv"
    assert json.loads(cli("tag", "--json", "--text", "~三茶 100%% $PATH").stdout)["text"] == "~三茶 100%% $PATH"


def test_the_line_that_rebuilds_for_another_sudachi(postal):
    line = postal.export("辞書 out", format="sudachi").usage.splitlines()[-1].removeprefix("# ")
    shell(line, env=os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"})
    assert Path("辞書 out/rebuilt.dic").stat().st_size == Path("辞書 out/user.dic").stat().st_size


# Each worker holds a lock for as long as it lives.
BUSY_WORKERS = """
import os, pathlib, time
from filelock import FileLock
from placedict.runtime.parallel import parallel_map
def work(number):
    with FileLock(f"{number}.lock"):
        pathlib.Path(f"{number}.started").touch()
        time.sleep(600)
print(os.getpid(), flush=True)
list(parallel_map(work, range(3)))
"""


@pytest.mark.skipif(CORES == 1, reason="one core starts no workers")
def test_workers_end_with_a_killed_parent():
    with subprocess.Popen([sys.executable, "-c", BUSY_WORKERS], stdout=subprocess.PIPE) as process:
        # On Windows a virtual environment's python.exe only starts the real one.
        parent = int(process.stdout.readline())
        wait_until(lambda: Path("0.started").exists() and Path("1.started").exists())
        os.kill(parent, 9)
    for number in (0, 1):
        with FileLock(f"{number}.lock", timeout=60) as lock:
            assert lock.is_locked
