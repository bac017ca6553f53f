"""Counts of integer keys, summed over the parts of a corpus."""

from collections.abc import Iterable

import numpy as np

from placedict.numeric.arrays import Ids

Tally = tuple[Ids, Ids]
"""Distinct keys in order, and their counts."""

_MAX_WAITING = 4_000_000


def summed(tallies: Iterable[Tally]) -> Tally:
    """Merged as they come, so that memory follows the number of distinct keys and not the corpus."""
    waiting: list[Tally] = [(np.empty(0, dtype=np.int64), np.empty(0, dtype=np.int64))]
    for tally in tallies:
        waiting.append(tally)
        if sum(len(keys) for keys, _ in waiting[1:]) > max(_MAX_WAITING, len(waiting[0][0])):
            waiting = [_merged(waiting)]
    return _merged(waiting)


def _merged(tallies: list[Tally]) -> Tally:
    keys, counts = (np.concatenate(arrays) for arrays in zip(*tallies, strict=True))
    distinct, where = np.unique(keys, return_inverse=True)
    return distinct, np.bincount(where, counts, minlength=len(distinct)).astype(np.int64)
