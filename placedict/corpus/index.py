"""Reading corpora into an index: the vocabulary, and a sample of the surroundings of each noun."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from placedict.corpus import clean, kana
from placedict.corpus.links import join_linked
from placedict.corpus.segment import END_OF_LINE, compile_names, numbered, segment
from placedict.corpus.tally import Tally, summed
from placedict.japanese.text import KANJI, KATAKANA
from placedict.numeric.arrays import Ids, Mask
from placedict.records import Source
from placedict.runtime.parallel import parallel_map
from placedict.runtime.progress import Progress, counted

RADIUS = 8
"""Words kept on each side of a use."""
MAX_USES = 60
BOUNDARY = 0
"""The number of the word that ends a line, and that fills a window beyond its line."""

_KNOWN_NAME_COST = 6_000
# Left to MeCab, 道の駅三方五湖 would give the name 駅三方五湖.
_NAME_HEADS = dict.fromkeys(("道の駅", "海の駅", "まちの駅"), 0)
_JOINS_BY_ITSELF = re.compile(f"[{KANJI}{KATAKANA}A-Za-z0-9]+")


@dataclass(frozen=True)
class CorpusIndex:
    words: list[str]
    numbers: dict[str, int]
    counts: Ids
    nominal: Mask
    common: Mask
    """The nouns that are used often enough to judge."""
    windows: NDArray[np.int32]
    """A row for each sampled use, with the word itself in the middle. Rows of one word are together."""
    framed_counts: dict[str, int]
    """For each mined kana string, how often it stood where a noun could."""
    parts: Sequence[Path]
    """The cleaned text. Beside each part is its sequence of word numbers."""
    min_count: int

    @cached_property
    def first_window(self) -> Ids:
        """Word n's windows are the rows from first_window[n] up to first_window[n + 1]."""
        return np.searchsorted(self.windows[:, RADIUS], np.arange(len(self.words) + 1))

    def windows_of(self, numbers: Ids, at_most: Ids | int = MAX_USES) -> tuple[NDArray[np.int32], Ids]:
        """Some words' windows, word after word, and how many each has."""
        starts = self.first_window[numbers]
        sizes = np.minimum(self.first_window[numbers + 1] - starts, at_most)
        return self.windows[np.repeat(starts - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum())], sizes

    def sequences(self) -> Iterator[NDArray[np.int32]]:
        return (np.load(part.with_suffix(".npy")) for part in self.parts)


def read_corpora(
    corpora: Sequence[Source],
    known: Collection[str],
    folder: Path,
    progress: Progress,
    *,
    min_count: int,
    max_words: int | None = None,
    mine: bool = True,
    sampled: Collection[str] = (),
) -> CorpusIndex:
    """`folder` takes a few times the corpus's size. Without `mine`, the words are MeCab's own tokens.

    `known` names are kept whole. They and the `sampled` words get windows even if they are rare.
    `min_count` is raised as far as is needed to leave `max_words` nouns.
    """
    shards = clean.write_shards(corpora, folder, progress)
    tally = summed(counted(parallel_map(_mine_shard, shards), "Mining names", progress, len(shards)))
    parts = sorted(folder.glob("*.part"))
    framed = kana.likely_words(tally, _count_for(tally[1], min_count, max_words)) if mine else {}
    broken_up = [name for name in known if mine and 2 < len(name) < 50 and not _JOINS_BY_ITSELF.fullmatch(name)]
    costs = dict.fromkeys(framed, kana.COST) | dict.fromkeys(sorted(broken_up), _KNOWN_NAME_COST) | _NAME_HEADS
    names = compile_names(costs, folder) if mine else None

    numbers = {END_OF_LINE: BOUNDARY}
    counts = np.zeros((3, 1), dtype=np.int64)
    segmented = counted(
        parallel_map(partial(segment, names, mine), parts), "Splitting into words", progress, len(parts)
    )
    files = [part.with_suffix(".npy") for part in parts]
    for found, file in zip(segmented, files, strict=True):
        renumbered = numbered(found.words, numbers)
        np.save(file, renumbered.astype(np.int32)[np.load(file)])
        if len(numbers) > counts.shape[1]:
            # Room for later parts too, or each would copy the whole vocabulary's counts.
            counts = np.pad(counts, ((0, 0), (0, len(numbers))))
        counts[:, renumbered] += found.counts
    counts = counts[:, : len(numbers)].copy()
    uses, nominal = counts[0], 2 * counts[1] > counts[0]
    min_count = _count_for(uses[nominal], min_count, max_words)
    # Twice, for names of three parts.
    for _ in range(2 * mine):
        uses, nominal = join_linked(files, numbers, uses, nominal, min_count)
    # 五反田 may occur mostly in 五反田駅 and 東五反田.
    as_place = np.pad(counts[2], (0, len(uses) - counts.shape[1])) >= min_count
    as_place[[numbers[name] for name in framed if name in numbers]] = False
    common = (nominal & (uses >= min_count)) | (as_place & (uses < min_count))
    wanted = common.copy()
    wanted[[numbers[name] for name in (*known, *sampled) if name in numbers]] = True
    wanted[BOUNDARY] = False
    windows = _sample_windows(files, np.minimum(uses, MAX_USES) * wanted)
    return CorpusIndex(list(numbers), numbers, uses, nominal, common, windows, framed, parts, min_count)


def _count_for(counts: Ids, least: int, max_words: int | None) -> int:
    return max(least, int(np.sort(counts)[-max_words - 1]) + 1) if max_words and len(counts) > max_words else least


def _mine_shard(shard: Path) -> Tally:
    return summed(kana.tally_framed(text) for _, text in clean.distinct_parts(shard))


def _sample_windows(files: Sequence[Path], sizes: Ids) -> NDArray[np.int32]:
    """So many windows for each word. The corpus is shuffled, so a word's first uses are a random sample."""
    ends, room = np.cumsum(sizes), sizes.copy()
    sample = np.empty((ends[-1], 2 * RADIUS + 1), dtype=np.int32)
    for file in files:
        sequence = np.pad(np.load(file), RADIUS, constant_values=BOUNDARY)
        at = np.flatnonzero(room[sequence])
        at = at[np.argsort(sequence[at], kind="stable")]
        words = sequence[at]
        rows = ends[words] - room[words] + np.arange(len(at)) - np.searchsorted(words, words)
        at, rows = (array[rows < ends[words]] for array in (at, rows))
        np.subtract.at(room, sequence[at], 1)
        windows = sequence[at[:, None] + np.arange(-RADIUS, RADIUS + 1)]
        for side in (windows[:, RADIUS::-1], windows[:, RADIUS:]):
            side[np.logical_or.accumulate(side == BOUNDARY, axis=1)] = BOUNDARY
        sample[rows] = windows
    return sample
