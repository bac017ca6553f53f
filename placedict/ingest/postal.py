"""Japan Post's files: KEN_ALL in either edition, and JIGYOSYO."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby
from operator import attrgetter, itemgetter

from placedict.errors import InputError
from placedict.files.tables.delimited import first_rows, numbered_rows
from placedict.files.tables.table import Row
from placedict.files.text_files import TextFile
from placedict.japanese.text import as_reading, closed_up, normalise, normalise_all
from placedict.records import Entry


@dataclass(frozen=True)
class Layout:
    format: str
    width: int
    prefecture_column: int


TOWNS = Layout("postal", width=15, prefecture_column=6)
OFFICES = Layout("postal offices", width=13, prefecture_column=3)

# The columns of KEN_ALL, then those of JIGYOSYO. Both start with the municipality's code.
_CODE, _POSTAL_CODE, _CHANGE = 0, 2, 13
_PREFECTURE_KANA, _CITY_KANA, _TOWN_KANA, _PREFECTURE_NAME, _CITY_NAME, _TOWN_NAME = range(3, 9)
_OFFICE_KANA, _OFFICE_NAME, _OFFICE_PREFECTURE, _OFFICE_CITY = range(1, 5)

_ABOLISHED = "2"
_PREFECTURE = re.compile(".{2,3}[都道府県]")
# 一円 after a municipality's name means "all of it". On its own it is a real town in 多賀町.
_NOT_A_TOWN = re.compile("以下に掲載がない場合|がくる場合$|[市町村]一円$")
_FLOOR = re.compile(r"\((?:\d+階|地階)")
# Iwate's numbered plots (湯田19地割~湯田21地割), and lot numbers (西井出8240-1).
_PLOTS = re.compile(r"(?:第|ダイ)?\d+(?:地割|チワリ).*|\d+[-−]\d+$")
_NEEDS_WORK = re.compile(r"[(、合円\d]")

# (kind of the outer part, kind of the inner part, how the name splits, how its reading splits)
_MUNICIPALITY_SPLITS = (
    ("district", "city", re.compile("(.+?郡)(.+[町村])"), re.compile("(.+グン)(.+)")),
    # The シ of 市 is not the one in キタキュウシュウ or ヒロシマ.
    ("city", "ward", re.compile("(.+?市)(.+区)"), re.compile("(.+?シ)(?![ャュョ]|マシ)(.+)")),
    ("district", "city", re.compile(r"(.{2,}島)(.{2,}[町村])"), re.compile("(.+?[シジ]マ)(.+)")),
)
_ENLARGED = str.maketrans("ァィゥェォッャュョ", "アイウエオツヤユヨ")
_MAYBE_SMALL_KANA = re.compile(
    "[キシチニヒミリギジヂビピフテデ][ヤユヨ]|.ツ[カ-トパピプペポ]|[フヴ][アイエオ]|[テデウ]イ|[シジチウ]エ|[(]"
)


def recognise(head: Sequence[str]) -> tuple[Layout, int, str] | None:
    """The layout, first data line and delimiter of a postal file."""
    for line, delimiter, row in first_rows(head):
        for layout in (TOWNS, OFFICES):
            if _fits(row, layout):
                return layout, line, delimiter
    return None


def read_entries(file: TextFile, layout: Layout, first_line: int, delimiter: str) -> Iterator[Entry]:
    rows = _checked_rows(file, layout, first_line, delimiter)
    entries = chain.from_iterable(_towns(rows)) if layout is TOWNS else _offices(rows)
    return filter(attrgetter("name"), entries)


def _fits(row: Row, layout: Layout) -> bool:
    return (
        len(row) >= layout.width
        and not "".join(row[layout.width :]).strip()
        and row[_CODE].strip().isdigit()
        and _PREFECTURE.fullmatch(row[layout.prefecture_column].strip()) is not None
    )


def _checked_rows(file: TextFile, layout: Layout, first_line: int, delimiter: str) -> Iterator[Row]:
    width, known_code = layout.width, None
    for line, row in numbered_rows(file, delimiter):
        # Rows of one municipality come together, so most need only the quick half of the check.
        if len(row) != width or row[_CODE] != known_code:
            if not "".join(row).strip() or (line < first_line and not row[_CODE].strip().isdigit()):
                continue
            if not _fits(row, layout):
                problem = f"this is not a row of the postal file, which has {width} cells and starts with a code"
                raise InputError(str(file), line, problem, "Mend the row, or download the file again")
            known_code = row[_CODE]
        if layout is TOWNS and row[_CHANGE] == _ABOLISHED:
            remedy = "Ingest the month's full file, not its list of deletions"
            raise InputError(str(file), line, "the row is an abolished postal code", remedy)
        yield row


def _towns(rows: Iterator[Row]) -> Iterator[list[Entry]]:
    """A municipality at a time."""
    areas_seen: set[Entry] = set()
    for _, group in groupby(rows, itemgetter(_PREFECTURE_NAME, _CITY_NAME)):
        first, *_ = some = list(group)
        areas = _areas(
            *normalise_all([first[at] for at in (_PREFECTURE_NAME, _PREFECTURE_KANA, _CITY_NAME, _CITY_KANA)])
        )
        yield [area for area in areas if area not in areas_seen]
        areas_seen.update(areas)
        yield from _within(areas[0].name + areas[1].name, some)


def _within(area: str, rows: Sequence[Row]) -> Iterator[list[Entry]]:
    towns: dict[tuple[str, str], None] = {}
    buildings: dict[Entry, None] = {}
    names, readings = (normalise_all([row[column] for row in rows]) for column in (_TOWN_NAME, _TOWN_KANA))
    in_note = None
    for row, name, reading, odd in zip(rows, names, readings, map(_NEEDS_WORK.search, names), strict=True):
        if in_note == row[_POSTAL_CODE]:
            # KEN_ALL continues a long note on further rows. The name before the note is whole on the first.
            in_note = None if name.rfind(")") > name.rfind("(") else in_note
        elif not odd:
            towns[name, reading] = in_note = None
        else:
            in_note = row[_POSTAL_CODE] if name.rfind("(") > name.rfind(")") else None
            if _FLOOR.search(name):
                buildings[Entry(name.partition("(")[0], "building", reading.partition("(")[0], area)] = None
            else:
                towns |= dict.fromkeys(_listed_towns(name, reading))
    entries = [Entry(name, "town", reading or None, area) for name, reading in towns if name]
    yield entries
    yield [_without_town(building, entries) for building in buildings]


def _areas(prefecture: str, prefecture_reading: str, name: str, reading: str) -> list[Entry]:
    """A prefecture, a municipality as written, and its parts: 犬上郡多賀町 is also 犬上郡 and 多賀町."""
    entries = [Entry(prefecture, "prefecture", prefecture_reading or None)]
    for outer_kind, inner_kind, name_split, reading_split in _MUNICIPALITY_SPLITS:
        if names := name_split.fullmatch(name):
            readings = reading_split.fullmatch(reading)
            return [
                *entries,
                Entry(name, inner_kind, reading or None, prefecture),
                Entry(names[1], outer_kind, readings[1] if readings else None, prefecture),
                Entry(names[2], inner_kind, readings[2] if readings else None, prefecture + names[1]),
            ]
    return [*entries, Entry(name, "ward" if name.endswith("区") else "city", reading or None, prefecture)]


def _listed_towns(name: str, reading: str) -> list[tuple[str, str]]:
    """The towns in a cell that may hold a note, plot numbers, a list, or no town at all."""
    names, readings = (_PLOTS.sub("", cell.partition("(")[0]).split("、") for cell in (name, reading))
    if _NOT_A_TOWN.search(names[-1]):
        return []
    if len(readings) != len(names):
        readings = [""] * len(names)
    return list(zip(names, readings, strict=True))


def _without_town(building: Entry, towns: Sequence[Entry]) -> Entry:
    """A building's cell starts with its town: 阿倍野筋あべのハルカス."""
    heads = (town for town in towns if building.name.startswith(town.name) and building.name != town.name)
    if (town := max(heads, key=lambda town: len(town.name), default=None)) is None:
        return building
    reading = (building.reading or "").removeprefix(town.reading or "")
    return Entry(building.name.removeprefix(town.name), "building", reading or None, f"{town.area}{town.name}")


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
