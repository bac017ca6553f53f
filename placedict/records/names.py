"""What is known of a name, and which names to list."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from placedict.records.decisions import Decision


class Profile(StrEnum):
    PLACES = "places"
    LANDMARKS = "landmarks"


class Origin(StrEnum):
    """Why the store has a name. The strongest claim wins, in this order."""

    GAZETTEER = "gazetteer"
    NAMES = "names"
    MINED = "mined"
    DECISION = "decision"
    LABELS = "labels"
    BUILT_IN = "built_in"
    """Not in the store at all."""


class Reason(StrEnum):
    """The clause of the export rule that settled a name."""

    DECIDED = "decided"
    ANNOTATED = "annotated"
    WITHHELD = "withheld"
    GAZETTEER = "gazetteer"
    AUTO = "auto"
    WAITING = "waiting"
    LABEL_ONLY = "label_only"


class SortKey(StrEnum):
    NAME = "name"
    LANDMARK_SCORE = "landmark_score"
    PLACE_SCORE = "place_score"
    COUNT = "count"
    SITES = "sites"
    KIND = "kind"
    ORIGIN = "origin"
    DECISION = "decision"


@dataclass(slots=True)
class NameRecord:
    """All that is known of one name. None means unknown, never zero or no."""

    name: str
    reading: str | None = None
    origin: Origin = Origin.DECISION
    kind: str | None = None
    area: str | None = None
    sites: int = 0
    lat: float | None = None
    lon: float | None = None
    alias_of: str | None = None
    decision: Decision | None = None
    harm: str | None = None
    """Why an entry for the name would damage ordinary text."""
    reading_is_decided: bool = False
    count: int | None = None
    landmark_score: float | None = None
    is_landmark: bool | None = None
    sure_landmark: bool | None = None
    """The score is fresh and passes the model's high-precision threshold."""
    place_score: float | None = None
    is_place: bool | None = None
    sure_place: bool | None = None
    neighbour_ratio: float | None = None
    cluster_ratio: float | None = None
    cluster: int | None = None
    alias_is_suggested: bool = False
    """`alias_of` is discovery's guess, which no source or person has confirmed."""
    radius_km: float | None = None
    """Set when `lat` and `lon` are an estimate: how far off it is likely to be."""
    in_gazetteer: bool = False
    reason: Reason = Reason.WAITING
    profiles: tuple[Profile, ...] = ()

    @property
    def formal_name(self) -> str:
        """The name itself, unless a source or a person has made it an alias."""
        return self.alias_of if self.alias_of and not self.alias_is_suggested else self.name


@dataclass(frozen=True)
class NameFilter:
    """Which names to list, and in what order. Every condition given must hold."""

    search: str | None = None
    source: str | None = None
    kind: str | None = None
    origin: Origin | None = None
    decision: Decision | None = None
    decided: bool | None = None
    is_landmark: bool | None = None
    is_place: bool | None = None
    min_score: float | None = None
    cluster: int | None = None
    reason: Reason | None = None
    profile: Profile | None = None
    sort: SortKey | None = None
    reverse: bool = False


class Mentions(NamedTuple):
    """How the corpus uses a name."""

    name: str
    count: int  # type: ignore[assignment]
    cowords: Sequence[str]
    examples: Sequence[str]
    contexts: Sequence[str]
    """Text around its characters wherever they occur, even inside other words. Export tries entries on these."""
