"""Finding the pretrained vector of every word of a text at once, by hashing stretches of it with numpy."""

import base64
from collections.abc import Collection, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from placedict.numeric.arrays import Ids

Codes = NDArray[np.uint32]

_BASE = 0x9E3779B97F4A7C15
_LONGEST_COMPOUND = 3


def codes_of(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype=np.uint32)


def byte_ends(codes: Codes) -> Ids:
    """Where each character ends in UTF-8, which is how MeCab counts."""
    return np.cumsum(1 + (codes >= 0x80) + (codes >= 0x800) + (codes >= 0x10000))


class Hasher:
    """The hash of any stretch of a text, from two running sums."""

    def __init__(self, codes: Codes) -> None:
        self.codes = codes
        powers, self._inverses = _powers(1 << len(codes).bit_length())
        self._sums = np.append(np.uint64(0), np.cumsum(codes * powers[: len(codes)]))

    def __call__(self, starts: Ids, ends: Ids) -> NDArray[np.uint32]:
        return ((self._sums[ends] - self._sums[starts]) * self._inverses[starts] >> 32).astype(np.uint32)


class Vocabulary(NamedTuple):
    """Which vector each of some hundred thousand words has. Rare words share the vector of a commoner one."""

    hashes: NDArray[np.uint32]
    """Sorted."""
    rows: NDArray[np.uint16]

    @classmethod
    def of(cls, rows: Mapping[str, int]) -> "Vocabulary":
        hashes, first = np.unique(_hashes(rows), return_index=True)
        return cls(hashes, np.array(list(rows.values()), dtype=np.uint16)[first])

    @classmethod
    def from_text(cls, text: str) -> "Vocabulary":
        packed = base64.b64decode(text)
        size = len(packed) // 6
        return cls(np.frombuffer(packed, "<u4", size), np.frombuffer(packed, "<u2", size, 4 * size))

    def to_text(self) -> str:
        """As a model file's metadata holds it."""
        return base64.b64encode(self.hashes.astype("<u4").tobytes() + self.rows.astype("<u2").tobytes()).decode()

    def has(self, words: Collection[str]) -> NDArray[np.bool]:
        return self.find(_hashes(words)) > 0

    def find(self, hashes: NDArray[np.uint32]) -> NDArray[np.uint16]:
        """0 for a word that it lacks."""
        # Sorted look-ups stay in the processor's cache.
        distinct, back = np.unique(hashes, return_inverse=True)
        at = np.searchsorted(self.hashes, distinct) % len(self.hashes)
        return np.where(self.hashes[at] == distinct, self.rows[at], 0).astype(np.uint16)[back]

    def compounds(self, edges: Ids, hashed: Hasher) -> tuple[Ids, Ids]:
        """For each word, the vector of the longest known run of words that it is in; and 1 if first, 2 if last."""
        rows, sides = np.zeros((2, len(edges) - 1), dtype=np.int64)
        lines_before = np.append(0, np.cumsum(hashed.codes[edges[:-1]] == ord("\n")))
        for length in range(2, _LONGEST_COMPOUND + 1):
            found = self.find(hashed(edges[:-length], edges[length:]))
            # A run across a newline can only match by an accident of hashing, by which one text would affect another.
            first = np.flatnonzero((found > 0) & (lines_before[:-length] == lines_before[length:]))
            for step in range(length):
                rows[first + step], sides[first + step] = found[first], (step == 0) + 2 * (step == length - 1)
        return rows, sides


def _hashes(words: Collection[str]) -> NDArray[np.uint32]:
    edges = np.cumsum([0, *map(len, words)])
    return Hasher(codes_of("".join(words)))(edges[:-1], edges[1:])


@cache
def _powers(size: int) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
    """Modulo 2**64. The inverses lag by one, so that even a word's first character is multiplied."""
    powers, inverses = (np.full(size, base, dtype=np.uint64) for base in (_BASE, pow(_BASE, -1, 1 << 64)))
    inverses[0] = 1
    return powers.cumprod(), inverses.cumprod()
