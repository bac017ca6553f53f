"""Every place that a mention might mean, however it is written. The linker chooses among them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

from placedict.japanese.offsets import SPACE
from placedict.japanese.text import as_reading
from placedict.japanese.variants import loose_key, spelling_key
from placedict.link.user_names import UserNames
from placedict.places.builtin import Candidate, Naming, builtin
from placedict.places.gazetteer import Gazetteer
from placedict.places.merge import PERSON
from placedict.places.near_names import NearNames
from placedict.records import Place, PlaceType

_AREAS = frozenset(list(PlaceType)[list(PlaceType).index(PlaceType.PREFECTURE) : list(PlaceType).index(PlaceType.TOWN)])
_BEFORE_A_TOWN = re.compile("^(?:大字|字|[立営 の])")
# 草津 is as often the hot spring as the city, but the lists have only its full name.
_DROPPED_ENDINGS = ("温泉", "島", "半島", "高原")
_LONGEST_PART = 12
_WELL_KNOWN = 3
_REMEMBERED_KEYS = 30_000
# How far something that is named after a place may be from it.
_BESIDE_KM = 2.0


class Route(IntEnum):
    """How a mention leads to a place."""

    EXACT = 0
    SPELT_ALIKE = 1
    ADDRESS = 2
    """An area, then a place in it."""
    SHORTENED = 3
    MISSPELT = 4
    PREFIXED = 5
    """A known name after other words: JR金沢駅."""
    INSIDE = 6
    """An address whose end is not known. The place is its finest known part."""
    BESIDE = 7
    """An unknown place that starts with a known one's name: 東尋坊タワー."""


class Option(NamedTuple):
    place: Place
    route: Route
    naming: Naming
    overlap: float = 1.0
    """The length of the shorter of the mention and the name, as a share of the longer."""

    @property
    def is_decided(self) -> bool:
        """A person's word is on a name, and not on the longer names that have it inside."""
        return self.naming is Naming.DECIDED and self.route <= Route.ADDRESS


