"""Where known names occur in text, and what sort of name each one is."""

from functools import cache
from itertools import chain

import numpy as np
from ahocorasick_rs import AhoCorasick, Implementation

from placedict.numeric.arrays import Ids
from placedict.places.builtin import Candidate, Naming, builtin
from placedict.records import SITE_TYPES, PlaceType

_GROUPS = dict.fromkeys((PlaceType.COUNTRY, PlaceType.REGION, PlaceType.PREFECTURE), 0)
_GROUPS |= dict.fromkeys((PlaceType.COUNTY, PlaceType.MUNICIPALITY, PlaceType.WARD), 1)
_GROUPS |= {PlaceType.FORMER_MUNICIPALITY: 2, PlaceType.TOWN: 3} | dict.fromkeys(SITE_TYPES, 4) | {PlaceType.STATION: 5}
_NATURAL, _ABROAD = 6, 7
_PROMINENCE_STEPS = 3
SORTS = 1 + (_ABROAD + 1) * len(Naming) * _PROMINENCE_STEPS
"""How many sorts of name the recogniser tells apart. 0 is no name."""


def sort_of(candidate: Candidate) -> int:
    place, naming = candidate
    group = _ABROAD if place.abroad and place.type is not PlaceType.COUNTRY else _GROUPS.get(place.type, _NATURAL)
    return 1 + (group * len(Naming) + naming) * _PROMINENCE_STEPS + (place.prominence >= 2) + (place.prominence >= 3.5)


class Matcher:
    """Finds every occurrence of some spelling keys."""

    def __init__(self, keys: list[str]) -> None:
        self.keys = keys
        # The other automata search faster, but take longer to build than most texts take to search.
        self._automaton = AhoCorasick(keys, implementation=Implementation.NoncontiguousNFA, store_patterns=False)

    def find(self, keyed_text: str) -> Ids:
        """A row for each match: the key's number, its start and its end."""
        found = self._automaton.find_matches_as_indexes(keyed_text, overlapping=True)
        return np.fromiter(chain.from_iterable(found), np.int64, 3 * len(found)).reshape(-1, 3)


class BuiltinMatcher(Matcher):
    """A key's sort is worked out when it first turns up."""

    def __init__(self) -> None:
        super().__init__([key for key in builtin().keys() if len(key) > 1])  # noqa: SIM118
        self._sorts = np.zeros(len(self.keys), dtype=np.int64)

    def sorts(self, numbers: Ids) -> Ids:
        for number in set(numbers[self._sorts[numbers] == 0].tolist()):
            candidate = builtin().likeliest_kind(self.keys[number])
            self._sorts[number] = sort_of(candidate) if candidate else 0
        return self._sorts[numbers]


def builtin_matches(keyed_text: str) -> Ids:
    """A row for each match: its sort, its start and its end."""
    matches = builtin_matcher().find(keyed_text)
    matches[:, 0] = builtin_matcher().sorts(matches[:, 0])
    return matches


@cache
def builtin_matcher() -> BuiltinMatcher:
    return BuiltinMatcher()
