"""Whether a word is used as places are, learnt from the words around the user's own known places."""

from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from placedict.corpus.index import BOUNDARY, RADIUS, CorpusIndex

Floats = NDArray[np.float64]
Ids = NDArray[np.int64]

_BUCKETS = 2**18
_USES_PER_BAG = 5
_BAGS_PER_WORD = 6
_MAX_NEGATIVE_BAGS = 40_000
_FOLDS = 4
# Patterns of positions around the word. Each is read twice: as words, and with nouns reduced to their class.
_PATTERNS = ((-1,), (1,), (-2, -1), (1, 2), (-1, 1), (1, 2, 3), (2,), (3,), (-2,), (1, 3))
_TOPIC_WEIGHT = 0.3


class ContextModel:
    def __init__(self, index: CorpusIndex, candidates: Ids, classes: Ids) -> None:
        """`classes` gives each word of the index a small number for its class, or 0 to stand for itself."""
        row_of = np.full(len(index.words), -1)
        row_of[candidates] = np.arange(len(candidates))
        kept = row_of[index.windows[:, RADIUS]] >= 0
        windows, self._ranks = index.windows[kept], index.window_ranks[kept]
        self._owners = row_of[windows[:, RADIUS]]
        self._uses = np.bincount(self._owners, minlength=len(candidates))
        self._features = _features(windows, index, classes)
        self._folds = np.array([crc32(index.words[word].encode()) % _FOLDS for word in candidates.tolist()])

    def logits(self, positive: NDArray[np.bool_], negative: NDArray[np.bool_]) -> Floats:
        """Each word is scored by a model that never saw it. Examples are bags of a few uses, as a rare name has."""
        per_word = np.where(
            positive,
            _BAGS_PER_WORD,
            negative * max(1, min(_BAGS_PER_WORD, _MAX_NEGATIVE_BAGS // max(1, negative.sum()))),
        )
        used = np.flatnonzero(self._ranks < _USES_PER_BAG * per_word[self._owners])
        bags, bag_of = np.unique(
            self._owners[used] * _BAGS_PER_WORD + self._ranks[used] // _USES_PER_BAG, return_inverse=True
        )
        sizes, words = np.bincount(bag_of), bags // _BAGS_PER_WORD
        examples = (
            sparse.csr_matrix(((1 / sizes[bag_of]).astype(np.float32), (bag_of, used)), (len(bags), len(self._owners)))
            @ self._features
        )
        labels = positive[words]

        def scored_without(fold: int) -> Floats:
            train = self._folds[words] != fold
            if len(set(labels[train])) < 2:
                return np.zeros(len(self._uses))
            model = LogisticRegression(solver="liblinear", dual=True, class_weight="balanced", tol=0.1, random_state=0)
            model.fit(examples[train], labels[train], sample_weight=sizes[train] / _USES_PER_BAG)
            by_use = self._features @ model.coef_[0].astype(np.float32) + model.intercept_[0]
            return np.bincount(self._owners, by_use, len(self._uses)) / np.maximum(self._uses, 1)

        # One after another: liblinear's random numbers are shared by all threads.
        return np.choose(self._folds, [scored_without(fold) for fold in range(_FOLDS)])


def _features(windows: NDArray[np.int32], index: CorpusIndex, classes: Ids) -> sparse.csr_matrix:
    # Hashes of the words' text, so that results do not depend on how the words were numbered.
    codes = np.array([crc32(word.encode()) for word in index.words], dtype=np.uint32)
    general = np.where(classes > 0, classes, codes).astype(np.uint32)
    # A word beside itself must not vouch for itself.
    repeated = windows == windows[:, [RADIUS]]
    as_words, as_classes = (np.where(repeated, np.uint32(0), table[windows]) for table in (codes, general))
    topics = [RADIUS + offset for offset in (-5, -4, -3, -2, 2, 3, 4, 5)]
    columns = np.empty((len(windows), 2 * len(_PATTERNS) + len(topics)), dtype=np.int32)
    values = np.ones(columns.shape, dtype=np.float32)
    readings = [(view, pattern) for view in (as_words, as_classes) for pattern in _PATTERNS]
    for column, (view, pattern) in enumerate([*readings, *((as_words, (position - RADIUS,)) for position in topics)]):
        mixed = np.full(len(windows), min(column, len(readings)) + 1, dtype=np.uint32)
        for offset in pattern:
            mixed = (mixed * np.uint32(0x01000193) ^ view[:, RADIUS + offset]) * np.uint32(0x9E3779B1)
        columns[:, column] = mixed >> np.uint32(14)
    values[:, len(readings) :] = _TOPIC_WEIGHT * (windows[:, topics] != BOUNDARY)
    starts = np.arange(len(windows) + 1) * columns.shape[1]
    return sparse.csr_matrix((values.ravel(), columns.ravel(), starts), (len(windows), _BUCKETS))
