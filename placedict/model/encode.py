"""Names and their co-words as model input. Training and scoring share it, so they cannot disagree."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from placedict.japanese.mecab import unidic
from placedict.japanese.text import closed_up
from placedict.model.card import InputFormat
from placedict.model.name_features import UNIDIC_COLUMNS, VECTOR_COLUMNS, NameWords
from placedict.model.vocabulary import Vocabulary
from placedict.numeric.arrays import Ids
from placedict.records import MAX_COWORDS, ModelInput

MAX_NAME_TOKENS = 32
MAX_COWORD_TOKENS = 8
MAX_TOKENS = 2 + MAX_NAME_TOKENS + MAX_COWORDS * (MAX_COWORD_TOKENS + 1)


class Encoded(NamedTuple):
    """Many token sequences, laid end to end."""

    ids: Ids
    features: Ids
    starts: Ids
    lengths: Ids

    def positions(self, rows: Ids) -> Ids:
        """Where the tokens of sequences of one length are, as a matrix."""
        return self.starts[rows, None] + np.arange(self.lengths[rows[0]])

    def batches(self, tokens_per_batch: int) -> Iterator[Ids]:
        """Sequences of equal length. With no padding, no work is wasted and no name can affect another."""
        for length in np.flatnonzero(np.bincount(self.lengths)).tolist():
            rows = np.flatnonzero(self.lengths == length)
            yield from np.array_split(rows, min(len(rows), -(-len(rows) * length // tokens_per_batch)))


class Encoder:
    def __init__(self, tokenizer: Tokenizer, input_format: InputFormat, vocabulary: Vocabulary | None = None) -> None:
        self.tokenizer, self.format, self.vocabulary = tokenizer, input_format, vocabulary
        self.feature_columns = UNIDIC_COLUMNS + (VECTOR_COLUMNS if vocabulary else 0)
        tokenizer.no_padding()
        tokenizer.no_truncation()
        # A name that spells [SEP] is text, not a separator.
        tokenizer.encode_special_tokens = True
        self.first, self.separator = tokenizer.encode("").ids

    def encode(self, inputs: Sequence[ModelInput]) -> Encoded:
        """`[CLS] name [SEP] w1 [SEP] w2 [SEP]` for each input."""
        names = [self._prepared(name) for name, _ in inputs]
        coword_ids = self._coword_ids(inputs)
        ids: list[int] = []
        spans: list[tuple[int, int]] = []
        lengths, name_lengths = [], []
        with_features = self.format.unidic_features
        encode_all = self.tokenizer.encode_batch if with_features else self.tokenizer.encode_batch_fast
        for encoding, (_, cowords) in zip(encode_all(names, add_special_tokens=False), inputs, strict=True):
            sequence = [self.first, *encoding.ids[:MAX_NAME_TOKENS], self.separator]
            name_lengths.append(len(sequence) - 2)
            if with_features:
                spans += encoding.offsets[:MAX_NAME_TOKENS]
            if self.format.cowords:
                for word in cowords[:MAX_COWORDS]:
                    sequence += coword_ids[word]
            ids += sequence
            lengths.append(len(sequence))
        starts = np.cumsum(lengths) - lengths
        features = np.zeros((len(ids), self.feature_columns), dtype=np.int64)
        if spans:
            owners = np.repeat(np.arange(len(names)), name_lengths)
            within_name = np.arange(len(owners)) - (np.cumsum(name_lengths) - name_lengths)[owners]
            offsets = np.fromiter(chain.from_iterable(spans), np.int64).reshape(-1, 2)
            of_tokens, features[starts] = NameWords(names).features(owners, offsets, self.vocabulary)
            features[starts[owners] + 1 + within_name] = of_tokens
        return Encoded(np.array(ids, dtype=np.int64), features, starts, np.array(lengths))

    def _prepared(self, text: str) -> str:
        text = closed_up(text)
        return " ".join(unidic().surfaces(text)) if self.format.mecab_first else text

    def _coword_ids(self, inputs: Sequence[ModelInput]) -> dict[str, list[int]]:
        words = list({word for _, cowords in inputs for word in cowords}) if self.format.cowords else []
        encodings = self.tokenizer.encode_batch_fast([self._prepared(word) for word in words], add_special_tokens=False)
        return {
            word: [*encoding.ids[:MAX_COWORD_TOKENS], self.separator]
            for word, encoding in zip(words, encodings, strict=True)
        }
