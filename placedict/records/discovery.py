"""Discovery's settings and results."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

LIKELY_PLACE = 0.1
"""A place score that is worth a person's look."""


class Method(StrEnum):
    DEFAULT = "default"
    NEIGHBOURS = "neighbours"
    CLUSTERS = "clusters"


@dataclass(frozen=True)
class DiscoverSettings:
    method: Method = Method.DEFAULT
    """`neighbours` and `clusters` are the published method's two tests, on MeCab's own tokens."""
    min_count: int | None = None
    """By default 3, or the published method's 5."""
    neighbours: int = 10
    ratio_threshold: float = 0.1
    clusters: int = 50
    seeds: Sequence[str] = ()
    """The places whose neighbourhoods are clustered. By default, the commonest known ones."""
    hidden: Sequence[str] = ()
    """Names to treat as if no gazetteer had them, in order to measure."""
    repeatable: bool = False
    """Train the vectors on one core, which makes every run give the same result."""
    region: str | None = None
    """The prefecture or municipality that the text is about. By default it is worked out from the text."""
    builtin: bool = True
    """Let the built-in places inform the scores, the formal names and the locations."""

    def __post_init__(self) -> None:
        # One name is not a list of its characters.
        for names in ("seeds", "hidden"):
            if isinstance(name := getattr(self, names), str):
                object.__setattr__(self, names, (name,))


class Location(NamedTuple):
    """Where discovery puts a name."""

    lat: float
    lon: float
    radius_km: float
    area: str | None = None
    place_id: str | None = None
    """Set when it is a known place, whose formal name is `name`."""
    name: str | None = None


class Discovery(NamedTuple):
    name: str
    place_score: float
    is_place: bool
    sure_place: bool
    neighbour_ratio: float | None
    cluster_ratio: float | None
    cluster: int | None
    alias_of: str | None
    alias_choices: Sequence[str]
    location: Location | None
    priority: float
    """How soon a reviewer should see it: for a place, the uses of all its spellings."""
    neighbours: Sequence[str]
    is_known: bool = False
    """The analyser or the built-in data has it as a place."""


@dataclass(frozen=True)
class Cluster:
    number: int
    ratio: float
    size: int
    known: tuple[str, ...]
    unlisted: tuple[str, ...]


class Neighbour(NamedTuple):
    name: str
    known_place: bool
    similarity: float | None = None


@dataclass(frozen=True)
class DiscoverReport:
    words: int
    candidates: int
    seeds: int
    new_places: int
    top: tuple[str, ...]
    index_recall: float | None
    """Of the Annoy index against exact search, or None when no index passed the check."""
    notes: tuple[str, ...] = ()
    known_places: int = 0
    """Places that are in none of the user's lists, but that the analyser or the built-in data has."""
    region: str | None = None
