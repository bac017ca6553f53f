"""Precision, recall and the thresholds that are chosen from them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from sklearn.metrics import precision_recall_curve, precision_recall_fscore_support

from placedict.numeric.arrays import Mask
from placedict.records import Quality

Labels = Sequence[bool | None] | Mask

SURE_PRECISION = 0.98


def quality(labels: Labels, predicted: ArrayLike) -> Quality:
    precision, recall, _, _ = precision_recall_fscore_support(labels, predicted, average="binary", zero_division=0)
    return quality_of(float(precision), float(recall))


def quality_of(precision: float, recall: float) -> Quality:
    f1 = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
    return Quality(round(precision, 4), round(recall, 4), round(f1, 4))


def best_f1(labels: Labels, scores: ArrayLike) -> tuple[float, float]:
    """The highest F1 that any threshold gives, and that threshold."""
    precision, recall, thresholds = precision_recall_curve(labels, scores)
    f1 = 2 * precision[:-1] * recall[:-1] / np.maximum(precision[:-1] + recall[:-1], 1e-12)
    best = int(f1.argmax())
    # Midway to the next score down, so that a small set does not put the threshold right on its last positive.
    return float(f1[best]), float(thresholds[max(best - 1, 0)] + thresholds[best]) / 2


def sure_threshold(labels: Labels, scores: ArrayLike) -> float | None:
    """The lowest threshold with precision of 0.98, if enough names pass it to show that."""
    precision, recall, thresholds = precision_recall_curve(labels, scores)
    enough = recall[:-1] * sum(map(bool, labels)) >= 1 / (1 - SURE_PRECISION)
    reached = thresholds[(precision[:-1] >= SURE_PRECISION) & enough]
    return float(reached.min()) if len(reached) else None
