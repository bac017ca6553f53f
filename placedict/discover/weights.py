"""Discovery's fitted models: one logistic, three of boosted trees. `python -m placedict.train.discovery` fits them."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from placedict.model.session import open_session
from placedict.numeric.arrays import Floats

PATH = Path(__file__).with_name("weights.json")
PLACE, SAME_PLACE, FORMAL_NAME = (PATH.with_name(f"{name}.onnx") for name in ("place", "same_place", "formal_name"))
Columns = Mapping[str, ArrayLike]
"""Signals by name, each with a value for every row."""


@cache
def fitted() -> dict[str, dict[str, float]]:
    """The weights of the measures of two spellings, and of their changes."""
    weights: dict[str, dict[str, float]] = json.loads(PATH.read_text(encoding="utf-8"))
    return weights


def table(columns: Columns) -> Floats:
    return np.column_stack([np.asarray(values, dtype=float) for values in columns.values()])


def shortening(measures: Columns, changes: Sequence[Sequence[str]]) -> Floats:
    """For each pair of spellings, the log-odds from those alone that they mean one place."""
    of_measure, of_change = fitted()["measures"], fitted()["changes"]
    changed = [sum(of_change.get(change, 0) for change in some) for some in changes]
    return np.asarray(table(measures) @ [of_measure[name] for name in measures] + of_measure["intercept"] + changed)


def chances(trees: Path, columns: Columns) -> Floats:
    """The columns are in the order that the trees were fitted to."""
    if not columns:
        return np.zeros(0)
    rows = table(columns).astype(np.float32)
    return np.asarray(open_session(trees).run(["probabilities"], {"X": rows})[0][:, 1], dtype=float)
