"""The words of a corpus that discovery judges."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from placedict.corpus.index import CorpusIndex
from placedict.discover.knowledge import Knowledge
from placedict.discover.name_parts import NameParts, Shape
from placedict.numeric.arrays import Ids, Mask

_LONGEST = 40
_ENOUGH_SEEDS = 50


@dataclass(frozen=True)
class Candidates:
    """The nouns that are common enough."""

    index: CorpusIndex
    numbers: Ids
    names: Sequence[str]
    name_parts: NameParts

    @classmethod
    def of(cls, index: CorpusIndex) -> "Candidates":
        words = index.words
        numbers = [
            at for at in np.flatnonzero(index.common).tolist() if len(words[at]) <= _LONGEST and not words[at].isdigit()
        ]
        names = [words[number] for number in numbers]
        return cls(index, np.array(numbers, dtype=np.int64), names, NameParts(names))

    @property
    def uses(self) -> Ids:
        return self.index.counts[self.numbers]

    def among(self, names: set[str]) -> Mask:
        return np.array([name in names for name in self.names], dtype=bool)

    def shaped(self, *shapes: Shape) -> Mask:
        return np.isin(self.name_parts.shapes, shapes)

    def seeds(self, knowledge: Knowledge, hidden: Collection[str]) -> Mask:
        """Known places that are nothing else: the town 本 would put books among the places."""
        is_plain = self.shaped(Shape.UNIDIC_PLACE, Shape.WITH_PLACE) & np.array(
            [len(name) > 1 for name in self.names], dtype=bool
        )
        seeds: Mask = (self.among(knowledge.places) & is_plain) | self.among(knowledge.accepted)
        if seeds.sum() < _ENOUGH_SEEDS:
            barred = knowledge.rejected.union(knowledge.ambiguous, hidden)
            seeds |= is_plain & self.shaped(Shape.UNIDIC_PLACE) & ~self.among(barred)
        return seeds
