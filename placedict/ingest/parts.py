"""The files and sheets that make up a source, and how those with names will be read."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from placedict.files.tables.table import Table
from placedict.files.text_files import TextFile
from placedict.records import Entry, SourceKind

UNLISTED = (SourceKind.CORPUS, SourceKind.QUERIES, SourceKind.VECTORS)


@dataclass
class NameSource:
    """How a file of names will be read."""

    kind: SourceKind
    format: str
    entries: Iterator[Entry]
    credit: str | None = None
    notes: list[str] = field(default_factory=list)


@dataclass
class Part:
    """A file or a sheet, and what it seems to be."""

    file: TextFile
    kind: SourceKind | None
    table: Table | None = None
    names: NameSource | None = None
    """Set for a format that needs no judging."""
