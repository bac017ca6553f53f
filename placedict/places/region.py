"""The part of Japan that some text is about."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from placedict.errors import NotFoundError
from placedict.japanese.offsets import with_offsets
from placedict.japanese.text import normalise
from placedict.japanese.variants import spelling_key
from placedict.places.builtin import builtin
from placedict.places.gazetteer import likeliest
from placedict.places.matching import builtin_matcher
from placedict.records import Place, PlaceType

_LEAST_NAMES, _LEAST_SHARE = 5, 0.5
_TELLING_LENGTH, _TELLING_PROMINENCE = 3, 2


class Region(NamedTuple):
    areas: tuple[Place, ...]
    """Prefectures or municipalities."""

    @classmethod
    def named(cls, text: str) -> "Region":
        """福井県, 福井, 福井県坂井市, or several with commas between them."""
        return cls(tuple(map(_area, re.split("[,、 ]+", normalise(text).strip(",、")))))

    @classmethod
    def of_texts(cls, texts: Sequence[str]) -> "Region | None":
        """The prefecture that has most of the well-known places in the texts, if one has."""
        if not texts:
            return None
        matcher, prefectures = builtin_matcher(), Counter[str]()
        found = matcher.find(spelling_key(with_offsets("\n".join(texts))[0]))
        for number, uses in Counter(found[:, 0].tolist()).items():
            key = matcher.keys[number]
            if len(key) >= _TELLING_LENGTH and builtin().has_besides_towns(key):
                place = likeliest(one.place for one in builtin().candidates(key))
                if place and place.prefecture and place.prominence >= _TELLING_PROMINENCE:
                    # One name that is used again and again is not a region.
                    prefectures[place.prefecture] += round(uses**0.5)
        for prefecture, count in prefectures.most_common(1):
            if count >= max(_LEAST_NAMES, _LEAST_SHARE * prefectures.total()):
                return cls.named(prefecture)
        return None

    def __str__(self) -> str:
        return ",".join(f"{area.area or ''}{area.name}" for area in self.areas)


def _area(text: str) -> Place:
    prefecture, municipality = builtin().area(text)
    found = [one.place for one in builtin().candidates(spelling_key(municipality or prefecture or text))]
    found = [place for place in found if place.id.startswith("jp:") and prefecture in (None, place.prefecture)]
    found = [place for place in found if place.type is PlaceType.PREFECTURE] or found
    if len(found) != 1:
        choices = " or ".join(f"{place.area}{place.name}" for place in found[:5]) or "one such as 福井県"
        raise NotFoundError(f"The region {text} is not one prefecture or municipality. Give {choices}.")
    return found[0]
