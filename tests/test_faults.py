"""Whatever happens, the store is sound, every decision is there, and the earlier export still loads."""

import os
import select
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from support import KILLED, POSTAL, SAMPLES, cli, mecab, posix_only, require, split, wait_until, write

from placedict import Project, StoreError
from placedict.files.text_files import OUTPUT_RECORD
from placedict.store import connection

# Counts writing statements and renames, and dies without warning at the chosen one.
KILLER = """
import os, sqlite3, sys
from placedict.cli import main
target, seen, connect, replace = int(sys.argv.pop(1)), 0, sqlite3.connect, os.replace
def tick(statement="INSERT"):
    global seen
    seen += statement.lstrip().startswith(("INSERT", "DELETE", "UPDATE", "CREATE", "COMMIT", "VACUUM"))
    if seen == target:
        os.kill(os.getpid(), 9)
def traced(*arguments, **options):
    conn = connect(*arguments, **options)
    conn.execute("PRAGMA cache_size = 1") if "immutable" not in arguments[0] else None
    conn.set_trace_callback(tick)
    return conn
sqlite3.connect, os.replace = traced, lambda *paths: (tick(), replace(*paths))
try:
    main()
finally:
    print("\\n", seen)
"""
WRITING_COMMANDS = {
    "ingest": ["ingest", POSTAL / "ken_all.csv"],
    # Repeatable, or the number of statements would differ from the run that counted them.
    "discover": ["discover", "--method", "neighbours", "--repeatable"],
    "score": ["score"],
    "decide": ["decide", "ららぽ", "place"],
    "decisions": ["decisions", "--load", "theirs.tsv"],
    "forget": ["forget", "invented_posts.txt"],
    "export": ["export", "out", "--auto"],
}


@pytest.fixture
def worked(discovered):
    discovered.decide("三茶", "place")
    discovered.export("out")
    discovered.ingest(POSTAL / "jigyosyo.csv")
    write("theirs.tsv", "name\tdecision\nハマスタ\tlandmark\n")
    return discovered


def assert_unharmed(project):
    assert project.explain("三茶").record.decision == "place"
    with closing(sqlite3.connect(project.path)) as conn:
        assert conn.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert split(mecab("out"), "三茶で飲む")[0] == "三茶"


def killed_at(step, arguments):
    return subprocess.run(
        [sys.executable, "-c", KILLER, str(step), *map(str, arguments)], capture_output=True, encoding="utf-8"
    )


@pytest.mark.parametrize("command", WRITING_COMMANDS)
def test_killed_at_many_points(worked, command):
    start = {path: path.read_bytes() for path in (worked.path, *Path("out").iterdir())}
    before = list(worked.names())
    steps = int(killed_at(-1, WRITING_COMMANDS[command]).stdout.split()[-1])
    after = {record.name for record in worked.names()}
    for step in sorted({1, steps // 3 + 1, steps * 2 // 3 + 1, steps - 1, steps}):
        for path, content in start.items():
            path.write_bytes(content)
        assert killed_at(step, WRITING_COMMANDS[command]).returncode == KILLED
        assert_unharmed(worked)
        assert {record.name for record in worked.names()} in ({record.name for record in before}, after)


@pytest.mark.parametrize("step", [1, 5, 20, 30, 60])
def test_killed_while_creating_the_store(project, step):
    assert killed_at(step, WRITING_COMMANDS["ingest"]).returncode == KILLED
    assert project.ingest(POSTAL / "ken_all.csv")[0].source.size


@posix_only("a limit on the size of files")
@pytest.mark.parametrize("command", WRITING_COMMANDS)
def test_a_full_disk(worked, command):
    import resource

    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4_096, 4_096))

    assert "room" in cli(*WRITING_COMMANDS[command], status=1, preexec_fn=no_room).stderr
    assert_unharmed(worked)
    assert sorted(path.name for path in Path("out").iterdir()) == [OUTPUT_RECORD, "report.txt", "user.csv", "user.dic"]


