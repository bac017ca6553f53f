"""Which column has which role, judged by contents and headings together."""

import re
from collections.abc import Callable, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import islice
from operator import itemgetter

from placedict.files.tables.cells import cell_value, degrees, is_japans_latitude, is_japans_longitude, point_in
from placedict.files.tables.headings import FIRST_NAMES, heading_key
from placedict.files.tables.profiles import Profile
from placedict.japanese.looks import Look
from placedict.japanese.mecab import reading_of, unidic
from placedict.japanese.text import MAX_NAME_LENGTH, as_reading

Columns = dict[str, list[int]]

LEVELS = ("prefecture", "county", "city", "ward", "town", "part of a town")
LABELS = dict.fromkeys(("1", "true", "yes", "y", "landmark"), True) | dict.fromkeys(
    ("0", "false", "no", "n", "other"), False
)
_BY_HEADING = (*LEVELS, "address", "area", "city code", "alias", "kind", "suffix", "brand", "closed", "query", "count")
_NOT_NAMES = frozenset((*_BY_HEADING, "reading", "person", "personal", "other", "id", "some text")) - {"brand"}
_FINE_DEGREES = re.compile(r"[.,]\d{3}|[°度゚]")
_TOO_CLOSE = 0.15


def judge(profiles: Sequence[Profile], chosen: Mapping[str, list[int]]) -> Columns:
    """`chosen` settles some roles.

    Besides the roles of --column, "people" or "perhaps people" marks a table of people, and "rival" a column that is
    as likely to be the name.
    """
    taken = {index for role, indexes in chosen.items() if role != "label" for index in indexes}
    free = [profile for profile in profiles if profile.index not in taken]
    columns = {role: [one.index for one in free if role in one.hints and one.values] for role in _BY_HEADING}
    # AREA may be in square metres, and CITY a code.
    columns |= {role: [at for at in columns[role] if profiles[at].is_wordy] for role in ("area", *LEVELS[1:])}
    columns |= (
        _coordinates(free, {role: [profiles[at] for at in some] for role, some in chosen.items()})
        if "point" not in chosen
        else {}
    )
    columns["text"] = _texts(free)
    columns |= chosen
    is_located = bool(columns.get("lat") or columns.get("point"))
    if "name" not in chosen:
        columns |= _names([one for one in free if one.index not in columns["text"] or "name" in one.hints], is_located)
        columns["text"] = [index for index in columns["text"] if index not in columns["name"]]
    name = profiles[columns["name"][0]] if columns["name"] else None
    rest = [one for one in free if one.index not in columns["name"] and one.index not in columns["text"]]
    columns |= {role: found for role, found in _areas(rest).items() if not columns[role]}
    if name:
        columns["reading"] = columns.get("reading") or _readings(name, rest)
    columns["id"] = columns.get("id") or [one.index for one in rest if _is_id(one)]
    columns["label"] = columns.get("label") or [one.index for one in free if _is_label(one, name, is_located)]
    columns["people"] = [one.index for one in free if _is_subject(one, name) and _are_people(one, profiles, columns)]
    if name and not columns["people"] and not is_located and "name" not in chosen:
        columns["perhaps people"] = [name.index] * _may_live_there(name, [profiles[at] for at in columns["address"]])
    return {role: indexes for role, indexes in columns.items() if indexes}


def agreement(name: str, reading: str) -> float:
    """How like UniDic's own guess a reading is, from 0 to 1."""
    guess = "".join(reading_of([token]) or "" for token in unidic().tokens(name[:MAX_NAME_LENGTH]))
    return SequenceMatcher(None, guess, (as_reading(reading) or "")[:MAX_NAME_LENGTH]).ratio()


def _coordinates(profiles: Sequence[Profile], chosen: Mapping[str, list[Profile]]) -> Columns:
    """By heading anywhere on earth; without one, only finely written numbers in Japan's range."""

    def best(role: str, in_japan: Callable[[float | None], bool]) -> list[Profile]:
        def rank(one: Profile) -> tuple[bool, float]:
            in_range = one.share(lambda value: abs(degrees(value) or 999) <= 180)
            return in_range > 0.5, one.looks(Look.NUMBER)

        headed = [one for one in profiles if role in one.hints]
        parts = [one for unit in "度分秒" for one in headed if re.search(f"[^緯経]{unit}\\)?$", one.heading.strip())]
        if len(parts) > 1:
            found[f"{role} parts"] = [one.index for one in parts]
            return parts
        if headed and max(map(rank, headed))[0]:
            return [max(headed, key=rank)]
        fine = (one for one in profiles if not one.is_wordy or one.share(_FINE_DEGREES.search) > 0.5)
        fine = (one for one in fine if one.share(_FINE_DEGREES.search) > 0.5 or heading_key(one.heading) in ("x", "y"))
        return [one for one in fine if one.share(lambda value: in_japan(degrees(value))) >= 0.6] or headed

    found: Columns = {}
    lats = chosen.get("lat") or best("lat", is_japans_latitude)
    lons = chosen.get("lon") or best("lon", is_japans_longitude)
    if lats and lons and lats[0] is not lons[0]:
        return found | {"lat": [lats[0].index], "lon": [lons[0].index]}

    def holds_points(one: Profile) -> bool:
        points = [point for value in one.values if (point := point_in(value))]
        return len(points) > len(one.values) / 2 and ("point" in one.hints or is_japans_longitude(max(points[0])))

    return {"point": [one.index for one in profiles if holds_points(one)][:1]}


