"""Facts about a name in words, shared by `explain` and the review screen."""

from collections import Counter

from placedict.japanese.text import as_reading
from placedict.places.likeness import area_at
from placedict.records import DecisionRecord, Explanation, NameRecord, Place


def scores(record: NameRecord) -> str:
    def score(label: str, value: float | None) -> str:
        return f"{label} {'?' if value is None else f'{value:.2f}'}"

    uses = [] if record.count is None else [f"{record.count:,} use{'s' * (record.count != 1)}"]
    return " · ".join([score("place", record.place_score), score("landmark", record.landmark_score), *uses])


def reading(explanation: Explanation) -> str | None:
    """A name in kana needs no guess."""
    record, guess = explanation.record, explanation.derived_reading
    return record.reading or (f"{guess}?" if guess and not as_reading(record.name) else None)


def location(record: NameRecord) -> str | None:
    """The area comes first, since few people can read coordinates."""
    if record.lat is None or record.lon is None:
        return record.area
    area = record.area or "".join(filter(None, area_at(record.lat, record.lon)))
    point = f"{record.lat:.4f}, {record.lon:.4f}"
    estimate = "" if record.radius_km is None else f" ± {record.radius_km:,.0f} km (estimate)"
    return f"{area} {point}{estimate}".strip()


def whereabouts(place: Place) -> str:
    return ", ".join(filter(None, (place.area, place.type.replace("_", " "))))


def place(place: Place) -> str:
    point = "no point" if place.lat is None else f"{place.lat:.4f}, {place.lon:.4f}"
    point += f" ± {place.radius_km:,.0f} km" if place.radius_km else ""
    return f"{place.name} ({whereabouts(place)}) {point}  id {place.id}"


def decision(state: DecisionRecord) -> str:
    points = (f"at {point.lat},{point.lon}" for point in state.points or ())
    parts = (state.decision, state.reading, state.alias_of and f"→ {state.alias_of}", *(state.places or ()), *points)
    return " ".join(filter(None, parts)) or "undecided"


def formal_name(explanation: Explanation) -> str | None:
    record = explanation.record
    if not record.alias_is_suggested:
        return record.alias_of
    others = f"; or {', '.join(explanation.alias_choices[1:])}" if explanation.alias_choices[1:] else ""
    return f"{record.alias_of}? (suggested{others})"


def listings(explanation: Explanation) -> str | None:
    """How many sites share the name, and which sources list it."""
    sources = Counter(source for source, entry in explanation.entries if entry.label is None)
    if not sources:
        return None
    sites = explanation.record.sites
    return f"{sites:,} site{'s' * (sites != 1)} in {', '.join(sources)}"


def cluster(record: NameRecord) -> str | None:
    if record.cluster is None:
        return None
    return f"no. {record.cluster}, {record.cluster_ratio or 0:.0%} known places"


def neighbours(explanation: Explanation) -> str | None:
    return " ".join(word.name + "*" * word.known_place for word in explanation.neighbours) or None
