"""A tag for each character, and the spans that the tags stand for."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from placedict.numeric.arrays import Ids, Matrix

# After the tag for "no place" come four for areas and four for built sites.
FIRST, INNER, LAST, ONLY = range(4)
TAGS = 9
# Below this, a character is not worth trying as part of a name.
_POSSIBLE = 0.1
_LONGEST = 60


class Found(NamedTuple):
    start: int
    end: int
    is_site: bool
    """A station, a temple or another built thing, as against an area or a natural feature."""
    probability: float
    """That exactly this is a name."""
    placeness: float
    """That there is a place here, wherever its name ends."""


def tags_of(length: int, spans: Iterable[tuple[int, int, bool]]) -> Ids:
    tags = np.zeros(length, dtype=np.int64)
    for start, end, is_site in spans:
        base = 1 + 4 * is_site
        tags[start:end] = base + INNER
        tags[start], tags[end - 1] = (base + FIRST, base + LAST) if end - start > 1 else (base + ONLY,) * 2
    return tags


def spans_of(probabilities: Matrix, threshold: float) -> Iterator[Found]:
    """In order. A span is as likely as its least likely tag, whichever kind of place it is."""
    positions = probabilities[:, 1:5] + probabilities[:, 5:]
    edges = np.flatnonzero(np.diff(probabilities[:, 0] < 1 - _POSSIBLE, prepend=False, append=False)).tolist()
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        for first, stop in _best_spans(positions[start:end].tolist(), threshold):
            yield found_at(probabilities, start + first, start + stop)


def found_at(probabilities: Matrix, start: int, end: int) -> Found:
    rows = probabilities[start:end].tolist()
    wanted = [FIRST, *[INNER] * (len(rows) - 2), LAST] if len(rows) > 1 else [ONLY]
    probability = min(row[1 + tag] + row[5 + tag] for row, tag in zip(rows, wanted, strict=True))
    return Found(start, end, sum(rows[-1][5:]) > sum(rows[-1][1:5]), probability, 1 - min(rows)[0])


def _best_spans(rows: list[list[float]], threshold: float) -> list[tuple[int, int]]:
    """The likeliest first, then those that do not overlap it."""
    likely = []
    for start, row in enumerate(rows):
        if row[ONLY] >= threshold:
            likely.append((row[ONLY], start, start + 1))
        weakest = row[FIRST]
        for at in range(start + 1, min(start + _LONGEST, len(rows))):
            if weakest < threshold:
                break
            if rows[at][LAST] >= threshold:
                likely.append((min(weakest, rows[at][LAST]), start, at + 1))
            weakest = min(weakest, rows[at][INNER])
    taken, spans = bytearray(len(rows)), []
    for _, start, end in sorted(likely, reverse=True):
        if not any(taken[start:end]):
            taken[start:end] = b"\x01" * (end - start)
            spans.append((start, end))
    return sorted(spans)
