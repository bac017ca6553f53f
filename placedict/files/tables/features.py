"""Nested records and map features as one level of keys, with a point for a shape."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from placedict.files.tables.cells import mean
from placedict.files.tables.posts import Document

SIZE = "@points"
"""The key for how many points a shape has, by which a municipality's mainland is told from its islets."""
HOLDERS = ("center", "properties", "tags")
_OSM_TYPES = ("node", "way", "relation")
_MAX_DEPTH = 3

Point = tuple[float, float]


def flat(document: Document) -> Document:
    """Nested keys are joined by dots, as in names.primary, except for a feature's properties and OSM's tags."""
    inner = [document[key] for key in HOLDERS if isinstance(document.get(key), dict)]
    is_osm = document.get("type") in _OSM_TYPES and "id" in document
    if not (is_osm or (inner and (document.get("type") == "Feature" or "geometry" in document))):
        inner.append(
            {key: value for key, value in document.items() if not (key in HOLDERS and isinstance(value, dict))}
        )
    row = {key: value for part in inner for key, value in _leaves(part, "", _MAX_DEPTH)}
    row |= {key: document[key] for key in ("lat", "lon") if key in document}
    if isinstance(number := document.get("id"), str | int):
        row.setdefault("id", f"{document['type']}/{number}" if is_osm else number)
    if points := _largest_part(document.get("geometry") or document.get("members")):
        row |= {"lon": mean([x for x, _ in points]), "lat": mean([y for _, y in points]), SIZE: len(points)}
    elif "lat" not in row and (points := _corners(document.get("bounds"))):
        row |= {"lon": mean([x for x, _ in points]), "lat": mean([y for _, y in points])}
    return row


def with_shapes(elements: Sequence[Document]) -> Iterator[Document]:
    """Overpass may give a way only as the ids of its nodes, and then those nodes, which are no places themselves."""
    nodes = {one["id"]: one for one in elements if one.get("type") == "node" and isinstance(one.get("id"), int)}
    for element in elements:
        if isinstance(ids := element.get("nodes"), list) and not element.keys() & {"geometry", "center"}:
            element = element | {"geometry": [nodes[one] for one in ids if isinstance(one, int) and one in nodes]}
        if "tags" in element or element.get("type") not in _OSM_TYPES:
            yield element


def cell_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return ";".join(str(item) for item in value if isinstance(item, str | int | float))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None or isinstance(value, dict | bytes) else str(value)


def _leaves(document: Document, prefix: str, depth: int) -> Iterator[tuple[str, Any]]:
    for key, value in document.items():
        if isinstance(value, list) and value and isinstance(value[0], dict | tuple):
            # Parquet's maps are lists of pairs.
            value = value[0] if isinstance(value[0], dict) else dict(value)
        if not isinstance(value, dict):
            yield f"{prefix}{key}", value
        elif "value" in value and ("type" in value or "@type" in value):
            yield f"{prefix}{key}", value["value"]
        elif depth > 1 and key != "geometry":
            yield from _leaves(value, f"{prefix}{key}.", depth - 1)


def _largest_part(geometry: Any) -> list[Point]:
    """The mean of a city and its islands may be at sea."""
    if isinstance(geometry, dict):
        parts = geometry.get("geometries") or geometry.get("coordinates")
        if geometry.get("type") in ("MultiPolygon", "GeometryCollection") and isinstance(parts, list | tuple):
            return max(map(_points, parts), key=len, default=[])
    return _points(geometry)


def _points(shape: Any) -> list[Point]:
    points, pending = set(), [shape]
    while pending:
        item = pending.pop()
        if isinstance(item, dict):
            pending += [[item.get("lon"), item.get("lat")], item.get("coordinates"), item.get("geometry")]
        elif isinstance(item, list | tuple):
            if len(item) >= 2 and _is_number(item[0]) and _is_number(item[1]):
                points.add((float(item[0]), float(item[1])))
            else:
                pending += item
    return sorted(points)


def _is_number(value: object) -> bool:
    if isinstance(value, str):
        return re.fullmatch(r"-?\d{1,9}(\.\d+)?", value) is not None
    return isinstance(value, int | float) and abs(value) < 1e9


def _corners(bounds: object) -> list[Point]:
    if not isinstance(bounds, dict):
        return []
    return _points([[bounds.get(f"{end}lon"), bounds.get(f"{end}lat")] for end in ("min", "max")])
