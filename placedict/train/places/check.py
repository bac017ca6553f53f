"""Checking the points of our own list against its municipalities and against other gazetteers."""

import csv
import math
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from placedict.files.text_files import TextFile
from placedict.japanese.text import normalise
from placedict.japanese.variants import loose_key
from placedict.numeric.geo import Point, distance_km
from placedict.places.builtin import builtin
from placedict.places.rows import Row, read_rows, sight_files, write_rows
from placedict.records import SITE_TYPES
from placedict.train.places.outlines import Outlines

# File, its name column, its latitude and longitude columns, and whether a government published it.
_GAZETTEERS = (
    ("gsi_shelters.tsv.gz", "name", "lat", "lon", True),
    ("gsi_mountains.tsv.xz", "name", "lat", "lon", True),
    ("GAZETTEER_OF_JAPAN_2007.csv", "JP_Kanji", "lat", "lon", True),
    ("170003_tourism.csv", "名称", "緯度", "経度", True),
    ("170003_public_facility.csv", "名称", "緯度", "経度", True),
    ("towns_geolonia.tsv.xz", "name", "lat", "lon", True),
    ("geonlp_ksj-station-N02.csv", "body", "latitude", "longitude", True),
    ("jawiki_geotags_2012.tsv.xz", "name", "lat", "lon", False),
)
_PART = re.compile(r"\(.*|[一二三四五六七八九十]+丁目$")
_SITE_KM, _AREA_KM = 1.5, 3.0
# Further off than this, and in another municipality, it is a namesake.
_NAMESAKE_KM = 10
# Of the rows that can be checked, nearly all lie within this many times their tolerance.
_UNCONFIRMED = 2
_SAMPLE = 200


class Witness(NamedTuple):
    point: Point
    is_official: bool


class Checker:
    def __init__(self, gazetteers: Path, outlines: Outlines) -> None:
        self._outlines = outlines
        self._ids = {f"{one.area}{one.name}": one.id for one in builtin().places() if one.id.startswith("jp:")}
        self._witnesses: dict[str, list[Witness]] = defaultdict(list)
        for name, witness in _witnesses(gazetteers):
            self._witnesses[loose_key(_PART.sub("", normalise(name)))].append(witness)

    def mark(self) -> Counter[str]:
        """Rewrite the list so that each row's radius says how far its point may be off. Counts the outcomes."""
        outcomes: Counter[str] = Counter()
        for file in sight_files():
            checked = [self._checked(row) for row in read_rows(file)]
            outcomes.update(outcome for outcome, _ in checked)
            write_rows(file, (row for _, row in checked))
        return outcomes

    def errors_in_sample(self) -> list[tuple[Row, float]]:
        """Of 200 random rows that an official gazetteer lists, those too far from its point, with the distance."""
        rows = [row for file in sight_files() for row in read_rows(file)]
        listed = [(row, km) for row in rows if (km := self._error(row, official=True)) is not None]
        return [(row, km) for row, km in random.Random(0).sample(listed, _SAMPLE) if km > _tolerance(row)]

    def _checked(self, row: Row) -> tuple[str, Row]:
        error = self._error(row, official=False)
        if error is not None and error <= _tolerance(row):
            return "confirmed", row._replace(radius_km="")
        prefecture, municipality = builtin().area(row.area)
        centre = builtin().centre(prefecture or "", municipality)
        if centre and (self._is_outside(row, row.point) or distance_km(centre[:2], row.point) < 0.01):
            lat, lon, radius = (f"{value:g}" for value in (round(centre[0], 4), round(centre[1], 4), centre[2]))
            return "given its municipality's point", row._replace(lat=lat, lon=lon, radius_km=radius)
        if error is not None:
            return "contradicted", row._replace(radius_km=str(math.ceil(error + 0.5)))
        return "only in its municipality", row._replace(radius_km=f"{_UNCONFIRMED * _tolerance(row):g}")

    def _error(self, row: Row, *, official: bool) -> float | None:
        """How far the nearest listing of any of its names is, if there is one that is not a namesake's."""
        names = filter(None, (row.name, *row.other_names.split("|")))
        points = [
            one.point
            for name in names
            for one in self._witnesses.get(loose_key(name), ())
            if one.is_official or not official
        ]
        errors = [(distance_km(point, row.point), point) for point in points]
        own = (km for km, point in errors if km < _NAMESAKE_KM or (km < 100 and not self._is_outside(row, point)))
        return min(own, default=None)

    def _is_outside(self, row: Row, point: Point) -> bool:
        wanted = self._ids[row.area]
        # A designated city's code is its wards' less their last digit or two.
        is_designated = (
            any(area != row.area and area.startswith(row.area) for area in self._ids) if wanted.endswith("0") else False
        )
        return not any(
            one == wanted or (is_designated and one[:6] == wanted[:6]) for one in self._outlines.around(*point)
        )


def _tolerance(row: Row) -> float:
    return _SITE_KM if row.type in SITE_TYPES else _AREA_KM


def _witnesses(folder: Path) -> Iterator[tuple[str, Witness]]:
    for file, name, lat, lon, is_official in _GAZETTEERS:
        dialect = {"delimiter": "\t", "quoting": csv.QUOTE_NONE} if ".tsv" in file else {}
        for row in csv.DictReader(TextFile(folder / file).lines(), **dialect):  # type: ignore[call-overload]
            try:
                yield row[name], Witness((float(row[lat]), float(row[lon])), is_official)
            except (TypeError, ValueError):
                continue
