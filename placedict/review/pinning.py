"""A person's say about places: which ones a name means, and where they are."""

import re
from collections.abc import Sequence
from dataclasses import replace

from placedict.errors import NotFoundError, PlacedictError
from placedict.japanese.text import normalise
from placedict.numeric.geo import distance_km
from placedict.places.builtin import builtin, place_id
from placedict.places.gazetteer import Gazetteer, likeliest, meant
from placedict.places.likeness import area_at
from placedict.places.stored import gazetteer_of
from placedict.records import Decision, DecisionRecord, Place, PlaceChange, PlaceType, StatedPoint
from placedict.review.decide import checked, decide
from placedict.runtime.shell import command_line
from placedict.store import Store, decisions

_SHOWN = 8
_NAMESAKE_KM = 50
_POINT = re.compile(r"(.+)=\s*(-?[\d.]+)\s*,\s*(-?[\d.]+)\s*(?::(\w+))?")


def pinned(db: Store, wanted: DecisionRecord, choices: Sequence[str]) -> DecisionRecord:
    """Each place is given by its id, by an area that only one of the name's places is in, or by its name."""
    gazetteer = gazetteer_of(db)
    own = [one.place for one in gazetteer.candidates(wanted.alias_of or wanted.name, unpinned=True)]
    places = [_one_place(gazetteer, wanted.name, own, normalise(choice)) for choice in choices if choice]
    return replace(wanted, places=tuple(dict.fromkeys(place.id for place in places)))


def put(db: Store, name: str, lat: float, lon: float, area: str | None, kind: PlaceType | None) -> PlaceChange:
    """Move the place that a name means, or add one if there is none in that area. It is one undoable step."""
    _check_point(lat, lon)
    name, area = checked(name, None).name, area and normalise(area)
    known = [one.place for one in gazetteer_of(db).candidates(name)]
    places = _narrowed(known, area) if area else known
    before = _only(places, name, "--area") if places else None
    if before and not area and before.lat and distance_km((before.lat, before.lon), (lat, lon)) > _NAMESAKE_KM:
        raise PlacedictError(
            f"The known {before.name} is in {before.area}, far from there. "
            f"To move it, add --area {before.id}; to add a namesake, give its municipality with --area."
        )
    if before:
        name, wanted = before.name, before.id
    else:
        prefecture, municipality = builtin().area(area) if area else area_at(lat, lon)
        wanted = place_id(f"{prefecture}{municipality or ''}" if prefecture else area, name)
    earlier = decisions.current(db, name)
    points = {point.id: point for point in earlier.points or ()}
    points[wanted] = StatedPoint(wanted, lat, lon, kind or (points[wanted].type if wanted in points else None))
    # Whoever adds a place wants it found, even if the name was given to others.
    others = earlier.places or (earlier.alias_of and [place.id for place in known])
    pins = (*others, wanted) if others and not before else None
    decision = earlier.decision or (None if before else Decision.PLACE)
    decide(db, [DecisionRecord(name, decision, places=pins, points=tuple(sorted(points.values())))])
    return PlaceChange(before, next(place for place in gazetteer_of(db).named(name) if place.id == wanted))


def unsettled_aliases(db: Store) -> list[str]:
    """Decided aliases whose formal name is that of several places, with nothing to say which."""
    aliases = [one.name for one in decisions.all_current(db) if one.alias_of and not one.places]
    gazetteer = gazetteer_of(db)
    return [name for name in aliases if not likeliest(one.place for one in gazetteer.candidates(name))]


def written_point(point: StatedPoint) -> str:
    return f"{point.id}={point.lat},{point.lon}" + (f":{point.type}" if point.type else "")


def parsed_point(text: str) -> StatedPoint:
    found = _POINT.fullmatch(text.strip())
    try:
        if found is None:
            raise ValueError
        point = StatedPoint(
            found[1].strip(), float(found[2]), float(found[3]), PlaceType(found[4]) if found[4] else None
        )
    except ValueError:
        raise PlacedictError(f"{text!r} is not a point. Write it as 石川県金沢市/兼六園=36.562,136.663:park.") from None
    _check_point(point.lat, point.lon)
    return point


def _check_point(lat: float, lon: float) -> None:
    if not (abs(lat) <= 90 and abs(lon) <= 180):
        raise PlacedictError(f"{lat},{lon} is not on the map. Give the latitude first, as in 36.562,136.663.")


def _one_place(gazetteer: Gazetteer, name: str, own: Sequence[Place], choice: str) -> Place:
    if place := gazetteer.by_id(choice):
        return place
    named = [place for place in own if choice in (place.name, f"{place.area or ''}{place.name}")]
    if found := named or _narrowed(own, choice) or meant(gazetteer.candidates(choice)):
        return _only(found, f"{name} ({choice})", "--place")
    raise NotFoundError(
        f"No place is known as {choice}. `placedict explain {command_line(name)}` shows the ids, "
        "and `placedict place` adds a place."
    )


def _narrowed(places: Sequence[Place], area: str) -> list[Place]:
    """`area` may also be an id."""
    prefecture, municipality = builtin().area(area)
    within = f"{prefecture}{municipality or ''}"
    return [place for place in places if place.id == area] or [
        place
        for place in places
        if place.area == area or (prefecture and f"{place.prefecture}{place.municipality or ''}".startswith(within))
    ]


def _only(places: Sequence[Place], name: str, option: str) -> Place:
    exact = [place for place in places if place.name == name]
    if len(exact or places) == 1:
        return (exact or places)[0]
    some = ", ".join(
        place.id + ("" if "/" in place.id else f" ({place.area or ''}{place.name})") for place in places[:_SHOWN]
    )
    raise PlacedictError(f"{name} may mean {len(places):,} places. Give {option} one of their ids: {some}.")
