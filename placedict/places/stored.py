"""The store's names, joined to their places."""

from collections.abc import Sequence
from functools import cache

from placedict.japanese.variants import spelling_key
from placedict.places.builtin import SOURCE, Candidate, Naming, builtin
from placedict.places.gazetteer import Gazetteer, likeliest
from placedict.records import DecisionRecord, Entry, NameRecord, Origin, Place, PlaceType
from placedict.store import Store, decisions, entries, sources

# As the postal file's entries have them.
_KINDS = {PlaceType.MUNICIPALITY: "city", PlaceType.COUNTY: "district", PlaceType.DISTRICT: "area"}


class StoreStatements:
    def __init__(self, db: Store) -> None:
        self._db = db

    def entries(self, name: str) -> Sequence[tuple[str, Entry]]:
        return sources.entries_of(self._db, name)

    def decision(self, name: str) -> DecisionRecord:
        return decisions.current(self._db, name)

    def name_of(self, key: str) -> str | None:
        return entries.name_with_key(self._db, key)


class _RememberedStatements:
    """For as long as the store cannot change."""

    def __init__(self, db: Store) -> None:
        stated = StoreStatements(db)
        self.entries, self.decision, self.name_of = cache(stated.entries), cache(stated.decision), stated.name_of


def gazetteer_of(db: Store) -> Gazetteer:
    return Gazetteer(StoreStatements(db))


def place_records(db: Store, records: Sequence[NameRecord], *, builtin_aliases: bool, points: bool = True) -> None:
    """Give each record the end of its chain of aliases, and its place's point.

    A built-in nickname gets its formal name only with `builtin_aliases`, so it reaches no dictionary unasked.
    Without `points`, which is much quicker, only the aliases can be relied on.
    """
    gazetteer, is_built_in = Gazetteer(_RememberedStatements(db)), builtin().has_besides_towns
    # One lock for all, where each query would take its own.
    with db.atomic():
        linked = entries.linked_among(db, [record.name for record in records])
        for record in records:
            is_unplaced = record.lat is None or record.radius_km is not None
            is_wanted = points or (builtin_aliases and not record.in_gazetteer)
            if record.name in linked or (is_wanted and is_unplaced and is_built_in(spelling_key(record.name))):
                _place(record, gazetteer, builtin_aliases=builtin_aliases)


def national_record(name: str, found: Sequence[Candidate]) -> NameRecord:
    """For a name that only the built-in data has. `found` are its candidates, the most prominent first."""
    record = NameRecord(name, origin=Origin.BUILT_IN, sites=len(found))
    record.kind = _KINDS.get(found[0].place.type, str(found[0].place.type))
    record.reading = _reading(found) or builtin().nickname_reading(name)
    if place := likeliest(one.place for one in found):
        record.area, record.lat, record.lon, record.radius_km = place.area, place.lat, place.lon, place.radius_km
        naming = next(one.naming for one in found if one.place is place)
        if naming not in (Naming.FORMAL, Naming.STEM) and place.type is not PlaceType.WARD:
            record.alias_of = place.name
    return record


def _reading(found: Sequence[Candidate]) -> str | None:
    """Namesakes are read differently. 足立 is read as in 足立区, and 羽田 as the town by the airport."""
    own = [one.place for one in found if one.naming is Naming.FORMAL and one.place.reading]
    readings, leader = [place.reading for place in own], found[0].place

    def fit(place: Place) -> tuple[bool, float, bool, int]:
        is_read_alike = (leader.reading or "").startswith(str(place.reading))
        is_led = leader.prominence > 0
        return (
            is_led and is_read_alike,
            place.prominence,
            is_led and place.area == leader.area,
            readings.count(place.reading),
        )

    return max(own, key=fit).reading if own else None


def _place(record: NameRecord, gazetteer: Gazetteer, *, builtin_aliases: bool) -> None:
    found, chain = gazetteer.candidates(record.name), gazetteer.chain(record.name)
    # A listed 日光 in Aichi is not the city, however well known that is.
    own = [one for one in found if one.naming is Naming.DECIDED or set(one.place.sources) != {SOURCE}]
    place = likeliest(one.place for one in own or found)
    if not own and record.radius_km is not None:
        # Discovery chose among the built-in places with the corpus's region in view.
        point = (record.lat, record.lon)
        place = next((one.place for one in found if (one.place.lat, one.place.lon) == point), None)
    if len(chain) > 1 and chain[-1] != record.name:
        record.alias_of = chain[-1]
    elif place and place.name != record.name and not gazetteer.has_no_formal_name(record.name):
        naming = next(one.naming for one in found if one.place.id == place.id)
        is_news = not record.in_gazetteer and record.alias_of != place.name
        if naming is Naming.DECIDED or (builtin_aliases and is_news and naming is not Naming.STEM):
            record.alias_of, record.alias_is_suggested = place.name, False
    # A minor town's estimate says little more than its `area` does.
    is_a_guess = place and place.type is PlaceType.TOWN and place.radius_km and not place.prominence and len(chain) == 1
    if place and place.lat is not None and not is_a_guess:
        record.lat, record.lon, record.radius_km = place.lat, place.lon, place.radius_km
        record.area = record.area if record.in_gazetteer and record.area else place.area
    elif place is None and own:
        record.lat = record.lon = record.radius_km = None
