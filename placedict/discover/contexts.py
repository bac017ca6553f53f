"""Whether a word is used as places are, learnt from the words around the user's own known places."""

from collections.abc import Iterator
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from placedict.corpus.index import RADIUS, CorpusIndex

Floats = NDArray[np.float64]
Ids = NDArray[np.int64]

_BUCKET_BITS = 18
_BUCKETS = 2**_BUCKET_BITS
_CHUNK = 50_000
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
        row_of = np.full(len(index.words), -1)
        row_of[candidates] = np.arange(len(candidates))
        kept = np.flatnonzero(row_of[index.windows[:, RADIUS]] >= 0)
        self._ranks, self._owners = index.window_ranks[kept], row_of[index.windows[kept, RADIUS]]
        self._uses = np.bincount(self._owners, minlength=len(candidates))
        # Hashes of the words' text, so that results do not depend on how the words were numbered.
        codes = np.array([crc32(word.encode()) for word in index.words], dtype=np.uint32)
        general = np.where(classes > 0, classes, codes).astype(np.uint32)
        self._folds = codes[candidates] % _FOLDS
        self._features = np.empty((len(kept), len(_WEIGHTS)), dtype=np.int32)
        for chunk in _chunks(len(kept)):
            self._features[chunk] = _features(index.windows[kept[chunk]], codes, general)

    def logits(self, positive: NDArray[np.bool_], negative: NDArray[np.bool_]) -> Floats:
        """Each word is scored by a model that never saw it. Examples are bags of a few uses, as a rare name has."""
        bags = self._bags(positive, _MAX_POSITIVE_BAGS) + self._bags(negative & ~positive, _MAX_NEGATIVE_BAGS)
        used = np.flatnonzero(self._ranks < _USES_PER_BAG * bags[self._owners])
        # Windows of one word lie together, so a bag is a run of them.
        starts = np.append(np.flatnonzero(self._ranks[used] % _USES_PER_BAG == 0), len(used))
        sizes, words = np.diff(starts), self._owners[used[starts[:-1]]]
        values = np.outer(np.repeat(1 / sizes, sizes), _WEIGHTS).ravel()
        examples = sparse.csr_matrix(
            (values, self._features[used].ravel(), starts * len(_WEIGHTS)), (len(sizes), _BUCKETS)
        )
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
        by_use = np.empty(len(self._owners))
        for chunk in _chunks(len(by_use)):
            by_use[chunk] = coefficients[self._folds[self._owners[chunk], None], self._features[chunk]] @ _WEIGHTS
        means: Floats = np.bincount(self._owners, by_use, len(self._uses)) / np.maximum(self._uses, 1)
        return means + intercepts[self._folds] * (self._uses > 0)

    def _bags(self, chosen: NDArray[np.bool_], limit: int) -> Ids:
        """How many bags each word gives. With too many words, the most used ones give one each."""
        most_used = np.argsort(-self._uses * chosen, kind="stable")[: min(limit, int(chosen.sum()))]
        bags = np.zeros(len(chosen), dtype=np.int64)
        bags[most_used] = min(_BAGS_PER_WORD, limit // max(1, len(most_used)))
        return bags


def _chunks(size: int) -> Iterator[slice]:
    return (slice(start, start + _CHUNK) for start in range(0, size, _CHUNK))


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
