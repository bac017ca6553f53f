"""Countries and large cities: GeoNames' facts, with CLDR's Japanese names for the countries."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from babel import Locale

from placedict.japanese.text import KATAKANA, normalise
from placedict.places.rows import Row

_LEAST_POPULATION, _LEAST_IN_KANJI = 50_000, 700_000
_WRITTEN_IN_KANJI = ("CN", "TW", "HK", "MO", "KR", "KP")
_IN_KATAKANA = re.compile(f"[{KATAKANA}][{KATAKANA}・=]+")
_IN_KANJI = re.compile("[一-鿿]{2,3}")


def world(countries: Mapping[str, dict[str, Any]], cities: Sequence[dict[str, Any]]) -> Iterator[Row]:
    territories = Locale("ja").territories
    names = {code: normalise(territories[code]).partition(" (")[0] for code in countries if code in territories}
    by_size = sorted(cities, key=lambda city: -city["population"])
    for code, name in names.items():
        own = [city for city in by_size if city["countrycode"] == code]
        seat = next((city for city in own if city["name"] == countries[code]["capital"]), own[0] if own else None)
        if code == "JP":
            yield Row(name, "ニッポン", "country", prominence="5", other_names="ニッポン", id="iso:JP")
        elif seat:
            prominence = f"{max(2, math.log10(countries[code]['population'] + 1) - 3):.1f}"
            yield Row(name, "", "country", "海外", *_point(seat), "", min(prominence, "5"), "", f"iso:{code}")
    for city in by_size:
        if city["countrycode"] != "JP" and city["population"] >= _LEAST_POPULATION and (found := _japanese(city)):
            prominence = f"{min(4.5, math.log10(city['population']) - 2.7):.1f}"
            yield Row(
                found[0],
                "",
                "municipality",
                names[city["countrycode"]],
                *_point(city),
                "",
                prominence,
                "|".join(found[1:]),
                f"geonames:{city['geonameid']}",
            )


def _japanese(city: dict[str, Any]) -> list[str]:
    """The alternative names have no language, so kanji count only where Japanese writes them so."""
    names = sorted(dict.fromkeys(map(normalise, city["alternatenames"])), key=len)
    found = [name for name in names if _IN_KATAKANA.fullmatch(name)][::-1]
    if city["countrycode"] in _WRITTEN_IN_KANJI and city["population"] >= _LEAST_IN_KANJI:
        kanji = [
            name
            for name in names
            if _IN_KANJI.fullmatch(name) and "?" not in name.encode("cp932", "replace").decode("cp932")
        ]
        return [*found, *kanji] if city["countrycode"] == "KR" else [*kanji, *found]
    return found


def _point(city: dict[str, Any]) -> tuple[str, str]:
    return f"{city['latitude']:.2f}", f"{city['longitude']:.2f}"
