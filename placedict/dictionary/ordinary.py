"""Whether a name is also ordinary language, which a dictionary entry would turn into a place."""

import re
from collections.abc import Sequence
from functools import cache

from placedict.japanese.lattice import Lattice, parts, whole_word
from placedict.japanese.mecab import Token, unidic
from placedict.japanese.text import HIRAGANA, KATAKANA, closed_up
from placedict.records import NameRecord

# A phrase of common words that unidic-lite parses more cheaply than this is likely to be written by chance.
_NATURAL_BEYOND_DOUBT = 6_000
_NATURAL_TWO_CHARACTERS = 13_000
_NATURAL_WITH_A_PLACE_ENDING = 8_000
_NATURAL_OTHERWISE = 14_000
_PLACE_ENDINGS = tuple("町村市区郡県島山川沢谷崎浜浦寺台丘岡野原田木橋坂森林津江瀬宮池沼井根平岳峠湖滝城駅宿郷里岬")
MUNICIPALITY_KINDS = ("prefecture", "district", "city", "ward")
ALSO_A_PERSON = "it is also a person's name"
_KANA = re.compile(f"[{HIRAGANA}{KATAKANA}]")
_NUMBERED = re.compile(r"第?\d+\D{0,2}|\W+")
# With this many uses, discovery's judgement of the surrounding words counts against a name made of common words.
_ENOUGH_USES = 5
_UNLIKE_A_PLACE = 0.1


def collision(record: NameRecord, tokens: Sequence[Token] | None = None, *, chosen: bool = False) -> str | None:
    """Why the name cannot safely be matched without context, or None. `tokens` saves parsing it again.

    A name that somebody has `chosen` for a dictionary gets the benefit of the doubt when it looks like a nickname.
    """
    name = closed_up(record.name)
    tokens = parts(unidic(), name) if tokens is None else tokens
    if word := whole_word(tokens, name):
        if word.is_person:
            return ALSO_A_PERSON
        return None if word.is_proper else "it is also an ordinary word"
    if len(name) == 1 or _NUMBERED.fullmatch(name):
        return "it is only a number or a single character"
    if record.kind in MUNICIPALITY_KINDS or any(token.is_place for token in tokens):
        return None
    if len(name) > 2 and any(token.is_proper or token.unknown for token in tokens):
        return None
    phrase = " + ".join(token.surface for token in tokens)
    if record.place_score is not None and (record.count or 0) >= _ENOUGH_USES:
        if record.place_score < _UNLIKE_A_PLACE:
            return f"the corpus uses it as an ordinary phrase ({phrase})"
        if record.sure_place:
            return None
    # ランドマークタワー is made of common words, but a list and the model agree that it is a name.
    if record.in_gazetteer and record.sure_landmark:
        return None
    return f"it also reads as an ordinary phrase ({phrase})" if _is_natural(name, chosen) else None


def _is_natural(name: str, chosen: bool) -> bool:
    if chosen and (len(name) == 2 or _KANA.search(name)):
        limit = _NATURAL_BEYOND_DOUBT
    elif len(name) == 2:
        limit = _NATURAL_TWO_CHARACTERS
    else:
        limit = _NATURAL_WITH_A_PLACE_ENDING if name.endswith(_PLACE_ENDINGS) else _NATURAL_OTHERWISE
    return place_lattice().winning_cost(name, up_to=limit) < limit


@cache
def place_lattice() -> Lattice:
    stand_in, _, cost = unidic().fields("札幌")
    return Lattice(unidic(), stand_in, int(cost))
