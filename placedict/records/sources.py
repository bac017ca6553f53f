"""Files, and what they state."""

import os
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

StrPath = str | os.PathLike[str]
COLUMN_ROLES = (
    "name",
    "reading",
    "alias",
    "lat",
    "lon",
    "point",
    "area",
    "kind",
    "id",
    "label",
    "text",
    "query",
    "count",
)


class SourceKind(StrEnum):
    GAZETTEER = "gazetteer"
    NAMES = "names"
    LABELS = "labels"
    CORPUS = "corpus"
    QUERIES = "queries"
    VECTORS = "vectors"


class Entry(NamedTuple):
    """One source's statement about a name. Homonyms are separate entries."""

    name: str
    kind: str | None = None
    reading: str | None = None
    area: str | None = None
    lat: float | None = None
    lon: float | None = None
    alias_of: str | None = None
    label: bool | None = None
    key: str | None = None
    """The source's identifier for the place: jp:17201, geonames:1860243, wikidata:Q191130, or one of its own."""


@dataclass(frozen=True)
class IngestOptions:
    """What to say about a file when it does not speak for itself."""

    encoding: str | None = None
    columns: dict[str, str] = field(default_factory=dict)
    """The heading, or column's number, for each of some COLUMN_ROLES. Several headings are joined by tabs."""
    entry_kind: str | None = None
    """The kind of every name in the file, such as "station". Names of the kind "chain" are never landmarks."""
    credit: str | None = None
    trust_pickle: bool = False
    """Load gensim's own vector files, which can run code."""


@dataclass(frozen=True)
class Source:
    name: str
    path: str
    kind: SourceKind
    format: str
    fingerprint: str
    size: int
    """Entries; or lines of a corpus or a query log; or words with vectors."""
    credit: str | None = None
    options: IngestOptions = field(default_factory=IngestOptions)
    length: int | None = None
    """Of the file, in bytes."""
    displaced: bool = False
    """An earlier period of a log, whose path a later period has taken."""


@dataclass(frozen=True)
class IngestReport:
    source: Source
    unchanged: bool = False
    replaced: tuple[str, ...] = ()
    """The sources that this one took the place of."""
    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    """Names that came and went, when an earlier edition was replaced."""
    notes: tuple[str, ...] = ()
    """What each column was taken to be, and what was skipped and why."""
    some_names: tuple[str, ...] = ()
    """A few of the names or query terms, so that a misreading shows."""


@dataclass(frozen=True)
class Download:
    """An official file that `get` can fetch."""

    name: str
    about: str
    terms: str
    url: str
    page: str
    """Where to download it by hand."""
    format: str
