"""GTFS feeds: the stops, with their readings from translations.txt."""

from collections.abc import Iterator, Sequence

from placedict.files.tables.cells import cell_value
from placedict.files.tables.headings import heading_key
from placedict.files.tables.skipped import Skipped
from placedict.files.tables.table import Table
from placedict.ingest.cells import RowReader, within_limit
from placedict.japanese.text import as_reading
from placedict.records import Entry

STOPS, TRANSLATIONS = "stops.txt", "translations.txt"
# The others are entrances, nodes and boarding areas.
_STOPS_AND_STATIONS = ("", "0", "1", "0.0", "1.0")


def is_stops(table: Table) -> bool:
    return {"stopid", "stopname"} <= set(map(heading_key, table.headings))


def entries(table: Table, translations: Sequence[Table], skipped: Skipped) -> Iterator[Entry]:
    reader, readings = RowReader(table, skipped), dict(pair for one in translations for pair in _readings(one))
    stops = list(_records(table))
    ids = {stop["stopid"] for _, _, stop in stops} - {""}
    for line, row, stop in stops:
        name = stop["stopname"]
        if stop.get("locationtype", "") not in _STOPS_AND_STATIONS or stop.get("parentstation", "") in ids:
            skipped.add("rows skipped for being a platform or an entrance of a stop", line)
        elif not name:
            skipped.add("rows skipped for having no name", line)
        else:
            reading = as_reading(readings.get(("id", stop["stopid"])) or readings.get(("name", name), ""))
            point = reader.point(row, line)
            yield Entry(within_limit(name, table.file, line), "stop", reading, None, *point, key=stop["stopid"] or None)


def _records(table: Table) -> Iterator[tuple[int, list[str], dict[str, str]]]:
    headings = list(map(heading_key, table.headings))
    return ((line, row, dict(zip(headings, map(cell_value, row), strict=False))) for line, row in table.rows())


def _readings(table: Table) -> Iterator[tuple[tuple[str, str], str]]:
    """GTFS-JP's second edition keys a translation by the text itself, and its third by the text or the stop."""
    for _, _, one in _records(table):
        is_kana = one.get("language", one.get("lang", "")).lower() == "ja-hrkt"
        if is_kana and one.get("fieldname", "stop_name") == "stop_name":
            text = one.get("fieldvalue") or one.get("transid", "")
            yield ("id", one["recordid"]) if one.get("recordid") else ("name", text), one.get("translation", "")
