"""The recogniser's network: embeddings, then dilated convolutions. It is small enough to read as fast as MeCab."""

from collections.abc import Sequence

import torch
from torch import nn

from placedict.model.features import DILATIONS, LENGTH_STEPS, SIZES, Column
from placedict.model.tags import TAGS

WIDTH = 160
CEILING = 6.0
"""Activations stop here, so that eight bits at a fixed scale can hold them."""
_WIDTHS = {Column.CHARACTER: 48, Column.PAIR: 24, Column.WORD: 24, Column.WORD_CLASS: 24, Column.SHAPE: 16}
_WIDTHS |= dict.fromkeys((Column.STARTING_NAME, Column.ENDING_NAME, Column.COVERING_NAME), 16)
_VECTOR_WIDTHS = {Column.WORD_VECTOR: 48, Column.COMPOUND_VECTOR: 24}
COMPONENTS = 128
_NAMES = (Column.STARTING_NAME, Column.ENDING_NAME, Column.COVERING_NAME)


class Student(nn.Module):
    def __init__(self, vectors: torch.Tensor) -> None:
        super().__init__()
        torch.manual_seed(0)
        self.vectors = vectors.bfloat16()
        self.tables = nn.ModuleDict(
            {column.name: nn.Embedding(SIZES[column], width, sparse=True) for column, width in _WIDTHS.items()}
        )
        # Most sorts of name are rare at most lengths, so each is also learnt by its sort alone and its length alone.
        self.name_parts = nn.ModuleDict(
            {
                column.name: nn.Embedding(SIZES[column] // LENGTH_STEPS + LENGTH_STEPS, _WIDTHS[column])
                for column in _NAMES
            }
        )
        for name, table in (*self.tables.items(), *self.name_parts.items()):
            nn.init.normal_(table.weight, std=0.3 if name == Column.SHAPE.name else 0.02)  # type: ignore[arg-type]
        self.projections = nn.ModuleDict(
            {column.name: nn.Linear(COMPONENTS, width, bias=False) for column, width in _VECTOR_WIDTHS.items()}
        )
        self.entry = nn.Linear(sum(_WIDTHS.values()) + sum(_VECTOR_WIDTHS.values()), WIDTH)
        self.layers = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in DILATIONS)
        self.tags = nn.Linear(WIDTH, TAGS)
        with torch.no_grad():
            self.tags.bias[0] = 5

    def embedded(self, column: Column, values: torch.Tensor) -> torch.Tensor:
        if column in _VECTOR_WIDTHS:
            weight: torch.Tensor = self.projections[column.name].weight  # type: ignore[assignment]
            return self.vectors[values] @ weight.T.bfloat16()
        found: torch.Tensor = self.tables[column.name](values)
        if column in _NAMES:
            parts = self.name_parts[column.name]
            found = found + parts(LENGTH_STEPS + values // LENGTH_STEPS) + parts(values % LENGTH_STEPS)
        return found

    def forward(self, features: torch.Tensor, lengths: Sequence[int]) -> torch.Tensor:
        """`features` are those of several texts, one after another."""
        line = torch.arange(len(lengths)).repeat_interleave(torch.tensor(lengths))
        parts = []
        for column in Column:
            # A batch has few distinct values, and the gradient of each is then summed before it reaches its table.
            distinct, back = features[:, column].unique(return_inverse=True)
            parts.append(nn.functional.embedding(back, self.embedded(column, distinct).bfloat16()))
        state = self.entry(torch.cat(parts, 1))
        for reach, layer in zip(DILATIONS, self.layers, strict=True):
            own = state.clamp(0, CEILING)
            same = (line[reach:] == line[:-reach]).to(own.dtype)[:, None]
            before = nn.functional.pad(own[:-reach] * same, (0, 0, reach, 0))
            after = nn.functional.pad(own[reach:] * same, (0, 0, 0, reach))
            state = state + layer(torch.cat([before, own, after], 1))
        logits: torch.Tensor = self.tags(state.clamp(0, CEILING))
        return logits

    def table(self, column: Column) -> torch.Tensor:
        """The embedding of every value."""
        return self.embedded(column, torch.arange(SIZES.get(column, len(self.vectors)))).detach().float()
