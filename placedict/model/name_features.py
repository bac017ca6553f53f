"""What the landmark model reads of each token besides the token itself: facts about the word that it lies in."""

from collections.abc import Sequence

import numpy as np

from placedict.japanese.mecab import CONTEXT_IDS, unidic
from placedict.japanese.offsets import folded
from placedict.model.vocabulary import Hasher, Vocabulary, byte_ends, codes_of
from placedict.numeric.arrays import Ids

# One table holds three features of the UniDic word. Row 0 stands for no word.
UNIDIC_COLUMNS = 3
_FIRST_EDGE_ROW = 1
_FIRST_COST_ROW = _FIRST_EDGE_ROW + 4
_COST_BANDS = 20
_FIRST_CLASS_ROW = _FIRST_COST_ROW + _COST_BANDS
FEATURE_ROWS = _FIRST_CLASS_ROW + CONTEXT_IDS

# Another holds pretrained vectors: the word's, and that of the compound that it is part of.
VECTOR_COLUMNS = 2


class NameWords:
    """The UniDic words of many names. Offsets count through the names, each followed by a newline."""

    def __init__(self, names: Sequence[str]) -> None:
        self._text = "\n".join([*names, ""])
        self._name_edges = np.cumsum([0, *(len(name) + 1 for name in names)])
        sizes, self._classes, self._costs = (
            np.fromstring(unidic().word_costs(names), np.int64, sep=",").reshape(-1, 3).T
        )
        # The words cover every character but spaces, controls and surrogates. The newline after a name is a word.
        codes = codes_of(self._text)
        self._visible = (codes > ord(" ")) & (codes >> 11 != 0xD800 >> 11)
        self._visible[self._name_edges[1:] - 1] = True
        self._edges = np.append(0, np.searchsorted(byte_ends(codes[self._visible]), sizes.cumsum()) + 1)
        self._visible_before = np.append(0, self._visible.cumsum())

    def features(self, owners: Ids, spans: Ids, vocabulary: Vocabulary | None) -> tuple[Ids, Ids]:
        """A row for each token, which is a span of the name `owners`; and a row for each whole name."""
        first, end = self._visible_before[spans + self._name_edges[owners, None]].T
        words = np.searchsorted(self._edges[1:], end)
        columns = [
            _FIRST_CLASS_ROW + self._classes[words],
            _FIRST_EDGE_ROW + (first <= self._edges[words]) + 2 * (end == self._edges[words + 1]),
            _FIRST_COST_ROW + np.clip(self._costs[words] // 1000, 0, _COST_BANDS - 1),
        ]
        of_names = np.zeros((len(self._name_edges) - 1, UNIDIC_COLUMNS + VECTOR_COLUMNS * bool(vocabulary)), np.int64)
        if vocabulary:
            hashed, name_edges = (
                Hasher(codes_of(folded(self._text))[self._visible]),
                self._visible_before[self._name_edges],
            )
            columns.append(vocabulary.find(hashed(self._edges[:-1], self._edges[1:]))[words])
            columns.append(vocabulary.compounds(self._edges, hashed)[0][words])
            of_names[:, UNIDIC_COLUMNS:] = vocabulary.find(hashed(name_edges[:-1], name_edges[1:] - 1))[:, None]
        return np.where((end > first)[:, None], np.stack(columns, axis=1), 0), of_names
