"""JSON, JSON Lines and GeoJSON as tables, with a column for each key."""

import json
from collections.abc import Callable, Iterator, Mapping
from statistics import fmean
from typing import Any

from placedict.errors import InputError
from placedict.files.tables.table import HEAD_LINES, Row, Table, columns_by_role
from placedict.files.text_files import TextFile

Document = dict[str, Any]


def is_json_lines(file: TextFile) -> bool:
    if file.suffix in (".jsonl", ".ndjson", ".geojsonl"):
        return True
    if file.suffix in (".xlsx", ".xlsm", ".parquet") or not file.opening().startswith("{"):
        return False
    try:
        first = json.loads(file.opening().partition("\n")[0])
    except (ValueError, RecursionError):
        return False
    return "features" not in first and "elements" not in first


def is_json(file: TextFile) -> bool:
    return file.suffix in (".json", ".geojson") or is_json_lines(file)


def parse_line(text: str, file: str, line: int) -> Document:
    document = _parsed(text, file, line)
    if not isinstance(document, dict):
        raise InputError(file, line, "the line is not a JSON object", "Write one {...} on each line")
    return document


def find_table(file: TextFile, chosen: Mapping[str, str], *, sample: bool = False) -> Table | None:
    """With `sample`, only the opening lines are searched for keys."""
    documents: Callable[[], Iterator[tuple[int, Document]]]
    if is_json_lines(file):
        form = "JSON Lines"

        def documents() -> Iterator[tuple[int, Document]]:
            lines = enumerate(file.head(HEAD_LINES) if sample else file.lines(), 1)
            return ((line, _flat(parse_line(text, str(file), line))) for line, text in lines if text.strip())
    else:
        whole = _parsed(file.whole(), str(file), 1)
        form = "GeoJSON" if isinstance(whole, dict) and "features" in whole else "JSON"
        items = whole.get("features", whole.get("elements", [whole])) if isinstance(whole, dict) else whole
        flat = [_flat(item) for item in items if isinstance(item, dict)] if isinstance(items, list) else []

        def documents() -> Iterator[tuple[int, Document]]:
            return enumerate(flat, 1)

    headings = list({key: None for _, document in documents() for key in document})
    columns = columns_by_role(headings, chosen)
    used = {index for indexes in columns.values() for index in indexes}

    def rows() -> Iterator[tuple[int, Row]]:
        for line, document in documents():
            yield line, [cell_text(document.get(key)) if index in used else "" for index, key in enumerate(headings)]

    return Table(str(file), form, rows, 0, headings, columns) if columns else None


def cell_text(value: object) -> str:
    if isinstance(value, list):
        return ";".join(str(item) for item in value if isinstance(item, str | int | float))
    return "" if value is None or isinstance(value, dict) else str(value)


def _parsed(text: str, file: str, first_line: int) -> Any:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        line, problem = first_line + getattr(error, "lineno", 1) - 1, getattr(error, "msg", "too deep or too large")
        raise InputError(file, line, f"the JSON is broken ({problem})", "Mend it, or fetch the file again") from None


def _flat(document: Document) -> Document:
    """A GeoJSON feature or an OpenStreetMap element as one level of keys, with a point for its shape."""
    inner = [document[key] for key in ("center", "properties", "tags") if isinstance(document.get(key), dict)]
    if not inner and "geometry" not in document:
        return document
    flat: Document = {key: document[key] for key in ("lat", "lon") if key in document}
    geometry = document.get("geometry")
    if isinstance(geometry, dict) and (points := _points(geometry.get("coordinates"))):
        flat = {key: round(fmean(point[axis] for point in points), 7) for axis, key in enumerate(("lon", "lat"))}
    return {key: value for part in inner for key, value in part.items()} | flat


def _points(coordinates: object) -> list[tuple[float, float]]:
    points, pending = set(), [coordinates]
    while pending:
        if isinstance(item := pending.pop(), list):
            if len(item) >= 2 and all(isinstance(number, int | float) for number in item):
                points.add((item[0], item[1]))
            else:
                pending += item
    return sorted(points)
