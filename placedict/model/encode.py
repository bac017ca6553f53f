"""Names and their co-words as model input. Training and scoring share it, so they cannot disagree."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from placedict.japanese.mecab import unidic
from placedict.japanese.text import closed_up
from placedict.numeric.arrays import Ids
from placedict.records import MAX_COWORDS, ModelInput

MAX_NAME_TOKENS = 32
MAX_COWORD_TOKENS = 8
MAX_TOKENS = 2 + MAX_NAME_TOKENS + MAX_COWORDS * (MAX_COWORD_TOKENS + 1)

# One table holds three features of the UniDic word that a token lies in. Row 0 stands for no word.
FEATURES_PER_TOKEN = 3
_FIRST_EDGE_ROW = 1
_FIRST_COST_ROW = _FIRST_EDGE_ROW + 4
_COST_BANDS = 20
_FIRST_CLASS_ROW = _FIRST_COST_ROW + _COST_BANDS
FEATURE_ROWS = _FIRST_CLASS_ROW + 5981


@dataclass(frozen=True)
class InputFormat:
    """What a model was trained to read."""

    cowords: bool = False
    unidic_features: bool = False
    mecab_first: bool = False
    """Text is split by MeCab before WordPiece, as in Tohoku BERT."""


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
        by_length = defaultdict(list)
        for row, length in enumerate(self.lengths.tolist()):
            by_length[length].append(row)
        for length, rows in by_length.items():
            yield from np.array_split(np.array(rows), min(len(rows), -(-len(rows) * length // tokens_per_batch)))


class Encoder:
    def __init__(self, tokenizer: Tokenizer, input_format: InputFormat) -> None:
        self.tokenizer, self.format = tokenizer, input_format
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
        features = np.zeros((len(ids), FEATURES_PER_TOKEN), dtype=np.int64)
        if spans:
            owners = np.repeat(np.arange(len(names)), name_lengths)
            within_name = np.arange(len(owners)) - (np.cumsum(name_lengths) - name_lengths)[owners]
            features[starts[owners] + 1 + within_name] = _token_features(names, owners, np.array(spans))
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


def _token_features(names: Sequence[str], owners: Ids, spans: Ids) -> Ids:
    """For each token: its word's context id, whether it opens and closes the word, and how rare the word is."""
    analyser = unidic()
    fields: list[str] = []
    for name in names:
        fields += analyser.fields(name)
    word_lengths = np.array([len(surface) for surface in fields[::3]], dtype=np.int64)
    classes, costs = (np.array(list(map(int, fields[column::3])), dtype=np.int64) for column in (1, 2))
    # MeCab skips spaces, so the words cover exactly the other characters.
    characters = np.frombuffer("".join(names).encode("utf-32-le"), dtype=np.uint32)
    visible_before = np.concatenate(([0], np.cumsum(characters > ord(" "))))
    name_lengths = np.array([len(name) for name in names])
    first, end = visible_before[spans + (np.cumsum(name_lengths) - name_lengths)[owners, None]].T
    word_ends = np.cumsum(word_lengths)
    words = np.minimum(np.searchsorted(word_ends, end), len(word_ends) - 1)
    edges = (first <= word_ends[words] - word_lengths[words]) + 2 * (end == word_ends[words])
    bands = np.clip(costs[words] // 1000, 0, _COST_BANDS - 1)
    features = np.stack([_FIRST_CLASS_ROW + classes[words], _FIRST_EDGE_ROW + edges, _FIRST_COST_ROW + bands], axis=1)
    return np.where((end > first)[:, None], features, 0)
