"""What the recogniser makes of each word where the corpus uses it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from placedict.corpus.index import BOUNDARY, RADIUS
from placedict.discover.candidates import Candidates
from placedict.discover.name_parts import Shape
from placedict.japanese.offsets import SPACE, with_offsets
from placedict.japanese.variants import spelling_key
from placedict.model.features import features_of
from placedict.model.recogniser import shipped_recogniser
from placedict.model.tags import FIRST, INNER, LAST, ONLY
from placedict.numeric.arrays import Floats, Ids, counting_within
from placedict.places.matching import builtin_matches
from placedict.runtime.parallel import parallel_map
from placedict.runtime.progress import Progress, counted

Use = tuple[str, str, str]
"""The text before a word, the word, and the text after it."""

# A use or two shows that most words are no places, and a few that most of the rest are. The doubtful need more.
_FIRST_USES, _FEW_USES, _MOST_USES = 2, 4, 12
_WORTH_MORE, _DOUBTFUL = 0.02, (0.03, 0.9)
_SIDE = 10
_USES_AT_ONCE = 2_000
_NEUTRAL = ("", "に行った")


class Recognised(NamedTuple):
    """For each candidate, over its sampled uses."""

    whole: Floats
    """The mean probability that exactly the word is a place."""
    best: Floats
    inside: Floats
    """The same for its characters being in some place's name."""
    site: Floats
    alone: Floats
    """Like `whole`, in a sentence that would suit any place."""


def recognised(candidates: Candidates, progress: Progress, *, builtin: bool) -> Recognised:
    size = len(candidates.names)
    first = np.where(candidates.shaped(Shape.COMMON_WORD, Shape.FRAGMENT), 1, _FIRST_USES)
    owners, found = _read(*_uses(candidates, np.zeros(size, dtype=np.int64), first), progress, builtin)
    is_promising = (np.bincount(owners, found[:, 1], size) > _WORTH_MORE) | candidates.shaped(Shape.UNIDIC_PLACE)
    for limit in (_FEW_USES, _MOST_USES):
        done = np.bincount(owners, minlength=size)
        mean = np.bincount(owners, found[:, 0], size) / np.maximum(done, 1)
        is_open = is_promising if limit == _FEW_USES else (mean > _DOUBTFUL[0]) & (mean < _DOUBTFUL[1])
        more_owners, more = _read(*_uses(candidates, done, limit * is_open), progress, builtin)
        owners, found = np.append(owners, more_owners), np.vstack([found, more])
    again = np.flatnonzero(is_promising)
    framed = [(_NEUTRAL[0], candidates.names[at], _NEUTRAL[1]) for at in again.tolist()]
    alone, best = np.zeros((2, size))
    alone[again] = _read(again, framed, progress, builtin)[1][:, 0]
    np.maximum.at(best, owners, found[:, 0])
    uses = np.bincount(owners, minlength=size)
    # A place that occurs only inside longer names has no uses of its own.
    whole, inside, site = (
        np.where(uses, np.bincount(owners, one, size) / np.maximum(uses, 1), alone) for one in found.T
    )
    return Recognised(whole, np.where(uses, best, alone), inside, site * (uses > 0), alone)


def _uses(candidates: Candidates, done: Ids, up_to: Ids) -> tuple[Ids, list[Use]]:
    """For each candidate, its uses after those that are done."""
    words = np.array(candidates.index.words, dtype=object)
    words[BOUNDARY] = ""
    windows, sizes = candidates.index.windows_of(candidates.numbers, up_to)
    owners = np.repeat(np.arange(len(sizes)), sizes)
    is_new = counting_within(owners) >= done[owners]
    rows = words[windows[is_new]].tolist()
    uses = [("".join(row[:RADIUS])[-_SIDE:], row[RADIUS], "".join(row[RADIUS + 1 :])[:_SIDE]) for row in rows]
    return owners[is_new], uses


def _read(owners: Ids, uses: Sequence[Use], progress: Progress, builtin: bool) -> tuple[Ids, Floats]:
    parts = [uses[start : start + _USES_AT_ONCE] for start in range(0, len(uses), _USES_AT_ONCE)]
    found = counted(parallel_map(partial(_judged, builtin), parts), "Reading the uses", progress, len(parts))
    return owners, np.vstack([np.empty((0, 3)), *found])


def _judged(builtin: bool, uses: Sequence[Use]) -> Floats:
    """For each use: whole, inside and site."""
    recogniser, parts = shipped_recogniser(), [[_as_read(part) for part in use] for use in uses]
    pieces = ["".join(use) for use in parts]
    matches = builtin_matches(spelling_key("\n".join(pieces))) if builtin else np.empty((0, 3), dtype=np.int64)
    lengths = np.array([len(piece) + 1 for piece in pieces])
    tags = recogniser.tags(features_of(pieces, matches, recogniser.vocabulary), lengths.tolist())
    sizes = np.array([max(1, len(word)) for _, word, _ in parts])
    starts = lengths.cumsum() - lengths + [len(before) for before, _, _ in parts]
    firsts = sizes.cumsum() - sizes
    own = tags[np.repeat(starts - firsts, sizes) + np.arange(sizes.sum())]
    wanted = np.full(len(own), INNER)
    wanted[firsts], wanted[firsts + sizes - 1] = FIRST, np.where(sizes > 1, LAST, ONLY)
    each = np.arange(len(own))
    whole = np.minimum.reduceat(own[each, 1 + wanted] + own[each, 5 + wanted], firsts)
    inside, site = (np.add.reduceat(one, firsts) / sizes for one in (1 - own[:, 0], own[:, 5:].sum(1)))
    return np.column_stack([whole, inside, site])


def _as_read(text: str) -> str:
    """The corpus is normalised already, but for its spaces and what cannot be printed."""
    return text.replace(" ", SPACE) if text.isprintable() else with_offsets(text)[0]
