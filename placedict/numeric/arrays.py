"""Names for the kinds of array."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ids = NDArray[np.int64]
Mask = NDArray[np.bool_]
Matrix = NDArray[np.float32]


def counting_within(owners: Ids) -> Ids:
    """0, 1, 2... through each run of a sorted array."""
    counts = np.bincount(owners)
    within: Ids = np.arange(len(owners)) - (counts.cumsum() - counts)[owners]
    return within
