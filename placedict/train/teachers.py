"""Distillation: what a student is to answer, by its labels and its teachers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from placedict.files.fingerprints import digest
from placedict.model.landmark import Model, find_model, probabilities
from placedict.numeric.arrays import Floats
from placedict.records import Example
from placedict.runtime.progress import Progress
from placedict.train.loop import Checkpoint

UNTAUGHT = "untaught"
"""The category of an example whose label stands whatever the teachers say."""
_TEACHER_WEIGHT = 0.5


def targets(
    examples: Sequence[Example], teachers: Sequence[Path], checkpoint: Checkpoint, progress: Progress
) -> Floats:
    """The labels, blended with the teachers' scores. A name with no label takes the teachers' score alone."""
    labels = np.array([example.label for example in examples], dtype=float)
    if not teachers:
        return labels
    taught = _scores(examples, Counter(teachers), checkpoint, progress)
    weights: Floats = np.where([example.category == UNTAUGHT for example in examples], 0.0, _TEACHER_WEIGHT)
    return np.where(np.isnan(labels), taught, weights * taught + (1 - weights) * labels)


def _scores(examples: Sequence[Example], votes: Counter[Path], checkpoint: Checkpoint, progress: Progress) -> Floats:
    """A name that is repeated is asked about once."""
    models = [Model(find_model(path)) for path in votes]
    cowords = any(model.info.takes_cowords for model in models)
    inputs = [(one.name, tuple(one.cowords) if cowords else ()) for one in examples]
    asked = list(dict.fromkeys(inputs))
    checkpoint = replace(
        checkpoint, key=digest([*(model.info.fingerprint for model in models), *votes.values(), asked])
    )
    if (state := checkpoint.load()) is None:
        logits = [model.logits(asked, f"Asking {model.info.name}", progress) for model in models]
        state = {"scores": torch.from_numpy(probabilities(np.average(logits, 0, list(votes.values()))))}
        checkpoint.save(state)
    scores = dict(zip(asked, state["scores"].tolist(), strict=True))
    return np.array([scores[one] for one in inputs])
