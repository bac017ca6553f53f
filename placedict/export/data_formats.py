"""The exported names as data, for spreadsheets, maps and spaCy."""

import csv
import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from placedict.export.select import Selection
from placedict.export.spacy_patterns import patterns
from placedict.japanese.text import spreadsheet_safe
from placedict.records import ExportFormat, NameRecord, Profile

_COLUMNS = (
    "name",
    "reading",
    "formal_name",
    "kind",
    "area",
    "sites",
    "lat",
    "lon",
    "radius_km",
    "landmark_score",
    "reason",
)


class DataFormat(NamedTuple):
    file: str
    write: Callable[[Selection, Path], None]
    usage: str


def _fields(record: NameRecord) -> dict[str, object]:
    return {column: getattr(record, column) for column in _COLUMNS} | {"landmark": Profile.LANDMARKS in record.profiles}


def _write_csv(selection: Selection, path: Path) -> None:
    # Excel takes a file without a byte-order mark to be Shift JIS.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(_fields(selection.records[0]))
        writer.writerows(map(spreadsheet_safe, _fields(record).values()) for record in selection.records)


def _write_lines(documents: Iterable[object], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(json.dumps(document, ensure_ascii=False) + "\n" for document in documents)


def _write_geojson(selection: Selection, path: Path) -> None:
    features = [
        {
            "type": "Feature",
            "geometry": None if record.lat is None else {"type": "Point", "coordinates": [record.lon, record.lat]},
            "properties": _fields(record),
        }
        for record in selection.records
    ]
    _write_lines([{"type": "FeatureCollection", "features": features}], path)


DATA_FORMATS = {
    ExportFormat.CSV: DataFormat("places.csv", _write_csv, "pandas.read_csv({!r})"),
    ExportFormat.JSONL: DataFormat(
        "places.jsonl",
        lambda selection, path: _write_lines(map(_fields, selection.records), path),
        "pandas.read_json({!r}, lines=True)",
    ),
    ExportFormat.GEOJSON: DataFormat("places.geojson", _write_geojson, "geopandas.read_file({!r})"),
    ExportFormat.SPACY: DataFormat(
        "patterns.jsonl",
        lambda selection, path: _write_lines(patterns(selection), path),
        'nlp.add_pipe("entity_ruler", first=True).from_disk({!r})',
    ),
}
