"""Writing and checking dictionaries."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from placedict.records.discovery import DiscoverReport
from placedict.records.models import ScoreReport
from placedict.records.names import Profile
from placedict.records.sources import IngestReport

REPORT_FILE = "report.txt"


class ExportFormat(StrEnum):
    UNIDIC = "unidic"
    IPADIC = "ipadic"
    SUDACHI = "sudachi"
    KUROMOJI = "kuromoji"
    JANOME = "janome"
    CSV = "csv"
    JSONL = "jsonl"
    GEOJSON = "geojson"
    SPACY = "spacy"


@dataclass(frozen=True)
class ExportOptions:
    format: ExportFormat = ExportFormat.UNIDIC
    profile: Profile = Profile.PLACES
    auto: bool = False
    dicdir: Path | None = None
    national: bool = False
    """With the built-in places too."""


@dataclass(frozen=True)
class ExportReport:
    folder: Path
    files: tuple[str, ...]
    names: int
    rows: int
    already_known: int
    withheld: int
    waiting: int
    usage: str
    """The line that loads the dictionary."""
    unchanged: bool = False
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class BuildReport:
    ingested: tuple[IngestReport, ...]
    discovered: DiscoverReport | None
    discovery_note: str | None
    scored: ScoreReport
    exported: ExportReport


@dataclass(frozen=True)
class Fault:
    line: int
    surface: str
    problem: str
    remedy: str


@dataclass(frozen=True)
class Change:
    line: int
    entry: str
    before: tuple[str, ...]
    after: tuple[str, ...]
    damage: str | None
    """Set when the entry cut a word, or made a place of an ordinary one."""
