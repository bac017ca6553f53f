"""The positions that the gazetteers give."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from placedict.numeric.geo import Point, distinct_sites
from placedict.records import Entry

_SITE_KM, _CITY_KM, _PREFECTURE_KM = 1.0, 8.0, 40.0


class Estimate(NamedTuple):
    lat: float
    lon: float
    radius_km: float


class Anchors:
    """The places whose position is known, also under their bare names: 福井 for 福井市."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        points: dict[str, list[Point]] = defaultdict(list)
        in_area: dict[str, list[Point]] = defaultdict(list)
        self._areas: dict[str, set[str]] = defaultdict(set)
        for entry in entries:
            if entry.lat is not None and entry.lon is not None:
                points[entry.name].append((entry.lat, entry.lon))
                if entry.area:
                    in_area[entry.area].append((entry.lat, entry.lon))
                    in_area[entry.area + entry.name].append((entry.lat, entry.lon))
            elif entry.area:
                self._areas[entry.name].add(entry.area)
        self._points, self._in_area = points, in_area

    def options(self, name: str) -> list[Estimate]:
        """Where the name could be, by the first of these that knows: its city, its prefecture, its sites, its areas."""
        if cities := self._points.get(name + "市"):
            return [Estimate(*point, _CITY_KM) for point in distinct_sites(cities)]
        for area in (name + ending for ending in ("", *"県府都")):
            if area.endswith(tuple("都道府県")) and area in self._in_area:
                return [self._centre(area, _PREFECTURE_KM)]
        for ending in ("", "駅", *"区町村"):
            if sites := self._points.get(name + ending):
                return [
                    Estimate(*point, _CITY_KM if (name + ending)[-1] in "市区町村" else _SITE_KM)
                    for point in distinct_sites(sites)
                ]
        areas = sorted(self._areas.get(name, set()) & self._in_area.keys())
        return [self._centre(area, _PREFECTURE_KM if area[-1] in "都道府県" else _CITY_KM) for area in areas]

    def _centre(self, area: str, radius_km: float) -> Estimate:
        lats, lons = zip(*self._in_area[area], strict=True)
        return Estimate(median(lats), median(lons), radius_km)
