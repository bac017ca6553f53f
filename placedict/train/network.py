"""A BERT with a linear layer on [CLS]."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from placedict.model.name_features import FEATURE_ROWS, UNIDIC_COLUMNS, VECTOR_COLUMNS

SUPPORTED_TYPES = ("bert", "roberta", "xlm-roberta")


class Classifier(nn.Module):
    def __init__(self, bert: Any, *, unidic_features: bool, vectors: Tensor | None = None) -> None:
        """`vectors` are pretrained word vectors, a signed byte to a component. They are not trained."""
        super().__init__()
        self.bert = bert
        width = bert.config.hidden_size
        self.head = nn.Linear(width, 1)
        # Zero at first, so that a pretrained model starts from what it knows.
        self.features = (
            nn.Embedding.from_pretrained(torch.zeros(FEATURE_ROWS, width), freeze=False, padding_idx=0)
            if unidic_features
            else None
        )
        self.vectors: Tensor | None
        self.register_buffer("vectors", vectors)
        if vectors is not None:
            self.vector_features = nn.Linear(VECTOR_COLUMNS * vectors.shape[1], width, bias=False)
            nn.init.zeros_(self.vector_features.weight)
        # RoBERTa counts positions from just after its padding index.
        self._first_position = 0 if bert.config.model_type == "bert" else bert.config.pad_token_id + 1

    def forward(self, input_ids: Tensor, feature_ids: Tensor | None = None) -> Tensor:
        """A logit for each sequence of an unpadded batch. This is what gets exported."""
        positions = torch.arange(input_ids.shape[1])[None]
        hidden = self._embedded(input_ids, feature_ids, positions)
        *lower, top = self.bert.encoder.layer
        for layer in lower:
            hidden = self._through(layer, hidden, hidden, None)
        # Only [CLS] is read, so the top layer computes nothing else.
        logits: Tensor = self.head(self._through(top, hidden[:, :1], hidden, None)[:, 0])
        return logits

    def packed_states(self, input_ids: Tensor, feature_ids: Tensor, positions: Tensor, owners: Tensor) -> Tensor:
        """The state of every token, for rows that each hold several sequences. A token sees only its own."""
        visible = (owners[:, :, None] == owners[:, None, :])[:, None]
        hidden = self._embedded(input_ids, feature_ids, positions)
        for layer in self.bert.encoder.layer:
            hidden = self._through(layer, hidden, hidden, visible)
        return hidden

    def _embedded(self, input_ids: Tensor, feature_ids: Tensor | None, positions: Tensor) -> Tensor:
        embeddings = self.bert.embeddings
        vectors = embeddings.word_embeddings(input_ids) + embeddings.position_embeddings(
            positions + self._first_position
        )
        if self.features is not None and feature_ids is not None:
            vectors = sum((self.features(feature_ids[:, :, column]) for column in range(UNIDIC_COLUMNS)), vectors)
            if self.vectors is not None:
                pretrained = functional.embedding(feature_ids[:, :, UNIDIC_COLUMNS:], self.vectors).flatten(2)
                vectors = vectors + self.vector_features(pretrained.float() / 128)
        embedded: Tensor = embeddings.dropout(
            embeddings.LayerNorm(vectors + embeddings.token_type_embeddings.weight[0])
        )
        return embedded

    def _through(self, layer: Any, tokens: Tensor, context: Tensor, visible: Tensor | None) -> Tensor:
        attention = layer.attention.self
        heads = (self.bert.config.num_attention_heads, -1)
        query, key, value = (
            projected.unflatten(2, heads).transpose(1, 2)
            for projected in (attention.query(tokens), attention.key(context), attention.value(context))
        )
        mixed = functional.scaled_dot_product_attention(query, key, value, visible).transpose(1, 2).flatten(2)
        attended = layer.attention.output(mixed, tokens)
        output: Tensor = layer.output(layer.intermediate(attended), attended)
        return output
