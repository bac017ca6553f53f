"""The formats of maps, each through its own library, as GeoJSON's features."""

import io
import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from importlib.util import find_spec
from typing import Any

from placedict.errors import InputError
from placedict.files.tables.documents import listed_grid
from placedict.files.tables.posts import Document
from placedict.files.tables.table import Grid
from placedict.files.text_files import TextFile, encoding_of, library_errors
from placedict.runtime.scratch import scratch_folder

_DECLARATION = re.compile(r"^\s*<\?xml[^>]*>")
_KML_STYLES = re.compile("style|icon|stroke|fill|label-|visibility|open")


def xml_grid(file: TextFile) -> Grid:
    root = re.search(r"<(?:\w+:)?([A-Za-z]+)", re.sub(r"(?s)<!--.*?-->", "", file.opening()))
    form = root[1].upper() if root else ""
    if form not in ("KML", "GPX"):
        problem = "it is a web page, not data" if form == "HTML" else "it is XML, but neither KML nor GPX"
        raise InputError(str(file), None, problem, "Get the data as CSV, GeoJSON or a shapefile")
    # The parser knows few encodings, and needs no entities, which could expand without bound.
    text = _DECLARATION.sub("", file.whole())
    if "<!ENTITY" in text:
        raise InputError(str(file), None, "it declares XML entities", "Save it again from a map program")
    with library_errors(file, form):
        return listed_grid(str(file), form, _kml_features(text) if form == "KML" else _gpx_features(text))


def shapefile_grid(file: TextFile) -> Grid:
    import shapefile

    table, stated = file.beside(".dbf"), file.beside(".cpg")
    if table is None:
        raise InputError(str(file), None, "its names are in a .dbf file, which is missing", "Put that beside it")
    content = table.content()
    code_page = stated.content().decode("ascii", "ignore").strip().lower() if stated else ""
    # Windows means its own superset by Shift_JIS.
    known = "utf-8" if code_page in ("utf-8", "utf8", "65001") else "cp932" if re.search("932|jis", code_page) else None
    records = content[int.from_bytes(content[8:10], "little") :]
    encoding = (
        file.stated_encoding or known or encoding_of(b" ".join(records[:1_000_000].rstrip(b"\x1a").split()), file)
    )
    with library_errors(file, "shapefile"), warnings.catch_warnings(action="ignore"):
        # A writer may cut a long value in the middle of a character.
        reader = shapefile.Reader(
            shp=io.BytesIO(file.content()), dbf=io.BytesIO(content), encoding=encoding, encodingErrors="ignore"
        )
        features = (
            {"properties": one.record.as_dict(), "geometry": _shape_parts(one.shape)}
            for one in reader.iterShapeRecords()
            if one.record is not None
        )
        return listed_grid(str(file), "shapefile", features)


def geopackage_grids(file: TextFile) -> list[Grid]:
    if not find_spec("pyogrio"):
        remedy = 'In the placedict folder, run: pip install ".[gis]"'
        raise InputError(str(file), None, "reading a GeoPackage needs GDAL", remedy)
    import pyogrio
    from geomet import wkb

    with scratch_folder() as folder, library_errors(file, "GeoPackage"), warnings.catch_warnings(action="ignore"):
        # GDAL goes by a file's contents, and some of its formats point to other files or to the network.
        if not (content := file.content()).startswith(b"SQLite format 3\0"):
            raise ValueError("it is not an SQLite file")
        (copy := folder / "map.gpkg").write_bytes(content)
        grids = []
        for layer, _ in pyogrio.list_layers(copy):
            about, _, shapes, columns = pyogrio.raw.read(copy, layer=layer, force_2d=True)
            rows = [
                dict(zip(about["fields"], row, strict=True))
                for row in zip(*(one.tolist() for one in columns), strict=True)
            ]
            features = (
                {"properties": row, "geometry": shapes is not None and shapes[at] and wkb.loads(shapes[at])}
                for at, row in enumerate(rows)
            )
            grids.append(replace(listed_grid(f"{file} ({layer})", "GeoPackage", features), sheet=layer))
        return grids


def topology_features(topology: Document, file: TextFile) -> list[Document]:
    from pytopojson.feature import Feature

    with library_errors(file, "TopoJSON"):
        layers = [Feature()(topology, name) for name in topology["objects"]]
        return [feature for layer in layers for feature in layer.get("features", [layer])]


def _shape_parts(shape: Any) -> Document | None:
    if shape is None:
        return None
    starts = [*getattr(shape, "parts", ())] or [0]
    parts = [shape.points[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
    return {"type": "MultiPolygon", "coordinates": parts}


def _kml_features(text: str) -> Iterator[Document]:
    from xml.dom.minidom import parseString

    from kml2geojson.main import build_feature

    for placemark in parseString(text).getElementsByTagName("Placemark"):
        feature = build_feature(placemark, {})
        properties = {key: value for key, value in feature["properties"].items() if not _KML_STYLES.match(key)}
        yield {"properties": properties, "geometry": feature["geometry"]}


def _gpx_features(text: str) -> Iterator[Document]:
    """Waypoints, and the points of routes and tracks that somebody named."""
    import gpxpy

    gpx = gpxpy.parse(text)
    passed = [point for route in gpx.routes for point in route.points] + list(gpx.walk(only_points=True))
    for point in [*gpx.waypoints, *(point for point in passed if point.name)]:
        yield {"name": point.name, "type": getattr(point, "type", None), "lat": point.latitude, "lon": point.longitude}
