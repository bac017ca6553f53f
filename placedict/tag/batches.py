"""Files and pipes as batches of texts that a worker can take. A table's texts keep their rows."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from placedict.files.tables import documents
from placedict.files.tables.reader import is_structured, no_column, tables_with
from placedict.files.tables.table import Table
from placedict.files.text_files import TextFile, text_files
from placedict.records import IngestOptions

Item = TypeVar("Item")

# A few tenths of a second of work: long beside sending it, and short enough to keep every core busy to the end.
CHARACTERS_AT_ONCE = 60_000
_TEXTS_AT_ONCE = 2_000


class Source(NamedTuple):
    file: TextFile
    table: Table | None = None
    """None for plain lines."""
    text_columns: Sequence[int] = ()


class Cell(NamedTuple):
    """Where in a table a text is."""

    line: int
    column: int
    row: Sequence[str]


class Batch(NamedTuple):
    texts: list[str]
    first_line: int = 1
    cells: Sequence[Cell] = ()
    """One for each text of a table."""
    source: int = 0


def sources_in(path: Path, options: IngestOptions) -> list[Source]:
    """A file, or those of an archive or a folder; and each sheet of a workbook."""
    found = []
    for file in text_files(path, options.encoding):
        if tables := tables_with(file, "text", options.columns):
            found += [Source(file, table, table.columns["text"][:1]) for table in tables]
        elif options.columns or documents.is_json(file) or (is_structured(file) and file.suffix != ".txt"):
            raise no_column(file, "text", options.columns)
        else:
            found.append(Source(file))
    return found


def batches_of(sources: Sequence[Source]) -> Iterator[Batch]:
    for number, (file, table, columns) in enumerate(sources):
        if table is None:
            yield from line_batches(file.blocks(), number)
            continue
        cells = ((row[column], Cell(line, column, row)) for line, row in table.rows() for column in columns)
        for some in _in_portions(cells):
            yield Batch([text for text, _ in some], cells=[cell for _, cell in some], source=number)


def line_batches(blocks: Iterable[list[str]], source: int = 0, first_line: int = 1) -> Iterator[Batch]:
    for some in _in_portions((line, None) for block in blocks for line in block):
        yield Batch([text for text, _ in some], first_line, source=source)
        first_line += len(some)


def _in_portions(items: Iterable[tuple[str, Item]]) -> Iterator[list[tuple[str, Item]]]:
    portion, size = [], 0
    for item in items:
        portion.append(item)
        if (size := size + len(item[0])) >= CHARACTERS_AT_ONCE or len(portion) == _TEXTS_AT_ONCE:
            yield portion
            portion, size = [], 0
    if portion:
        yield portion
