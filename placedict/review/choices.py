"""The places that a reviewer can pick for a name: the linker's candidates, or what a search finds."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from placedict.japanese.text import katakana, normalise
from placedict.link.linker import Linker
from placedict.link.options import Options, Route
from placedict.link.user_names import UserNames
from placedict.places.builtin import builtin
from placedict.places.region import Region
from placedict.places.stored import gazetteer_of
from placedict.records import NameFilter, Place, Queue
from placedict.store import Store, queues, runs

_SHOWN, _SEARCHED = 9, 60


class PlaceChoice(NamedTuple):
    formal: str
    place: Place | None = None
    """None for a name that no source has a place for."""


def place_choices(db: Store, name: str, suggested: Sequence[str], search: str) -> list[PlaceChoice]:
    """With no search, the suggested names and then the linker's. A search ends with the text as it was typed."""
    gazetteer, last, search = gazetteer_of(db), runs.last(db, "discover"), normalise(search)
    region = Region.named(last.detail["region"]) if last and last.detail.get("region") else None
    home = {area.prefecture for area in region.areas} if region else set()

    def named(formal: str) -> list[PlaceChoice]:
        places = [one.place for one in gazetteer.candidates(formal, unpinned=True)]
        return [PlaceChoice(place.name, place) for place in places] or [PlaceChoice(formal)]

    def order(choice: PlaceChoice) -> tuple[bool, bool, float]:
        place = choice.place
        is_away = bool(home) and place is not None and place.prefecture not in home
        return choice.formal != search, is_away, -place.prominence if place else 0

    if search:
        stored = queues.names(db, Queue.ALL, NameFilter(search=search), _SEARCHED)
        built_in = sorted(_built_in_with(search), key=order)[:_SEARCHED]
        found = sorted(
            [*built_in, *(one for other in (search, *stored) for one in named(other) if one.place)], key=order
        )
        found = _distinct(found)[: _SHOWN - 1]
        return found + [PlaceChoice(search)] * all(one.formal != search for one in found)
    ((ranking,),) = Linker(Options(gazetteer, UserNames(None, auto=False)), region).rank([[(name, True)]])
    linked = [PlaceChoice(one.place.name, one.place) for _, one in ranking.best_first() if one.route < Route.INSIDE]
    return _distinct([*(min(named(formal), key=order) for formal in suggested), *linked])[:_SHOWN]


def _distinct(choices: Sequence[PlaceChoice]) -> list[PlaceChoice]:
    return list({one.place.id if one.place else one.formal: one for one in choices}.values())


def _built_in_with(text: str) -> Iterator[PlaceChoice]:
    reading = katakana(text)
    return (
        PlaceChoice(one.name, one) for one in _built_in() if text in one.name or (one.reading or "").startswith(reading)
    )


@cache
def _built_in() -> list[Place]:
    return [place for place in builtin().places() if place.prominence]
