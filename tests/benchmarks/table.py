"""Measuring a task through the command line and Python, beside its peer, and printing it as a row of Markdown."""

from dataclasses import dataclass

from harness import PLACEDICT, api, measure


@dataclass(frozen=True)
class Table:
    cpu: bool
    """For a busy machine: only the command's CPU time, added up over its workers."""
    longest_in_python: float
    """A task whose command took more seconds than this is not done again through Python."""

    def begin(self):
        headings = ["CPU time", "memory"] if self.cpu else ["time", "memory", "in Python", "peer", "its time", "ratio"]
        _print("task", "input", *headings)
        print("|---" * (2 + len(headings)) + "|")

    def add(self, task, given, arguments, statement=None, peer=None, **options):
        """`peer` is a name, and a function that measures it."""
        run = measure(PLACEDICT, *arguments, **options)
        if self.cpu:
            _print(task, given, _time(run.cpu_seconds), f"{run.megabytes:,.0f} MB")
            return
        python = _time(api(statement, **options).seconds) if statement and run.seconds < self.longest_in_python else ""
        beside = ("", "", "")
        if peer:
            theirs = peer[1]().seconds
            ratio, way = (theirs / run.seconds, "faster") if theirs >= run.seconds else (run.seconds / theirs, "slower")
            beside = (peer[0], _time(theirs), f"{ratio:.{1 if ratio < 100 else 0}f}x {way}")
        _print(task, given, _time(run.seconds), f"{run.megabytes:,.0f} MB", python, *beside)

    def add_wait(self, task, given, seconds, statement=None):
        _print(task, given, _time(seconds), "", _time(api(statement).seconds) if statement else "", "", "", "")


def _time(seconds):
    return f"{seconds:,.{3 if seconds < 0.1 else 2 if seconds < 10 else 0}f} s"


def _print(*cells):
    print(f"| {' | '.join(cells)} |".replace("|  ", "| "), flush=True)
