"""Timing whole processes, with the peak memory of all their workers together (shared pages count once)."""

import os
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import psutil

HERE = Path(__file__).parent
PLACEDICT = Path(sys.executable).with_name("placedict")
# As in a plain install: it would load pandas only because the tests need that.
SQLITE_UTILS = (sys.executable, "-c", "import sys; sys.modules['pandas'] = None; import sqlite_utils.cli as c; c.cli()")
# A child starts with its parent's peak memory, so a small process stands between.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss, file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))
"""
# A run is repeated until this much time is spent on it.
ENOUGH_SECONDS, MOST_RUNS = 3, 10


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float = 0
    megabytes: float = 0
    output: str = ""


def measure(*command, before=lambda: None, statuses=(0,)):
    """The quickest run. `before` resets what a run changes."""
    runs = []
    while len(runs) < MOST_RUNS and sum(run.seconds for run in runs) < ENOUGH_SECONDS:
        before()
        runs.append(_once(command, statuses))
    return min(runs, key=lambda run: run.seconds)


def api(statement, **options):
    """In a fresh process, with the time of the statement alone."""
    setup = "import time; from placedict import *; from placedict.records import *; start = time.perf_counter()"
    run = measure(sys.executable, "-c", f"{setup}\n{statement}\nprint(time.perf_counter() - start)", **options)
    return replace(run, seconds=float(run.output.split()[-1]))


def peer(name, *arguments, python=sys.executable):
    return measure(python, HERE / "peers.py", name, *arguments)


def removing(*paths):
    return lambda: [shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True) for path in map(Path, paths)]


def copying(source, target):
    return lambda: shutil.copy(source, target)


def _once(command, statuses):
    peak, done = 0, threading.Event()

    def watch():
        nonlocal peak
        while not done.wait(1):
            with suppress(psutil.Error):
                family = psutil.Process(process.pid).children(recursive=True)
                peak = max(peak, sum(one.memory_full_info().pss for one in family))

    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with Path("stdout.txt").open("w+b") as output, Path("stderr.txt").open("w+b") as errors:
        launch = [sys.executable, "-S", "-c", LAUNCHER, *map(str, command)]
        process = subprocess.Popen(launch, stdout=output, stderr=errors, stdin=subprocess.DEVNULL, env=environment)
        threading.Thread(target=watch, daemon=True).start()
        process.wait()
        done.set()
        messages = Path("stderr.txt").read_text(encoding="utf-8")
        if process.returncode not in statuses or "Traceback" in messages:
            sys.exit(f"{command} failed:\n{messages}")
        seconds, cpu_seconds, kilobytes = map(float, messages.split()[-3:])
        output.seek(max(0, output.tell() - 10_000))
        return Run(seconds, cpu_seconds, max(peak, kilobytes * 1024) / 1e6, output.read().decode(errors="replace"))
