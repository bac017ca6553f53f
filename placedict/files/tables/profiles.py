"""What a sample of one column holds."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property

from placedict.files.tables.cells import DITTO_MARKS, NONE_WORDS, cell_value
from placedict.files.tables.headings import hints
from placedict.japanese.looks import Look, look_of
from placedict.japanese.text import JAPANESE_CHARACTER

_MOST_JUDGED = 50
_CHOICES = re.compile("[,;]")


class Profile:
    def __init__(self, index: int, heading: str, cells: Sequence[str], *, has_header: bool) -> None:
        self.index, self.heading, self.cells = index, heading, cells
        self.hints = hints(heading) if has_header else frozenset[str]()
        counts = Counter(map(str.strip, cells))
        self.counts = {
            cell: n for cell, n in counts.items() if cell.lower() not in NONE_WORDS and cell not in DITTO_MARKS
        }
        size = sum(self.counts.values())
        self.filled = size / max(1, len(cells))
        self.distinct = len(self.counts) / max(1, size)
        self.variety = (len(self.counts) - 1) / (size - 1) if size > 1 else size
        """Like `distinct`, but 0 for one value however few the rows."""

    @cached_property
    def values(self) -> list[str]:
        """Some distinct ones, normalised."""
        some = list(self.counts)[:: -(-len(self.counts) // _MOST_JUDGED) or 1]
        return list(filter(None, map(cell_value, some)))

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(value)) for value in self.values) / max(1, len(self.values))

    def looks(self, *looks: Look) -> float:
        return sum(self._looks[look] for look in looks) / max(1, len(self.values))

    @property
    def is_wordy(self) -> bool:
        return bool(self.values) and self.looks(Look.NUMBER, Look.TIME, Look.CODE) <= 0.5

    @property
    def japanese(self) -> float:
        return self.share(JAPANESE_CHARACTER.search)

    @property
    def placeness(self) -> float:
        return self.looks(Look.PLACE, Look.MUNICIPALITY, Look.PREFECTURE) + self.looks(Look.SURNAME) / 2

    @property
    def is_free_text(self) -> bool:
        is_punctuated = self.share(lambda value: "。" in value) > 0.5 and len(self.counts) > 1
        return self.looks(Look.SENTENCE) >= 0.3 and (is_punctuated or self.is_varied)

    @property
    def is_varied(self) -> bool:
        """Whether people wrote the values, as against ticking them, one or several at a time."""
        parts: Counter[str] = Counter()
        for cell, count in self.counts.items():
            parts.update(dict.fromkeys(map(str.strip, _CHOICES.split(cell)), count))
        own = sum(any(parts[part.strip()] == 1 for part in _CHOICES.split(cell)) for cell in self.counts)
        return own >= max(len(self.counts) / 2, sum(self.counts.values()) / 10)

    @cached_property
    def _looks(self) -> Counter[Look]:
        return Counter(map(look_of, self.values))
