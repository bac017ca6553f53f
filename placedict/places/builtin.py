"""The places that come with placedict. Opening them only indexes their names; a row is parsed when it is asked for."""

import re
from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum
from functools import cache, cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from placedict.japanese.variants import loose_keys, spelling_key
from placedict.places.rows import DATA, TOWNS, Nickname, Row, lines_of, sight_files
from placedict.records import Place, PlaceType

SOURCE = "built-in"
PREFECTURE = re.compile("北海道|東京都|京都府|大阪府|(?:神奈川|和歌山|鹿児島|..)県")
_COUNTY = re.compile(r"^.{1,4}?郡(?=.{1,6}?[町村])")
_UNITS = "都府県市区町村駅国州"
_UNIT_READING = re.compile("(?:ケン|[トフシク]|マチ|チヨウ|ムラ|ソン|エキ)$")
_LONGEST_MUNICIPALITY = 10
_REMEMBERED_AREAS = 10_000
_AREA, _OTHER_NAMES = map(Row._fields.index, ("area", "other_names"))
_MUNICIPAL = (PlaceType.MUNICIPALITY, PlaceType.WARD)
# How far a town may be from the station or the old village that it shares its name with, or lies in.
_NAMESAKE_KM, _INSIDE_FORMER_KM = 2.0, 5.0


class Naming(IntEnum):
    """How a name belongs to a place."""

    FORMAL = 0
    OTHER = 1
    STEM = 2
    """The name without its 市 or 駅, which is no alias: 渋谷 is more than its station."""
    NICKNAME = 3
    ORDINARY_NICKNAME = 4
    """One that is also an ordinary word."""
    DECIDED = 5


class Candidate(NamedTuple):
    place: Place
    naming: Naming


def place_id(area: str | None, name: str) -> str:
    """For a place that no source has a key for. Lists of ids are joined by |."""
    return f"{area or ''}/{name}".replace("|", "¦")


def _naming(key: str, formal_key: str) -> Naming:
    if key == formal_key:
        return Naming.FORMAL
    return Naming.STEM if formal_key[-1] in _UNITS and formal_key[:-1].endswith(key) else Naming.OTHER


@cache
def builtin() -> "Builtin":
    return Builtin()


