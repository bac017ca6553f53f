"""Japan Post's files: KEN_ALL in any edition, and JIGYOSYO."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter

from placedict.errors import InputError
from placedict.files.tables.delimited import first_rows, numbered_rows
from placedict.files.tables.table import Row
from placedict.files.text_files import TextFile
from placedict.japanese.prefectures import PREFECTURES
from placedict.japanese.text import as_reading, closed_up, normalise
from placedict.places.postal_towns import CODE, towns_of
from placedict.records import Entry


@dataclass(frozen=True)
class Layout:
    format: str
    width: int
    prefecture_column: int
    postal_column: int


TOWNS = Layout("postal", width=15, prefecture_column=6, postal_column=2)
OFFICES = Layout("postal offices", width=13, prefecture_column=3, postal_column=7)
ROMAJI = Layout("postal romaji", width=7, prefecture_column=1, postal_column=0)
TOWN_FORMATS = (TOWNS.format, ROMAJI.format)

_CHANGE = 13
_OFFICE_KANA, _OFFICE_NAME, _OFFICE_PREFECTURE, _OFFICE_CITY = range(1, 5)

_ABOLISHED = "2"
# A spreadsheet drops leading zeros, and may reformat the number.
_POSTAL_CODE = re.compile(r"\d[\d,. E+-]{3,12}")
_PREFECTURE = re.compile(".{2,3}[都道府県]")
_ENLARGED = str.maketrans("ァィゥェォッャュョ", "アイウエオツヤユヨ")
_MAYBE_SMALL_KANA = re.compile(
    "[キシチニヒミリギジヂビピフテデ][ヤユヨ]|.ツ[カ-トパピプペポ]|[フヴ][アイエオ]|[テデウ]イ|[シジチウ]エ|[(]"
)


def recognise(head: Sequence[str]) -> tuple[Layout, int, str] | None:
    """The layout, first data line and delimiter of a postal file."""
    for line, delimiter, row in first_rows(head):
        for layout in (TOWNS, OFFICES):
            if _fits(row, layout) and _POSTAL_CODE.fullmatch(row[layout.postal_column].strip()):
                return layout, line, delimiter
        if _fits(row, ROMAJI) and re.fullmatch("[A-Z]+( [A-Z]+)?", row[4].strip()) and row[5].strip().isupper():
            return ROMAJI, line, delimiter
    return None


def read_entries(file: TextFile, layout: Layout, first_line: int, delimiter: str) -> Iterator[Entry]:
    rows = _checked_rows(file, layout, first_line, delimiter)
    entries = towns_of(rows) if layout is TOWNS else _romaji(rows) if layout is ROMAJI else _offices(rows)
    return filter(attrgetter("name"), entries)


def _fits(row: Row, layout: Layout) -> bool:
    return (
        len(row) >= layout.width
        and not "".join(row[layout.width :]).strip()
        and row[CODE].strip().isdigit()
        and _PREFECTURE.fullmatch(row[layout.prefecture_column].strip()) is not None
    )


def _checked_rows(file: TextFile, layout: Layout, first_line: int, delimiter: str) -> Iterator[Row]:
    width, known_code = layout.width, None
    for line, row in numbered_rows(file, delimiter):
        # Rows of one municipality come together, so most need only the quick half of the check.
        if len(row) != width or row[CODE] != known_code:
            if not "".join(row).strip() or (line < first_line and not row[CODE].strip().isdigit()):
                continue
            if not _fits(row, layout):
                problem = f"this is not a row of the postal file, which has {width} cells and starts with a code"
                raise InputError(str(file), line, problem, "Mend the row, or download the file again")
            known_code = row[CODE]
        if layout is TOWNS and row[_CHANGE] == _ABOLISHED:
            remedy = "Ingest the month's full file, not its list of deletions"
            raise InputError(str(file), line, "the row is an abolished postal code", remedy)
        yield row


def _romaji(rows: Iterator[Row]) -> Iterator[Entry]:
    """It has KEN_ALL's names with spaces between their parts, but no kana and no municipality's code."""
    as_ken_all = (["", "", row[0], "", "", "", *("".join(cell.split()) for cell in row[1:4])] for row in rows)
    for entry in towns_of(as_ken_all):
        code = PREFECTURES.index(entry.name) + 1 if entry.name in PREFECTURES else None
        yield entry._replace(key=f"jp:{code:02}" if code and entry.kind == "prefecture" else None)


def _offices(rows: Iterator[Row]) -> Iterator[Entry]:
    for row in rows:
        name = closed_up(normalise(row[_OFFICE_NAME]))
        area = normalise(row[_OFFICE_PREFECTURE]) + normalise(row[_OFFICE_CITY])
        yield Entry(name, "office", _office_reading(name, row[_OFFICE_KANA]), area)


def _office_reading(name: str, written: str) -> str | None:
    """JIGYOSYO writes small kana large, so シヨウ may be ショウ. Such a reading counts only if UniDic settles it."""
    reading = as_reading(written.replace("-", "ー"))
    if reading is None or not _MAYBE_SMALL_KANA.search(reading):
        return reading
    from placedict.japanese.mecab import unidic

    guess = (unidic().reading(name) or "").replace("シキカイシャ", "シキガイシャ")
    return guess if guess.translate(_ENLARGED) == reading.replace("シキカイシヤ", "シキガイシヤ") else None