class Options:
    def __init__(self, gazetteer: Gazetteer, user_names: UserNames) -> None:
        self._gazetteer, self._user_names = gazetteer, user_names
        self._near = [user_names.near] + [_builtin_near_names()] * gazetteer.with_builtin
        self._known = lru_cache(_REMEMBERED_KEYS)(self._of_all_spellings)

    def of(self, mention: str) -> list[Option]:
        """One for each place, by the most direct route to it."""
        found: dict[str, Option] = {}
        for option in self._all(mention.replace(SPACE, " ")):
            found.setdefault(option.place.id, option)
        return list(found.values())

    def has_town(self, area: str, name: str) -> bool:
        """Whether the name is that of a town in a municipality that `area` may mean."""
        found = (one.place for one in self._exact(name, unpinned=True) or self._spelt_alike(name))
        towns = [place for place in found if place.type in (PlaceType.TOWN, PlaceType.DISTRICT)]
        areas = [one.place for one in self.of(area) if one.route <= Route.ADDRESS] if towns else []
        return any(
            place.municipality and place.type in _AREAS and _lies_in(town, place) for place in areas for town in towns
        )

    def _all(self, mention: str) -> Iterator[Option]:
        """Looser routes are tried only where the closer ones leave room for doubt."""
        exact = self._exact(mention)
        yield from (Option(place, Route.EXACT, naming) for place, naming in exact)
        if any(naming is Naming.DECIDED for _, naming in exact):
            return
        yield from self._by_names(mention, Route.SHORTENED, (mention + ending for ending in _DROPPED_ENDINGS))
        if any(place.prominence >= _WELL_KNOWN for place, _ in exact):
            return
        alike = self._spelt_alike(mention) if not exact or as_reading(mention) else []
        yield from (Option(place, Route.SPELT_ALIKE, naming) for place, naming in alike)
        addresses = [] if exact or alike else list(self._addresses(mention))
        if whole := [option for option in addresses if option.route is Route.ADDRESS]:
            yield from whole
            return
        yield from self._by_names(
            mention, Route.SHORTENED, (n for near in self._near for n in near.containing(mention))
        )
        if not (exact or alike):
            head = self._head(mention, len(mention) - 1)
            misspelt = (name for near in self._near for name in near.misspelt_as(mention) if name.startswith(head))
            yield from self._by_names(mention, Route.MISSPELT, misspelt)
            tails = [mention[at:] for at in range(1, len(mention) - 2)]
            yield from self._by_names(mention, Route.PREFIXED, self._longest(tails))
            yield from addresses
            yield from self._beside(mention)

    def _exact(self, text: str, *, unpinned: bool = False) -> Sequence[Candidate]:
        is_known = self._user_names.spelt(text) or (self._gazetteer.with_builtin and builtin().has(spelling_key(text)))
        return self._known(text, unpinned) if is_known else ()

    def _of_all_spellings(self, text: str, unpinned: bool) -> Sequence[Candidate]:
        """What a person says that one spelling means, or a place that they added, shuts out the rest."""
        found: list[Candidate] = []
        for name in self._user_names.spelt(text) or [spelling_key(text)]:
            own = self._gazetteer.candidates(name, unpinned=unpinned)
            if own and all(one.naming is Naming.DECIDED or one.place.sources == (PERSON,) for one in own):
                return [one._replace(naming=Naming.DECIDED) for one in own]
            found += own
        return found

    def _inside(self, text: str, area: Place | None) -> list[Candidate]:
        """A pin says what a name means by itself, and does not hide its namesake in an address elsewhere."""
        exact = self._exact(text)
        if not any(_lies_in(one.place, area) for one in exact) and any(one.naming is Naming.DECIDED for one in exact):
            exact = self._exact(text, unpinned=True)
        return [one for one in exact if _lies_in(one.place, area)]

    def _spelt_alike(self, text: str) -> list[Candidate]:
        found = [one for near in self._near for name in near.spelt_alike(text) for one in self._exact(name)]
        if self._gazetteer.with_builtin and as_reading(text):
            found += (one for name in builtin().read_as(loose_key(text)) for one in self._exact(name))
        return found

    def _head(self, text: str, length: int) -> str:
        """The text's start, if that is a whole known name. A looser route does not break one up.

        大阪駅前 is by 大阪駅: it is no address in 大阪, and no slip for 新大阪駅.
        """
        found = self._exact(text[:length]) if length < len(text) else ()
        return text[:length] if any(naming is not Naming.STEM for _, naming in found) else ""

    def _longest(self, texts: Sequence[str]) -> list[str]:
        return next(([text] for text in texts if self._exact(text)), [])

    def _by_names(self, mention: str, route: Route, names: Iterable[str]) -> Iterator[Option]:
        for name in names:
            overlap = min(len(name), len(mention)) / max(len(name), len(mention))
            yield from (Option(place, route, naming, overlap) for place, naming in self._exact(name))

    def _beside(self, mention: str) -> Iterator[Option]:
        heads = self._longest([mention[:end] for end in range(min(len(mention) - 1, _LONGEST_PART), 1, -1)])
        for option in self._by_names(mention, Route.BESIDE, heads):
            place = option.place
            if place.type not in (PlaceType.COUNTRY, PlaceType.ROUTE):
                yield option._replace(place=place._replace(radius_km=_reach(place) + _BESIDE_KM))

    def _addresses(self, text: str, within: Place | None = None) -> Iterator[Option]:
        """The places that the text may mean as a chain of areas, each inside the last."""
        for end in range(min(len(text) - 1, _LONGEST_PART), 1, -1):
            for area, naming in self._inside(text[:end], within):
                is_outdone = naming is Naming.STEM and self._head(text, end + 1)
                if area.type in _AREAS and not area.abroad and not is_outdone:
                    found = list(self._in_area(_BEFORE_A_TOWN.sub("", text[end:]), area))
                    yield from found
                    if not found and naming is not Naming.STEM:
                        yield Option(area._replace(radius_km=_reach(area)), Route.INSIDE, naming, end / len(text))

    def _in_area(self, text: str, area: Place) -> Iterator[Option]:
        whole = self._inside(text, area) or [one for one in self._spelt_alike(text) if _lies_in(one.place, area)]
        yield from (Option(place, Route.ADDRESS, naming) for place, naming in whole)
        deeper = [] if whole else list(self._addresses(text, area))
        yield from deeper
        # A town, then a block or a hamlet that is not known.
        for end in range(
            0 if whole or any(one.route is Route.ADDRESS for one in deeper) else min(len(text) - 1, _LONGEST_PART),
            0,
            -1,
        ):
            heads = self._inside(text[:end], area) if self._exact(text[:end]) else self._spelt_alike(text[:end])
            if towns := [
                one
                for one in heads
                if one.place.type in (PlaceType.TOWN, PlaceType.DISTRICT) and _lies_in(one.place, area)
            ]:
                yield from (Option(place, Route.ADDRESS, naming, end / len(text)) for place, naming in towns)
                return


def _lies_in(place: Place, area: Place | None) -> bool:
    if area is None:
        return True
    is_smaller = place.id != area.id and place.type is not PlaceType.PREFECTURE
    return (
        is_smaller
        and place.prefecture == area.prefecture
        and (place.municipality or "").startswith(area.municipality or "")
    )


def _reach(place: Place) -> float:
    """How far from its point something in or by the place may be."""
    is_administrative = place.prefecture and place.type in (
        PlaceType.PREFECTURE,
        PlaceType.MUNICIPALITY,
        PlaceType.WARD,
    )
    centre = builtin().centre(place.prefecture or "", place.municipality) if is_administrative else None
    return centre[2] if centre else place.radius_km or (20.0 if place.abroad else 3.0 * (place.type in _AREAS))


@cache
def _builtin_near_names() -> NearNames:
    return NearNames(builtin().keys, builtin().shortenable_names)
