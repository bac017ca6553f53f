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
from placedict.numeric.arrays import Ids, counting_within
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
        # As the words of one text, which is twice as quick as a batch. Each is still tokenised by itself.
        encoding = self.tokenizer.encode(names, is_pretokenized=True, add_special_tokens=False)
        owners = np.array(encoding.word_ids, dtype=np.int64)
        within_name = counting_within(owners)
        kept = within_name < MAX_NAME_TOKENS
        owners, within_name = owners[kept], within_name[kept]
        coword_owners, coword_ids = self._cowords(inputs)
        up_to_separator = np.bincount(owners, minlength=len(names)) + 2
        lengths = up_to_separator + np.bincount(coword_owners, minlength=len(names))
        starts = np.cumsum(lengths) - lengths
        in_names = starts[owners] + 1 + within_name
        ids = np.full(lengths.sum(), self.separator, dtype=np.int64)
        ids[starts], ids[in_names] = self.first, np.array(encoding.ids, dtype=np.int64)[kept]
        ids[(starts + up_to_separator)[coword_owners] + counting_within(coword_owners)] = coword_ids
        features = np.zeros((len(ids), self.feature_columns), dtype=np.int64)
        if self.format.unidic_features and len(owners):
            spans = np.fromiter(chain.from_iterable(encoding.offsets), np.int64).reshape(-1, 2)[kept]
            features[in_names], features[starts] = NameWords(names).features(owners, spans, self.vocabulary)
        return Encoded(ids, features, starts, lengths)

    def _prepared(self, text: str) -> str:
        text = closed_up(text)
        return " ".join(unidic().surfaces(text)) if self.format.mecab_first else text

    def _cowords(self, inputs: Sequence[ModelInput]) -> tuple[Ids, Ids]:
        """The tokens of all co-words with their separators, and first the input that each belongs to."""
        listed = [cowords[:MAX_COWORDS] for _, cowords in inputs] if self.format.cowords else []
        words = list(set(chain.from_iterable(listed)))
        encodings = self.tokenizer.encode_batch_fast([self._prepared(word) for word in words], add_special_tokens=False)
        ids_of = {
            word: [*one.ids[:MAX_COWORD_TOKENS], self.separator] for word, one in zip(words, encodings, strict=True)
        }
        ids = [[token for word in cowords for token in ids_of[word]] for cowords in listed]
        owners = np.repeat(np.arange(len(ids)), np.fromiter(map(len, ids), np.int64))
        return owners, np.fromiter(chain.from_iterable(ids), np.int64)
