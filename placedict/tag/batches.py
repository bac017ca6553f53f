"""Files and pipes as batches of texts that a worker can take. A table's texts keep their rows."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from placedict.files.tables.bundles import tables_for
from placedict.files.tables.skipped import Skipped
from placedict.files.tables.table import PLAIN, Table
from placedict.files.tables.texts import text_columns, without_remarks
from placedict.files.text_files import TextFile
from placedict.records import IngestOptions, SourceKind
from placedict.tag.portions import portions

Item = TypeVar("Item")

# A few tenths of a second of work: long beside sending it, and short enough to keep every core busy to the end.
CHARACTERS_AT_ONCE = 60_000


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


def sources_in(path: Path, options: IngestOptions, skipped: Skipped) -> list[Source]:
    """A file, or those of an archive or a folder; and each sheet of a workbook."""
    found = tables_for(path, options, SourceKind.CORPUS, lambda table: bool(text_columns(table)), skipped)
    return [_source(file, table, options) for file, table in found]


def _source(file: TextFile, table: Table, options: IngestOptions) -> Source:
    # A text file's first line may read like a heading, but every line is owed an answer.
    if table.format == PLAIN and not (table.has_header and (options.columns or file.suffix in (".csv", ".tsv"))):
        return Source(file)
    columns = {table.headings[column]: column for column in text_columns(table)}
    # The readers give a post's whole text under both keys.
    twin = columns.get("full_text") if "text" in columns else None
    return Source(file, table, [column for column in text_columns(table) if column != twin])


def batches_of(sources: Sequence[Source], skipped: Skipped) -> Iterator[Batch]:
    for number, (file, table, columns) in enumerate(sources):
        if table is None:
            yield from line_batches(file.blocks(), number)
            continue
        rows = without_remarks(table.rows(None, skipped), columns)
        for some in _in_portions((row[column], Cell(line, column, row)) for line, row in rows for column in columns):
            yield Batch([text for text, _ in some], cells=[cell for _, cell in some], source=number)


def describe(sources: Sequence[Source], skipped: Skipped) -> list[str]:
    """Which columns were read and what was left out, so that a misreading shows."""
    headings = {" ".join(table.headings[at].split())[:30]: None for _, table, some in sources if table for at in some}
    return [f"columns: text = {' + '.join(headings)}"] * bool(headings) + list(skipped.describe())


def line_batches(blocks: Iterable[list[str]], source: int = 0, first_line: int = 1) -> Iterator[Batch]:
    for some in _in_portions((line, None) for block in blocks for line in block):
        yield Batch([text for text, _ in some], first_line, source=source)
        first_line += len(some)


def _in_portions(items: Iterable[tuple[str, Item]]) -> Iterator[list[tuple[str, Item]]]:
    return portions(items, lambda item: len(item[0]), CHARACTERS_AT_ONCE)
