"""Training batches. Names are packed end to end, since padding them to one length would triple the work."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from placedict.model.encode import Encoded
from placedict.numeric.arrays import Ids, counting_within

_ROW_LENGTH = 48


class Packed(NamedTuple):
    input_ids: Tensor
    feature_ids: Tensor
    positions: Tensor
    owners: Tensor
    """Which of the batch's sequences each token belongs to; -1 for padding."""
    firsts: Tensor
    """Where each sequence's [CLS] is, counting through the rows."""


def pack(encoded: Encoded, rows: Ids, lengths: Ids) -> Packed:
    """The first `lengths` tokens of the sequences `rows`, longest first into the first row with room."""
    width = max(_ROW_LENGTH, int(lengths.max()))
    filled: list[int] = []
    firsts = np.empty(len(rows), dtype=np.int64)
    for owner in np.argsort(-lengths, kind="stable").tolist():
        length = int(lengths[owner])
        row = next((row for row, used in enumerate(filled) if used + length <= width), len(filled))
        if row == len(filled):
            filled.append(0)
        firsts[owner] = row * width + filled[row]
        filled[row] += length
    owners = np.repeat(np.arange(len(rows)), lengths)
    positions = counting_within(owners)
    sources = encoded.starts[rows][owners] + positions

    def laid_out(values: Ids, padding: int = 0) -> Tensor:
        grid = np.full((len(filled) * width, *values.shape[1:]), padding)
        grid[firsts[owners] + positions] = values
        return torch.from_numpy(grid.reshape(len(filled), width, *values.shape[1:]))

    return Packed(
        laid_out(encoded.ids[sources]),
        laid_out(encoded.features[sources]),
        laid_out(positions),
        laid_out(owners, padding=-1),
        torch.from_numpy(firsts),
    )