def _texts(profiles: Sequence[Profile]) -> list[int]:
    def is_text(one: Profile) -> bool:
        # A nested key describes something else than the post: its author, or the post that it quotes.
        if re.fullmatch(r"\w+(\.\w+)+", one.heading, re.ASCII) or one.hints & {"address", "query", "reading", "other"}:
            return False
        if "text" in one.hints and "some name" not in one.hints:
            return one.is_wordy or not one.values or one.japanese > 0
        if "some name" in one.hints and one.looks(Look.SENTENCE) <= 0.5:
            return False
        return one.is_free_text or ("some text" in one.hints and one.japanese > 0.5 and one.is_varied)

    found = {one.heading: one for one in profiles if is_text(one)}
    if "text" in found and "full_text" in found:
        # One is the other, cut short or not.
        short, full = found["text"], found["full_text"]
        del found["text" if full.filled >= short.filled and full.cells != short.cells else "full_text"]
    return [one.index for one in profiles if one.heading in found and is_text(one)]


def _names(profiles: Sequence[Profile], is_located: bool) -> Columns:
    possible = [one for one in profiles if _may_be_names(one, profiles, is_located)]
    possible = [one for one in possible if one.hints or not _is_area(one)] or possible
    if not possible:
        return {"name": []}
    # A table's subject tends to come first.
    best, *others = sorted(possible, key=lambda one: 0.25 * min(3, possible.index(one)) - _merit(one))
    if "name" in best.hints:
        # A row with no name in one of these may have it in the next.
        headed = [one for one in (best, *others) if "name" in one.hints]
        headed.sort(key=lambda one: heading_key(one.heading) not in FIRST_NAMES)
        return {"name": [one.index for one in headed]}
    rivals = [one for one in others if one.japanese and _is_rival(one, best)]
    return {"name": [best.index], "rival": [one.index for one in rivals if not _restates(one, best)]}


def _may_be_names(one: Profile, profiles: Sequence[Profile], is_located: bool) -> bool:
    if "name" in one.hints:
        return True
    if not one.is_wordy or one.hints & _NOT_NAMES or one.looks(Look.ADDRESS, Look.PERSON, Look.SENTENCE) > 0.5:
        return False
    if "some name" in one.hints:
        return True
    if one.distinct < 0.2 or one.filled < 0.5 or (_is_area(one) and one.distinct < 0.9):
        return False
    if one.placeness >= 0.4:
        return one.looks(Look.PREFECTURE) <= 0.8 or is_located
    # Names that UniDic does not know are still names if they open a row that goes on to say where they are.
    first = next((other for other in profiles if other.is_wordy and not _is_area(other)), None)
    has_areas = any(_is_area(other) or other.looks(Look.ADDRESS) > 0.5 for other in profiles)
    return one.japanese > 0.5 and (is_located or (has_areas and one is first and one.distinct > 0.8))


def _merit(one: Profile) -> float:
    """A heading is worth about as much as being distinct, or as looking like places."""
    heading = 2.0 if "name" in one.hints else 0.8 if "some name" in one.hints else 0
    is_reading = one.share(as_reading) == 1 and one.japanese
    contents = 2.5 * one.variety + 1.5 * one.placeness + one.japanese - is_reading - 1.2 * _is_area(one)
    return heading + min(1, one.filled + 0.2) * contents - 2 * one.looks(Look.PERSON)


def _is_rival(one: Profile, best: Profile) -> bool:
    """Events and their venues, or shops and their stations: one is the subject, the other more like places."""
    if not best.hints:
        return _merit(one) > _merit(best) - _TOO_CLOSE
    subject, other = (one, best) if one.index < best.index else (best, one)
    is_varied = subject.variety >= other.variety >= 0.5
    return bool(one.hints) and is_varied and other.placeness >= 0.8 and subject.placeness < 0.4


def _restates(one: Profile, other: Profile) -> bool:
    pairs = list(zip(one.cells, other.cells, strict=True))
    return sum(first in second or second in first for first, second in pairs) > len(pairs) / 2


