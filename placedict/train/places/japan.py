"""Japan's administrative areas, stations and railway lines, from the tables in pygeonlp's source archive."""

import csv
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean, quantiles
from typing import Any

from placedict.japanese.text import normalise
from placedict.numeric.geo import SITE_RADIUS_KM, Point, distance_km, distinct_sites
from placedict.places.postal_table import municipalities, postal_entries
from placedict.places.rows import Row
from placedict.train.places.outlines import Outlines, present_code

# People still use the names of the municipalities that the Heisei mergers ended.
_REMEMBERED_SINCE = "1990"
_SAME_CITY_KM = 20
_LEAST_EXTENT_KM = 2.0


class Japan:
    def __init__(self, base_data: Path, outlines: Outlines, cities: Sequence[dict[str, Any]]) -> None:
        self._folder, self._outlines = base_data, outlines
        self._postal = list(postal_entries())
        self._municipalities = municipalities(self._postal)
        self._areas = {entry.key: area for area, entry in self._municipalities.values()}
        self._history = [row for row in self._table("geoshape-city") if row["latitude"] and row["suffix"]]
        self._offices = {
            f"jp:{present_code(row['code'][:5])}": _source_point(row)
            for row in reversed(self._history)
            if not row["valid_to"] and "A" in row["entry_id"]
        }
        self._populations = defaultdict(list)
        for city in cities:
            for name in city["alternatenames"] if city["countrycode"] == "JP" else ():
                self._populations[name].append(((city["latitude"], city["longitude"]), city["population"]))

    def areas(self) -> Iterator[Row]:
        former = list(self._former())
        inside: dict[str, list[Point]] = defaultdict(list)
        for row in (*former, *self.stations()):
            inside[row.area] += [row.point] if row.lat else []
        for row in (*self._prefectures(), *self._present()):
            # A prefecture or a designated city has the points of its parts.
            points = [one for area, some in inside.items() if area.startswith(row.area + row.name) for one in some]
            points += self._far_from_office(row.id)
            yield row._replace(extent_km=f"{_extent(row.point, points):.0f}") if row.id else row
        yield from former

    def stations(self) -> Iterator[Row]:
        platforms, lines = defaultdict(list), defaultdict(set)
        for row in self._table("ksj-station-N02-2020"):
            platforms[normalise(row["body"]).partition("(")[0].removesuffix("駅")].append(row)
        readings = {
            (one.name, self._municipalities[one.area][0]): one.reading
            for one in self._postal
            if one.kind == "town" and one.area
        }
        for name, rows in sorted(platforms.items()):
            for site in distinct_sites(map(_source_point, rows)):
                here = [row for row in rows if distance_km(site, _source_point(row)) <= SITE_RADIUS_KM]
                point = _mean([_source_point(row) for row in here])
                served, area = {row["hypernym"] for row in here}, self._area_at(point)
                prominence = 1.5 + 0.7 * math.log2(len(served)) + 0.7 * any("新幹線" in line for line in served)
                reading = readings.get((name, area))
                yield Row(
                    f"{name}駅",
                    f"{reading}エキ" if reading else "",
                    "station",
                    area,
                    *_written(point),
                    "",
                    f"{min(prominence, 4.5):.1f}",
                    name if len(name) > 1 else "",
                )
                for line in served:
                    lines[re.sub(r".*\((.+線)\)|^\d+号線", r"\1", normalise(line.rpartition("/")[2]))].add(area)
        yield from (Row(name, "", "route", prominence="2") for name in sorted(lines) if re.fullmatch(r"\D\w+線", name))

    def _prefectures(self) -> Iterator[Row]:
        for row in self._table("geoshape-pref"):
            short = row["body"] if row["suffix"] != "道" else ""
            yield Row(
                row["fullname"],
                row["body_kana"] + row["suffix_kana"].strip("/"),
                "prefecture",
                "",
                *_written(_source_point(row)),
                "",
                "5",
                short,
                f"jp:{row['entry_id']}",
            )

    def _present(self) -> Iterator[Row]:
        centres = {key: _middle(self._far_from_office(key) or [office]) for key, office in self._offices.items()}
        designated = {
            row["prefname"] + row["body"] + "市": f"jp:{row['code'][:5]}"
            for row in self._history
            if "政令指定都市" in row["ne_class"] and not row["valid_to"]
        }
        readings = {f"{one.area}{one.name}": one.reading or "" for one in self._postal if one.kind != "town"}
        whole = {one.key: one for one in reversed(self._postal) if one.key}
        counties = defaultdict(list)
        for key, entry in ((entry.key, entry) for _, entry in self._municipalities.values() if entry.key):
            prefecture, point = str(whole[key].area), centres[key]
            is_a_ward = entry.kind == "ward" and entry.area != prefecture
            formal, other = (whole[key], entry) if is_a_ward else (entry, whole[key])
            names = [other.name] * (other.name != formal.name) + [entry.name[:-1]] * (
                len(entry.name) > 2 or entry.name[-1] == "市"
            )
            prominence = 2.0 if is_a_ward else self._prominence(entry.name, point)
            yield Row(
                formal.name,
                formal.reading or "",
                "ward" if is_a_ward else "municipality",
                prefecture,
                *_written(point),
                "",
                f"{prominence:.1f}",
                "|".join(names),
                key,
            )
            if entry.kind == "city" and entry.area != prefecture:
                counties[prefecture, str(entry.area).removeprefix(prefecture)].append(point)
        for area, key in designated.items():
            prefecture, name = re.fullmatch("(...??[都道府県])(.+)", area).groups()  # type: ignore[union-attr]
            yield Row(
                name,
                readings[area],
                "municipality",
                prefecture,
                *_written(centres[key]),
                "",
                f"{max(4.0, self._prominence(name, centres[key])):.1f}",
                name[:-1],
                key,
            )
        for (prefecture, name), points in counties.items():
            if name.endswith("郡"):
                radius = 5 + max(distance_km(_mean(points), point) for point in points)
                yield Row(
                    name,
                    readings[prefecture + name],
                    "county",
                    prefecture,
                    *_written(_mean(points)),
                    f"{radius:.0f}",
                    "1.5",
                )

    def _former(self) -> Iterator[Row]:
        seen = set()
        for row in sorted(self._history, key=lambda row: row["valid_to"], reverse=True):
            name, point = normalise(row["body"] + row["suffix"]), _source_point(row)
            area = self._area_at(point)
            is_present = name in area or ("A" in row["entry_id"] and not row["valid_to"] and row["suffix"] != "区")
            if not is_present and row["suffix"] in "市町村区" and (name, area) not in seen:
                seen.add((name, area))
                remembered = row["valid_to"] >= _REMEMBERED_SINCE
                prominence = remembered * (2.5 if row["suffix"] == "市" else 1.5)
                yield Row(
                    name,
                    "",
                    "former_municipality",
                    area,
                    *_written(point),
                    "",
                    f"{prominence:g}",
                    name[:-1] if remembered and len(name) > 2 else "",
                )

    def _far_from_office(self, key: str) -> list[Point]:
        """A municipality's islands, if it keeps its office elsewhere: that of 十島村 is in Kagoshima city."""
        is_away = key in self._offices and key not in self._outlines.around(*self._offices[key])
        return self._outlines.parts(key) if is_away else []

    def _prominence(self, name: str, point: Point) -> float:
        """By population: 2 for ten thousand people, and 4 for a million."""
        near = (
            people
            for form in (name, name[:-1])
            for where, people in self._populations[form]
            if distance_km(point, where) < _SAME_CITY_KM
        )
        return math.log10(max([*near, 30_000 if name[-1] in "市区" else 6_000])) - 2

    def _area_at(self, point: Point) -> str:
        return self._areas.get(self._outlines.containing(*point), "北海道")

    def _table(self, name: str) -> list[dict[str, str]]:
        with (self._folder / f"{name}.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))


def _extent(centre: Point, points: Sequence[Point]) -> float:
    distances = [distance_km(centre, point) for point in points]
    # With few points, the edges have not been seen.
    if len(distances) < 5:
        return max([5.0, *distances]) + 2
    return max(_LEAST_EXTENT_KM, 1 + quantiles(distances, n=10, method="inclusive")[-1])


def _source_point(row: dict[str, str]) -> Point:
    return float(row["latitude"]), float(row["longitude"])


def _mean(points: Sequence[Point]) -> Point:
    return fmean(lat for lat, _ in points), fmean(lon for _, lon in points)


def _middle(points: Sequence[Point]) -> Point:
    """One of them, since the mean of islands is at sea."""
    return min(points, key=lambda point: distance_km(point, _mean(points)))


def _written(point: Point) -> tuple[str, str]:
    return f"{point[0]:.4f}", f"{point[1]:.4f}"
