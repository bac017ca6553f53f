"""Things on the map."""

from enum import StrEnum
from typing import NamedTuple


class PlaceType(StrEnum):
    COUNTRY = "country"
    REGION = "region"
    PREFECTURE = "prefecture"
    COUNTY = "county"
    MUNICIPALITY = "municipality"
    WARD = "ward"
    FORMER_MUNICIPALITY = "former_municipality"
    TOWN = "town"
    """A part of a municipality, as in an address."""
    DISTRICT = "district"
    """A quarter, a street or a resort."""
    ONSEN = "onsen"
    MOUNTAIN = "mountain"
    LAKE = "lake"
    RIVER = "river"
    ISLAND = "island"
    NATURE = "nature"
    STATION = "station"
    AIRPORT = "airport"
    PORT = "port"
    ROUTE = "route"
    """A railway line or a road."""
    ROADSIDE = "roadside"
    TEMPLE = "temple"
    SHRINE = "shrine"
    CASTLE = "castle"
    MUSEUM = "museum"
    PARK = "park"
    MALL = "mall"
    VENUE = "venue"
    CAMPUS = "campus"
    HOTEL = "hotel"
    BUILDING = "building"
    SIGHT = "sight"
    OTHER = "other"


SITE_TYPES = frozenset(list(PlaceType)[list(PlaceType).index(PlaceType.STATION) : -1])
"""Built things, as against areas and natural features."""


class Place(NamedTuple):
    """A thing on the map, with what every source says of it merged."""

    id: str
    """The same in every store: the source's own key (jp:17201), or else the area and the name (石川県金沢市/兼六園)."""
    name: str
    type: PlaceType = PlaceType.OTHER
    prefecture: str | None = None
    municipality: str | None = None
    """With the ward in a designated city, and without the county."""
    lat: float | None = None
    lon: float | None = None
    radius_km: float | None = None
    """Set when the point is an estimate: the place is likely to be within this distance of it."""
    prominence: float = 0
    """From 0 to 5, which is known to everyone."""
    reading: str | None = None
    area: str | None = None
    """What it lies in: 石川県金沢市 for 兼六園, 石川県 for 金沢市, and the country for a city abroad."""
    abroad: bool = False
    names: tuple[str, ...] = ()
    """Its other names."""
    keys: tuple[str, ...] = ()
    """What the user's sources call it in their own numbering."""
    sources: tuple[str, ...] = ()


class PlaceChange(NamedTuple):
    before: Place | None
    """None if the place was added."""
    after: Place


class StatedPoint(NamedTuple):
    """Where a person put a place."""

    id: str
    lat: float
    lon: float
    type: PlaceType | None = None
