"""Every place that a name may mean, by the built-in data, the user's files and a person's decisions."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Protocol

from placedict.japanese.variants import spelling_key
from placedict.numeric.geo import distance_km
from placedict.places.builtin import SOURCE, Candidate, Naming, builtin, place_id
from placedict.places.merge import PERSON, as_place, is_same, merged
from placedict.records import DecisionRecord, Entry, Place, PlaceType

_REMEMBERED_NAMES = 50_000
# A place is the likeliest only if no other, further off than this, comes within a step of its prominence.
_ELSEWHERE_KM, _CLEAR_LEAD = 15, 1.0


class Statements(Protocol):
    """What a store says of a name."""

    def entries(self, name: str) -> Sequence[tuple[str, Entry]]: ...

    def decision(self, name: str) -> DecisionRecord: ...

    def name_of(self, key: str) -> str | None:
        """A name that a source lists under this key."""


class NoStatements:
    def entries(self, name: str) -> Sequence[tuple[str, Entry]]:
        return ()

    def decision(self, name: str) -> DecisionRecord:
        return DecisionRecord(name, None)

    def name_of(self, key: str) -> str | None:
        return None


_NOTHING = NoStatements()


class Gazetteer:
    def __init__(self, statements: Statements | None = None, *, with_builtin: bool = True) -> None:
        self._statements, self.with_builtin = statements or _NOTHING, with_builtin
        self.named = lru_cache(_REMEMBERED_NAMES)(self._named)
        """The places whose formal name this is."""

    def candidates(self, name: str, *, unpinned: bool = False) -> list[Candidate]:
        """The most prominent first. `unpinned` disregards the places that a person chose for this name."""
        is_plain = self._statements is _NOTHING and self.with_builtin
        found = builtin().candidates(spelling_key(name)) if is_plain else self._candidates(name, (), unpinned)
        return sorted(found, key=lambda one: (-one.place.prominence, one.place.id))

    def by_id(self, wanted: str) -> Place | None:
        if "/" in wanted and ":" not in wanted.partition("/")[0]:
            name = wanted.partition("/")[2].replace("¦", "|")
            names = [name, name.rpartition("@")[0]]
        else:
            known = builtin().by_id(wanted)
            names = [known.name if known else self._statements.name_of(wanted) or ""]
        return next((place for name in names if name for place in self.named(name) if place.id == wanted), None)

    def chain(self, name: str) -> list[str]:
        """The name, then each formal name that a person or all its sources give, until one repeats or has none."""
        names = [name]
        while len(set(names)) == len(names) and (formal := self._formal_name(names[-1])):
            names.append(formal)
        return names

    def has_no_formal_name(self, name: str) -> bool:
        """A person said so."""
        return self._statements.decision(name).alias_of == ""

    def _formal_name(self, name: str) -> str | None:
        if (decided := self._statements.decision(name).alias_of) is not None:
            return decided or None
        formal = {entry.alias_of for _, entry in self._entries(name)}
        if None in formal and len(formal) == 2:
            # One list has it as an alias and another as a name. It is an alias if both mean one place.
            formal = {None} if any(one.naming is Naming.FORMAL for one in self.candidates(name)) else formal - {None}
        return formal.pop() if len(formal) == 1 else None

    def _named(self, name: str) -> list[Place]:
        entries = [pair for pair in self._entries(name) if not pair[1].alias_of]
        known = builtin().named(name) if self.with_builtin else []
        points = self._statements.decision(name).points or ()
        return merged(known, entries, points) if entries or points else known

    def _entries(self, name: str) -> list[tuple[str, Entry]]:
        return [pair for pair in self._statements.entries(name) if pair[1].label is None and pair[1].kind != "chain"]

    def _candidates(self, name: str, path: tuple[str, ...], unpinned: bool = False) -> list[Candidate]:
        decision = self._statements.decision(name)
        if decision.places and not unpinned:
            pinned = [Candidate(place, Naming.DECIDED) for place in map(self.by_id, decision.places) if place]
            if pinned:
                return pinned
        if decision.alias_of and name not in path:
            return [Candidate(place, Naming.DECIDED) for place in self._meant(decision.alias_of, (*path, name))]
        others = [] if decision.alias_of == "" else list(self._under_other_names(name, path))
        found: dict[str, Candidate] = {}
        for place in self.named(name):
            # A list's bare 渋谷 at the station is 渋谷駅, and an alias that another list has as a name is no new place.
            is_only_listed = SOURCE not in place.sources and PERSON not in place.sources
            near = sorted(others, key=lambda other: _km(other.place, place)) if is_only_listed else ()
            if twin := next((other for other in near if is_same(other.place, _as_listed(place))), None):
                found.setdefault(twin.place.id, twin._replace(place=_also_from(twin.place, place.sources)))
            else:
                found[place.id] = Candidate(place, Naming.FORMAL)
        for other in others:
            found.setdefault(other.place.id, other)
        return list(found.values())

    def _under_other_names(self, name: str, path: tuple[str, ...]) -> Iterator[Candidate]:
        for source, entry in self._entries(name) if name not in path else ():
            if entry.alias_of:
                # An alias has no point of its own. Its row's point only says which place of that name is meant.
                places, row = self._meant(entry.alias_of, (*path, name)), as_place(source, entry)
                for place in [place for place in places if is_same(place, row)] or places:
                    yield Candidate(_also_from(place, row.sources), Naming.OTHER)
        for known, naming in builtin().candidates(spelling_key(name)) if self.with_builtin else ():
            if naming is not Naming.FORMAL:
                yield Candidate(next((one for one in self.named(known.name) if one.id == known.id), known), naming)

    def _meant(self, formal: str, path: tuple[str, ...]) -> list[Place]:
        """A formal name that nothing knows is a place of the user's own, with no point."""
        return meant(self._candidates(formal, path)) or [Place(place_id(None, formal), formal, sources=(PERSON,))]


def meant(found: Sequence[Candidate]) -> list[Place]:
    """Of a name's candidates, those that a person means who gives it as the formal name."""
    # The postal town 羽田空港 is only the airport's address.
    sites = {one.place.area: one.place for one in found if one.naming is Naming.OTHER and one.place.prominence}
    exact = [
        sites.get(place.area, place) if naming is Naming.FORMAL and place.type is PlaceType.TOWN else place
        for place, naming in found
        if naming in (Naming.FORMAL, Naming.DECIDED)
    ]
    # 武蔵小杉 is nobody's formal name, and then means 武蔵小杉駅.
    return list(dict.fromkeys(exact)) or [one.place for one in found]


def likeliest(places: Iterable[Place]) -> Place | None:
    """The one that the name means with no context, if that is clear."""
    ranked = sorted(places, key=lambda place: -place.prominence)
    rivals = (one for one in ranked[1:] if one.prominence > ranked[0].prominence - _CLEAR_LEAD)
    return None if not ranked or any(_km(one, ranked[0]) > _ELSEWHERE_KM for one in rivals) else ranked[0]


def _km(one: Place, other: Place) -> float:
    unknown = one.lat is None or other.lat is None
    return float("inf") if unknown else float(distance_km((one.lat, one.lon), (other.lat, other.lon)))


def _as_listed(place: Place) -> Place:
    return place._replace(lat=None, lon=None) if place.radius_km is not None else place


def _also_from(place: Place, sources: Sequence[str]) -> Place:
    return place._replace(sources=tuple(dict.fromkeys((*place.sources, *sources))))
