"""Two spellings side by side: what the shorter keeps of the longer, and what it drops or changes."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from placedict.japanese.mecab import Token, reading_of, unidic
from placedict.japanese.text import KANJI, KATAKANA, as_reading, morae
from placedict.japanese.variants import loose_key
from placedict.places.likeness import type_by_ending
from placedict.records import PlaceType

_LETTERS = {
    code: unicodedata.name(chr(code)).rpartition(" ")[2].lower() for code in range(ord("ァ"), ord("ヺ") + 1)
} | dict.fromkeys(map(ord, "ッー"), "")
# Sounds that kana and the ways of writing them in letters do not agree on.
_SAME_LETTERS = {"sh": "s", "ch": "t", "ts": "t", "j": "z", "f": "h", "l": "r", "c": "k", "v": "b", "iy": ""}
_SAME_LETTERS |= {"ou": "o", "oo": "o", "uu": "u", "ei": "e", "di": "zi", "du": "zu", "y": "", " ": ""}
_RESPELT = re.compile("|".join(_SAME_LETTERS))
_DIGITS, _KANJI, _KANA = (re.compile(f"[{characters}]+") for characters in ("0-9", KANJI, KATAKANA))


class Spelling(NamedTuple):
    name: str
    key: str
    sound: str
    """In letters, so that 芦原, あわら and AWARA meet."""
    morae: int
    """0 unless it is written in kana."""
    kind: PlaceType
    in_areas: frozenset[str]
    """The characters of its words that UniDic has as places."""
    in_names: frozenset[str]
    """Those of its other proper nouns and unknown words."""

    @classmethod
    def of(cls, name: str, reading: str | None = None) -> "Spelling":
        tokens = unidic().tokens(name)
        areas = "".join(token.surface for token in tokens if token.is_place)
        names = "".join(token.surface for token in tokens if (token.is_proper or token.unknown) and not token.is_place)
        return cls(
            name,
            loose_key(name) or name,
            in_letters(reading or _read(tokens)) or name,
            len(morae(as_reading(name) or "")),
            type_by_ending(name),
            frozenset(loose_key(areas)),
            frozenset(loose_key(names)),
        )

    @property
    def size(self) -> tuple[int, int, str]:
        """By sound, since a clipping in kana may have more characters than its name."""
        return len(self.sound), len(self.key), self.name


class Comparison(NamedTuple):
    measures: dict[str, float]
    changes: Sequence[str]
    """What was dropped or changed, and where. The common ones have a weight: `end drops 港` counts against a pair."""


def compared(short: Spelling, long: Spelling) -> Comparison:
    steps = SequenceMatcher(None, short.key, long.key, autojunk=False).get_opcodes()
    edits = [
        (
            "start" if at == 0 else "end" if at == len(steps) - 1 else "middle",
            short.key[start:end],
            long.key[other_start:other_end],
        )
        for at, (step, start, end, other_start, other_end) in enumerate(steps)
        if step != "equal"
    ]
    kept = len(short.key) - sum(len(own) for _, own, _ in edits)
    only_short, only_long = set(short.key) - set(long.key), set(long.key) - set(short.key)
    sound_start, sound_end = _common_start(short.sound, long.sound), _common_start(short.sound[::-1], long.sound[::-1])
    kinds = {short.kind, long.kind}
    # あわら for 芦原: MeCab often misreads a name, so any kana of a likely length may be its reading.
    respelt = [(own, other) for _, own, other in edits if _may_be_read(own, other) or _may_be_read(other, own)]
    changed = [(own, other) for _, own, other in edits if own and (own, other) not in respelt]
    measures = {
        "only_the_script_differs": 0 < len(respelt) == len(edits),
        "changed": min(sum(len(own) for own, _ in changed), 4) / 2,
        "nothing_changed": not changed,
        "changed_but_not_in_sound": bool(changed) and all(_sound_of(own) == _sound_of(other) for own, other in changed),
        "reordered": not only_short and kept < len(short.key),
        "same_characters": not only_short and not only_long,
        "share_of_short": kept / len(short.key),
        "share_of_long": kept / len(long.key),
        "kept": min(kept, 8) / 4,
        "edits": len(edits) / 2,
        "short_length": min(len(short.key), 8) / 4,
        "only_in_short": min(len(only_short), 4) / 2,
        "only_in_long": min(len(only_long), 6) / 3,
        "one_character_changed": len(short.key) == len(long.key) == kept + 1,
        "digits_differ": _DIGITS.findall(short.name) != _DIGITS.findall(long.name),
        "same_start": min(_common_start(short.key, long.key), 6) / 3,
        "same_end": min(_common_start(short.key[::-1], long.key[::-1]), 6) / 3,
        "is_its_start": long.key.startswith(short.key),
        "is_its_end": long.key.endswith(short.key),
        "is_in_order": kept == len(short.key),
        "sounds_the_same": short.sound == long.sound,
        "sound_at_the_start": sound_start / len(short.sound),
        "sound_at_the_end": sound_end / len(short.sound),
        "sound_differs_by": min(max(len(long.sound) - sound_start - sound_end, 0), 12) / 6,
        "sound_is_in_order": has_in_order(long.sound, short.sound),
        "short_is_kana": short.morae > 0,
        "long_is_kana": long.morae > 0,
        "four_morae": short.morae == 4,
        "under_three_morae": 0 < short.morae < 3,
        "other_kind": len(kinds - {PlaceType.OTHER}) > 1,
        "kind_is_dropped": short.kind is PlaceType.OTHER and len(kinds) > 1,
        "short_is_an_area": short.in_areas.issuperset(short.key),
        "long_is_an_area": long.in_areas.issuperset(long.key),
        "shares_an_area": len(short.in_areas & long.in_areas) > 1,
        "shares_a_name": len(short.in_names & long.in_names) > 1,
        "area_only_in_short": _share(only_short, short.in_areas),
        "area_only_in_long": _share(only_long, long.in_areas),
        "name_only_in_short": _share(only_short, short.in_names),
        "name_only_in_long": _share(only_long, long.in_names),
    }
    changes = [f"last {short.key[-1]}>{long.key[-1]}", f"last two {short.key[-2:]}>{long.key[-2:]}"]
    for where, own, other in edits:
        changes += (f"{where} {own}>{other}", f"{where} …{own[-1:]}>…{other[-1:]}", f"{where} {own[:1]}…>{other[:1]}…")
        changes += (f"{where} drops {character}" for character in other if character in only_long and not own)
    return Comparison(measures, list(dict.fromkeys(changes)))


def has_in_order(name: str, characters: str) -> bool:
    rest = iter(name)
    return all(character in rest for character in characters)


def _read(tokens: Sequence[Token]) -> str:
    return "".join(reading_of([token]) or token.surface for token in tokens)


def in_letters(reading: str) -> str:
    return _RESPELT.sub(lambda found: _SAME_LETTERS[found[0]], reading.lower().translate(_LETTERS))


@lru_cache(maxsize=20_000)
def _sound_of(text: str) -> str:
    return in_letters(_read(unidic().tokens(text)))


def _may_be_read(kanji: str, kana: str) -> bool:
    return bool(len(kanji) <= len(kana) <= 3 * len(kanji) and _KANJI.fullmatch(kanji) and _KANA.fullmatch(kana))


def _common_start(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (own, theirs) in pairs if own != theirs), min(len(one), len(other)))


def _share(characters: set[str], among: frozenset[str]) -> float:
    return len(characters & among) / max(len(characters), 1)
