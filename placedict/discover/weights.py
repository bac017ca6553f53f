"""Discovery's fitted models: two logistic, one of boosted trees. `python -m placedict.train.discovery` fits them."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from placedict.model.session import open_session
from placedict.numeric.arrays import Floats

PATH = Path(__file__).with_name("weights.json")
TREES_PATH = Path(__file__).with_name("same_place.onnx")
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


def same_place(columns: Columns) -> list[float]:
    """For each pair of names, the probability that they mean one place."""
    rows = table(columns).astype(np.float32)
    return list(open_session(TREES_PATH).run(["probabilities"], {"X": rows})[0][:, 1].tolist()) if len(rows) else []
