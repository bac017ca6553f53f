"""Tables whose rows are the levels of an address. The deepest level is what they list.

アドレス・ベース・レジストリ, 位置参照情報, Geolonia, 国土数値情報's N03 and e-Stat's small areas are all of this kind.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from placedict.files.tables.cells import mean
from placedict.files.tables.features import SIZE
from placedict.files.tables.headings import heading_key
from placedict.files.tables.skipped import Skipped
from placedict.files.tables.table import Row, Table
from placedict.ingest.cells import Point, RowReader, joined, municipality_code, within_limit
from placedict.ingest.tidy import tidy_rows, why_not_a_name
from placedict.japanese.looks import Look
from placedict.japanese.prefectures import PREFECTURES
from placedict.japanese.text import as_reading
from placedict.records import Entry

Positions = Mapping[tuple[str, ...], Point]

_LEVELS = ("town", "ward", "city", "prefecture")
_CHOME = re.compile(r"(?<=[^\d一二三四五六七八九十])[\d一二三四五六七八九十]+丁目?$")
_CHOME_KANA = re.compile(
    r"\d+(チョウメ?)?$|((ニ|サン|ヨン)?ジュ[ウッ])?(イ[ッチ]|ニ|サン|ヨン|ゴ|ロク|ナナ|ハ[ッチ]|キュウ)?チョウメ?$"
)
_AZA = {"大字": "オオアザ", "字": "アザ"}
_NO_NAME = ("所属未定地", "(大字なし)")
_REGISTRY_IDS = (("lgcode", "machiazaid"), ("全国地方公共団体コード", "町字id"), ("lgcode",))


def level_of(table: Table) -> str | None:
    """The level that the table lists, unless it lists something else and only says where that is."""
    level, name = next((role for role in _LEVELS if role in table.columns), None), table.first("name")
    if level is None or not table.has_header or "people" in table.columns:
        return None
    deepest = table.profiles[table.columns[level][0]]
    if level not in deepest.hints or (name and (name.hints or (name.placeness >= 0.5 and name.cells != deepest.cells))):
        return None
    if level == "town" or deepest.heading.startswith("N03_"):
        return level if "address" not in table.columns else None
    columns = (table.profiles[at].cells for role in _LEVELS for at in table.columns.get(role, ())[:1])
    rows = list(zip(*columns, strict=True))
    return level if len(set(rows)) > 0.9 * len(rows) else None


def entries(table: Table, level: str, positions: Positions, skipped: Skipped) -> Iterator[Entry]:
    kana = {f"{role} kana": found for role in (*_LEVELS, "county", "part of a town") if (found := _kana(table, role))}
    extra = {"size": _columns_called(table, [SIZE]), "town code": _columns_called(table, ["大字町丁目コード"])}
    extra["registry"] = registry_columns(table)
    table = replace(table, columns={**table.columns, **kana, **extra})
    return (_towns if level == "town" else _municipalities)(table, positions, skipped)


def registry_columns(table: Table) -> list[int]:
    return next(filter(None, (_columns_called(table, headings) for headings in _REGISTRY_IDS)), [])


def is_positions(table: Table) -> bool:
    """The registry keeps its points in files of their own, with no names."""
    return bool(registry_columns(table)) and "lat" in table.columns and not table.columns.keys() & {"name", *_LEVELS}


def positions_in(tables: Sequence[Table], skipped: Skipped) -> Positions:
    found: dict[tuple[str, ...], Point] = {}
    for table in tables:
        reader, ids = RowReader(table, skipped), registry_columns(table)
        found |= {tuple(row[at] for at in ids): reader.point(row, line) for line, row in table.rows()}
    return found


def _columns_called(table: Table, headings: Sequence[str]) -> list[int]:
    keys = list(map(heading_key, table.headings))
    return [keys.index(heading) for heading in headings] if set(headings) <= set(keys) else []


def _kana(table: Table, role: str) -> list[int]:
    starts = tuple(heading_key(re.split("[(（]", table.headings[at])[0]) for at in table.columns.get(role, ()))
    found = [
        one.index for one in table.profiles if "reading" in one.hints and heading_key(one.heading).startswith(starts)
    ]
    is_deepest = role == next(level for level in _LEVELS if level in table.columns)
    lone = [one.index for one in table.profiles if "reading" in one.hints and not one.looks(Look.ADDRESS)]
    return found or (lone if is_deepest and len(lone) == 1 and len(table.headings[lone[0]]) <= 7 else [])


def _live_rows(table: Table, positions: Positions, skipped: Skipped) -> Iterator[tuple[int, Row, Point]]:
    reader = RowReader(table, skipped)
    for line, row in tidy_rows(table, skipped):
        if reader.cell(row, "closed"):
            skipped.add("rows skipped for being abolished", line)
        else:
            yield (
                line,
                row,
                positions.get(tuple(row[at] for at in table.columns["registry"])) or reader.point(row, line),
            )


def _towns(table: Table, positions: Positions, skipped: Skipped) -> Iterator[Entry]:
    """One entry for a town, at the mean of its 丁目 or blocks, and named as the postal file names it."""
    reader = RowReader(table, skipped)
    towns: dict[tuple[str | None, str], Entry] = {}
    points: dict[tuple[str | None, str], list[tuple[float, float]]] = defaultdict(list)
    for line, row, (lat, lon) in _live_rows(table, positions, skipped):
        level = "town" if reader.cell(row, "town") not in ("", *_NO_NAME) else "part of a town"
        written = reader.cell(row, level)
        if cause := why_not_a_name(written, row) if written else "rows skipped for having no town":
            skipped.add(cause, line)
            continue
        name, reading = _bare_town(written, as_reading(reader.cell(row, f"{level} kana")))
        if (town := (reader.area(row), name)) not in towns:
            key = _town_key(table, reader, row) if level == "town" else None
            towns[town] = Entry(within_limit(name, table.file, line), "town", reading, town[0], key=key)
        if lat and lon:
            points[town].append((lat, lon))
    for town, entry in towns.items():
        lats, lons = ([point[axis] for point in points[town]] for axis in (0, 1))
        yield entry._replace(lat=mean(lats), lon=mean(lons)) if lats else entry


def _bare_town(name: str, reading: str | None) -> tuple[str, str | None]:
    for prefix, kana in _AZA.items():
        if name.startswith(prefix) and name != prefix:
            name, reading = name.removeprefix(prefix), reading and reading.removeprefix(kana)
    chome = _CHOME.search(name)
    # 丁 alone numbers blocks only in Sakai, after 町 and the like; elsewhere it ends a name: 八丁.
    if chome and (name.endswith("目") or chome.start() > 1):
        return name[: chome.start()], reading and _CHOME_KANA.sub("", reading)
    return name, reading


def _town_key(table: Table, reader: RowReader, row: Row) -> str | None:
    """The last three digits of either code number the 丁目."""
    ids = [row[at].strip() for at in table.columns["registry"]]
    code = "".join(ids) if len(ids) == 2 else reader.cell(row, "town code")
    return f"{code[:-3]}000" if code else reader.key(row)


def _municipalities(table: Table, positions: Positions, skipped: Skipped) -> Iterator[Entry]:
    """A map has a row for each island, and the largest gives the point."""
    reader, largest = RowReader(table, skipped), dict[tuple[str, str], tuple[int, list[Entry]]]()
    for line, row, point in _live_rows(table, positions, skipped):
        found = list(_municipality(reader, row, point, is_prefecture=not table.columns.keys() & {"city", "ward"}))
        if cause := why_not_a_name(found[0].name, row) if found else "rows skipped for having no name":
            skipped.add(cause, line)
            continue
        size, place = (
            int(reader.cell(row, "size") or 0),
            (found[0].area or "", within_limit(found[0].name, table.file, line)),
        )
        if place not in largest or size > largest[place][0]:
            largest[place] = size, found
    return (entry for _, found in largest.values() for entry in found)


def _municipality(reader: RowReader, row: Row, point: Point, *, is_prefecture: bool) -> Iterator[Entry]:
    """As the postal file has them: 札幌市中央区 is also 中央区."""
    prefecture = reader.prefecture(row)
    if is_prefecture:
        if prefecture in PREFECTURES:
            reading, key = as_reading(reader.cell(row, "prefecture kana")), f"jp:{PREFECTURES.index(prefecture) + 1:02}"
            yield Entry(prefecture, "prefecture", reading, None, *point, key=key)
        return
    levels = [(joined([name]), role) for role in ("county", "city", "ward") if (name := reader.cell(row, role))]
    if not levels or levels[-1][0] in _NO_NAME or levels[-1][1] == "county":
        return
    whole, inner = joined([name for name, _ in levels]), levels[-1][0]
    readings = [as_reading(reader.cell(row, f"{role} kana")) for _, role in levels]
    code = _code(reader.cell(row, "city code"), prefecture)
    entry = Entry(
        whole, "ward" if whole.endswith("区") else "city", None, prefecture or None, *point, key=code and f"jp:{code}"
    )
    yield entry._replace(reading="".join(filter(None, readings)) if all(readings) else None)
    if inner != whole:
        yield entry._replace(name=inner, reading=readings[-1], area=prefecture + whole.removesuffix(inner))


def _code(cell: str, prefecture: str) -> str | None:
    """Without its leading zero, Hokkaido's 011002 would pass for a code in Saitama."""
    code = municipality_code(cell)
    if code and prefecture in PREFECTURES:
        candidates = (code, cell.zfill(6)[:5])
        return next((one for one in candidates if int(one[:2]) == PREFECTURES.index(prefecture) + 1), None)
    return code
