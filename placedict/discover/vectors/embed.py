"""Word vectors from gensim's word2vec, with the published settings."""

import sys
from itertools import pairwise

import numpy as np
from gensim.models import Word2Vec
from gensim.models.word2vec import LineSentence

from placedict.corpus.index import BOUNDARY, CorpusIndex
from placedict.numeric.arrays import Floats, Ids
from placedict.runtime.parallel import CORES
from placedict.runtime.progress import Progress, counted
from placedict.store.vectors import Vectors

_DIMENSIONS, _EPOCHS, _SUBSAMPLING = 200, 5, 1e-3


class _Sentences:
    """The corpus as a file for gensim, which is given the words' numbers, since a word may hold a space.

    Frequent words are thinned out here. gensim would read every one of them before dropping it.
    """

    def __init__(self, index: CorpusIndex, chances: Floats) -> None:
        self.path = index.parts[0].with_name("sentences.txt")
        self._index, self._chances, self._random = index, chances, np.random.default_rng(0)
        self._labels = np.array([f"{number:x} " for number in range(len(index.words))], dtype=object)
        self._labels[BOUNDARY], self._chances[BOUNDARY] = "\n", 1

    def draw(self) -> int:
        """Write one epoch's sample, and return how many words it has."""
        words = 0
        with self.path.open("w", encoding="ascii", newline="") as file:
            for sequence in self._index.sequences():
                sample = sequence[self._random.random(len(sequence)) < self._chances[sequence]]
                file.write("".join(self._labels[sample].tolist()))
                words += int(np.count_nonzero(sample != BOUNDARY))
        return words

    def for_gensim(self) -> dict[str, object]:
        """Its own reader is quicker, but hangs on a Path and, on Windows, on a path beyond ASCII."""
        path = str(self.path)
        if sys.platform == "win32" and not path.isascii():
            return {"corpus_iterable": LineSentence(path)}
        return {"corpus_file": path}


def _chances_of_staying(counts: Ids) -> Floats:
    """word2vec's own formula."""
    excess = np.maximum(counts, 1) / (_SUBSAMPLING * counts.sum())
    return np.asarray((np.sqrt(excess) + 1) / excess * (counts > 0))


def train_vectors(index: CorpusIndex, min_count: int, progress: Progress, *, repeatable: bool) -> Vectors:
    """CBOW with a window of 5."""
    kept = index.counts >= min_count
    kept[BOUNDARY] = False
    model = Word2Vec(
        vector_size=_DIMENSIONS,
        hs=1,
        sample=0,
        min_count=1,
        workers=1 if repeatable else CORES,
        seed=0,
    )
    model.build_vocab_from_freq({f"{number:x}": int(index.counts[number]) for number in np.flatnonzero(kept).tolist()})
    rates = np.linspace(model.alpha, model.min_alpha, _EPOCHS + 1).tolist()
    sentences = _Sentences(index, _chances_of_staying(index.counts * kept))
    for start, end in counted(pairwise(rates), "Training vectors", progress, _EPOCHS):
        words = sentences.draw()
        model.train(**sentences.for_gensim(), total_words=words, epochs=1, start_alpha=start, end_alpha=end)
    return Vectors.of([index.words[int(label, 16)] for label in model.wv.index_to_key], model.wv.vectors)
