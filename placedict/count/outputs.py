"""The files of a count: tables for a spreadsheet, points for a GIS, and the report."""

import csv
import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from placedict.count.report import report
from placedict.files.outputs import write_outputs
from placedict.japanese.text import spreadsheet_safe
from placedict.records import Counts, GroupCount, PlaceCount
from placedict.runtime.scratch import scratch_folder

_PLACE = (
    "name",
    "id",
    "type",
    "prefecture",
    "municipality",
    "lat",
    "lon",
    "radius_km",
    "mentions",
    "texts",
    "spellings",
)
_RANKED = {
    "places": _PLACE,
    "unlinked": (*(column for column in _PLACE if column != "id"), "candidates"),
    "municipalities": ("prefecture", "municipality", "mentions", "texts"),
    "prefectures": ("prefecture", "mentions", "texts"),
}
# The groups' files are written even with no groups, or those of an earlier count would stay beside the new ones.
FILES = ("report.html", "places.geojson", *(f"{name}.csv" for name in (*_RANKED, "groups", "places_by_group")))


def write(counts: Counts, folder: Path, sources: Sequence[str], language: str | None) -> Counts:
    with scratch_folder() as scratch:
        for name, columns in _RANKED.items():
            rows = ((rank, *_cells(one, columns)) for rank, one in enumerate(getattr(counts, name), 1))
            _write_csv(scratch / f"{name}.csv", ("rank", *columns), rows)
        _write_csv(scratch / "groups.csv", ("group", *GroupCount._fields[1:]), counts.groups)
        by_group = (
            (group, *_cells(one, _PLACE[:5]), *numbers)
            for one in counts.places
            for group, numbers in one.by_group.items()
        )
        _write_csv(scratch / "places_by_group.csv", ("group", *_PLACE[:5], "mentions", "texts"), by_group)
        points = {"type": "FeatureCollection", "features": list(map(_feature, counts.places))}
        (scratch / "places.geojson").write_bytes(_encoded(json.dumps(points, ensure_ascii=False) + "\n"))
        (scratch / "report.html").write_bytes(_encoded(report(counts, sources, language)))
        notes = write_outputs(folder, [scratch / name for name in FILES])
    return replace(counts, notes=(*counts.notes, *notes), files=tuple(folder / name for name in FILES))


def _cells(place: PlaceCount, columns: Sequence[str]) -> list[object]:
    values = (getattr(place, column) for column in columns)
    return ["|".join(value) if isinstance(value, dict | tuple) else value for value in values]


def _write_csv(path: Path, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    # Excel takes a file without a byte-order mark to be Shift JIS.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(headings)
        writer.writerows(map(spreadsheet_safe, row) for row in rows)


def _feature(place: PlaceCount) -> dict[str, object]:
    return {
        "type": "Feature",
        "geometry": None if place.lat is None else {"type": "Point", "coordinates": [place.lon, place.lat]},
        "properties": dict(zip(_PLACE, _cells(place, _PLACE), strict=True)),
    }


def _encoded(text: str) -> bytes:
    """JSON can bring in half of a surrogate pair."""
    return text.encode(errors="replace")
