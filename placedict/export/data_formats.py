"""The exported names as data, for spreadsheets, maps and spaCy."""

import csv
import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from placedict.dictionary.ordinary import MUNICIPALITY_KINDS
from placedict.japanese.spellings import spellings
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
_ADMINISTRATIVE = (*MUNICIPALITY_KINDS, "town")


class DataFormat(NamedTuple):
    file: str
    write: Callable[[Sequence[NameRecord], Path], None]
    usage: str


def _fields(record: NameRecord) -> dict[str, object]:
    return {column: getattr(record, column) for column in _COLUMNS} | {"landmark": Profile.LANDMARKS in record.profiles}


def _write_csv(records: Sequence[NameRecord], path: Path) -> None:
    # Excel takes a file without a byte-order mark to be Shift JIS.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(_fields(records[0]))
        writer.writerows(map(spreadsheet_safe, _fields(record).values()) for record in records)


def _write_lines(documents: Iterable[object], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(json.dumps(document, ensure_ascii=False) + "\n" for document in documents)


def _write_geojson(records: Sequence[NameRecord], path: Path) -> None:
    features = [
        {
            "type": "Feature",
            "geometry": None if record.lat is None else {"type": "Point", "coordinates": [record.lon, record.lat]},
            "properties": _fields(record),
        }
        for record in records
    ]
    _write_lines([{"type": "FeatureCollection", "features": features}], path)


def _write_patterns(records: Sequence[NameRecord], path: Path) -> None:
    def label(record: NameRecord) -> str:
        return "FAC" if Profile.LANDMARKS in record.profiles else "GPE" if record.kind in _ADMINISTRATIVE else "LOC"

    patterns = (
        {"label": label(record), "pattern": spelling, "id": record.formal_name}
        for record in records
        for spelling in spellings(record.name)
    )
    _write_lines(patterns, path)


DATA_FORMATS = {
    ExportFormat.CSV: DataFormat("places.csv", _write_csv, "pandas.read_csv({!r})"),
    ExportFormat.JSONL: DataFormat(
        "places.jsonl",
        lambda records, path: _write_lines(map(_fields, records), path),
        "pandas.read_json({!r}, lines=True)",
    ),
    ExportFormat.GEOJSON: DataFormat("places.geojson", _write_geojson, "geopandas.read_file({!r})"),
    ExportFormat.SPACY: DataFormat("patterns.jsonl", _write_patterns, 'nlp.add_pipe("entity_ruler").from_disk({!r})'),
}
