"""Training the student: on texts with a target for each character."""

import random
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from placedict.japanese.mecab import MAX_PIECE_LENGTH
from placedict.japanese.variants import spelling_key
from placedict.model.features import Column, Features, features_of
from placedict.model.tags import TAGS
from placedict.model.vocabulary import Vocabulary
from placedict.numeric.arrays import Matrix
from placedict.places.matching import builtin_matcher
from placedict.train.tagging import loop
from placedict.train.tagging.student import Student

_CHARACTERS_PER_BATCH = 3_000
_TEXTS_AT_ONCE = 400
# So that it cannot lean on what it knows, single names and whole lines lose their matches, and words their identity.
_HIDDEN_NAMES, _HIDDEN_LINES, _HIDDEN_WORDS = 0.12, 0.08, 0.12


class Lesson(NamedTuple):
    text: str
    source: str
    targets: Matrix


def features_by_text(texts: Sequence[str], vocabulary: Vocabulary, rng: random.Random | None = None) -> list[Features]:
    """With `rng`, some of what is known is hidden."""
    found: list[Features] = []
    matcher, random_bits = builtin_matcher(), np.random.default_rng(rng.getrandbits(32) if rng else 0)
    for first in range(0, len(texts), _TEXTS_AT_ONCE):
        some = texts[first : first + _TEXTS_AT_ONCE]
        edges = np.cumsum([0, *(len(text) + 1 for text in some)])
        matches = matcher.find(spelling_key("\n".join(some)))
        if rng:
            is_shown = random_bits.random(len(some)) > _HIDDEN_LINES
            matches = matches[is_shown[np.searchsorted(edges, matches[:, 1], side="right") - 1]]
            matches = matches[random_bits.random(len(matches)) > _HIDDEN_NAMES]
        matches[:, 0] = matcher.sorts(matches[:, 0])
        features = features_of(some, matches, vocabulary)
        if rng:
            for column in (Column.WORD, Column.PAIR, Column.WORD_VECTOR, Column.COMPOUND_VECTOR):
                is_hidden = random_bits.random(1 << 16) < _HIDDEN_WORDS * (1 if "VECTOR" in column.name else 2)
                features[is_hidden[features[:, column]], column] = 0
        found += (features[start:end] for start, end in pairwise(edges))
    return found


def teach(
    student: Student, vocabulary: Vocabulary, passes: Iterable[Sequence[Lesson]], rate: float, checkpoint: Path
) -> None:
    """Each pass is shuffled. Features are made as they are needed, and so are hidden anew each time."""
    rng = random.Random(checkpoint.stem)
    batches: list[list[Lesson]] = []
    for lessons in () if loop.is_finished(checkpoint) else passes:
        size = _CHARACTERS_PER_BATCH
        for lesson in rng.sample(lessons, len(lessons)):
            if size >= _CHARACTERS_PER_BATCH:
                batches.append([])
                size = 0
            if len(lesson.text) <= MAX_PIECE_LENGTH:
                batches[-1].append(lesson)
                size += len(lesson.text) + 1
    sparse = list(student.tables.parameters())
    dense = [one for name, one in student.named_parameters() if not name.startswith("tables")]
    optimisers = [
        torch.optim.AdamW(dense, rate, weight_decay=0.05, fused=True),
        torch.optim.SparseAdam(sparse, 3 * rate, eps=1e-6),
    ]
    newline = np.eye(1, TAGS, dtype=np.float32)

    def loss_of(lessons: list[Lesson]) -> torch.Tensor:
        features = features_by_text([lesson.text for lesson in lessons], vocabulary, rng)
        targets = np.vstack([rows for lesson in lessons for rows in (lesson.targets, newline)])
        logits = student(torch.from_numpy(np.vstack(features)).long(), list(map(len, features)))
        return loop.tag_loss(logits, torch.from_numpy(targets))

    loop.train(student, optimisers, batches, loss_of, checkpoint)
