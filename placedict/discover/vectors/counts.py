"""Word vectors from counts of the words around each noun. A few uses are enough, where word2vec needs many."""

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from placedict.corpus.index import RADIUS, CorpusIndex
from placedict.store.vectors import Vectors

_DIMENSIONS, _NOUNS_PER_DIMENSION, _CONTEXT_WORDS = 64, 10, 6_000
# The axes are those of the commonest nouns, whose counts are the least noisy.
_NOUNS_FOR_AXES = 8_000
# Where a word stands matters close to the noun. Farther off, only that it is there does.
_SLOTS = ((-2,), (-1,), (1,), (2,), (3,), (-5, -4, -3, -2, 2, 3, 4, 5))
_SMOOTHING = 0.75


def counted_vectors(index: CorpusIndex) -> Vectors:
    """The SVD of each noun's positive mutual information with its contexts. The commonest nouns come first."""
    by_count = np.argsort(-index.counts, kind="stable")
    nouns = by_count[(index.common & (index.counts > 0))[by_count]]
    ranks = np.minimum(by_count.argsort(), _CONTEXT_WORDS).astype(np.int32)
    slots, offsets = np.array([(at, offset) for at, slot in enumerate(_SLOTS) for offset in slot], dtype=np.int32).T
    windows, uses = index.windows_of(nouns)
    columns = (ranks[windows[:, RADIUS + offsets]] * len(_SLOTS) + slots).ravel()
    counts = sparse.csr_matrix(
        (np.ones(len(columns), np.float32), columns, np.append(0, np.cumsum(uses)) * len(slots)),
        (len(nouns), (_CONTEXT_WORDS + 1) * len(_SLOTS)),
    )
    counts.sum_duplicates()
    chances = np.asarray(counts.sum(axis=0)).ravel() ** _SMOOTHING
    expected = np.repeat(uses * len(slots), np.diff(counts.indptr)) * chances[counts.indices] / chances.sum()
    counts.data = np.log(counts.data / expected).clip(0).astype(np.float32)
    information = normalize(counts)
    dimensions = min(_DIMENSIONS, 2 + len(nouns) // _NOUNS_PER_DIMENSION)
    _, sizes, axes = randomized_svd(information[:_NOUNS_FOR_AXES], dimensions, n_iter=4, random_state=0)
    matrix = normalize(information @ axes.T / np.sqrt(sizes.clip(1e-3)))
    # Rare words all lean one way, and would otherwise be each other's neighbours.
    return Vectors.of([index.words[number] for number in nouns.tolist()], matrix - matrix.mean(axis=0))
