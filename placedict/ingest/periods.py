"""Whether a changed corpus or log is an edit of the earlier one, or a new period."""

import heapq
import zlib
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path

from placedict.records import Source

SAMPLE_SIZE = 400
_SHARED_TEXTS, _SHARED_QUERIES = 0.5, 0.6


def sample_of_texts(texts: Iterable[str]) -> list[int]:
    """The lowest checksums, so that two corpora sample the same texts wherever those stand."""
    return lowest(zlib.crc32(text.encode(errors="replace")) for text in texts)


def lowest(checksums: Iterable[int]) -> list[int]:
    return heapq.nsmallest(SAMPLE_SIZE, set(checksums))


def sample_of_queries(queries: Iterable[tuple[str, int]]) -> list[int]:
    """The opening of a log, in order. Every month has the same common queries, but not in one order or number."""
    runs = (f"{query}\t{sum(count for _, count in run)}" for query, run in groupby(queries, itemgetter(0)))
    return [zlib.crc32(run.encode(errors="replace")) for run in islice(runs, SAMPLE_SIZE)]


def texts_overlap(old: Sequence[int], new: Sequence[int], *, may_shrink: bool) -> bool:
    """Half of the old texts are still there or, if the corpus may have been cut down, half of the new ones are old."""
    reach = min((sample[-1] for sample in (old, new) if len(sample) == SAMPLE_SIZE), default=2**32)
    before, after = ({one for one in sample if one <= reach} for sample in (old, new))
    size = min(len(before), len(after)) if may_shrink else len(before)
    return size > 0 and len(before & after) >= _SHARED_TEXTS * size


def queries_overlap(old: Sequence[int], new: Sequence[int]) -> bool:
    shared = sum(block.size for block in SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks())
    return shared > _SHARED_QUERIES * max(len(old), len(new))


def holds_snippets(corpus: Source, snippets: Sequence[str]) -> bool:
    """For a corpus from 0.1, which took no sample: whether the file still has half of what the store quotes."""
    from ahocorasick_rs import AhoCorasick

    from placedict.corpus.clean import clean
    from placedict.files.tables.texts import text_blocks

    if not snippets:
        return True
    search, found = AhoCorasick(snippets), set()
    for block in text_blocks(Path(corpus.path), corpus.options):
        text = "\n".join(map(clean, block.texts()))
        found |= {number for number, _, _ in search.find_matches_as_indexes(text, overlapping=True)}
    return len(found) >= _SHARED_TEXTS * len(snippets)
