"""What the recogniser reads of each character: itself, its word, and the known names that cover it.

Many texts are read as one, each followed by a newline, so that the work is done by numpy and not by Python.
"""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from placedict.japanese.mecab import CONTEXT_IDS, unidic
from placedict.model.vocabulary import Codes, Hasher, Vocabulary, byte_ends, codes_of
from placedict.numeric.arrays import Ids
from placedict.places.matching import SORTS

Features = NDArray[np.int32]

DILATIONS = (1, 2, 4, 8, 2, 1)
"""How far to each side each layer looks."""
LENGTH_STEPS = 8
_HASHED = 1 << 16
# Hiragana, katakana, kanji, digits and letters start and end at these code points.
_SCRIPT_EDGES = np.array([0x30, 0x3A, 0x41, 0x5B, 0x61, 0x7B, 0x3041, 0x30A1, 0x30FB, 0x30FC, 0x3100, 0x3400, 0xA000])


class Column(IntEnum):
    CHARACTER = 0
    PAIR = 1
    """With the next character."""
    WORD = 2
    WORD_VECTOR = 3
    COMPOUND_VECTOR = 4
    WORD_CLASS = 5
    SHAPE = 6
    """Its script, and whether it starts or ends its word and its compound."""
    STARTING_NAME = 7
    ENDING_NAME = 8
    COVERING_NAME = 9


SIZES = {
    Column.CHARACTER: _HASHED,
    Column.PAIR: _HASHED,
    Column.WORD: _HASHED,
    Column.WORD_CLASS: CONTEXT_IDS,
    Column.SHAPE: 16 * (len(_SCRIPT_EDGES) + 1),
    Column.STARTING_NAME: SORTS * LENGTH_STEPS,
    Column.ENDING_NAME: SORTS * LENGTH_STEPS,
    Column.COVERING_NAME: SORTS * LENGTH_STEPS,
}


def features_of(pieces: Sequence[str], matches: Ids, vocabulary: Vocabulary) -> Features:
    """`pieces` are normalised and short enough for MeCab. Each match is a sort, a start and an end in their join."""
    codes = codes_of("\n".join([*pieces, ""]))
    edges, classes = _tokens(pieces, codes)
    hashed, token = Hasher(codes), np.repeat(np.arange(len(classes)), np.diff(edges))
    words = hashed(edges[:-1], edges[1:])
    compounds, compound_edges = vocabulary.compounds(edges, hashed)
    shape = np.searchsorted(_SCRIPT_EDGES, codes, side="right") * 16
    shape[edges[:-1]] += 1 + 4 * (compound_edges & 1)
    shape[edges[1:] - 1] += 2 + 4 * (compound_edges & 2)
    features = np.zeros((len(codes), len(Column)), dtype=np.int32)
    features[:, Column.CHARACTER] = codes % SIZES[Column.CHARACTER]
    features[:-1, Column.PAIR] = hashed(np.arange(len(codes) - 1), np.arange(2, len(codes) + 1)) % _HASHED
    features[:, Column.WORD] = (words % _HASHED)[token]
    features[:, Column.WORD_VECTOR] = vocabulary.find(words)[token]
    features[:, Column.COMPOUND_VECTOR] = compounds[token]
    features[:, Column.WORD_CLASS] = classes[token]
    features[:, Column.SHAPE] = shape
    _mark_names(features, matches)
    # Nothing of the next text may show in the newline before it.
    features[codes == ord("\n")] = 0
    return features


def neighbours_of(lengths: Ids) -> Features:
    """For each layer and character, the positions that it reads. Beyond its own text, that is one past the last."""
    total = int(lengths.sum())
    own = np.arange(total, dtype=np.int32)
    after = np.repeat(lengths.cumsum(), lengths) - own
    before = np.repeat(lengths, lengths) - after
    found = np.empty((len(DILATIONS), total, 3), dtype=np.int32)
    for layer, reach in enumerate(DILATIONS):
        found[layer, :, 0] = np.where(before >= reach, own - reach, total)
        found[layer, :, 1] = own
        found[layer, :, 2] = np.where(after > reach, own + reach, total)
    return found


def _tokens(pieces: Sequence[str], codes: Codes) -> tuple[Ids, Ids]:
    """Where the tokens meet, and the context id of each. A newline is a token."""
    parsed = "".join(map(unidic().token_ends, pieces))
    ends, classes = np.fromstring(parsed[:-1], dtype=np.int64, sep=",").reshape(-1, 2).T
    in_bytes = byte_ends(codes)
    line_ends, is_newline = in_bytes[codes == ord("\n")], classes < 0
    ends = ends + np.append(0, line_ends)[np.cumsum(is_newline)]
    return np.append(0, np.searchsorted(in_bytes, ends) + 1), np.maximum(classes, 0)


def _mark_names(features: Features, matches: Ids) -> None:
    """Where names compete for a character the longest wins, and of equals the later."""
    sorts, starts, ends = matches[np.argsort(matches[:, 2] - matches[:, 1], kind="stable")].T
    lengths = ends - starts
    marks = sorts * LENGTH_STEPS + np.minimum(lengths, LENGTH_STEPS) - 1
    features[starts, Column.STARTING_NAME] = marks
    features[ends - 1, Column.ENDING_NAME] = marks
    covered = np.repeat(ends - lengths.cumsum(), lengths) + np.arange(lengths.sum())
    features[covered, Column.COVERING_NAME] = np.repeat(marks, lengths)
