"""What is said of a mention, given how its possible places rank. A wrong place is worse than none."""

from placedict.link.linker import Ranking
from placedict.link.options import Option, Route
from placedict.numeric.geo import distance_km
from placedict.places.builtin import Naming
from placedict.places.likeness import type_by_ending
from placedict.records import SITE_TYPES, Alternative, Place, PlaceType, Span

_SURE_ENOUGH = 0.55
# 渋谷 the ward and 渋谷 the station are one answer to "where?".
_TOGETHER_KM = 6
# A point that is vaguer than this says less than the municipality's name does.
_VAGUEST_GUESS_KM = 6
_SHOWN = 5


def link(written: str, ranking: Ranking, placeness: float, offsets: tuple[int, int] | None = None) -> Span:
    """`placeness` is how likely the mention is to be a place at all. Without `offsets`, it is the whole text."""
    start, end = offsets or (0, len(written))
    ranked = ranking.best_first()
    best = ranked[0][1] if ranked else None
    confidence = placeness * sum(share for share, one in ranked if best and _are_together(one.place, best.place))
    is_decided = best is not None and best.is_decided and len(ranked) == 1
    is_sure = confidence >= _SURE_ENOUGH or is_decided
    others = tuple(
        Alternative(
            place.id,
            place.name,
            place.prefecture,
            place.municipality,
            place.lat,
            place.lon,
            round(share * placeness, 3),
        )
        for share, (place, route, _, _) in ranked[is_sure : is_sure + _SHOWN]
        if route < Route.INSIDE
    )
    if best is None or not is_sure:
        return Span(start, end, written, "place", type=type_by_ending(written), candidates=others)
    # What is only in or beside a known place takes its whereabouts, and not its identity.
    place, is_itself = best.place, best.route < Route.INSIDE
    if best.route is Route.BESIDE and (place.lat is None or (place.radius_km or 0) > _VAGUEST_GUESS_KM):
        place = place._replace(lat=None, lon=None, radius_km=None)
    return Span(
        start,
        end,
        name=place.name if is_itself else written,
        kind="landmark" if _is_a_landmark(best, ranking) else "place",
        lat=place.lat,
        lon=place.lon,
        radius_km=place.radius_km,
        id=place.id if is_itself else None,
        type=place.type if is_itself else type_by_ending(written),
        prefecture=place.prefecture,
        municipality=place.municipality,
        confidence=round(confidence, 3),
        candidates=others,
    )


def _are_together(one: Place, other: Place) -> bool:
    if one is other or one.lat is None or other.lat is None or one.prefecture != other.prefecture:
        return one is other
    is_its_capital = PlaceType.PREFECTURE in (one.type, other.type) and one.name[:-1] == other.name[:-1]
    is_alike = one.municipality is not None and one.municipality == other.municipality and one.type != other.type
    return is_its_capital or is_alike or distance_km((one.lat, one.lon), (other.lat, other.lon)) <= _TOGETHER_KM


def _is_a_landmark(best: Option, ranking: Ranking) -> bool:
    """One built site, under a name that no other place has."""
    is_its_own = best.route is Route.EXACT and best.naming not in (Naming.STEM, Naming.ORDINARY_NICKNAME)
    has_a_namesake = sum(option.route is Route.EXACT for option in ranking.options) > 1
    return (
        is_its_own and not has_a_namesake and best.place.type in SITE_TYPES and best.place.type is not PlaceType.ROUTE
    )
