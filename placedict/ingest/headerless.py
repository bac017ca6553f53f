"""Lists of places that have no header: GeoNames dumps, and user dictionaries."""

import re
from collections.abc import Iterator, Sequence

from placedict.errors import InputError
from placedict.files.tables.delimited import first_rows, numbered_rows
from placedict.files.tables.user_dictionary import parse_row
from placedict.files.text_files import TextFile
from placedict.ingest.cells import Skipped, coordinates, within_limit
from placedict.japanese.text import HIRAGANA, JAPANESE_CHARACTER, as_reading, normalise
from placedict.records import Entry

_GEONAMES_WIDTH = 19
_HIRAGANA_ONLY = re.compile(f"[{HIRAGANA}ー]+")


def is_geonames(head: Sequence[str]) -> bool:
    cells = head[0].split("\t") if head else []
    return len(cells) == _GEONAMES_WIDTH and cells[0].isdigit() and len(cells[6]) <= 1


def geonames_entries(file: TextFile, skipped: Skipped) -> Iterator[Entry]:
    """GeoNames' main name is in Latin letters. The Japanese ones are among the alternatives, in no order."""
    for line, text in enumerate(file.lines(), 1):
        if not text.strip():
            continue
        row = text.split("\t")
        if len(row) != _GEONAMES_WIDTH:
            raise InputError(str(file), line, f"a GeoNames row has {_GEONAMES_WIDTH} cells", "Fetch the file again")
        names = [name for name in dict.fromkeys(map(normalise, [row[1], *row[3].split(",")])) if _is_japanese(name)]
        readings = [name for name in names if _HIRAGANA_ONLY.fullmatch(name)]
        written = [name for name in names if name not in readings] or readings
        if not written:
            skipped.add("rows skipped for having no Japanese name", line)
        reading = as_reading(readings[0]) if len(readings) == len(written) == 1 else None
        point = coordinates(row[4], row[5], str(file), line, skipped)
        yield from (
            Entry(within_limit(name, str(file), line), row[7] or None, reading, None, *point) for name in written
        )


def is_user_dictionary(head: Sequence[str]) -> bool:
    return any(mark == "," and parse_row(row) for _, mark, row in first_rows(head))


def user_dictionary_entries(file: TextFile, skipped: Skipped) -> Iterator[Entry]:
    for line, row in numbered_rows(file, ","):
        if not "".join(row).strip() or (row[0].startswith("#") and len(row) < 13):
            continue
        word = parse_row(row)
        if word is None or not (name := within_limit(normalise(word.surface), str(file), line)):
            raise InputError(str(file), line, "this is not a dictionary row", "Mend it; `placedict lint` lists faults")
        if word.part_of_speech[1] != "固有名詞" or word.part_of_speech[2] in ("人名", "組織"):
            skipped.add("rows skipped for not being places", line)
            continue
        reading, lemma = as_reading(word.reading), normalise(word.lemma)
        kind = "area" if word.part_of_speech[2] in ("地名", "地域") else "facility"
        # UniDic's own habit is to give a place's reading as its lemma.
        yield Entry(name, kind, reading, alias_of=None if lemma in (name, reading, "*", "") else lemma)


def _is_japanese(name: str) -> bool:
    """Chinese names are listed too. Most have a character that Japanese does not use."""
    return bool(JAPANESE_CHARACTER.search(name)) and b"?" not in name.encode("shift_jis_2004", errors="replace")
