"""How much a word is used as this corpus uses its places, whatever its spelling."""

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import Ridge

from placedict.corpus.index import RADIUS
from placedict.discover.candidates import Candidates
from placedict.discover.name_parts import Shape
from placedict.numeric.arrays import Floats

_USES, _FOLDS, _MOST_EXAMPLES = 20, 3, 30_000
_COLUMNS = 1 << 18
# Runs of words beside the name, as offsets from it.
_FRAMES = ((-1,), (1,), (-2, -1), (1, 2), (-1, 1), (1, 2, 3), (-2,), (2,), (3,))


def used_like_a_place(candidates: Candidates, placeness: Floats) -> Floats:
    """A model of the surrounding words, fitted to the recogniser's view of the other words. 1 is a typical place."""
    windows, uses = candidates.index.windows_of(candidates.numbers, _USES)
    found = np.zeros(len(uses))
    # The recogniser is least to be trusted on the spellings that it has never seen.
    examples = np.flatnonzero((uses >= 3) & ~candidates.shaped(Shape.NEW_WORD, Shape.FRAGMENT))
    examples = examples[:: 1 + len(examples) // _MOST_EXAMPLES]
    if np.count_nonzero(is_place := placeness > 0.5) < _FOLDS or len(examples) < 2 * _FOLDS:
        return found
    columns = np.empty((len(windows), len(_FRAMES)), dtype=np.int32)
    for at, frame in enumerate(_FRAMES):
        hashed = np.full(len(windows), at + 1, dtype=np.int64)
        for offset in frame:
            hashed = (hashed * 1_000_003 + windows[:, RADIUS + offset]) % 2_147_483_647
        columns[:, at] = hashed % _COLUMNS
    starts = np.append(0, np.cumsum(uses)) * len(_FRAMES)
    counts = sparse.csr_matrix((np.ones(columns.size, np.float32), columns.ravel(), starts), (len(uses), _COLUMNS))
    counts.sum_duplicates()
    contexts, folds = TfidfTransformer(sublinear_tf=True).fit_transform(counts), np.arange(len(uses)) % _FOLDS
    for fold in range(_FOLDS):
        if len(others := examples[folds[examples] != fold]):
            model = Ridge(alpha=2, solver="sparse_cg", max_iter=15).fit(contexts[others], placeness[others])
            found[folds == fold] = model.predict(contexts[folds == fold])
    return np.asarray((found / max(found[is_place].mean(), 0.01)).clip(0, 2))
