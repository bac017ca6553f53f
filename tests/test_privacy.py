"""Private text stays private, and no command reaches the network or strays from its own folders."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
import typer
from support import FIXTURES, SAMPLES, cli, posix_only, require, temporary_folder_at, write

from placedict.cli import application
from placedict.runtime.scratch import scratch_folder, sweep

POSTS = "香林坊で桜を見た。\n"


def mode(path):
    return Path(path).stat().st_mode & 0o777


@posix_only("mode bits")
@pytest.mark.parametrize(
    ("file", "folder", "store"),
    [(0o600, 0o755, 0o600), (0o640, 0o755, 0o640), (0o644, 0o700, 0o600), (0o644, 0o755, 0o644)],
)
def test_the_store_is_no_more_readable_than_its_corpus(postal, file, folder, store):
    postal.path.chmod(0o644)
    write("data/posts.txt", POSTS).chmod(file)
    Path("data").chmod(folder)
    postal.ingest("data/posts.txt", dry_run=True)
    assert mode(postal.path) == 0o644
    postal.ingest("data/posts.txt")
    postal.forget("ken_all.csv")
    assert mode(postal.path) == store


@posix_only("mode bits")
def test_a_corpus_that_is_made_private_later(postal):
    postal.ingest(write("posts.txt", POSTS))
    Path("posts.txt").chmod(0o600)
    postal.score()
    assert mode(postal.path) == 0o600


STOPPED_WHILE_READING = """
import os, signal, sys
from placedict.cli import main
from placedict.corpus import index
if sys.argv.pop(1) == "killed":
    index.compile_names = lambda *_: os.kill(os.getpid(), 9)
else:
    stop = signal.SIGBREAK if sys.platform == "win32" else signal.SIGHUP
    signal.signal(stop, signal.SIG_DFL)
    index.compile_names = lambda *_: signal.raise_signal(stop)
main()
"""


@pytest.mark.parametrize("stop", ["hung up", "killed"])
def test_no_text_stays_in_the_temporary_folder(discovered, tmp_path_factory, stop):
    folder = tmp_path_factory.mktemp("temporary")
    environment = temporary_folder_at(folder)
    subprocess.run([sys.executable, "-c", STOPPED_WHILE_READING, stop, "discover"], env=environment)
    if stop == "killed":
        assert list(folder.rglob("*.part"))
        cli("status", env=environment)
    assert not list(folder.iterdir())


def test_a_sweep_spares_folders_in_use_and_other_peoples():
    write("placedict-demo/placedict.db", "")
    with scratch_folder(Path.cwd()) as folder:
        sweep(Path.cwd())
        assert folder.exists()
    assert [path.name for path in Path().iterdir()] == ["placedict-demo"]


# Every command, in an order that works. One that is missing here fails the test below.
# `get` with a name downloads, and `train` with a hub model does.
COMMANDS = """
get
demo .
build posts.txt --out out
ingest log.txt --as queries
discover --repeatable
score
review
export out --format kuromoji
tag posts.txt
count posts.txt --out counted
status
list
explain 三茶
similar 三茶
clusters
decide ハマスタ place
place 月見の湯 --at 36.571,136.672
decisions
lint out/user.csv
diff out posts.txt
evaluate model labels.tsv --train labels.tsv --plots plots
evaluate tagging gold.jsonl
evaluate yamanote --method neighbours
evaluate words key.tsv
evaluate clusters
evaluate locations
evaluate queries log.txt
evaluate review key.tsv
train labels.tsv --base small --epochs 1 --no-cowords --out mine.onnx
forget log.txt
"""
RUN_ALL = """
import json, sys
from placedict.cli import main
for arguments in json.loads(sys.argv[1]):
    if arguments == ["review"]:
        from placedict.tui.app import ReviewApp
        run = ReviewApp.run
        async def leave(pilot):
            await pilot.press("j", "q")
        ReviewApp.run = lambda self: run(self, headless=True, auto_pilot=leave)
        sys.stdin.isatty = lambda: True
    sys.argv[1:] = arguments
    try:
        main()
    except SystemExit as end:
        # These two end with 1 on a finding.
        assert not end.code or (end.code == 1 and arguments[0] in ("lint", "diff")), arguments
"""
WRITES = re.compile(r"(?:open(?:at)?\(.*O_(?:WRONLY|RDWR|CREAT)|(?:mkdir|rename|link|symlink|creat)\w*\().*= \d")


def command_names(group):
    for name, command in group.commands.items():
        yield from (f"{name} {inner}" for inner in command_names(command)) if hasattr(command, "commands") else [name]


def test_every_command_is_watched():
    names = set(command_names(typer.main.get_command(application())))
    assert not [name for name in names if not re.search(f"^{name}( |$)", COMMANDS, re.MULTILINE)]


def test_no_command_opens_a_socket_or_writes_elsewhere(tmp_path, tmp_path_factory):
    """strace also sees native libraries and workers. It makes every socket fail, so nothing can be reached."""
    require(shutil.which("strace"), "strace")
    home, temporary, logs = (tmp_path_factory.mktemp(name) for name in ("home", "temporary", "logs"))
    shutil.copy(SAMPLES / "invented_posts.txt", "posts.txt")
    lines = (FIXTURES / "model" / "check.tsv").read_text(encoding="utf-8").splitlines(keepends=True)
    write("labels.tsv", "".join(lines[::4]))
    write("log.txt", "兼六園 駐車場\n")
    shutil.copy(FIXTURES / "tagging" / "floor.jsonl", "gold.jsonl")
    write("key.tsv", "name\tlabel\nハマスタ\tplace\nニコタマ\tplace\nタピオカ\tother\n")
    commands = [shlex.split(line) for line in COMMANDS.split("\n") if line]
    commands = [command for command in commands if command[0] != "train" or find_spec("torch")]
    watch = ["strace", "-ff", "--seccomp-bpf", "-o", logs / "calls", "-e", "inject=socket:error=EACCES"]
    watch += ["-e", "trace=socket,/^(open|creat|mkdir|rename|link|symlink)"]
    environment = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    environment |= {"HOME": str(home), "TMPDIR": str(temporary), "PYTHONDONTWRITEBYTECODE": "1"}
    result = subprocess.run(
        [*watch, sys.executable, "-c", RUN_ALL, json.dumps(commands)], env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    calls = [call for log in logs.iterdir() for call in log.read_text(errors="replace").splitlines()]
    # The C library asks a local service for the user's name.
    assert not [call for call in calls if call.startswith("socket(") and "AF_UNIX" not in call]
    written = {path for call in filter(WRITES.match, calls) for path in re.findall('"(/[^"]*)"', call)}
    assert str(tmp_path / "placedict.db") in written
    assert not [path for path in written if not path.startswith((str(tmp_path), str(temporary), "/dev/", "/proc/"))]
    assert not list(home.iterdir())
