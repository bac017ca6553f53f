"""A place with its spellings, which review shows and decides as one."""

from collections.abc import Sequence
from typing import NamedTuple

from placedict.records import ACCEPTING, Decision, DecisionRecord
from placedict.store import Store, discoveries
from placedict.store.discoveries import Spelling


class Item(NamedTuple):
    spellings: Sequence[Spelling]
    """The most used first."""
    formal: str
    place_id: str | None = None

    @property
    def uses(self) -> int:
        return sum(one.uses for one in self.spellings)

    @property
    def names(self) -> list[str]:
        return [one.name for one in self.spellings]

    def decided(self, decision: Decision) -> list[DecisionRecord]:
        """Accepting it also confirms the formal name and the place that are shown."""
        if decision not in ACCEPTING:
            return [DecisionRecord(name, decision) for name in self.names]
        places = (self.place_id,) if self.place_id else None
        return [
            DecisionRecord(name, decision, alias_of=None if name == self.formal else self.formal, places=places)
            for name in self.names
        ]

    def without(self, name: str) -> tuple["Item", "Item"]:
        """The rest, and that spelling as a name in its own right."""
        (own,) = (one for one in self.spellings if one.name == name)
        rest = [one for one in self.spellings if one is not own]
        kept = Item(rest, rest[0].name) if name == self.formal else self._replace(spellings=rest)
        return kept, Item([own], name, self.place_id if name == self.formal else None)


def items_of(db: Store, names: Sequence[str], taken: set[str]) -> tuple[list[str], dict[str, Item]]:
    """The names less those that an earlier one's item has, and each one's item. `taken` gains the spellings."""
    found, leaders, items = discoveries.spellings(db, names), [], {}
    for name in names:
        if name not in taken:
            leaders.append(name)
            if spellings := [one for one in found.get(name, ()) if one.name not in taken]:
                place_id = next(filter(None, (one.place_id for one in spellings)), None)
                items[name] = Item(spellings, spellings[0].formal, place_id)
            taken.update([name, *(one.name for one in spellings)])
    return leaders, items
