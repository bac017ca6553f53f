"""Names with の, ・ or a space inside, such as 海の中道: two nouns of which one hardly occurs without the other."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from placedict.corpus.segment import numbered
from placedict.corpus.tally import summed
from placedict.numeric.arrays import Ids, Mask

_LINKS = ("の", "・", " ", "-", "&", "'")
_BOUND_SHARE = 0.8
_LATIN = re.compile("[A-Za-z].*[A-Za-z0-9]|[A-Za-z]")


def join_linked(
    sequences: Sequence[Path],
    numbers: dict[str, int],
    counts: Ids,
    nominal: Mask,
    min_count: int,
) -> tuple[Ids, Mask]:
    """Rewrite the sequences with such names as one word each. Returns the new counts and noun flags."""
    words = list(numbers)
    links = np.array([numbers.get(link, -1) for link in _LINKS])
    eligible = nominal & (counts >= min_count)

    def occurrences(sequence: NDArray[np.int32]) -> tuple[Ids, Ids]:
        """Where each link between two nouns is, and the three words as one number."""
        at = np.flatnonzero(np.isin(sequence[1:-1], links) & eligible[sequence[:-2]] & eligible[sequence[2:]]) + 1
        link = (sequence[at, None] == links).argmax(axis=1)
        return at, (sequence[at - 1].astype(np.int64) * len(words) + sequence[at + 1]) * len(links) + link

    tallies = (np.unique(occurrences(np.load(file))[1], return_counts=True) for file in sequences)
    keys, uses = summed(tallies)
    (left, right), link = divmod(keys // len(links), len(words)), keys % len(links)
    likely = (uses >= min_count) & (uses >= _BOUND_SHARE * np.minimum(counts[left], counts[right]))
    names = {
        int(key): words[one] + _LINKS[mark] + words[other]
        for key, one, mark, other, used in zip(
            *(array[likely] for array in (keys, left, link, right, uses)), strict=True
        )
        if _is_one_name(words[one], _LINKS[mark], words[other], used / counts[one])
    }
    chosen, new_numbers = np.array(list(names), dtype=np.int64), numbered(names.values(), numbers)
    counts = np.zeros(len(numbers), dtype=np.int64)
    for file in sequences:
        sequence = np.load(file)
        at, found = occurrences(sequence)
        at, found = (array[np.isin(found, chosen)] for array in (at, found))
        apart = np.diff(at, prepend=-3) > 2
        sequence[at[apart]] = new_numbers[np.searchsorted(chosen, found[apart])]
        sequence = np.delete(sequence, np.concatenate([at[apart] - 1, at[apart] + 1]))
        np.save(file, sequence)
        np.add.at(counts, sequence, 1)
    return counts, np.append(nominal, np.ones(len(numbers) - len(nominal), dtype=bool))


def _is_one_name(left: str, link: str, right: str, share_of_left: float) -> bool:
    if link == "の":
        # When only the second noun is bound, it is usually a plain phrase: 金沢の近江町市場.
        return share_of_left >= _BOUND_SHARE or right[0] in "森里丘杜郷湯道宿館家村"
    return link == "・" or bool(_LATIN.fullmatch(left) and _LATIN.fullmatch(right))
