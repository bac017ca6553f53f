"""Scoring with a landmark model, and training one."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

MAX_COWORDS = 10
ModelInput = tuple[str, Sequence[str]]
"""A name and its co-words."""


@dataclass(frozen=True)
class ModelInfo:
    name: str
    fingerprint: str
    threshold: float
    sure_threshold: float
    takes_cowords: bool
    shipped: bool = False


@dataclass(frozen=True)
class ScoreReport:
    model: ModelInfo
    scored: int
    already_fresh: int
    landmarks: int


@dataclass(frozen=True)
class Quality:
    precision: float
    recall: float
    f1: float


class Example(NamedTuple):
    """A name to learn from or to test on. With no label, a teacher model supplies one."""

    name: str
    label: bool | None
    cowords: Sequence[str] = ()
    category: str | None = None


@dataclass(frozen=True)
class TrainSettings:
    base: str = "tohoku-nlp/bert-base-japanese-v2"
    """A hub name, a folder, a placedict .onnx file to continue from, or "small" for a new character BERT."""
    epochs: int = 10
    """At most; training stops once validation F1 has not risen for `patience` epochs."""
    patience: int = 2
    learning_rate: float | None = None
    """By default the published 2e-5 for a pretrained base, 1e-3 for a new one, and 1e-4 when continuing."""
    batch_size: int = 64
    seed: int = 0
    unidic_features: bool | None = None
    """Show the model each word's UniDic class. By default only a new small model is shown them."""
    freeze_embeddings: bool = False
    pretrain_epochs: int = 0
    """Epochs of masked-language-model training on the queries, before the labels."""
    cowords: bool = True
    """Feed the model the co-words that the store has."""
    query_negatives: int | None = None
    """Take unlisted query words with at least this many uses as negatives."""
    teachers: tuple[Path, ...] = ()
    """Models whose scores are learnt as well as the labels."""


@dataclass(frozen=True)
class TrainReport:
    path: Path
    examples: int
    epochs: int
    validation: Quality
    threshold: float
    sure_threshold: float | None
    sure_recall: float
