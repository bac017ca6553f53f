"""One record for each place, out of all that is said under one name.

A person's word outranks the user's files, which outrank the built-in data, which outranks an estimate.
"""

from collections.abc import Iterable, Sequence
from statistics import fmean

from placedict.numeric.geo import SITE_RADIUS_KM, distance_km, in_japan
from placedict.places.builtin import SOURCE, builtin, place_id
from placedict.places.likeness import area_at, type_by_ending
from placedict.records import SITE_TYPES, Entry, Place, PlaceType, StatedPoint

PERSON = "decisions"
_TYPES = {str(kind): kind for kind in PlaceType} | {"city": PlaceType.MUNICIPALITY}
# Two sources may put one place this far apart, since each picks its own point in it.
_SPREAD_KM = dict.fromkeys((PlaceType.MUNICIPALITY, PlaceType.WARD, PlaceType.COUNTY, PlaceType.RIVER), 30.0)
_SPREAD_KM |= dict.fromkeys((PlaceType.COUNTRY, PlaceType.REGION, PlaceType.PREFECTURE), 400.0)
_SPREAD_KM |= dict.fromkeys((*SITE_TYPES, PlaceType.OTHER), SITE_RADIUS_KM)
_SPREAD_OF_AN_AREA_KM = 5.0
# A place that the user took the trouble to list matters more to them than a town of the same name.
_LISTED_PROMINENCE = 1.0


def merged(known: Sequence[Place], entries: Iterable[tuple[str, Entry]], points: Iterable[StatedPoint]) -> list[Place]:
    """`known` are the built-in places of the name, and each entry comes after the name of its source."""
    places = {place.id: place for place in known}
    listed_at: dict[str, list[Place]] = {}
    # In an order of their own, so that ids do not depend on the order of rows or files.
    for stated in sorted((as_place(*pair) for pair in entries), key=lambda one: (one.lat or 0, one.lon or 0)):
        same = places.get(stated.id)
        if same is None or not is_same(same, stated):
            same = next((place for place in places.values() if is_same(place, stated)), None)
        if same is None:
            is_taken = stated.id in places or not (stated.area or ":" in stated.id)
            same = stated._replace(
                id=stated.id + f"@{stated.lat:.3f},{stated.lon:.3f}" if is_taken and stated.lat else stated.id
            )
        if stated.lat is not None:
            listed_at.setdefault(same.id, []).append(stated)
        places[same.id] = _joined(same, stated, listed_at.get(same.id, ()))
    for point in points:
        places[point.id] = _moved(places.get(point.id), point)
    return [place if place.lat is not None else _at_its_area(place) for place in places.values()]


def as_place(source: str, entry: Entry) -> Place:
    prefecture, municipality = builtin().area(entry.area) if entry.area else (None, None)
    if not municipality and entry.lat is not None and entry.lon is not None:
        around = area_at(entry.lat, entry.lon)
        prefecture, municipality = around if prefecture in (None, around[0]) else (prefecture, None)
    area = f"{prefecture}{municipality or ''}" if prefecture else entry.area
    # A key with no namespace, such as a row's number, would clash with another file's.
    has_a_shared_key = entry.key and ":" in entry.key
    return Place(
        str(entry.key) if has_a_shared_key else place_id(area, entry.name),
        entry.name,
        _TYPES.get(entry.kind or "") or type_by_ending(entry.name),
        prefecture,
        municipality,
        entry.lat,
        entry.lon,
        None,
        0 if entry.kind == "town" else _LISTED_PROMINENCE,
        entry.reading,
        area,
        entry.lat is not None and entry.lon is not None and not in_japan(entry.lat, entry.lon),
        keys=(entry.key,) if entry.key else (),
        sources=(source,),
    )


def is_same(known: Place, stated: Place) -> bool:
    """For two places that share a name. Whatever is not known does not tell them apart."""
    if known.id == stated.id and "/" not in known.id:
        return True
    if known.id.startswith("jp:") and stated.id.startswith("jp:"):
        return False
    if known.lat is not None and stated.lat is not None:
        spread = _SPREAD_KM.get(known.type, _SPREAD_OF_AN_AREA_KM) + (known.radius_km or 0)
        is_near = bool(distance_km((known.lat, known.lon), (stated.lat, stated.lon)) <= spread)
        if known.radius_km is None or not stated.municipality:
            return is_near
        # An estimate says little more than its municipality does.
        return _share_an_area(known, stated) and (is_near or known.type is PlaceType.TOWN)
    return _share_an_area(known, stated)


def _share_an_area(one: Place, other: Place) -> bool:
    if not (one.prefecture and other.prefecture):
        return not (one.area and other.area) or one.area == other.area
    first, second = (f"{place.prefecture}{place.municipality or ''}" for place in (one, other))
    return first.startswith(second) or second.startswith(first)


def _joined(known: Place, stated: Place, located: Sequence[Place]) -> Place:
    if located:
        lat, lon = (round(fmean(getattr(one, axis) for one in located), 6) for axis in ("lat", "lon"))
        known = known._replace(lat=lat, lon=lon, radius_km=None)
    if not known.prefecture or (stated.municipality and not known.municipality and SOURCE not in known.sources):
        known = known._replace(
            prefecture=stated.prefecture,
            municipality=stated.municipality,
            area=known.area if not stated.prefecture else stated.area,
        )
    return known._replace(
        reading=stated.reading or known.reading,
        keys=tuple(dict.fromkeys((*known.keys, *stated.keys))),
        sources=tuple(dict.fromkeys((*known.sources, *stated.sources))),
    )


def _moved(place: Place | None, point: StatedPoint) -> Place:
    """A place that no source has is one that the person added, and its id holds its area and its name."""
    if place is None:
        area, _, name = point.id.partition("/")
        place = as_place(PERSON, Entry(name, area=area or None, lat=point.lat, lon=point.lon))._replace(id=point.id)
    sources = tuple(dict.fromkeys((*place.sources, PERSON)))
    return place._replace(lat=point.lat, lon=point.lon, radius_km=None, type=point.type or place.type, sources=sources)


def _at_its_area(place: Place) -> Place:
    centre = builtin().centre(place.prefecture, place.municipality) if place.prefecture and place.municipality else None
    return place._replace(lat=centre[0], lon=centre[1], radius_km=centre[2]) if centre else place
