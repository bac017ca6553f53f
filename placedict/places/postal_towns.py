"""The areas, towns and buildings in rows of Japan Post's KEN_ALL. The build runs it, so it needs no other library."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from operator import itemgetter

from placedict.japanese.text import normalise_all
from placedict.records import Entry

Row = Sequence[str]

CODE, _POSTAL_CODE = 0, 2
_PREFECTURE_KANA, _CITY_KANA, _TOWN_KANA, _PREFECTURE_NAME, _CITY_NAME, _TOWN_NAME = range(3, 9)

# 一円 after a municipality's name means "all of it". On its own it is a real town in 多賀町.
_NOT_A_TOWN = re.compile("以下に掲載がない場合|がくる場合$|[市町村]一円$")
_FLOOR = re.compile(r"\((?:\d+階|地階)")
# Iwate's numbered plots (湯田19地割~湯田21地割), and lot numbers (西井出8240-1).
_PLOTS = re.compile(r"(?:第|ダイ)?\d+(?:地割|チワリ).*|\d+[-−]\d+$")
_NEEDS_WORK = re.compile(r"[(、合円\d]")
_UNSTATED = Entry("")[4:]

# (kind of the outer part, kind of the inner part, how the name splits, how its reading splits)
_MUNICIPALITY_SPLITS = (
    ("district", "city", re.compile("(.+?郡)(.+[町村])"), re.compile("(.+グン)(.+)")),
    # The シ of 市 is not the one in キタキュウシュウ or ヒロシマ.
    ("city", "ward", re.compile("(.+?市)(.+区)"), re.compile("(.+?シ)(?![ャュョ]|マシ)(.+)")),
    ("district", "city", re.compile(r"(.{2,}島)(.{2,}[町村])"), re.compile("(.+?[シジ]マ)(.+)")),
)


def towns_of(rows: Iterable[Row]) -> Iterator[Entry]:
    return chain.from_iterable(_by_municipality(rows))


def _by_municipality(rows: Iterable[Row]) -> Iterator[list[Entry]]:
    areas_seen: set[Entry] = set()
    for _, group in groupby(rows, itemgetter(_PREFECTURE_NAME, _CITY_NAME)):
        first, *_ = some = list(group)
        areas = _areas(
            first[CODE].strip().zfill(5),
            *normalise_all([first[at] for at in (_PREFECTURE_NAME, _PREFECTURE_KANA, _CITY_NAME, _CITY_KANA)]),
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
    # Twice as quick as calling Entry, and nearly every row passes here.
    entries = [tuple.__new__(Entry, (name, "town", kana or None, area, *_UNSTATED)) for name, kana in towns if name]
    yield entries
    yield [_without_town(building, entries) for building in buildings]


def _areas(code: str, prefecture: str, prefecture_reading: str, name: str, reading: str) -> list[Entry]:
    """A prefecture, a municipality as written, and its parts: 犬上郡多賀町 is also 犬上郡 and 多賀町."""
    entries = [Entry(prefecture, "prefecture", prefecture_reading or None, key=f"jp:{code[:2]}")]
    key = f"jp:{code}"
    for outer_kind, inner_kind, name_split, reading_split in _MUNICIPALITY_SPLITS:
        if names := name_split.fullmatch(name):
            readings = reading_split.fullmatch(reading)
            return [
                *entries,
                Entry(name, inner_kind, reading or None, prefecture, key=key),
                Entry(names[1], outer_kind, readings[1] if readings else None, prefecture),
                Entry(names[2], inner_kind, readings[2] if readings else None, prefecture + names[1], key=key),
            ]
    return [*entries, Entry(name, "ward" if name.endswith("区") else "city", reading or None, prefecture, key=key)]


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
