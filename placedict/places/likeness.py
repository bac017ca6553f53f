"""What the built-in places suggest about one that they do not have: its area, and its type."""

import math
from collections import Counter, defaultdict
from functools import cache
from heapq import nsmallest
from itertools import product

from placedict.places.builtin import builtin
from placedict.records import Place, PlaceType

_CELLS_PER_DEGREE = 8
_WITNESSES = 3
_LEAST_EXAMPLES, _LEAST_SHARE = 5, 0.7


def area_at(lat: float, lon: float) -> tuple[str | None, str | None]:
    """The prefecture and the municipality, each only if the nearest places agree on it."""
    row, column = _cell(lat, lon)
    around = (one for up, right in product((-1, 0, 1), repeat=2) for one in _grid().get((row + up, column + right), ()))
    # At this scale the map is flat, and that is far quicker to measure.
    narrowing = math.cos(math.radians(lat))
    nearest = nsmallest(_WITNESSES, around, key=lambda one: math.hypot(one.lat - lat, (one.lon - lon) * narrowing))  # type: ignore[operator]
    if len({one.prefecture for one in nearest}) != 1:
        return None, None
    return nearest[0].prefecture, nearest[0].municipality if len({one.municipality for one in nearest}) == 1 else None


def type_by_ending(name: str) -> PlaceType:
    """The type that most names with this ending have."""
    found = (_types().get(name[-length:]) for length in (3, 2, 1) if len(name) > length)
    return next(filter(None, found), PlaceType.OTHER)


def _cell(lat: float, lon: float) -> tuple[int, int]:
    return int(lat * _CELLS_PER_DEGREE), int(lon * _CELLS_PER_DEGREE)


@cache
def _grid() -> dict[tuple[int, int], list[Place]]:
    cells = defaultdict(list)
    for place in builtin().places():
        if place.municipality and place.lat and place.lon and place.radius_km is None:
            cells[_cell(place.lat, place.lon)].append(place)
    return dict(cells)


@cache
def _types() -> dict[str, PlaceType]:
    pairs = Counter((name[-length:], kind) for name, kind in builtin().types() for length in (1, 2, 3))
    totals: Counter[str] = Counter()
    for (ending, _), count in pairs.items():
        totals[ending] += count
    return {
        ending: PlaceType(kind)
        for (ending, kind), count in pairs.items()
        if count >= max(_LEAST_EXAMPLES, _LEAST_SHARE * totals[ending])
    }
