"""What a reviewer is shown."""

from dataclasses import dataclass
from enum import StrEnum

from placedict.records.decisions import Decision, DecisionRecord
from placedict.records.discovery import Neighbour
from placedict.records.names import NameRecord, Origin
from placedict.records.places import Place
from placedict.records.sources import Entry, Source


class Queue(StrEnum):
    """In order of usefulness."""

    RECENT = "recent"
    NEW = "new"
    CANDIDATES = "candidates"
    KNOWN = "known"
    LANDMARKS = "landmarks"
    WITHHELD = "withheld"
    CLUSTERS = "clusters"
    DECIDED = "decided"
    ALL = "all"


@dataclass(frozen=True)
class Explanation:
    record: NameRecord
    why: str
    entries: tuple[tuple[str, Entry], ...]
    """Each entry, after the name of its source."""
    history: tuple[DecisionRecord, ...]
    tokens: tuple[str, ...]
    """How plain unidic-lite splits the name."""
    derived_reading: str | None
    """UniDic's guess, for a name whose reading no source or person gave."""
    cowords: tuple[str, ...]
    examples: tuple[str, ...]
    contexts: tuple[str, ...]
    neighbours: tuple[Neighbour, ...]
    alias_choices: tuple[str, ...]
    harms: dict[str, str]
    """By export format."""
    places: tuple[Place, ...] = ()
    """Every place that the name may mean, the most prominent first."""


@dataclass(frozen=True)
class Preview:
    """An example's tokens now, and with the name accepted."""

    before: tuple[str, ...]
    after: tuple[str, ...]
    damage: tuple[str, ...] = ()
    needs_row: bool = True


@dataclass(frozen=True)
class Audit:
    """The precision of --auto, from the random names that review mixed in, with its 95% interval."""

    names: int
    precision: float
    low: float
    high: float


@dataclass(frozen=True)
class Status:
    sources: tuple[Source, ...]
    names: dict[Origin, int]
    decisions: dict[Decision, int]
    scored: int
    to_review: dict[Queue, int]
    stale: dict[str, str]
    """Why each out-of-date stage is out of date."""
    next_command: str | None
    audit: Audit | None
    to_pin: tuple[str, ...] = ()
    """Decided aliases whose formal name is that of several places."""
