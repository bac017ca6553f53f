"""What the store keeps of a corpus for each name: a count, co-words and a few snippets."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
from ahocorasick_rs import AhoCorasick

from placedict.corpus.index import BOUNDARY, RADIUS, CorpusIndex
from placedict.records import Mentions
from placedict.runtime.parallel import parallel_map
from placedict.runtime.progress import Progress, counted
from placedict.store.cowords import sample_cowords

EXAMPLES = 4
CONTEXTS = 10
_USES_FOR_COWORDS = 12
_CONTEXT_RADIUS = 10
_MAX_SNIPPET_SIDE = 40


def find_mentions(
    index: CorpusIndex, names: Collection[str], exportable: Collection[str], progress: Progress
) -> list[Mentions]:
    """Contexts, which only export reads, are kept only for the `exportable` names."""
    contexts = _contexts(index.parts, exportable, progress)
    words = [*index.words]
    words[BOUNDARY] = ""
    content = index.nominal & np.array([len(word) > 1 and not word[0].isdigit() and len(word) < 30 for word in words])
    first_window, counts, found = index.first_window.tolist(), index.counts.tolist(), []
    for name in sorted(contexts.keys() | {name for name in names if name in index.numbers}):
        number = index.numbers.get(name, BOUNDARY)
        start = first_window[number]
        windows = index.windows[start : min(first_window[number + 1], start + _USES_FOR_COWORDS)]
        cowords = sample_cowords(name, [words[other] for other in windows[content[windows]].tolist()])
        examples = [_snippet(window, words) for window in _varied(windows.tolist())]
        if examples or name in contexts:
            found.append(Mentions(name, counts[number] if examples else 0, cowords, examples, contexts.get(name, ())))
    return found


def _varied(windows: list[list[int]]) -> list[list[int]]:
    """Uses with different words after the name come first, and of those the ones with most to read."""
    windows.sort(key=lambda window: window.count(BOUNDARY) > RADIUS)
    firsts = {window[RADIUS + 1]: rank for rank, window in reversed(list(enumerate(windows)))}
    ranks = sorted(firsts.values()) + [rank for rank in range(len(windows)) if rank not in firsts.values()]
    return [windows[rank] for rank in ranks[:EXAMPLES]]


def _snippet(window: list[int], words: Sequence[str]) -> str:
    left, right = ("".join([words[number] for number in side]) for side in (window[:RADIUS], window[RADIUS + 1 :]))
    return (left[-_MAX_SNIPPET_SIDE:] + words[window[RADIUS]] + right[:_MAX_SNIPPET_SIDE]).strip()


def _contexts(parts: Sequence[Path], names: Collection[str], progress: Progress) -> dict[str, list[str]]:
    searched = sorted(name for name in names if len(name) > 1)
    contexts: dict[str, list[str]] = defaultdict(list)
    if searched and parts:
        listing = parts[0].with_name("searched.txt")
        listing.write_bytes("\n".join(searched).encode())
        for some in counted(
            parallel_map(partial(_part_contexts, listing), parts), "Sampling uses", progress, len(parts)
        ):
            for number, texts in some.items():
                kept = contexts[searched[number]]
                kept += texts[: CONTEXTS - len(kept)]
    return dict(contexts)


def _part_contexts(listing: Path, part: Path) -> dict[int, list[str]]:
    text = part.read_bytes().decode()
    found: dict[int, list[str]] = defaultdict(list)
    for number, start, end in _automaton(listing).find_matches_as_indexes(text, overlapping=True):
        if len(texts := found[number]) < CONTEXTS:
            left = text[max(0, start - _CONTEXT_RADIUS) : start].rpartition("\n")[2]
            texts.append(left + text[start : end + _CONTEXT_RADIUS].partition("\n")[0])
    return found


@lru_cache(maxsize=1)
def _automaton(listing: Path) -> AhoCorasick:
    return AhoCorasick(listing.read_bytes().decode().split("\n"))
