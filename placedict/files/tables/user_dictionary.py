"""The rows of a dictionary that somebody already has: for MeCab, Sudachi, Kuromoji, Janome, Lindera or an IME."""

import re
from collections import defaultdict
from typing import NamedTuple

from placedict.files.tables.headings import heading_key
from placedict.files.tables.table import Row
from placedict.japanese.text import as_reading

_NUMBER = re.compile(r"\s*(-?\d[\d., Ee+]*)?\s*")
# By a row's width: where its surface, part of speech, lemma and reading are.
_COLUMNS = {13: (0, 4, 10, 11), 18: (4, 5, 12, 11), 30: (0, 4, 11, 21), 33: (0, 4, 11, 24)}
_PARTS_OF_SPEECH = """名詞 動詞 形容詞 形状詞 副詞 連体詞 接続詞 感動詞 助詞 助動詞 代名詞 接頭詞 接頭辞 接尾辞
    記号 補助記号 フィラー""".split()
_SIMPLE_LABEL = re.compile(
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
        while row and not row[-1]:
            row.pop()
        return _simple_row(row) if len(row) >= 3 else None
    if not all(map(_NUMBER.fullmatch, row[1:4])):
        return None
    # IPAdic rows often have columns of their owner's own at the end, and Sudachi's have 18 or 19.
    for surface, pos, lemma, reading in (_COLUMNS.get(len(row), _COLUMNS[13]), _COLUMNS[13], _COLUMNS[18]):
        if row[pos] in _PARTS_OF_SPEECH or (row[pos].endswith("名詞") and row[pos + 1] not in _PARTS_OF_SPEECH):
            return DictionaryRow(row[surface] or row[0], ",".join(row[pos : pos + 3]), row[lemma], row[reading])
    return None


def is_sudachi_header(row: Row) -> bool:
    return {"indexform", "pos1"} <= set(map(heading_key, row))


def parse_headed_row(header: Row, row: Row) -> DictionaryRow:
    """Sudachi's newer form names its columns, in any order."""
    cells = defaultdict(str, zip(map(heading_key, header), row, strict=False))
    surface, part_of_speech = cells["headword"] or cells["indexform"], ",".join(cells[f"pos{n}"] for n in (1, 2, 3))
    return DictionaryRow(surface, part_of_speech, cells["normalizedform"], cells["readingform"])


def _simple_row(row: Row) -> DictionaryRow | None:
    is_kuromoji = len(row) == 4 and row[0] and "".join(row[1].split()) == "".join(row[0].split())
    if is_kuromoji and (" " in row[1] or _SIMPLE_LABEL.fullmatch(row[3])):
        return DictionaryRow(row[0], row[3], row[0], row[2])
    if len(row) == 3 and _SIMPLE_LABEL.fullmatch(row[1]):
        return DictionaryRow(row[0], row[1], row[0], row[2])
    # An IME's list starts with the reading, and may end with a comment.
    if len(row) <= 5 and _SIMPLE_LABEL.fullmatch(row[2]) and as_reading(row[0]) and row[0] not in ("よみ", "ヨミ"):
        return DictionaryRow(row[1], row[2], row[1], row[0])
    return None
