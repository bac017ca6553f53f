"""GTFS feeds: the stops, with their readings from translations.txt."""

from collections.abc import Iterator, Sequence

from placedict.files.tables.cells import cell_value
from placedict.files.tables.skipped import Skipped
from placedict.files.tables.table import Table
from placedict.files.text_files import TextFile
from placedict.ingest.cells import RowReader, within_limit
from placedict.japanese.text import as_reading
from placedict.records import Entry

STOPS, TRANSLATIONS = "stops.txt", "translations.txt"
# The others are entrances, nodes and boarding areas.
_STOPS_AND_STATIONS = ("", "0", "1")


def without_timetables(files: Sequence[TextFile]) -> list[TextFile]:
    def feed(file: TextFile) -> str:
        return str(file).rpartition(file.name)[0]

    with_stops = {feed(file) for file in files if file.name == STOPS}
    feeds = with_stops & {feed(file) for file in files if file.name in ("agency.txt", "stop_times.txt")}
    return [one for one in files if one.name in (STOPS, TRANSLATIONS) or one.suffix != ".txt" or feed(one) not in feeds]


def is_stops(table: Table) -> bool:
    return {"stop_id", "stop_name"} <= {heading.strip() for heading in table.headings}


def entries(table: Table, translations: Sequence[Table], skipped: Skipped) -> Iterator[Entry]:
    reader, readings = RowReader(table, skipped), dict(pair for one in translations for pair in _readings(one))
    stops = list(_records(table))
    ids = {stop["stop_id"] for _, _, stop in stops} - {""}
    for line, row, stop in stops:
        name = stop["stop_name"]
        if stop.get("location_type", "") not in _STOPS_AND_STATIONS or stop.get("parent_station", "") in ids:
            skipped.add("rows skipped for being a platform or an entrance of a stop", line)
        elif not name:
            skipped.add("rows skipped for having no name", line)
        else:
            reading = as_reading(readings.get(("id", stop["stop_id"])) or readings.get(("name", name), ""))
            point = reader.point(row, line)
            yield Entry(
                within_limit(name, table.file, line), "stop", reading, None, *point, key=stop["stop_id"] or None
            )


def _records(table: Table) -> Iterator[tuple[int, list[str], dict[str, str]]]:
    headings = [heading.strip() for heading in table.headings]
    return ((line, row, dict(zip(headings, map(cell_value, row), strict=False))) for line, row in table.rows())


def _readings(table: Table) -> Iterator[tuple[tuple[str, str], str]]:
    """GTFS-JP's second edition keys a translation by the text itself, and its third by the text or the stop."""
    for _, _, one in _records(table):
        is_kana = one.get("language", one.get("lang", "")).lower() == "ja-hrkt"
        if is_kana and one.get("field_name", "stop_name") == "stop_name":
            text = one.get("field_value") or one.get("trans_id", "")
            yield ("id", one["record_id"]) if one.get("record_id") else ("name", text), one.get("translation", "")
