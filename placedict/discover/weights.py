"""The fitted weights of discovery's logistic models. `python -m placedict.train.discovery` writes them."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from placedict.numeric.arrays import Floats

PATH = Path(__file__).with_name("weights.json")
Columns = Mapping[str, ArrayLike]
"""Signals by name, each with a value for every row."""


@cache
def fitted() -> dict[str, dict[str, float]]:
    """By model, then by signal."""
    weights: dict[str, dict[str, float]] = json.loads(PATH.read_text(encoding="utf-8"))
    return weights


def table(columns: Columns) -> Floats:
    return np.column_stack([np.asarray(values, dtype=float) for values in columns.values()])


def logits(model: str, columns: Columns) -> Floats:
    weights = fitted()[model]
    return table(columns) @ [weights[name] for name in columns] + weights["intercept"]
