"""The rows of a dictionary that somebody already has: for MeCab, Sudachi, Kuromoji, Janome, Lindera or an IME."""

import re
from typing import NamedTuple

from placedict.files.tables.table import Row
from placedict.japanese.text import as_reading

_NUMBER = re.compile(r"\s*(-?\d+)?\s*")
# By a row's width: where its surface, part of speech, lemma and reading are.
_COLUMNS = {13: (0, 4, 10, 11), 18: (4, 5, 12, 11), 19: (4, 5, 12, 11), 30: (0, 4, 11, 21), 33: (0, 4, 11, 24)}
_PART_OF_SPEECH = re.compile(
    r"(カスタム|固有|ユーザー?)\S*|\S*([名動容副感]詞|人名)\S*|地名(その他)?[*$]?|駅名?|姓|名|組織名?|短縮よみ|顔文字"
)


class DictionaryRow(NamedTuple):
    surface: str
    part_of_speech: str
    lemma: str
    reading: str


def parse_row(cells: Row) -> DictionaryRow | None:
    row = [cell.strip() for cell in cells]
    if len(row) < 13:
        return _simple_row(row) if len(row) >= 3 else None
    if not all(map(_NUMBER.fullmatch, row[1:4])):
        return None
    # IPAdic rows often have columns of their owner's own at the end.
    for surface, pos, lemma, reading in (_COLUMNS.get(len(row), _COLUMNS[13]), _COLUMNS[13]):
        if row[pos].endswith(("詞", "記号", "辞")):
            return DictionaryRow(row[surface] or row[0], ",".join(row[pos : pos + 3]), row[lemma], row[reading])
    return None


def _simple_row(row: Row) -> DictionaryRow | None:
    is_kuromoji = len(row) == 4 and row[0] and "".join(row[1].split()) == "".join(row[0].split())
    if is_kuromoji and (" " in row[1] or _PART_OF_SPEECH.fullmatch(row[3])):
        return DictionaryRow(row[0], row[3], row[0], row[2])
    if len(row) == 3 and _PART_OF_SPEECH.fullmatch(row[1]):
        return DictionaryRow(row[0], row[1], row[0], row[2])
    # An IME's list starts with the reading, and may end with a comment.
    if len(row) <= 5 and _PART_OF_SPEECH.fullmatch(row[2]) and as_reading(row[0]) and row[0] not in ("よみ", "ヨミ"):
        return DictionaryRow(row[1], row[2], row[1], row[0])
    return None