class Builtin:
    def __init__(self) -> None:
        self._areas = lines_of(DATA / "areas.tsv")
        # Where two tables have one place, the earlier speaks for it.
        files = [*sight_files(), DATA / "stations.tsv", DATA / "wider.tsv"]
        self._lines = [*self._areas, *chain.from_iterable(map(lines_of, files))]
        self._abroad_from = len(self._lines)
        self._lines += lines_of(DATA / "world.tsv")
        self._nicknames = [Nickname(*line.split("\t")) for line in lines_of(DATA / "nicknames.tsv")]
        names = [(line.partition("\t")[0], at) for at, line in enumerate(self._lines)]
        names += (
            (name, at)
            for at, line in enumerate(self._lines)
            if line.count("\t") >= _OTHER_NAMES and (others := line.split("\t")[_OTHER_NAMES])
            for name in others.split("|")
        )
        names += ((row.nickname, ~at) for at, row in enumerate(self._nicknames))
        self._rows: dict[str, list[int]] = defaultdict(list)
        for key, (_, at) in zip(spelling_key("\n".join(name for name, _ in names)).split("\n"), names, strict=True):
            self._rows[key].append(at)
        self._candidates: dict[str, list[Candidate]] = {}
        # The same few thousand areas are asked about again and again.
        self.area, self.centre = (lru_cache(_REMEMBERED_AREAS)(self._area), lru_cache(_REMEMBERED_AREAS)(self._centre))

    def keys(self) -> Iterator[str]:
        """The spelling key of every name."""
        return chain(self._rows, (key for key in self._towns if key not in self._rows))

    def names(self) -> set[str]:
        """Every name, as it is written."""
        rows = [Row(*line.split("\t")) for line in self._lines]
        names = {row.name for row in rows}.union(*(row.other_names.split("|") for row in rows))
        names.update(name for cells in self._towns.values() for name in cells.split("\t")[::4])
        return (names | {row.nickname for row in self._nicknames}) - {""}

    def shortenable_names(self) -> Iterator[str]:
        """The long names that people leave parts out of: those of sights and stations, not of areas."""
        is_a_sight = range(len(self._areas), self._abroad_from).__contains__
        return (key for key, rows in self._rows.items() if len(key) > 2 and any(map(is_a_sight, rows)))

    def read_as(self, reading: str) -> list[str]:
        """The names of well-known places with this reading, as a loose key."""
        return self._by_reading.get(reading, [])

    @cached_property
    def _by_reading(self) -> dict[str, list[str]]:
        rows = [row for row in (line.split("\t", 2) for line in self._lines) if row[1]]
        found = defaultdict(list)
        for (name, _, _), reading in zip(rows, loose_keys([row[1] for row in rows]), strict=True):
            found[reading].append(name)
            if name[-1] in _UNITS and (stem := _UNIT_READING.sub("", reading)) != reading:
                found[stem].append(name[:-1])
        return dict(found)

    def nickname_reading(self, name: str) -> str | None:
        rows = (self._nicknames[~at] for at in self._rows.get(spelling_key(name), ()) if at < 0)
        return next((row.reading for row in rows if row.reading), None)

    def has(self, key: str) -> bool:
        return key in self._rows or key in self._towns

    def has_besides_towns(self, key: str) -> bool:
        """Quicker to ask, and a town has no point of its own."""
        return key in self._rows

    def candidates(self, key: str) -> list[Candidate]:
        """Every place that has a name with this spelling key."""
        if key not in self._candidates:
            if not self.has(key):
                return []
            found: dict[str, Candidate] = {}
            towns = (Candidate(town, Naming.FORMAL) for town in self._towns_named(key))
            for one in sorted([*self._besides_towns(key), *towns], key=lambda one: one.naming):
                found.setdefault(one.place.id, one)
            self._candidates[key] = list(found.values())
        return self._candidates[key]

    def likeliest_kind(self, key: str) -> Candidate | None:
        """The most prominent candidate, without the work of placing each town."""
        found = max(self._besides_towns(key), key=lambda one: (one.place.prominence, -one.naming), default=None)
        if found is None and key in self._towns:
            return Candidate(Place("", key, PlaceType.TOWN), Naming.FORMAL)
        return found

    def town_readings(self, key: str) -> list[str]:
        """One for each postal town of that name, without the work of placing it."""
        return self._towns[key].split("\t")[1::4] if key in self._towns else []

    def named(self, name: str) -> list[Place]:
        """Those whose formal name it is."""
        return [one.place for one in self.candidates(spelling_key(name)) if one.naming is Naming.FORMAL]

    def places(self) -> Iterator[Place]:
        """All but the postal towns."""
        return map(self._place, self._lines)

    def types(self) -> Iterator[list[str]]:
        """The name and the type of each, which is quicker than the whole record."""
        return (line.split("\t", 3)[:3:2] for line in self._lines if "\tformer_" not in line)

    def by_id(self, wanted: str) -> Place | None:
        line = next((line for line in self._lines if f"\t{wanted}\t" in f"{line}\t"), None)
        return place if line and (place := self._place(line)).id == wanted else None

    def _area(self, address: str) -> tuple[str | None, str | None]:
        """The prefecture and the municipality that an address starts with. Either may be left out of it."""
        address = spelling_key(address).replace(" ", "")
        prefecture = found.group() if (found := PREFECTURE.match(address)) else ""
        if prefecture not in self._administrative:
            prefecture = ""
        rest = address.removeprefix(prefecture)
        for text in (rest, _COUNTY.sub("", rest)):
            for end in range(min(len(text), _LONGEST_MUNICIPALITY), 1, -1):
                if same := self._administrative.get(f"{prefecture}/{text[:end]}"):
                    return (same[0].area, same[0].name) if len(same) == 1 else (None, None)
        return self._administrative[prefecture][0].name if prefecture else None, None

    def _centre(self, prefecture: str, municipality: str | None) -> tuple[float, float, float] | None:
        """An area's point, and the radius that holds most of it."""
        key = spelling_key(f"{prefecture}/{municipality}" if municipality else prefecture)
        rows = self._administrative.get(key)
        return (float(rows[0].lat), float(rows[0].lon), float(rows[0].extent_km)) if rows else None

    @cached_property
    def _administrative(self) -> dict[str, list[Row]]:
        """By 石川県, 石川県/金沢市 and /金沢市."""
        found = defaultdict(list)
        for row in (Row(*line.split("\t")) for line in self._areas if "\tjp:" in line):
            keys = [f"{row.area}/{row.name}", f"/{row.name}"] if row.area else [row.name]
            for key in keys:
                found[spelling_key(key)].append(row)
        return dict(found)

    @cached_property
    def _towns(self) -> dict[str, str]:
        """By spelling key, the rest of the table's line: the cells of each town of that name."""
        return dict(line.split("\t", 1) for line in lines_of(DATA / TOWNS))

    def _besides_towns(self, key: str) -> Iterator[Candidate]:
        for at in self._rows.get(key, ()):
            if at >= 0:
                place = self._place(self._lines[at])
                yield Candidate(place, _naming(key, spelling_key(place.name)))
            else:
                row = self._nicknames[~at]
                naming = Naming.ORDINARY_NICKNAME if row.ordinary == "1" else Naming.NICKNAME
                yield from (Candidate(place, naming) for place in self.meant_by(row))

    def meant_by(self, nickname: Nickname) -> list[Place]:
        key, wanted = spelling_key(nickname.formal_name), nickname.area
        found = chain(
            (self._place(self._lines[at]) for at in self._rows.get(key, ()) if at >= 0), self._towns_named(key)
        )
        return [one for one in found if one.name == nickname.formal_name and (one.area or "") == wanted][:1]

    def _towns_named(self, key: str) -> Iterator[Place]:
        """The postal file has no points, so each town is put by something that it is named with, or in its area."""
        cells = iter(self._towns[key].split("\t") if key in self._towns else ())
        namesakes = self._namesakes(key) if key in self._towns else {}
        for town in map(self._place, map("\t".join, zip(cells, cells, cells, cells, strict=True))):
            if found := namesakes.get(town.area):
                other, radius = self._place(found[0]), found[1]
                # 渋谷 is as well known as its station.
                prominence = other.prominence if other.name == f"{town.name}駅" else 0
                radius = max(radius, other.radius_km or 0)
                yield town._replace(lat=other.lat, lon=other.lon, radius_km=radius, prominence=prominence)
            else:
                lat, lon, extent = self.centre(town.prefecture or "", town.municipality) or (None, None, None)
                yield town._replace(lat=lat, lon=lon, radius_km=extent)

    def _namesakes(self, key: str) -> dict[str | None, tuple[str, float]]:
        """By area, a place's line and how near it a town of this name is: 梅田駅 for 梅田, 三国町 for 三国町安島."""
        stem = key.removesuffix("町")
        wanted = [(name, _NAMESAKE_KM) for name in (f"{stem}駅", key, f"{stem}温泉", f"{stem}村", f"{stem}町")]
        for end in range(len(key) - 1, 1, -1):
            wanted += ((key[:end] + ending, _INSIDE_FORMER_KM) for ending in ("", "町", "村"))
        lines = ((self._lines[at], km) for name, km in reversed(wanted) for at in self._rows.get(name, ()) if at >= 0)
        return {line.split("\t", _AREA + 1)[_AREA]: (line, km) for line, km in lines}

    @staticmethod
    def _place(line: str) -> Place:
        row = Row(*line.split("\t"))
        kind, found = PlaceType(row.type), PREFECTURE.match(row.area)
        prefecture = found.group() if found else row.name if kind is PlaceType.PREFECTURE else None
        municipality = (row.name if kind in _MUNICIPAL else row.area[found.end() :] or None) if found else None
        return Place(
            row.id or place_id(row.area, row.name),
            row.name,
            kind,
            prefecture,
            municipality,
            float(row.lat) if row.lat else None,
            float(row.lon) if row.lon else None,
            float(row.radius_km) if row.radius_km else None,
            float(row.prominence or 0),
            row.reading or None,
            row.area or None,
            bool(row.area) and not found,
            tuple(row.other_names.split("|")) if row.other_names else (),
            sources=(SOURCE,),
        )
