"""Which municipality a point is in, by simplified outlines."""

from pathlib import Path

import shapely
from pyogrio.raw import read

from placedict.files.text_files import TextFile
from placedict.numeric.geo import Point

# About 2 km: what simplifying may have cut off a coast or a border.
_SLACK_DEGREES = 0.02
# Wards that were merged after the outlines were drawn.
_MERGED = {"22131": "22138", "22132": "22138", "22133": "22138", "22134": "22138", "22135": "22139"}
_MERGED |= {"22136": "22139", "22137": "22140"}


def present_code(code: str) -> str:
    return _MERGED.get(code, code)


class Outlines:
    def __init__(self, topojson: Path) -> None:
        _, _, shapes, (codes,) = read(TextFile(topojson).content(), columns=["N03_007"])
        self._codes = [f"jp:{present_code(code)}" for code in codes if code]
        self._tree = shapely.STRtree(shapely.from_wkb([one for one, code in zip(shapes, codes, strict=True) if code]))

    def containing(self, lat: float, lon: float) -> str:
        """The id of the municipality there, or of the nearest."""
        return self._codes[int(self._tree.nearest(shapely.Point(lon, lat)))]

    def around(self, lat: float, lon: float) -> set[str]:
        """Every municipality that the point may be in."""
        return {self._codes[at] for at in self._tree.query(shapely.Point(lon, lat), "dwithin", _SLACK_DEGREES)}

    def parts(self, municipality: str) -> list[Point]:
        """A point on each of its islands or other pieces. A designated city has none, since its wards have them."""
        shapes = [shape for shape, code in zip(self._tree.geometries, self._codes, strict=True) if code == municipality]
        return [(point.y, point.x) for point in shapely.point_on_surface(shapely.get_parts(shapes))]
