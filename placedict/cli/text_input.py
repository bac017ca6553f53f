"""The text that tag, count and diff read: a file, a pipe, or --text."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer

from placedict.cli.options import chosen_columns
from placedict.errors import InputError
from placedict.records import IngestOptions
from placedict.runtime.streams import has_more

if TYPE_CHECKING:
    from placedict.tag.batches import Batch

TextArgument = Annotated[Path | None, typer.Argument(help="Text, one item on each line. By default, standard input.")]
Texts = Annotated[
    list[str] | None, typer.Option("--text", metavar="TEXT", help="A text, in place of a file. Repeatable.")
]
TextColumns = Annotated[
    list[str] | None,
    typer.Option(
        "--column", metavar="text=HEADING", help="A column that holds text, if that is not clear. Repeatable."
    ),
]

# After a block this long, more is likely to follow at once. After a shorter one, its writer may be waiting.
_FLOOD_CHARACTERS, _FLOOD_SECONDS = 4_000, 0.1


def text_options(columns: list[str] | None, encoding: str | None) -> IngestOptions:
    return IngestOptions(encoding, chosen_columns(columns or (), "text"))


def check_input(file: Path | None, texts: list[str] | None, columns: list[str] | None = None) -> None:
    if texts and (file or columns):
        raise typer.BadParameter("--text takes the place of a file. Put a text that has spaces in quotes.")
    # Path.exists raises for a long sentence.
    if file and not file.suffix and str(file) != "-" and not os.path.exists(file):  # noqa: PTH110
        raise InputError(
            file, None, "there is no such file", "Check the path or, if this is the text itself, use --text"
        )


def is_pipe(file: Path | None) -> bool:
    return file is None or str(file) == "-" or file.is_fifo()


def text_blocks(file: Path | None, encoding: str | None) -> Iterator[list[str]]:
    from placedict.files.text_files import stream_blocks, text_files

    if file is None or is_pipe(file):
        return stream_blocks(*_opened(file), encoding)
    return (block for one in text_files(file, encoding) for block in one.blocks())


def pipe_bursts(file: Path | None, encoding: str | None) -> Iterator[Iterator["Batch"]]:
    """The lines between pauses. Each burst is answered in full before more is waited for."""
    from placedict.files.text_files import stream_blocks
    from placedict.tag.batches import line_batches

    stream, name = _opened(file)
    blocks, lines_read = stream_blocks(stream, name, encoding), 0

    def burst(block: list[str]) -> Iterator[list[str]]:
        nonlocal lines_read
        while block:
            lines_read += len(block)
            yield block
            is_a_flood = sum(map(len, block)) >= _FLOOD_CHARACTERS
            block = next(blocks, []) if has_more(stream, _FLOOD_SECONDS * is_a_flood) else []

    return (line_batches(burst(block), first_line=lines_read + 1) for block in blocks)


@contextmanager
def as_file(file: Path | None) -> Iterator[Path]:
    """A table is read more than once, so one that comes down a pipe is saved first."""
    from placedict.runtime.scratch import scratch_folder

    if file and not is_pipe(file):
        yield file
        return
    with scratch_folder() as folder:
        with (saved := folder / "standard input").open("wb") as copy:
            shutil.copyfileobj(_opened(file)[0], copy)
        yield saved


def _opened(file: Path | None) -> tuple[IO[bytes], str]:
    return (file.open("rb"), str(file)) if file and str(file) != "-" else (sys.stdin.buffer, "standard input")
