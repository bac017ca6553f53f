"""Word vectors from gensim's word2vec."""

from dataclasses import dataclass

import numpy as np
from gensim.models import Word2Vec
from gensim.models.callbacks import CallbackAny2Vec

from placedict.corpus.index import BOUNDARY, CorpusIndex
from placedict.parallel import CORES
from placedict.progress import Progress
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


class _Reporter(CallbackAny2Vec):  # type: ignore[misc]
    def __init__(self, progress: Progress, epochs: int) -> None:
        self._progress, self._done, self._epochs = progress, 0, epochs

    def on_epoch_begin(self, model: Word2Vec) -> None:
        self._progress("Training vectors", self._done, self._epochs)
        self._done += 1


def train_vectors(
    index: CorpusIndex, recipe: Recipe, min_count: int, progress: Progress, *, repeatable: bool
) -> Vectors:
    """CBOW with a window of 5. gensim is given the words' numbers, since a word may hold a space."""
    kept = index.counts >= min_count
    kept[BOUNDARY] = False
    labels = np.array([f"{number:x} " for number in range(len(index.words))], dtype=object)
    labels[BOUNDARY] = "\n"
    sentences = index.parts[0].with_name("sentences.txt")
    with sentences.open("w", encoding="ascii") as file:
        for sequence in index.sequences():
            file.write("".join(labels[sequence[kept[sequence] | (sequence == BOUNDARY)]].tolist()))
    total = int(index.counts[kept].sum())
    epochs = recipe.epochs
    if recipe is not PUBLISHED:
        epochs = max(1, min(epochs, _MAX_WORDS_READ // total), min(_MAX_EPOCHS, _MIN_WORDS_READ // total))
    model = Word2Vec(
        vector_size=recipe.dimensions,
        hs=int(recipe.hierarchical_softmax),
        sample=recipe.subsampling,
        alpha=recipe.learning_rate,
        min_count=1,
        workers=1 if repeatable else CORES,
        seed=0,
    )
    model.build_vocab_from_freq({f"{number:x}": int(index.counts[number]) for number in np.flatnonzero(kept).tolist()})
    # A Path would make gensim hang.
    model.train(corpus_file=str(sentences), total_words=total, epochs=epochs, callbacks=[_Reporter(progress, epochs)])
    numbers = np.array([int(label, 16) for label in model.wv.index_to_key])
    matrix = model.wv.vectors
    if recipe.nouns_only:
        numbers, matrix = numbers[index.nominal[numbers]], matrix[index.nominal[numbers]]
        # Rare words all lean one way, and would otherwise be each other's neighbours.
        matrix = Vectors.of([], matrix).matrix
        matrix = matrix - matrix.mean(axis=0)
    return Vectors.of([index.words[number] for number in numbers.tolist()], matrix)
