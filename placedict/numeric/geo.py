"""Distances on the map."""

import math
from collections.abc import Iterable
from typing import Any

Point = tuple[Any, Any]

# Wide enough for the platforms of one station or the gates of one park.
SITE_RADIUS_KM = 1.5
_KM_PER_DEGREE = 111.2


def distance_km(one: Point, other: Point, maths: Any = math) -> Any:
    """Great-circle distance between (latitude, longitude) points. With numpy as `maths`, between arrays of them."""
    lat1, lon1, lat2, lon2 = map(maths.radians, (*one, *other))
    haversine = (
        maths.sin((lat2 - lat1) / 2) ** 2 + maths.cos(lat1) * maths.cos(lat2) * maths.sin((lon2 - lon1) / 2) ** 2
    )
    return maths.degrees(2 * maths.atan2(haversine**0.5, abs(1 - haversine) ** 0.5)) * _KM_PER_DEGREE


def in_japan(lat: float, lon: float) -> bool:
    """By a box with its north-west corner, where Korea and Russia are, cut off."""
    return 20 <= lat <= 46 and 122.5 <= lon <= 154 and (lat < 33.3 or lat < 34.8 + 1.05 * (lon - 129.2))


def distinct_sites(points: Iterable[Point]) -> list[Point]:
    """One point for each group of points that lie together."""
    sites: list[Point] = []
    for point in sorted(set(points)):
        for site in reversed(sites):
            if (point[0] - site[0]) * _KM_PER_DEGREE > SITE_RADIUS_KM:
                sites.append(point)
                break
            if distance_km(point, site) <= SITE_RADIUS_KM:
                break
        else:
            sites.append(point)
    return sites
