"""The text that tag and diff read: a file, or a pipe."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

TextArgument = Annotated[Path | None, typer.Argument(help="Text, one item on each line. By default, standard input.")]


def text_blocks(file: Path | None, encoding: str | None) -> Iterator[list[str]]:
    from placedict.files.text_files import stream_blocks, text_files

    if file is None or str(file) == "-":
        return stream_blocks(sys.stdin.buffer, "standard input", encoding or "utf-8")
    if file.is_fifo():
        return stream_blocks(file.open("rb"), str(file), encoding or "utf-8")
    return (block for one in text_files(file, encoding) for block in one.blocks())
