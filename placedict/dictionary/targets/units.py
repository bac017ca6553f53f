"""A town follows an area, 前 a station and 畔 a lake, so their rows end as their unit does after any other place."""

from functools import cache

from placedict.dictionary.probes import is_an_area
from placedict.dictionary.words import Word
from placedict.japanese.endings import ENDINGS
from placedict.japanese.mecab import Analyser


def with_endings(words: list[Word], analyser: Analyser) -> list[Word]:
    """`analyser` has the context ids that the rows will use."""

    @cache
    def right_id(unit: str) -> int | None:
        text = f"昨日の札幌{unit}が"
        return analyser.right_ids(text)[-2] if analyser.surfaces(text)[-2:-1] == [unit] else None

    for word in words:
        word.ending = right_id(word.surface[-1]) if _has_a_unit(word) or is_an_area(word.surface) else None
    return words


def _has_a_unit(word: Word) -> bool:
    unit = word.surface[-1]
    is_a_feature = (
        word.record.kind not in (None, "town") and unit in ENDINGS and any(one.is_proper for one in word.parts)
    )
    return len(word.parts) > 1 and word.parts[-1].surface == unit and (unit == "駅" or is_a_feature)
