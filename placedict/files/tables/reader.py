"""The tables in a file of any format."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice

from placedict.files.tables import documents, maps, text_grids, workbooks
from placedict.files.tables.columns import judge
from placedict.files.tables.header import find_header
from placedict.files.tables.headings import SEVERAL, heading_key
from placedict.files.tables.profiles import Profile
from placedict.files.tables.skipped import Skipped
from placedict.files.tables.table import PLAIN, SAMPLE_ROWS, Grid, Row, Table
from placedict.files.text_files import SPREADSHEETS, TextFile

_MARKUP = re.compile(r"(?i)<(\?xml|!doctype|html|(kml|gpx|osm)\b)")
# LinkData's rows about the table, and comments.
_REMARK = re.compile(r"#[a-z_]*$|# ")


def find_tables(file: TextFile, chosen: Mapping[str, str]) -> list[Table]:
    """Those that have all the headings in `chosen`, which gives the heading for a role."""
    return [table for table in all_tables(file, chosen, Skipped()) if has_chosen(table, chosen)]


def all_tables(file: TextFile, chosen: Mapping[str, str], skipped: Skipped) -> list[Table]:
    """One for each sheet or layer. Plain text is a table of one column."""
    return [_table(grid, chosen) for grid in _grids(file, skipped)]


def has_chosen(table: Table, chosen: Mapping[str, str]) -> bool:
    return all(
        column_index(table.headings, one) is not None for wanted in chosen.values() for one in wanted.split(SEVERAL)
    )


def is_remark(row: Row) -> bool:
    """Not to be asked where the first cell is a post or a query, which may well be a hashtag."""
    return len(row) > 1 and row[0].startswith("#") and _REMARK.match(row[0]) is not None


def _grids(file: TextFile, skipped: Skipped) -> list[Grid]:
    if file.suffix in SPREADSHEETS:
        return workbooks.sheet_grids(file, skipped)
    if file.suffix == ".gpkg":
        return maps.geopackage_grids(file)
    if file.suffix == ".shp":
        return [maps.shapefile_grid(file)]
    if file.suffix == ".parquet":
        from placedict.files.tables.parquet import parquet_grid

        return [parquet_grid(file)]
    if file.suffix in (".kml", ".gpx", ".xml") or _MARKUP.match(file.opening()):
        return [maps.xml_grid(file)]
    return [documents.grid(file) if documents.is_json(file) else text_grids.grid(file)]


def _table(grid: Grid, chosen: Mapping[str, str]) -> Table:
    wanted = {role: headings.split(SEVERAL) for role, headings in chosen.items()}
    filled = ((line, row) for line, row in grid.rows(None) if "".join(row).strip())
    rows = list(islice(filled, SAMPLE_ROWS if grid.format != PLAIN else 200))
    header = (
        (0, grid.headings) if grid.headings else find_header(rows, [one for some in wanted.values() for one in some])
    )
    header_line, headings = header or (0, [str(n + 1) for n in range(max((len(row) for _, row in rows), default=1))])
    # A title or a footnote fills one cell.
    body = [row for line, row in rows if line > header_line and not is_remark(row) and row != headings]
    full = [row for row in body if sum(bool(cell.strip()) for cell in row) > 1]
    body = full if len(full) >= len(body) / 2 and len(headings) > 2 and not grid.headings else body
    profiles = [
        Profile(index, heading, [row[index] if index < len(row) else "" for row in body], has_header=bool(header))
        for index, heading in enumerate(headings)
    ]
    found = {role: [column_index(headings, one) for one in some] for role, some in wanted.items()}
    settled = {role: [index for index in indexes if index is not None] for role, indexes in found.items()}
    return Table(grid, header_line, headings, profiles, judge(profiles, settled))


def column_index(headings: Sequence[str], wanted: str) -> int | None:
    """By a heading, by the lower row of one, or by the column's number."""
    key = heading_key(wanted)
    for keys in ([heading_key(one) for one in headings], [heading_key(one.rpartition(" / ")[2]) for one in headings]):
        if key in keys:
            return keys.index(key)
    return int(key) - 1 if key.isdecimal() and 0 < int(key) <= len(headings) else None
