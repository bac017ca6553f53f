"""Whether a name is also ordinary language, which a dictionary entry would turn into a place."""

import re
from collections.abc import Sequence
from functools import cache

from placedict.dictionary.uses import is_mostly_a_place, uses_of
from placedict.japanese.lattice import Lattice, rough_parts, whole_word
from placedict.japanese.mecab import Analyser, Token, unidic
from placedict.japanese.text import HIRAGANA, KATAKANA, closed_up
from placedict.japanese.variants import spelling_key
from placedict.places.builtin import Candidate, Naming, builtin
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
# Uses other than as a place, in the measured text. A surname's row is weak enough to lose where a person is meant.
_RARE_AS_A_PERSON, _COMMON, _EVERYDAY = 3, 4, 100
_FAR_MORE = 4
_WELL_KNOWN = 2
_LOST_CHARACTER = re.compile("[〓\ufffd]")


def collision(record: NameRecord, tokens: Sequence[Token] | None = None, *, chosen: bool = False) -> str | None:
    """Why the name cannot safely be matched without context, or None. `tokens` saves parsing it again.

    How the name is really used comes first: in the user's corpus, or else in the text that placedict was measured on.
    A name that somebody has `chosen` for a dictionary gets the benefit of the doubt when it looks like a nickname.
    """
    name = closed_up(record.name)
    if _LOST_CHARACTER.search(name):
        return "a character of it was lost when its file was made"
    tokens = rough_parts(name) if tokens is None else tokens
    if word := whole_word(tokens, name):
        return None if is_safe_by_use(record, word) else doubt(name, tokens)
    if len(name) == 1 or _NUMBERED.fullmatch(name):
        return "it is only a number or a single character"
    if record.kind in MUNICIPALITY_KINDS:
        return None
    has_a_name = _has_a_name(name, tokens)
    if not has_a_name and (in_corpus := _is_a_place_in_the_corpus(record)) is not None:
        return None if in_corpus else f"the corpus uses it as an ordinary phrase ({_phrase(tokens)})"
    if uses := uses_of(name):
        # Two characters meet by chance across other words, as 立長 does in 市立長野中学校.
        # A nickname is listed for its own sake, so it is given up only if that is common.
        is_by_chance = len(name) == 2 and not chosen and (uses.by_chance >= _COMMON or not _is_a_nickname(name))
        against = uses.otherwise + uses.by_chance * is_by_chance
        # The recogniser takes in too much at times, as with 関東一円, so many other uses take more to outweigh.
        needed = against * (_FAR_MORE if uses.otherwise >= _COMMON else 1)
        if not against or uses.as_place > needed or _is_well_known(name):
            return None
        if uses.otherwise >= _COMMON and uses.otherwise > _FAR_MORE * uses.as_place:
            return doubt(name, tokens) or f"text mostly uses it as something other than a place ({_phrase(tokens)})"
    # ランドマークタワー is made of common words, but a list and the model agree that it is a name.
    if has_a_name or (record.in_gazetteer and record.sure_landmark):
        return None
    harm = doubt(name, tokens, chosen=chosen)
    return None if harm and not uses and _is_named_after_a_place(name, tokens) else harm


def doubt(name: str, tokens: Sequence[Token], *, chosen: bool = False) -> str | None:
    """What UniDic alone has against the name."""
    if word := whole_word(tokens, name):
        if word.is_person:
            return ALSO_A_PERSON
        return None if word.is_proper else "it is also an ordinary word"
    if _has_a_name(name, tokens) or not _is_natural(name, chosen):
        return None
    return f"it also reads as an ordinary phrase ({_phrase(tokens)})"


def is_safe_by_use(record: NameRecord, word: Token) -> bool:
    """For a name that an analyser knows as a person's name or an ordinary word."""
    if not word.is_person:
        return is_mostly_a_place(word.surface)
    if (in_corpus := _is_a_place_in_the_corpus(record)) is not None:
        return in_corpus
    uses = uses_of(word.surface)
    return uses is not None and (uses.otherwise <= _RARE_AS_A_PERSON or uses.as_place > uses.otherwise)


def _has_a_name(name: str, tokens: Sequence[Token]) -> bool:
    if len(name) > 2:
        return any(token.is_proper or token.unknown for token in tokens)
    return any(token.is_place for token in tokens)


def _phrase(tokens: Sequence[Token]) -> str:
    return " + ".join(token.surface for token in tokens)


def _is_a_place_in_the_corpus(record: NameRecord) -> bool | None:
    if record.place_score is None or (record.count or 0) < _ENOUGH_USES:
        return None
    return False if record.place_score < _UNLIKE_A_PLACE else record.sure_place or None


def prominence_of(name: str) -> float:
    found = _built_in(name)
    return found.place.prominence if found and found.naming not in (Naming.ORDINARY_NICKNAME, Naming.STEM) else 0


def _is_a_nickname(name: str) -> bool:
    return (found := _built_in(name)) is not None and found.naming is Naming.NICKNAME


def _built_in(name: str) -> Candidate | None:
    return builtin().likeliest_kind(spelling_key(name))


def _is_well_known(name: str) -> bool:
    """Then uses that were not taken for a place are in the names of firms, or the recogniser's mistakes."""
    return len(name) > 3 and prominence_of(name) >= _WELL_KNOWN


def _is_named_after_a_place(name: str, tokens: Sequence[Token]) -> bool:
    """上戸小学校 is the school of 上戸町. 中央小学校 could be anywhere, since 中央 is an everyday word."""
    for head in (name[: token.end] for token in tokens if 1 < token.end < len(name) - 1):
        uses = uses_of(head)
        is_listed = any(builtin().has(spelling_key(head + unit)) for unit in ("", "町", "村"))
        if is_listed and (uses is None or uses.otherwise < _EVERYDAY):
            return True
    return False


def _is_natural(name: str, chosen: bool) -> bool:
    if chosen and (len(name) == 2 or _KANA.search(name)):
        limit = _NATURAL_BEYOND_DOUBT
    elif len(name) == 2:
        limit = _NATURAL_TWO_CHARACTERS
    else:
        limit = _NATURAL_WITH_A_PLACE_ENDING if name.endswith(_PLACE_ENDINGS) else _NATURAL_OTHERWISE
    return place_lattice().wins_only_below(name, limit)


def place_lattice() -> Lattice:
    # Each thread has an analyser of its own.
    return _lattice_of(unidic())


@cache
def _lattice_of(analyser: Analyser) -> Lattice:
    stand_in, _, cost = analyser.fields("札幌")
    return Lattice(analyser, stand_in, int(cost))
