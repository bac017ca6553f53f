"""Word vectors from gensim's word2vec."""

import sys
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from gensim.models import Word2Vec
from gensim.models.word2vec import LineSentence

from placedict.corpus.index import BOUNDARY, CorpusIndex
from placedict.numeric.arrays import Floats, Ids
from placedict.runtime.parallel import CORES
from placedict.runtime.progress import Progress, counted
from placedict.store.vectors import Vectors


@dataclass(frozen=True)
class Recipe:
    dimensions: int
    hierarchical_softmax: bool
    epochs: int
    subsampling: float
    learning_rate: float = 0.025
    nouns_only: bool = False
    """Keep vectors only for nouns, which is all that a place's neighbours should be."""


PUBLISHED = Recipe(dimensions=200, hierarchical_softmax=True, epochs=5, subsampling=1e-3)
QUICK = Recipe(
    dimensions=64, hierarchical_softmax=False, epochs=3, subsampling=1e-4, learning_rate=0.075, nouns_only=True
)

# A small corpus is read more often, so that its vectors settle, and a large one less.
_MIN_WORDS_READ, _MAX_WORDS_READ, _MAX_EPOCHS = 2_000_000, 60_000_000, 40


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


def _chances_of_staying(counts: Ids, subsampling: float) -> Floats:
    """word2vec's own formula."""
    excess = np.maximum(counts, 1) / (subsampling * counts.sum())
    return np.asarray((np.sqrt(excess) + 1) / excess * (counts > 0))


def train_vectors(
    index: CorpusIndex, recipe: Recipe, min_count: int, progress: Progress, *, repeatable: bool
) -> Vectors:
    """CBOW with a window of 5."""
    kept = index.counts >= min_count
    kept[BOUNDARY] = False
    total = int(index.counts[kept].sum())
    epochs = recipe.epochs
    if recipe is not PUBLISHED:
        epochs = max(1, min(epochs, _MAX_WORDS_READ // total), min(_MAX_EPOCHS, _MIN_WORDS_READ // total))
    model = Word2Vec(
        vector_size=recipe.dimensions,
        hs=int(recipe.hierarchical_softmax),
        sample=0,
        min_count=1,
        workers=1 if repeatable else CORES,
        seed=0,
    )
    model.build_vocab_from_freq({f"{number:x}": int(index.counts[number]) for number in np.flatnonzero(kept).tolist()})
    rates = np.linspace(recipe.learning_rate, model.min_alpha, epochs + 1).tolist()
    sentences = _Sentences(index, _chances_of_staying(index.counts * kept, recipe.subsampling))
    for start, end in counted(pairwise(rates), "Training vectors", progress, epochs):
        words = sentences.draw()
        model.train(**sentences.for_gensim(), total_words=words, epochs=1, start_alpha=start, end_alpha=end)
    numbers = np.array([int(label, 16) for label in model.wv.index_to_key])
    matrix = model.wv.vectors
    if recipe.nouns_only:
        numbers, matrix = numbers[index.nominal[numbers]], matrix[index.nominal[numbers]]
        # Rare words all lean one way, and would otherwise be each other's neighbours.
        matrix = Vectors.of([], matrix).matrix
        matrix = matrix - matrix.mean(axis=0)
    return Vectors.of([index.words[number] for number in numbers.tolist()], matrix)
