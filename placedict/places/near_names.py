"""Finding known names from a spelling that no list has."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

import numpy as np

from placedict.japanese.variants import loose_key, loose_keys
from placedict.numeric.arrays import Ids

_SHORTEST_PART, _SHORTEST_MISSPELT = 3, 4
_MOST, _AT_ONCE = 30, 5_000


class NearNames:
    """Each index is built when it is first needed, since most mentions are spelt as listed."""

    def __init__(self, every: Callable[[], Iterable[str]], shortenable: Callable[[], Iterable[str]]) -> None:
        self._every, self._shortenable = every, shortenable

    def spelt_alike(self, text: str) -> list[str]:
        (names, hashes, order), wanted = self._by_loose_key, hash(loose_key(text))
        return [names[at] for at in order[hashes.searchsorted(wanted) : hashes.searchsorted(wanted, "right")]]

    def containing(self, text: str) -> list[str]:
        """Longer names that have its characters in order: 東京国立近代美術館 for 東京近代美術館."""
        key = loose_key(text)
        found = self._with_all(key) if len(key) >= _SHORTEST_PART else []
        return [name for name, other in found if len(key) < len(other) <= 4 * len(key)][:_MOST]

    def misspelt_as(self, text: str) -> list[str]:
        """Names that differ from it by one character, changed or added."""
        key = loose_key(text)
        rests = (key[:at] + key[at + 1 :] for at in range(len(key) if len(key) >= _SHORTEST_MISSPELT else 0))
        found = (name for rest in rests for name, other in self._with_all(rest) if len(other) <= len(key))
        return list(dict.fromkeys(found))[:_MOST]

    def _with_all(self, key: str) -> Iterator[tuple[str, str]]:
        """Each name that has these characters in this order, with its key. The shortest come first."""
        names, having = self._by_character
        sets = sorted((having.get(character, _NONE) for character in set(key)), key=len)
        for number in sorted(sets[0].intersection(*sets[1:])):
            rest = iter(names[number][1])
            if all(character in rest for character in key):
                yield names[number]

    @cached_property
    def _by_loose_key(self) -> tuple[list[str], Ids, Ids]:
        """The names; the hashes of their keys, sorted; and whose each is. A dict would take ten times the memory."""
        names = list(self._every())
        keys = (key for at in range(0, len(names), _AT_ONCE) for key in loose_keys(names[at : at + _AT_ONCE]))
        hashes = np.fromiter(map(hash, keys), np.int64, len(names))
        order = hashes.argsort(kind="stable")
        return names, hashes[order], order

    @cached_property
    def _by_character(self) -> tuple[list[tuple[str, str]], dict[str, set[int]]]:
        names = sorted(set(self._shortenable()), key=lambda name: (len(name), name))
        keys, having = loose_keys(names), defaultdict(set)
        for number, key in enumerate(keys):
            for character in key:
                having[character].add(number)
        return list(zip(names, keys, strict=True)), having


_NONE: set[int] = set()