def _is_area(one: Profile) -> bool:
    """Towns end as municipalities do, but a column of them has no city."""
    has_a_city = one.share(lambda value: re.search("[市区]$|郡", value)) > 0 or one.distinct < 0.2
    return one.looks(Look.PREFECTURE) > 0.8 or (one.looks(Look.MUNICIPALITY) > 0.8 and has_a_city)


def _areas(profiles: Sequence[Profile]) -> Columns:
    """For the columns that no heading announced. Beside an address, such a city is as often the operator."""
    unheaded = [one for one in profiles if not one.hints - {"some name"} and one.filled > 0.1]
    addresses = [one.index for one in unheaded if one.looks(Look.ADDRESS) > 0.4]
    headed = [one for one in profiles if "address" in one.hints or one.index in addresses]
    is_told = any(one.share(lambda value: re.match(r"\D{1,10}[市区郡]", value)) > 0.8 for one in headed)
    areas = [] if is_told else list(filter(_is_area, unheaded))
    return {
        "address": addresses[:1],
        "prefecture": [one.index for one in unheaded if one.looks(Look.PREFECTURE) > 0.8][:1],
        "city": [one.index for one in areas if one.looks(Look.MUNICIPALITY) > 0.8][:1],
    }


def _readings(name: Profile, profiles: Sequence[Profile]) -> list[int]:
    """Of the columns in kana, the one that reads like the names, and not like the addresses."""

    def fit(one: Profile) -> float:
        pairs = ((cell_value(written), cell_value(kana)) for written, kana in zip(name.cells, one.cells, strict=True))
        scores = [agreement(*pair) for pair in islice((pair for pair in pairs if all(pair)), 20)]
        return sum(scores) / len(scores) if scores else 0.3

    def is_plain(one: Profile) -> bool:
        """Its heading says only that it is a reading, or that it is the name's."""
        rest = re.sub("(?i)kana|yomi|reading|[_ ()]", "", one.heading).replace(name.heading, "")
        return "reading" in one.hints and not re.search("[A-Za-z一-鿿]", re.sub("読み?[方]?|仮名|振り?", "", rest))

    kana = [one for one in profiles if "reading" in one.hints or (not one.hints and one.share(as_reading) > 0.8)]
    scored = [(fit(one) + 0.2 * ("reading" in one.hints) + 0.4 * is_plain(one), one.index) for one in kana]
    score, best = max(scored, key=itemgetter(0), default=(0, 0))
    return [best] if score >= 0.5 else []


def _is_id(one: Profile) -> bool:
    is_shared = one.share(lambda value: re.search(r"wikidata\.org/|^(node|way|relation)/\d", value)) > 0.5
    return is_shared or ("id" in one.hints and one.distinct > 0.95 and one.filled > 0.95 and not one.japanese)


def _is_label(one: Profile, name: Profile | None, is_located: bool) -> bool:
    """On a map, a label is what is written beside a point."""
    if "label" not in one.hints or one is name:
        return False
    return one.share(lambda value: value.lower().removesuffix(".0") in LABELS) > 0.5 or not (is_located or one.japanese)


def _is_subject(one: Profile, name: Profile | None) -> bool:
    """A person after the name is its keeper. One before it is whom the row is about."""
    return name is None or one.index <= name.index


def _are_people(one: Profile, profiles: Sequence[Profile], columns: Columns) -> bool:
    # People have a 住所. A 所在地 is that of premises, whose owner may be named first.
    if (
        columns["name"]
        and one.index not in columns["name"]
        and any("所在" in profiles[at].heading for at in columns["address"])
    ):
        return False
    # イシカワケン would pass for a person.
    is_written = "name" in one.hints or (not one.hints - {"some name"} and one.share(as_reading) < 0.5)
    if "person" in one.hints or (is_written and one.looks(Look.PERSON) >= 0.5):
        return one.looks(Look.PLACE) < 0.5 and bool(one.values)
    if not (one.hints and _is_unlike_places(one)) or columns.get("lat") or columns.get("point"):
        return False
    is_personal = any("personal" in other.hints for other in profiles)
    return is_personal or (bool(columns["text"]) and (not columns["address"] or one.looks(Look.SURNAME) >= 0.5))


def _may_live_there(name: Profile, addresses: Sequence[Profile]) -> bool:
    """Handles, surnames and the names of small shops look alike."""
    is_short = name.share(lambda value: len(value) <= (8 if not value.isascii() else 20)) > 0.8
    return _is_unlike_places(name) and is_short and any(one.looks(Look.ADDRESS) > 0.5 for one in addresses)


def _is_unlike_places(one: Profile) -> bool:
    """Under a heading that is used of people too, or under none."""
    is_open = heading_key(one.heading) in ("名前", "name") or one.heading.isdigit()
    return is_open and one.is_wordy and one.looks(Look.PLACE, Look.MUNICIPALITY) < 0.2
