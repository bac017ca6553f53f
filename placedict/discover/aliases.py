"""The formal name behind a nickname, from reading, spelling and context."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer

from placedict.corpus.index import RADIUS
from placedict.discover.knowledge import Knowledge
from placedict.discover.name_parts import Shape
from placedict.discover.rank import Candidates
from placedict.discover.shortenings import FormalNames
from placedict.japanese.endings import ENDINGS
from placedict.japanese.mecab import Token, unidic
from placedict.japanese.text import as_reading
from placedict.numeric.arrays import Floats
from placedict.records import LIKELY_PLACE

MAX_CHOICES = 5

_CONTEXT_WEIGHT, _FAME_WEIGHT, _PLACE_WEIGHT = 10.0, 0.25, 2.0
_GOOD_ENOUGH, _CONVINCING = 4.0, 3.0


class Suggestion(NamedTuple):
    names: list[str]
    """Best first."""
    confidence: float
    """In the first, from 0 to 1."""


def suggest(candidates: Candidates, scores: Floats, knowledge: Knowledge) -> dict[str, Suggestion]:
    """For each unlisted name that looks like a nickname, the likeliest formal names."""
    likely = np.flatnonzero(scores >= LIKELY_PLACE / 2).tolist()
    row_of = {candidates.names[position]: row for row, position in enumerate(likely)}
    uses, contexts = candidates.index.counts[candidates.numbers[likely]].tolist(), _context_vectors(candidates, likely)
    readings: dict[str, set[str]] = defaultdict(set)
    for entry in knowledge.entries:
        # Of the tens of thousands of towns, only those that people talk about get nicknames.
        if entry.reading and (entry.kind != "town" or entry.name in row_of) and not entry.alias_of:
            readings[entry.name].add(entry.reading)
    unread = {entry.name for entry in knowledge.entries if entry.kind != "town"} - readings.keys()
    for name in sorted(row_of.keys() | unread | knowledge.accepted):
        readings[name].update(filter(None, [unidic().reading(name)]))
    formal, suggestions, scratch = FormalNames(readings), {}, np.zeros(contexts.shape[1])
    for nickname, row in row_of.items():
        shape = candidates.name_parts.shapes[likely[row]]
        if nickname in knowledge.listed or shape in (Shape.COMMON_WORD, Shape.FRAGMENT):
            continue
        strengths: dict[str, float] = {}
        for name, strength in formal.matches(nickname):
            if _may_be_formal(name, nickname, shape, candidates.name_parts.tokens[likely[row]], knowledge):
                strengths[name] = max(strength, strengths.get(name, 0))
        seen = [name for name in strengths if name in row_of]
        similarities = _similarities(contexts, row, [row_of[name] for name in seen], scratch)
        for name, similarity in zip(seen, similarities, strict=True):
            other = row_of[name]
            strengths[name] += (
                _CONTEXT_WEIGHT * similarity
                + _FAME_WEIGHT * math.log(max(1, uses[other]))
                + _PLACE_WEIGHT * scores[likely[other]]
            )
        for name in strengths.keys() - seen:
            strengths[name] += _PLACE_WEIGHT * 0.75
        ranked = sorted(
            (name for name in strengths if strengths[name] >= _GOOD_ENOUGH), key=lambda name: (-strengths[name], name)
        )
        if ranked:
            suggestions[nickname] = Suggestion(
                ranked[:MAX_CHOICES], min(1.0, (strengths[ranked[0]] - _GOOD_ENOUGH) / _CONVINCING)
            )
    return suggestions


def _similarities(contexts: sparse.csr_matrix, row: int, others: Sequence[int], zeros: Floats) -> list[float]:
    """SciPy's own product would go through the whole vocabulary for each row."""
    own, *rest = (slice(contexts.indptr[one], contexts.indptr[one + 1]) for one in (row, *others))
    zeros[contexts.indices[own]] = contexts.data[own]
    products = [float(zeros[contexts.indices[span]] @ contexts.data[span]) for span in rest]
    zeros[contexts.indices[own]] = 0
    return products


def _may_be_formal(name: str, nickname: str, shape: int, tokens: Sequence[Token], knowledge: Knowledge) -> bool:
    if name == nickname or name in knowledge.rejected:
        return False
    # パリ is a place in its own right, not short for パリ市庁舎. アキバ may still be 秋葉原.
    if shape in (Shape.UNIDIC_PLACE, Shape.WITH_PLACE) and (nickname in name or as_reading(name)):
        return False
    if shape == Shape.UNIDIC_PLACE and (name not in knowledge.listed or ",国," in tokens[0].features):
        return False
    # 朝倉遺跡 may be 朝倉氏遺跡, but 熊本城 is not 熊本県益城町.
    if shape != Shape.NEW_WORD and tokens[-1].surface in ENDINGS and len(nickname) > 2:
        return name.endswith(tokens[-1].surface) and name.startswith(tokens[0].surface)
    return len(name) > len(nickname) or name in knowledge.listed or as_reading(name) is None


def _context_vectors(candidates: Candidates, positions: Sequence[int]) -> sparse.csr_matrix:
    """TF-IDF over the surrounding words, which is steadier than word2vec for a name with five uses."""
    index = candidates.index
    windows, uses = index.windows_of(candidates.numbers[positions])
    around = np.delete(windows, RADIUS, axis=1).ravel()
    starts = np.append(0, np.cumsum(uses)) * 2 * RADIUS
    counts = sparse.csr_matrix((np.ones(len(around), np.float32), around, starts), (len(positions), len(index.words)))
    counts.sum_duplicates()
    return TfidfTransformer(sublinear_tf=True).fit_transform(counts) if len(positions) else counts
