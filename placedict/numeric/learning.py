"""Correcting a ranking with a person's decisions."""

import numpy as np

from placedict.numeric.arrays import Floats

_NEWTON_STEPS = 6


def sigmoid(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def logit(scores: Floats) -> Floats:
    clipped = np.clip(scores, 1e-4, 1 - 1e-4)
    return np.log(clipped / (1 - clipped))


def correction(signals: Floats, prior_logits: Floats, labels: Floats, caution: float) -> Floats:
    """Weights to add to the prior: a logistic regression that starts from it, and stays near it until shown wrong.

    scikit-learn's has no offset, and would forget the prior after the first few decisions.
    """
    weights = np.zeros(signals.shape[1])
    for _ in range(_NEWTON_STEPS):
        scores = sigmoid(prior_logits + signals @ weights)
        # The floor keeps a step from overshooting where the prior is sure and wrong.
        curvature = signals.T * np.maximum(scores * (1 - scores), 0.05) @ signals + caution * np.eye(len(weights))
        weights += np.linalg.solve(curvature, signals.T @ (labels - scores) - caution * weights)
    return weights
