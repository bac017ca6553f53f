"""The pretrained word vectors that the shipped models read."""

from pathlib import Path

import numpy as np
import spacy
import torch
from torch import nn

from placedict.japanese.offsets import with_offsets


def word_vectors(folder: Path, components: int) -> tuple[dict[str, int], torch.Tensor]:
    """Each word's row, and the rows: chiVe's, from a spaCy pipeline's vocab folder. Row 0 is for unknown words."""
    vocab = spacy.vocab.Vocab().from_disk(folder)
    words = {with_offsets(vocab.strings[key])[0]: row + 1 for key, row in reversed(vocab.vectors.key2row.items())}
    words.pop("", None)
    vectors = nn.functional.normalize(torch.tensor(np.asarray(vocab.vectors.data)), dim=1)
    vectors -= vectors.mean(0)
    reduced = vectors @ torch.linalg.svd(vectors, full_matrices=False).Vh[:components].T
    return words, nn.functional.pad(reduced / reduced.std(), (0, 0, 1, 0))
