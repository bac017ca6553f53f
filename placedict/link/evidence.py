"""What the linker reads about each place that a mention might mean, as numbers."""

import math
import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from placedict.japanese.text import HIRAGANA, KATAKANA
from placedict.link.options import Option, Route
from placedict.numeric.arrays import Matrix
from placedict.numeric.geo import distance_km
from placedict.places.builtin import SOURCE, Naming, builtin
from placedict.places.region import Region
from placedict.records import SITE_TYPES, Place, PlaceType

_TYPES = (
    (PlaceType.COUNTRY, PlaceType.REGION, PlaceType.ROUTE),
    (PlaceType.PREFECTURE,),
    (PlaceType.MUNICIPALITY, PlaceType.WARD),
    (PlaceType.COUNTY, PlaceType.FORMER_MUNICIPALITY),
    (PlaceType.TOWN,),
    (PlaceType.DISTRICT, PlaceType.ONSEN),
    (PlaceType.STATION,),
)
_TYPE_COLUMNS = {kind: column for column, kinds in enumerate(_TYPES) for kind in kinds}
_IN_KATAKANA, _IN_HIRAGANA = re.compile(f"[{KATAKANA}・]+"), re.compile(f"[{HIRAGANA}ー]+")
_NEIGHBOURHOOD_KM, _AROUND_REGION_KM = 30.0, 120.0

_ONE_HOT = len(Route) + len(Naming) + len(_TYPES) + 1
_OWN, _OF_MENTION, _OF_REGION, OF_COMPANY = 8, 6, 4, 6
WIDTH = _ONE_HOT + _OWN + _OF_MENTION + _OF_REGION + OF_COMPANY


class Belief(NamedTuple):
    """Where a mention is thought to be before its company is considered."""

    areas: dict[str, float]
    """The probability of each prefecture, of each municipality after its prefecture, and of ABROAD."""
    likeliest: Place | None
    probability: float


ABROAD = "abroad"


def own_evidence(mention: str, is_site: bool, options: Sequence[Option], region: Region | None) -> Matrix:
    """A row for each option, then one for "none of them". The columns for the company are left at 0."""
    rows = np.zeros((len(options) + 1, WIDTH), dtype=np.float32)
    top = max((option.place.prominence for option in options), default=0)
    near = [_nearness_to(region, option.place) for option in options] if region else []
    of_mention = (
        is_site,
        min(len(mention), 10) / 5,
        bool(_IN_KATAKANA.fullmatch(mention)),
        bool(_IN_HIRAGANA.fullmatch(mention)),
        math.log(len(options) + 1) / 2,
        any(option.route <= Route.ADDRESS for option in options),
    )
    for row, (place, route, naming, overlap) in zip(rows, options, strict=False):
        kind = len(Route) + len(Naming) + _TYPE_COLUMNS.get(place.type, len(_TYPES))
        row[route] = row[len(Route) + min(naming, Naming.ORDINARY_NICKNAME)] = row[kind] = 1
        row[_ONE_HOT : _ONE_HOT + _OWN] = (
            place.prominence / 2,
            (top - place.prominence) / 2,
            _prominence_around(place.prefecture, place.municipality) / 2,
            overlap,
            place.abroad,
            (place.type in SITE_TYPES) == is_site,
            SOURCE not in place.sources,
            place.sources != (SOURCE,),
        )
    rows[:, _ONE_HOT + _OWN : _ONE_HOT + _OWN + _OF_MENTION] = of_mention
    if near:
        has_one_inside = any(inside for inside, _ in near)
        rows[:, -OF_COMPANY - _OF_REGION : -OF_COMPANY] = [(1, has_one_inside, *one) for one in (*near, (0, 0))]
    return rows


def belief(options: Sequence[Option], probabilities: Sequence[float]) -> Belief:
    areas: dict[str, float] = {}
    for option, probability in zip(options, probabilities, strict=False):
        for area in filter(None, _areas(option.place)):
            areas[area] = areas.get(area, 0) + probability
    best = max(range(len(options)), key=probabilities.__getitem__, default=None)
    return Belief(areas, None, 0) if best is None else Belief(areas, options[best].place, probabilities[best])


def company_evidence(
    options: Sequence[Option], before: Sequence[Belief], after: Sequence[Belief]
) -> list[tuple[float, ...]]:
    """How well each option fits the other places in the text. The one just before counts apart: 群馬の草津."""
    company = [*before, *after]
    areas: dict[str, float] = {}
    for other in company:
        for area, probability in other.areas.items():
            areas[area] = max(areas.get(area, 0), probability)
    points = [
        (one.likeliest, one.probability)
        for one in company
        if one.likeliest and one.likeliest.prefecture and one.likeliest.lat
    ]
    abroad = areas.pop(ABROAD, 0)
    at_home, last = max(areas.values(), default=0), before[-1].areas if before else {}
    rows = []
    for option in options:
        prefecture, municipality = _areas(option.place)
        near = max((share * _nearness(option.place, other, _NEIGHBOURHOOD_KM) for other, share in points), default=0)
        rows.append(
            (abroad, at_home, areas.get(prefecture, 0), areas.get(municipality, 0), near, last.get(prefecture, 0))
        )
    return [*rows, (abroad, at_home, 0, 0, 0, 0)]


def _areas(place: Place) -> tuple[str, str]:
    if not place.prefecture:
        return ABROAD * place.abroad, ""
    # The wards of one city count as one.
    return place.prefecture, place.prefecture + place.municipality.partition("市")[0] if place.municipality else ""


def _nearness_to(region: Region, place: Place) -> tuple[bool, float]:
    inside = any(area.prefecture == place.prefecture for area in region.areas)
    return inside, max(_nearness(place, area, _AROUND_REGION_KM) for area in region.areas)


def _nearness(one: Place, other: Place, scale_km: float) -> float:
    return 0 if one.lat is None else math.exp(-distance_km((one.lat, one.lon), (other.lat, other.lon)) / scale_km)


@cache
def _prominence_around(prefecture: str | None, municipality: str | None) -> float:
    """That of the municipality or, for a ward, of the whole city. Of namesakes, one in a big city is likelier."""
    city = "".join((municipality or "").rpartition("市")[:2]) if (municipality or "").endswith("区") else ""
    found = builtin().named(city or municipality or "")
    return max((place.prominence for place in found if place.prefecture == prefecture), default=0)
