"""What the network is asked to predict: hidden tokens, or labels."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from placedict.model.encode import Encoded
from placedict.numeric.arrays import Floats, Ids
from placedict.train.bases import Base
from placedict.train.packing import Packed, pack

_MASKED_SHARE = 0.2
_COWORD_DROPOUT = 0.5
_CATEGORY_WEIGHT = 1.5
_NO_CATEGORY = -1


class Objective(nn.Module):
    """Called with the numbers of some sequences, gives their loss."""

    def __init__(self, base: Base, encoded: Encoded) -> None:
        super().__init__()
        self.network, self.encoded = base.network, encoded
        self._mask_id, self._separator = base.mask_id, base.encoder.separator

    def __len__(self) -> int:
        return len(self.encoded.lengths)

    def _with_hidden_tokens(self, batch: Packed, share: float) -> tuple[Tensor, Tensor]:
        """The tokens' states, and which tokens were hidden."""
        hidden = (torch.rand(batch.input_ids.shape) < share) & (batch.positions > 0)
        hidden &= batch.input_ids != self._separator
        features = batch.feature_ids * (torch.rand(batch.feature_ids.shape) >= share)
        ids = batch.input_ids.masked_fill(hidden, self._mask_id)
        return self.network.packed_states(ids, features, batch.positions, batch.owners), hidden


class MaskedTokens(Objective):
    def __init__(self, base: Base, encoded: Encoded) -> None:
        super().__init__(base, encoded)
        config = base.network.bert.config
        width = config.hidden_size
        self.transform = nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.LayerNorm(width))
        self.bias = nn.Parameter(torch.zeros(config.vocab_size))

    def forward(self, rows: Ids) -> Tensor:
        batch = pack(self.encoded, rows, self.encoded.lengths[rows])
        states, hidden = self._with_hidden_tokens(batch, _MASKED_SHARE)
        vocabulary = self.network.bert.embeddings.word_embeddings.weight
        logits = functional.linear(self.transform(states[hidden]), vocabulary, self.bias)
        return functional.cross_entropy(logits, batch.input_ids[hidden], reduction="sum") / hidden.sum().clamp(min=1)


class Labels(Objective):
    """Telling a town from a firm, and not only both from a landmark, teaches more from the same names."""

    def __init__(self, base: Base, encoded: Encoded, targets: Floats, categories: Sequence[str | None]) -> None:
        super().__init__(base, encoded)
        numbers = {category: number for number, category in enumerate(dict.fromkeys(filter(None, categories)))}
        self._categories = torch.tensor([numbers.get(category or "", _NO_CATEGORY) for category in categories])
        self.category_head = nn.Linear(base.network.head.in_features, len(numbers)) if numbers else None
        self._targets, self._token_dropout = torch.from_numpy(targets).float(), base.token_dropout
        self._separators = np.flatnonzero(encoded.ids == self._separator)

    def forward(self, rows: Ids) -> Tensor:
        batch = pack(self.encoded, rows, self._lengths_with_some_cowords(rows))
        states, _ = self._with_hidden_tokens(batch, self._token_dropout)
        firsts = states.flatten(0, 1)[batch.firsts]
        loss = functional.binary_cross_entropy_with_logits(self.network.head(firsts)[:, 0].float(), self._targets[rows])
        if self.category_head is None:
            return loss
        logits = self.category_head(firsts).float()
        losses = functional.cross_entropy(logits, self._categories[rows], ignore_index=_NO_CATEGORY, reduction="none")
        return loss + _CATEGORY_WEIGHT * losses.mean()

    def _lengths_with_some_cowords(self, rows: Ids) -> Ids:
        """Names arrive with any number of co-words, often none, so the model practises on every number."""
        starts = self.encoded.starts[rows]
        after_name, last = np.searchsorted(self._separators, [starts, starts + self.encoded.lengths[rows] - 1])
        dropped, share = torch.rand(2, len(rows)).numpy()
        kept = np.ceil(np.sqrt(share) * (last - after_name)).astype(np.int64) * (dropped >= _COWORD_DROPOUT)
        lengths: Ids = self._separators[after_name + kept] - starts + 1
        return lengths
