"""Publishers that can be told by their headings: whom to credit, and what their opaque columns hold."""

import re
from collections.abc import Sequence
from dataclasses import replace

from placedict.files.tables.table import Table

# A heading that only one publisher uses: the format's name, if it has one, and the credit.
_SIGNS = {
    "geolod_id": (None, "GeoNLP dictionary; see its page for the licence"),
    "fsq_place_id": (None, "Foursquare OS Places (Apache-2.0)"),
    "施設・場所名": (None, "国土地理院"),
    "machiaza_id|町字id": ("アドレス・ベース・レジストリ", "デジタル庁 アドレス・ベース・レジストリ"),
    "大字町丁目名ローマ字|oaza_cho_r": ("Geolonia", "Geolonia 住所データ (CC BY 4.0)"),
    "原典資料コード|街区符号・地番": ("位置参照情報", "国土交通省 位置参照情報"),
    r"[A-Z]\d\d[a-z]?_\d{3}": ("国土数値情報", "国土交通省 国土数値情報; see its page for the licence"),
    r"names\.primary": ("Overture", "Overture Maps Foundation; see its page for each theme's licence"),
    r"\??itemLabel": ("Wikidata", "Wikidata (CC0)"),
    "name:ja": (None, "© OpenStreetMap contributors (ODbL)"),
}
# In 国土数値情報, the name's column and the kind, where contents alone would favour the line's or the operator's name.
_NAME_COLUMNS = {
    "N02_005": "station",
    "S12_001": "station",
    "P11_001": "stop",
    "W05_004": "river",
    "P35_006": "roadside",
}


def of(table: Table) -> tuple[str, str | None]:
    """The table's format and credit."""
    for sign, (form, credit) in _SIGNS.items():
        if any(re.fullmatch(sign, heading.strip()) for heading in table.headings):
            return form or table.format, credit
    return table.format, _SIGNS["name:ja"][1] if table.format == "Overpass JSON" else None


def adjusted(table: Table) -> Table:
    known = [at for at, heading in enumerate(table.headings) if heading in _NAME_COLUMNS]
    if not known:
        return table
    kept = {
        role: columns for role, columns in table.columns.items() if role not in ("rival", "people", "text", "reading")
    }
    return replace(table, columns=kept | {"name": known})


def kind_of_entries(table: Table) -> str | None:
    return _NAME_COLUMNS.get(table.headings[table.columns["name"][0]])


def is_beside_the_point(table: Table, tables: Sequence[Table]) -> bool:
    """The railway data has a map of its stations, and another of every stretch of track."""
    return (
        "N02_003" in table.headings
        and "N02_005" not in table.headings
        and any("N02_005" in one.headings for one in tables)
    )
