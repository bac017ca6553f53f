"""The places in somebody's user dictionary or IME word list."""

import re
from collections.abc import Iterator, Sequence

from placedict.errors import InputError
from placedict.files.tables.delimited import first_rows, numbered_rows
from placedict.files.tables.skipped import Skipped
from placedict.files.tables.user_dictionary import DictionaryRow, is_sudachi_header, parse_headed_row, parse_row
from placedict.files.text_files import TextFile
from placedict.ingest.cells import within_limit
from placedict.japanese.looks import Look, look_of
from placedict.japanese.text import as_reading, normalise
from placedict.records import Entry

_COMMENTS = ("#", "!", "//")
_AREA, _NOT_A_PLACE = re.compile("地名|地域"), re.compile("人名|組織|^[姓名]$|普通|[動容副感]詞|よみ|顔文字")


def delimiter_of(head: Sequence[str]) -> str | None:
    """None unless most of the opening rows are a dictionary's. A MeCab row is plain enough to need no others."""
    rows = [(mark, row) for _, mark, row in first_rows(head) if _is_a_row(row)]
    if rows and is_sudachi_header(rows[0][1]):
        return rows[0][0]
    parsed = [(mark, row) for mark, row in rows if parse_row(row)]
    is_one = parsed and (len(parsed) > len(rows) / 2 or len(parsed[0][1]) >= 13)
    return parsed[0][0] if is_one else None


def entries(file: TextFile, delimiter: str, skipped: Skipped) -> Iterator[Entry]:
    bad, good, header = [], 0, None
    for line, row in numbered_rows(file, delimiter):
        if not _is_a_row(row):
            continue
        if not good and is_sudachi_header(row):
            header = row
            continue
        word = parse_headed_row(header, row) if header else parse_row(row)
        if word is None or not (name := within_limit(normalise(word.surface), str(file), line)):
            skipped.add("rows skipped for not being dictionary rows", line)
            bad.append(line)
            continue
        good += 1
        if not _is_place(word, name):
            skipped.add("rows skipped for not being places", line)
            continue
        reading, lemma = as_reading(word.reading), normalise(word.lemma)
        kind = "area" if _AREA.search(word.part_of_speech) else "facility"
        # UniDic's own habit is to give a place's reading as its lemma.
        yield Entry(name, kind, reading, alias_of=None if lemma in (name, reading, "*", "") else lemma)
    if len(bad) > good:
        raise InputError(str(file), bad[0], "this is not a dictionary row", "Mend it; `placedict lint` lists faults")


def _is_a_row(row: Sequence[str]) -> bool:
    """As against a title, a rule, a comment, or a word that Sudachi has only as a part of others."""
    if len(row) >= 18 and row[1].strip() == "-1":
        return False
    return sum(bool(cell.strip(" -=")) for cell in row) > 1 and (len(row) >= 13 or not row[0].startswith(_COMMENTS))


def _is_place(word: DictionaryRow, name: str) -> bool:
    """Where the part of speech does not say, the word itself must."""
    kind = word.part_of_speech
    if _AREA.search(kind) or kind.startswith("駅"):
        return True
    if _NOT_A_PLACE.search(kind) or ("," in kind and "固有名詞" not in kind):
        return False
    if "固有" in kind or "カスタム" in kind:
        return look_of(name) not in (Look.PERSON, Look.COMMON_WORD, Look.SENTENCE) or "," in kind
    return look_of(name) in (Look.PLACE, Look.MUNICIPALITY)
