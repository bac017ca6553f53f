"""The places in a text."""

from dataclasses import dataclass
from typing import NamedTuple

from placedict.records.places import PlaceType


class Alternative(NamedTuple):
    """Another place that a mention may mean."""

    id: str
    name: str
    prefecture: str | None
    municipality: str | None
    lat: float | None
    lon: float | None
    confidence: float


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    end: int
    name: str
    """The formal name."""
    kind: str
    lat: float | None = None
    lon: float | None = None
    radius_km: float | None = None
    """Set when the coordinates are an estimate."""
    id: str | None = None
    """None when it is not known which place this is, and then `name` is as written, or as the store has it."""
    type: PlaceType = PlaceType.OTHER
    prefecture: str | None = None
    municipality: str | None = None
    confidence: float | None = None
    """How likely it is that the mention is a place, and is where the span says."""
    candidates: tuple[Alternative, ...] = ()


class TaggedText(NamedTuple):
    text: str
    spans: list[Span]
