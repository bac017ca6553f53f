"""How often places are mentioned."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from placedict.records.places import PlaceType


class PlaceCount(NamedTuple):
    """How often a place, an area or an unlinked name is mentioned."""

    name: str
    id: str | None = None
    type: PlaceType = PlaceType.OTHER
    prefecture: str | None = None
    municipality: str | None = None
    lat: float | None = None
    lon: float | None = None
    radius_km: float | None = None
    """Set when the point is an estimate."""
    mentions: int = 0
    texts: int = 0
    spellings: Mapping[str, int] = {}
    """The mentions of each, commonest first."""
    by_group: Mapping[str, tuple[int, int]] = {}
    """Mentions and texts."""
    candidates: tuple[str, ...] = ()
    """The ids of the places that an unlinked name may mean."""
    examples: tuple[str, ...] = ()

    @property
    def area(self) -> str:
        return (self.prefecture or "") + (self.municipality or "")


class GroupCount(NamedTuple):
    name: str
    texts: int
    texts_with_places: int
    mentions: int


class Rise(NamedTuple):
    place: PlaceCount
    texts: int
    """In the latest period."""
    share: float
    share_before: float
    is_clear: bool
    """It is too large to be chance."""


class Changes(NamedTuple):
    latest: str
    before: tuple[str, ...]
    """The periods that it is compared with."""
    rising: tuple[Rise, ...]
    new: tuple[Rise, ...]


@dataclass(frozen=True)
class Counts:
    """Each table has the most mentioned first."""

    texts: int
    texts_with_places: int
    mentions: int
    places: tuple[PlaceCount, ...]
    unlinked: tuple[PlaceCount, ...]
    municipalities: tuple[PlaceCount, ...]
    prefectures: tuple[PlaceCount, ...]
    by: str | None = None
    groups: tuple[GroupCount, ...] = ()
    periods: tuple[str, ...] = ()
    """The names of the first groups, if they are spans of time."""
    changes: Changes | None = None
    notes: tuple[str, ...] = ()
    files: tuple[Path, ...] = ()
