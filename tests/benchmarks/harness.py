"""Timing whole processes, with the peak memory of all their workers together (shared pages count once)."""

import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

HERE = Path(__file__).parent
BIN = Path(sys.executable).parent
# A child starts with its parent's peak memory, so a small process stands between.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - start, usage.ru_maxrss, file=sys.stderr)
sys.exit(bool(status))
"""


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: str

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def measure(*command, repeat=1, before=lambda: None):
    """The quickest of `repeat` runs. `before` resets what a run changes."""
    return min((_once(command, before) for _ in range(repeat)), key=lambda run: run.seconds)


def cli(*arguments, **options):
    return measure(BIN / "placedict", *arguments, **options)


def api(statement, **options):
    """In a fresh process, with the time of the statement alone."""
    setup = "import time; from placedict import *; from placedict import Project; start = time.perf_counter()"
    run = measure(sys.executable, "-c", f"{setup}\n{statement}\nprint(time.perf_counter() - start)", **options)
    return Run(float(run.output.split()[-1]), run.megabytes, run.output)


def peer(name, *arguments, python=sys.executable, **options):
    return measure(python, HERE / "peers.py", name, *arguments, **options)


def removing(*paths):
    return lambda: [Path(path).unlink(missing_ok=True) for path in paths]


def report(task, result, beside=""):
    print(f"| {task} | {result} | {beside} |", flush=True)


def versus(name, theirs, ours):
    return f"{name}: {theirs}; {theirs.seconds / ours.seconds:.1f}x"


def _once(command, before):
    before()
    peak, done = 0, threading.Event()

    def watch():
        nonlocal peak
        while not done.wait(1):
            with suppress(psutil.Error):
                peak = max(
                    peak,
                    sum(one.memory_full_info().pss for one in psutil.Process(process.pid).children(recursive=True)),
                )

    with Path("stdout.txt").open("w+b") as output, Path("stderr.txt").open("w+b") as errors:
        launch = [sys.executable, "-S", "-c", LAUNCHER, *map(str, command)]
        process = subprocess.Popen(launch, stdout=output, stderr=errors, stdin=subprocess.DEVNULL)
        threading.Thread(target=watch, daemon=True).start()
        process.wait()
        done.set()
        if process.returncode:
            sys.exit(f"{command} failed:\n{Path('stderr.txt').read_text()}")
        seconds, kilobytes = map(float, Path("stderr.txt").read_text().split()[-2:])
        output.seek(max(0, output.tell() - 10_000))
        return Run(seconds, max(peak, kilobytes * 1024) / 1e6, output.read().decode(errors="replace"))
