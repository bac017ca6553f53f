"""What a person has said of a name."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from placedict.records.places import StatedPoint


class Decision(StrEnum):
    LANDMARK = "landmark"
    PLACE = "place"
    AMBIGUOUS = "ambiguous"
    REJECT = "reject"


ACCEPTING = (Decision.LANDMARK, Decision.PLACE)


@dataclass(frozen=True)
class DecisionRecord:
    """A name's state after one step. An undo can leave `decision` empty."""

    name: str
    decision: Decision | None
    reading: str | None = None
    alias_of: str | None = None
    """Empty when the person said that the name has no formal name."""
    audit: bool = field(default=False, compare=False)
    """The name was drawn at random from those that --auto would export."""
    made_at: str | None = field(default=None, compare=False)
    places: tuple[str, ...] | None = None
    """The ids of the places that the person said it means."""
    points: tuple[StatedPoint, ...] | None = None
    """The places of this name that the person added or moved."""


class Conflict(NamedTuple):
    ours: DecisionRecord
    theirs: DecisionRecord


@dataclass(frozen=True)
class MergeReport:
    taken: int
    already_there: int
    conflicts: tuple[Conflict, ...]
