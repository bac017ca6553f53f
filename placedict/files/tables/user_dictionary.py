"""The rows of a user dictionary that somebody already has: MeCab's layouts, Sudachi's or Kuromoji's."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from placedict.files.tables.table import Row

_NUMBER = re.compile(r"\s*(-?\d+)?\s*")
# By a row's width: where its part of speech, lemma and reading are.
_COLUMNS = {13: (4, 10, 11), 18: (5, 12, 11), 30: (4, 11, 21), 33: (4, 11, 24)}
SUDACHI_WIDTH = 18


class DictionaryRow(NamedTuple):
    surface: str
    part_of_speech: Sequence[str]
    lemma: str
    reading: str


def parse_row(row: Row) -> DictionaryRow | None:
    if len(row) == 4 and row[3].endswith(("名詞", "地名")) and row[1].replace(" ", "") == row[0].replace(" ", ""):
        return DictionaryRow(row[0], ("名詞", "固有名詞", "一般"), row[0], row[2])
    if len(row) < 13 or not all(map(_NUMBER.fullmatch, row[1:4])):
        return None
    # IPAdic rows often have columns of their owner's own at the end.
    pos, lemma, reading = _COLUMNS.get(len(row), _COLUMNS[13])
    if not row[pos].endswith(("詞", "記号", "辞")):
        return None
    return DictionaryRow(row[4] if len(row) == SUDACHI_WIDTH else row[0], row[pos : pos + 3], row[lemma], row[reading])
