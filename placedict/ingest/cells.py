"""One row's cells as a name, a point, an area and a key."""

import re
from collections.abc import Sequence

from placedict.errors import InputError
from placedict.files.tables.cells import cell_value, degrees, is_japans_latitude, is_japans_longitude, point_in
from placedict.files.tables.skipped import Skipped
from placedict.files.tables.table import Row, Table
from placedict.japanese.prefectures import prefecture_named, prefecture_opening
from placedict.japanese.text import MAX_NAME_LENGTH

Point = tuple[float | None, float | None]

_WIKIDATA = re.compile(r"(?:<?https?://www\.wikidata\.org/(?:entity|wiki)/|wd:)(Q\d+)>?")
_OSM = re.compile(r"(?:node|way|relation)/\d+")


def within_limit(name: str, file: str, line: int) -> str:
    if len(name) > MAX_NAME_LENGTH:
        problem = f"the name is longer than {MAX_NAME_LENGTH} characters"
        raise InputError(file, line, problem, "Shorten it, or use --as corpus if this is running text")
    return name


def checked_point(lat: float | None, lon: float | None, line: int, skipped: Skipped) -> Point:
    if lat is None or lon is None:
        skipped.add("coordinates left out for not being a pair of numbers", line)
    elif is_japans_longitude(lat) and is_japans_latitude(lon):
        skipped.add("coordinates taken the other way round", line)
        return lon, lat
    elif abs(lat) <= 90 and abs(lon) <= 180 and lat and lon:
        return lat, lon
    else:
        skipped.add("coordinates left out for not being degrees of latitude and longitude", line)
    return None, None


def municipality_code(cell: str) -> str | None:
    """Five digits, from a code that may have its check digit, or have lost its leading zero to a spreadsheet."""
    if not (cell.isascii() and cell.isdigit() and 4 <= len(cell) <= 6):
        return None
    return cell.zfill(5)[:5]


class RowReader:
    def __init__(self, table: Table, skipped: Skipped) -> None:
        self._table, self._columns, self._skipped = table, table.columns, skipped
        self._levels = [role for role in ("county", "city", "ward") if role in table.columns]
        heading = table.headings[table.columns["id"][0]].lower() if "id" in table.columns else ""
        self._namespace = "geonames:" if "geoname" in heading else "wikidata:" if heading in ("wikidata", "qid") else ""

    def cell(self, row: Row, role: str) -> str:
        """The first of the role's columns that holds a value."""
        for column in self._columns.get(role, ()):
            if row[column] and (value := cell_value(row[column])):
                return value
        return ""

    def point(self, row: Row, line: int) -> Point:
        if "point" in self._columns:
            cell = self.cell(row, "point")
            point: Point = point_in(cell) or (None, None)
            return checked_point(*point, line, self._skipped) if cell else point
        if "lat" not in self._columns or "lon" not in self._columns:
            return None, None
        lat, lon = row[self._columns["lat"][0]], row[self._columns["lon"][0]]
        if not (lat.strip() or lon.strip()):
            return None, None
        return checked_point(self._degrees(row, "lat", lat), self._degrees(row, "lon", lon), line, self._skipped)

    def prefecture(self, row: Row) -> str:
        written = self.cell(row, "prefecture")
        if found := prefecture_named(written) or prefecture_opening(written or self.cell(row, "address")):
            return found
        return written if not written.isascii() else ""

    def municipality(self, row: Row) -> str:
        return joined([self.cell(row, role) for role in self._levels])

    def area(self, row: Row) -> str | None:
        """From the prefecture down, as far as the file says. An address stands in for a missing municipality."""
        inner = self.cell(row, "area") or self.municipality(row) or self.cell(row, "address")
        return (inner if prefecture_opening(inner) else self.prefecture(row) + inner) or None

    def key(self, row: Row) -> str | None:
        cell = self.cell(row, "id")
        if wikidata := _WIKIDATA.fullmatch(cell):
            return f"wikidata:{wikidata[1]}"
        if _OSM.fullmatch(cell):
            return f"osm:{cell}"
        return self._namespace + cell if 0 < len(cell) <= MAX_NAME_LENGTH else None

    def _degrees(self, row: Row, role: str, cell: str) -> float | None:
        if parts := self._columns.get(f"{role} parts"):
            return degrees(" ".join(cell_value(row[column]) for column in parts).strip())
        try:
            return float(cell)
        except ValueError:
            return degrees(cell_value(cell))


def joined(levels: Sequence[str]) -> str:
    """Some files repeat the city in the ward's cell."""
    whole = ""
    for level in levels:
        level = level.replace(" ", "") if not level.isascii() else level
        whole = level if level.startswith(whole) else whole if whole.endswith(level) else whole + level
    return whole