@posix_only("mode bits")
def test_a_read_only_folder(worked, tmp_path_factory):
    # Root obeys permissions only without this capability.
    prefix = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    require(not prefix or shutil.which("setpriv"), "setpriv")
    Path().chmod(0o555)
    try:
        assert "Copy it somewhere writable" in cli("decide", "ららぽ", "place", prefix=prefix, status=1).stderr
        assert "may write there" in cli("export", "new", prefix=prefix, status=1).stderr
        assert "三茶" in cli("list", prefix=prefix).stdout
        cli("export", tmp_path_factory.mktemp("elsewhere"), prefix=prefix)
    finally:
        Path().chmod(0o755)
    assert_unharmed(worked)


def test_writers_at_once(worked):
    worked.ingest(write("names.txt", "".join(f"第{number}館\n" for number in range(20_000))), kind="names")
    with ThreadPoolExecutor(3) as pool:
        scoring = pool.submit(cli, "score")
        list(pool.map(lambda number: Project().decide(f"第{number}館", "place"), range(150)))
        scoring.result()
    assert len(worked.decisions()) == 151
    assert_unharmed(worked)


def test_a_writer_that_never_finishes(worked, monkeypatch):
    monkeypatch.setattr(connection, "BUSY_SECONDS", 0.05)
    with closing(sqlite3.connect(worked.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreError, match="being written by another program"):
            worked.decide("ららぽ", "place")


@pytest.mark.parametrize("share", [0.001, 0.3, 0.9])
def test_a_truncated_store_is_left_for_recovery(worked, share):
    content = worked.path.read_bytes()[: int(worked.path.stat().st_size * share)]
    worked.path.write_bytes(content)
    assert "damaged or cut short" in cli("decide", "ららぽ", "place", status=1).stderr
    assert worked.path.read_bytes() == content


@pytest.mark.parametrize("archive", ["zip", "gztar"])
def test_a_truncated_archive(worked, archive):
    whole = Path(shutil.make_archive("posts", archive, SAMPLES))
    cut = write(whole.name.replace(".tar", ".txt"), whole.read_bytes()[:-200])
    assert str(cut) in cli("ingest", cut, "--as", "corpus", status=1).stderr
    assert_unharmed(worked)


def test_a_closed_pipe(project):
    project.ingest(write("names.txt", "".join(f"第{number}館\n" for number in range(5_000))), kind="names")
    command = [sys.executable, "-m", "placedict", "list", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"{")
        process.stdout.close()
        assert process.stderr.read() == b""


def running_in_group(group):
    table = subprocess.check_output(["ps", "-A", "-o", "pgid=,stat="], text=True).splitlines()
    return sum(line.split()[0] == str(group) and "Z" not in line for line in table)


@pytest.mark.skipif(os.cpu_count() == 1, reason="one core starts no workers")
@posix_only("process groups")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_an_interruption_leaves_no_workers(worked, name):
    stop = signal.Signals[name]
    write("log.txt", "".join(f"第{number}館への行き方\n" for number in range(700_000)))
    command = [sys.executable, "-m", "placedict", "ingest", "log.txt", "--as", "queries"]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        wait_until(lambda: running_in_group(process.pid) > 3)
        time.sleep(0.3)
        # A terminal sends Ctrl-C to the whole group.
        (os.killpg if stop is signal.SIGINT else os.kill)(process.pid, stop)
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode in (130, -signal.SIGKILL)
    wait_until(lambda: not running_in_group(process.pid))
    assert_unharmed(worked)


@posix_only("a pseudo-terminal")
@pytest.mark.parametrize("stop", ["SIGKILL", "SIGHUP"])
def test_review_in_a_real_terminal_loses_nothing(worked, stop):
    terminal, end = os.openpty()
    process = subprocess.Popen([sys.executable, "-m", "placedict", "review"], stdin=end, stdout=end, stderr=end)
    shown = bytearray()

    def shows(text):
        if select.select([terminal], [], [], 0)[0]:
            shown.extend(os.read(terminal, 1 << 20))
        return text.encode() in shown

    try:
        wait_until(lambda: shows("Listed"))
        os.write(terminal, "ｐ".encode())
        wait_until(lambda: shows("→ place"))
        process.send_signal(signal.Signals[stop])
        wait_until(lambda: shows("") and process.poll() is not None)
    finally:
        process.kill()
        os.close(terminal)
        os.close(end)
    assert len(worked.decisions()) == 2
    assert_unharmed(worked)
