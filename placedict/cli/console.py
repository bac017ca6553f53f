"""Data to stdout; messages and progress to stderr. Users' text never reaches a terminal as control codes."""

import io
import json
import os
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from placedict.cli.options import STORE
from placedict.errors import StoreError
from placedict.japanese.text import json_safe, printable
from placedict.runtime.progress import Progress

if TYPE_CHECKING:
    from placedict.project import Project

_QUIET_SECONDS, _LOG_SECONDS = 0.7, 10
_ROWS_TO_MEASURE = 500
_encode = json.JSONEncoder(ensure_ascii=False).encode


def set_up_streams() -> None:
    """A file or a pipe gets the same bytes on every system. The Windows console takes them whatever its code page."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def say(message: str) -> None:
    # Flushed first, so that the two streams keep their order in one log.
    sys.stdout.flush()
    sys.stderr.write(printable(message) + "\n")


def show(text: str) -> None:
    sys.stdout.write(printable(text) + "\n")


def show_json(documents: Iterable[Any]) -> None:
    sys.stdout.writelines(json_safe(_encode(document)) + "\n" for document in documents)


def show_table(rows: Iterable[Sequence[object]]) -> None:
    """Columns are measured on the first rows, so that a long table streams."""
    from rich.cells import cell_len

    cells = ([printable("" if value is None else str(value)) for value in row] for row in rows)
    first = list(islice(cells, _ROWS_TO_MEASURE))
    widths = [max(map(cell_len, column)) for column in zip(*first, strict=True)]
    for row in chain(first, cells):
        padded = (cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        sys.stdout.write("  ".join(padded).rstrip() + "\n")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def check_optional_store(db: Path) -> None:
    """For a command that needs none. A script may name its store before making it, but a slip must not pass."""
    if db == STORE or db.exists():
        return
    from placedict.files.text_files import is_store

    if not db.parent.is_dir():
        raise StoreError(f"There is no store at {db}, and no folder {db.parent}. Check --db, or leave it out.")
    readable = (file for file in sorted(db.parent.glob("*.db")) if file.is_file() and os.access(file, os.R_OK))
    if others := list(filter(is_store, readable)):
        raise StoreError(f"There is no store at {db}. Check --db: that folder has {', '.join(map(str, others[:5]))}.")
    say(f"There is no store at {db}, so only the built-in places are used.")


@contextmanager
def working_on(db: Path) -> Iterator["Project"]:
    from placedict.project import Project

    with progress_display() as progress:
        yield Project(db, progress=progress)


@contextmanager
def progress_display() -> Iterator[Progress]:
    """A bar on a terminal, or a line now and then in a log. Quick work shows nothing."""
    due = time.monotonic() + (_QUIET_SECONDS if sys.stderr.isatty() else _LOG_SECONDS / 2)
    bar: Any = None
    shown = None

    def progress(task: str, done: int, total: int | None) -> None:
        nonlocal due, bar, shown
        if time.monotonic() < due:
            return
        if not sys.stderr.isatty():
            due = time.monotonic() + _LOG_SECONDS
            say(f"{task}: {done:,} of {total:,}" if total else f"{task}: {done:,}" if done else task)
            return
        bar = bar or stack.enter_context(_bar())
        if task != shown:
            for old in bar.task_ids:
                bar.remove_task(old)
            bar.add_task(printable(shown := task), total=total, figure="")
        bar.update(bar.task_ids[0], completed=done, figure=f"{done:,}" if done else "")

    with ExitStack() as stack:
        yield progress


def _bar() -> Any:
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TextColumn("{task.fields[figure]}"),
        progress.TimeRemainingColumn(),
    )
    return progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
