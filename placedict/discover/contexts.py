"""How much a word is used as this corpus uses its places, whatever its spelling."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import Ridge

from placedict.corpus.index import RADIUS, CorpusIndex
from placedict.discover.candidates import Candidates
from placedict.discover.name_parts import Shape
from placedict.numeric.arrays import Floats, Ids, Mask

_USES, _FOLDS, _MOST_EXAMPLES = 20, 3, 30_000
_COLUMNS = 1 << 18
# Runs of words beside the name, as offsets from it.
_FRAMES = ((-1,), (1,), (-2, -1), (1, 2), (-1, 1), (1, 2, 3), (-2,), (2,), (3,))
# These count for half, and alike wherever they stand.
_TOPIC = (-5, -4, -3, -2, 2, 3, 4, 5, 6)
_FREQUENT = 200
_ITSELF, _PLACE, _RARE_NOUN = -1, -2, -3


def used_like_a_place(candidates: Candidates, placeness: Floats) -> Floats:
    """A model of the surrounding words, fitted to the recogniser's view of the other words. 1 is a typical place."""
    windows, uses = candidates.index.windows_of(candidates.numbers, _USES)
    found = np.zeros(len(uses))
    # The recogniser is least to be trusted on the spellings that it has never seen.
    examples = np.flatnonzero((uses >= 3) & ~candidates.shaped(Shape.NEW_WORD, Shape.FRAGMENT))
    examples = examples[:: 1 + len(examples) // _MOST_EXAMPLES]
    if np.count_nonzero(is_place := placeness > 0.5) < _FOLDS or len(examples) < 2 * _FOLDS:
        return found
    windows = np.where(windows == windows[:, [RADIUS]], _ITSELF, _classes(candidates, is_place)[windows])
    columns = np.empty((len(windows), len(_FRAMES) + len(_TOPIC)), dtype=np.int32)
    for at, frame in enumerate([*_FRAMES, *((offset,) for offset in _TOPIC)]):
        hashed = np.full(len(windows), min(at, len(_FRAMES)) + 1, dtype=np.int64)
        for offset in frame:
            hashed = (hashed * 1_000_003 + windows[:, RADIUS + offset]) % 2_147_483_647
        columns[:, at] = hashed % _COLUMNS
    values = np.tile(np.repeat(np.array([1, 0.5], dtype=np.float32), [len(_FRAMES), len(_TOPIC)]), len(windows))
    starts = np.append(0, np.cumsum(uses)) * columns.shape[1]
    counts = sparse.csr_matrix((values, columns.ravel(), starts), (len(uses), _COLUMNS))
    counts.sum_duplicates()
    contexts, folds = TfidfTransformer(sublinear_tf=True).fit_transform(counts), np.full(len(uses), -1)
    folds[examples] = np.arange(len(examples)) % _FOLDS
    for fold in range(_FOLDS):
        others = examples[folds[examples] != fold]
        model = Ridge(alpha=2, solver="sparse_cg", max_iter=12).fit(contexts[others], placeness[others])
        # No word is judged by a model that learnt from it.
        found += model.predict(contexts) * np.where(folds < 0, 1 / _FOLDS, folds == fold)
    return np.asarray((found / max(found[is_place].mean(), 0.01)).clip(0, 2))


def _classes(candidates: Candidates, is_place: Mask) -> NDArray[np.int32]:
    """Each word's number, or a negative one for its class: places say the same of a neighbour, and so do rare nouns."""
    index = candidates.index
    classes = np.arange(len(index.words), dtype=np.int32)
    is_rare = index.nominal & (index.counts < _FREQUENT)
    classes[is_rare] = _RARE_NOUN
    by_shape = np.where(is_rare[candidates.numbers], _RARE_NOUN - 1 - candidates.name_parts.shapes, candidates.numbers)
    classes[candidates.numbers] = np.where(is_place, _PLACE, by_shape)
    return classes


def surrounding_words(index: CorpusIndex, numbers: Ids) -> sparse.csr_matrix:
    """A row for each word: TF-IDF over the words around it, which is steadier than word2vec for one with five uses."""
    windows, uses = index.windows_of(numbers)
    around = np.delete(windows, RADIUS, axis=1).ravel()
    starts = np.append(0, np.cumsum(uses)) * 2 * RADIUS
    counts = sparse.csr_matrix((np.ones(len(around), np.float32), around, starts), (len(numbers), len(index.words)))
    counts.sum_duplicates()
    return TfidfTransformer(sublinear_tf=True).fit_transform(counts)
