"""Whether a word is used as places are, learnt from the words around the user's own known places."""

from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from placedict.corpus.index import RADIUS, CorpusIndex
from placedict.numeric.arrays import Floats, Ids, Mask, Matrix

_BUCKET_BITS = 18
_BUCKETS = 2**_BUCKET_BITS
_WORDS_AT_ONCE = 1_000
_USES_PER_BAG = 5
_BAGS_PER_WORD = 6
_MAX_POSITIVE_BAGS, _MAX_NEGATIVE_BAGS = 18_000, 30_000
_FOLDS = 4
# Patterns of positions around the word. Each is read twice: as words, and with nouns reduced to their class.
_PATTERNS = ((-1,), (1,), (-2, -1), (1, 2), (-1, 1), (1, 2, 3), (2,), (3,), (-2,), (1, 3))
# These count for less, and alike wherever they stand.
_TOPIC_OFFSETS = (-5, -4, -3, -2, 2, 3, 4, 5)
_WEIGHTS = np.array([1.0] * 2 * len(_PATTERNS) + [0.3] * len(_TOPIC_OFFSETS), dtype=np.float32)


class ContextModel:
    def __init__(self, index: CorpusIndex, candidates: Ids, classes: Ids) -> None:
        """`classes` gives each word of the index a small number for its class, or 0 to stand for itself."""
        self._index, self._candidates = index, candidates
        self._uses = np.diff(index.first_window)[candidates]
        # Hashes of the words' text, so that results do not depend on how the words were numbered.
        self._codes = np.array([crc32(word.encode()) for word in index.words], dtype=np.uint32)
        self._general = np.where(classes > 0, classes, self._codes).astype(np.uint32)
        self._folds = self._codes[candidates] % _FOLDS

    def logits(self, positive: Mask, negative: Mask) -> Floats:
        """Each word is scored by a model that never saw it."""
        coefficients, intercepts = self._fit(positive, negative)
        totals = []
        # A few words at a time: the features of every use would take more memory than all the rest.
        for some in np.array_split(np.arange(len(self._uses)), 1 + len(self._uses) // _WORDS_AT_ONCE):
            windows, uses = self._index.windows_of(self._candidates[some])
            owners = np.repeat(np.arange(len(some)), uses)
            features = _features(windows, self._codes, self._general)
            by_use = coefficients[self._folds[some][owners, None], features] @ _WEIGHTS
            totals.append(np.bincount(owners, by_use, len(some)))
        means: Floats = np.concatenate(totals) / np.maximum(self._uses, 1)
        return means + intercepts[self._folds] * (self._uses > 0)

    def _fit(self, positive: Mask, negative: Mask) -> tuple[Matrix, Floats]:
        """A model for each fold. Examples are bags of a few uses, as a rare name has."""
        bags = self._bags(positive, _MAX_POSITIVE_BAGS) + self._bags(negative & ~positive, _MAX_NEGATIVE_BAGS)
        windows, uses = self._index.windows_of(self._candidates, _USES_PER_BAG * bags)
        owners = np.repeat(np.arange(len(uses)), uses)
        # Windows of one word lie together, so a bag is a run of them.
        ranks = np.arange(len(owners)) - np.searchsorted(owners, owners)
        starts = np.append(np.flatnonzero(ranks % _USES_PER_BAG == 0), len(owners))
        sizes, words = np.diff(starts), owners[starts[:-1]]
        values = np.outer(np.repeat(1 / sizes, sizes), _WEIGHTS).ravel()
        features = _features(windows, self._codes, self._general).ravel()
        examples = sparse.csr_matrix((values, features, starts * len(_WEIGHTS)), (len(sizes), _BUCKETS))
        examples.sum_duplicates()
        coefficients, intercepts = np.zeros((_FOLDS, _BUCKETS), dtype=np.float32), np.zeros(_FOLDS)
        # One after another: liblinear's random numbers are shared by all threads.
        for fold in range(_FOLDS):
            train = self._folds[words] != fold
            if len(set(labels := positive[words[train]])) == 2:
                model = LogisticRegression(
                    solver="liblinear", dual=True, class_weight="balanced", tol=0.1, random_state=0
                )
                model.fit(examples[train], labels, sample_weight=sizes[train] / _USES_PER_BAG)
                coefficients[fold], intercepts[fold] = model.coef_[0], model.intercept_[0]
        return coefficients, intercepts

    def _bags(self, chosen: Mask, limit: int) -> Ids:
        """How many bags each word gives. With too many words, the most used ones give one each."""
        most_used = np.argsort(-self._uses * chosen, kind="stable")[: min(limit, int(chosen.sum()))]
        bags = np.zeros(len(chosen), dtype=np.int64)
        bags[most_used] = min(_BAGS_PER_WORD, limit // max(1, len(most_used)))
        return bags


def _features(windows: NDArray[np.int32], codes: NDArray[np.uint32], general: NDArray[np.uint32]) -> NDArray[np.int32]:
    # A word beside itself must not vouch for itself.
    repeated = windows == windows[:, [RADIUS]]
    as_words, as_classes = (np.where(repeated, np.uint32(0), table[windows]) for table in (codes, general))
    readings = [(view, pattern) for view in (as_words, as_classes) for pattern in _PATTERNS]
    columns = np.empty((len(windows), len(_WEIGHTS)), dtype=np.int32)
    for column, (view, pattern) in enumerate([*readings, *((as_words, (offset,)) for offset in _TOPIC_OFFSETS)]):
        mixed = np.full(len(windows), min(column, len(readings)) + 1, dtype=np.uint32)
        for offset in pattern:
            mixed = (mixed * np.uint32(0x01000193) ^ view[:, RADIUS + offset]) * np.uint32(0x9E3779B1)
        columns[:, column] = mixed >> np.uint32(32 - _BUCKET_BITS)
    return columns
