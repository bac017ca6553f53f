"""The ways in which a name is shortened or respelt, and the names that a nickname could come from."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from enum import Enum, auto
from functools import cache
from operator import contains
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from placedict.discover.weights import Columns
from placedict.japanese.mecab import unidic
from placedict.japanese.text import as_reading, morae
from placedict.japanese.variants import loose_key, loose_keys
from placedict.places.builtin import builtin
from placedict.places.likeness import type_by_ending
from placedict.places.near_names import NearNames
from placedict.records import PlaceType

_MAX_CLIPPED_MORAE, _SHORTEST_MIDDLE = 5, 4
_WELL_KNOWN = 3
_WORDS_AT_ONCE, _CLOSEST, _LEAST_SHARED = 200, 5, 0.4
_LONG_VOWEL = re.compile(
    "(?<=[オコソトノホモヨロゴゾドボポョ])[ウオ]|(?<=[ウクスツヌフムユルグズブプュ])ウ|(?<=[エケセテネヘメレゲゼデベペ])[イエ]|[ーッ]"
)
_DIGITS = re.compile(r"\d+")
_PLAIN_SOUNDS = str.maketrans("ヂヅヲ", "ジズオ")
_INITIAL_SOUNDS = dict(
    zip(
        "ABCDEFGHIJKLMNOPRSTUVWYZ",
        """アエオ バビブベボ カキクケコシセチサ ダデドジ エイア フ ガギグゲゴジ ハヒフヘホ イア ジ カキクケコ ラリルレロ
        マミムメモ ナニヌネノ オワ パピプペポ ラリルレロ サシスセソ タチツテト ウユア ヴバビベボ ワウ ヤユヨ
        ザズゼゾ""".split(),
        strict=True,
    )
)


class Way(Enum):
    SAME_SOUND = auto()
    HEAD = auto()
    TWO_HEADS = auto()
    MIDDLE = auto()
    TAIL = auto()
    INITIALS = auto()
    KEPT_CHARACTERS = auto()
    SPELT_ALIKE = auto()
    PART = auto()
    MISSPELT = auto()
    SAME_PIECES = auto()
    """Most of its characters and pairs of them, in any order: 一乗谷道の駅 and 道の駅一乗谷."""


class Match(NamedTuple):
    ways: frozenset[Way] = frozenset()
    shared: float = 0
    """From 0 to 1: how much the two have in common, counting rare characters most."""


def folded(reading: str) -> str:
    """A reading without its long vowels and stops, which people write in many ways: トオキョ and トウキョウ."""
    return _LONG_VOWEL.sub("", reading).translate(_PLAIN_SOUNDS)


class FormalNames:
    """Names that a nickname may stand for, filed under what a shortened form keeps of them."""

    def __init__(self, readings: Mapping[str, set[str]]) -> None:
        self._by_sound: dict[str, list[str]] = defaultdict(list)
        self._by_head: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._by_tail: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._by_character: dict[str, list[str]] = defaultdict(list)
        self._by_first_sound: dict[str, list[str]] = defaultdict(list)
        self._names = list(readings)
        self._numbers = {name: number for number, name in enumerate(readings)}
        self._near = NearNames(readings.keys, readings.keys)
        self._by_middle: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._first_sounds = cache(_first_sounds)
        for name, known in readings.items():
            self._by_character[name[0]].append(name)
            for reading in known:
                self._by_sound[folded(reading)].append(name)
                self._by_head[reading[:2]].append((name, reading))
                self._by_tail[reading[-3:]].append((name, reading))
                for start in range(2, len(reading) - _SHORTEST_MIDDLE):
                    self._by_middle[reading[start : start + _SHORTEST_MIDDLE]].append((name, reading))
                if len(name) > 5:
                    self._by_first_sound[reading[0]].append(name)

    def matches(self, words: Sequence[str]) -> Iterator[dict[str, Match]]:
        """For each word, the names that it may come from."""
        pieces = TfidfVectorizer(analyzer="char", ngram_range=(1, 2), dtype=np.float32)
        of_names = pieces.fit_transform(loose_keys([*self._names, *words]))
        of_names, of_words = of_names[: len(self._names)].T.tocsr(), of_names[len(self._names) :]
        for first in range(0, len(words), _WORDS_AT_ONCE):
            for word, shared in zip(
                words[first:], (of_words[first : first + _WORDS_AT_ONCE] @ of_names).toarray(), strict=False
            ):
                ways = defaultdict(set)
                for name, way in self._matches(word):
                    ways[name].add(way)
                close = np.flatnonzero(shared >= _LEAST_SHARED)
                for at in close[np.argsort(-shared[close], kind="stable")[:_CLOSEST]].tolist():
                    ways[self._names[at]].add(Way.SAME_PIECES)
                yield {name: Match(frozenset(some), float(shared[self._numbers[name]])) for name, some in ways.items()}

    def _matches(self, nickname: str) -> Iterator[tuple[str, Way]]:
        yield from ((name, Way.SPELT_ALIKE) for name in self._near.spelt_alike(nickname))
        yield from ((name, Way.PART) for name in self._near.containing(nickname))
        yield from ((name, Way.MISSPELT) for name in self._near.misspelt_as(nickname))
        if not as_reading(nickname) and len(nickname) > 2 and (guess := unidic().reading(nickname)):
            yield from ((name, Way.SAME_SOUND) for name in self._by_sound[folded(guess)])
        if reading := as_reading(nickname):
            yield from self._by_reading(reading)
        elif nickname.isascii():
            yield from self._by_initials(nickname)
        if not reading and 2 <= len(nickname) <= 4:
            # 三茶 keeps some characters of 三軒茶屋. A name's mere beginning is more often another place.
            found = (
                name
                for name in self._by_character[nickname[0]]
                if nickname[-1] in name and nickname not in name and _has_in_order(name, nickname)
            )
            yield from ((name, Way.KEPT_CHARACTERS) for name in found)

    def _by_reading(self, reading: str) -> Iterator[tuple[str, Way]]:
        yield from ((name, Way.SAME_SOUND) for name in self._by_sound[folded(reading)])
        sounds = morae(reading)
        if len(sounds) > _MAX_CLIPPED_MORAE:
            return
        head, rest = "".join(sounds[:2]), "".join(sounds[2:])
        for name, full in self._by_head[reading[:2]]:
            if full.startswith(reading):
                yield name, Way.HEAD
            elif rest and full.startswith(head) and rest in full[len(head) :]:
                yield name, Way.TWO_HEADS
        yield from ((name, Way.MIDDLE) for name, full in self._by_middle[reading[:_SHORTEST_MIDDLE]] if reading in full)
        yield from ((name, Way.TAIL) for name, full in self._by_tail[reading[-3:]] if full.endswith(reading))

    def _by_initials(self, letters: str) -> Iterator[tuple[str, Way]]:
        sounds = [_INITIAL_SOUNDS.get(letter, "") for letter in letters]
        if 3 <= len(letters) <= 4 and all(sounds):
            for name in (name for sound in sounds[0] for name in self._by_first_sound[sound]):
                firsts = self._first_sounds(name)
                if len(firsts) == len(sounds) and all(map(contains, sounds, firsts)):
                    yield name, Way.INITIALS


def well_known_readings(home: Collection[str | None] = ()) -> Iterator[tuple[str, str]]:
    """The built-in places that are famous enough to have nicknames, or that lie in the prefectures of `home`."""
    places = (one for one in builtin().places() if one.prominence >= _WELL_KNOWN or one.prefecture in home)
    return ((one.name, one.reading) for one in places if one.reading)


def likeness(pairs: Sequence[tuple[str, str, Match]]) -> Columns:
    """Of each word and name, with the ways from one to the other: what is kept of the name, and what changed."""
    rows = [_likeness(*pair) for pair in pairs]
    return {name: [row[name] for row in rows] for name in rows[0]}


def _likeness(word: str, name: str, match: Match) -> dict[str, float]:
    short, long = loose_key(word) or word, loose_key(name) or name
    pieces = SequenceMatcher(None, short, long, autojunk=False).get_matching_blocks()[:-1]
    kept, sounds = sum(piece.size for piece in pieces), len(morae(as_reading(word) or ""))
    kinds = {type_by_ending(word), type_by_ending(name)}
    starts_alike, ends_alike = short[0] == long[0], short[-1] == long[-1]
    return {
        **{way.name.lower(): way in match.ways for way in Way},
        "shared": match.shared,
        "nearly_all_shared": max(0, match.shared - 0.7) * 3,
        "one_character_changed": len(short) == len(long) == kept + 1,
        "changed_in_a_short_name": len(short) == len(long) == kept + 1 and kept < 3,
        "digits_differ": _DIGITS.findall(word) != _DIGITS.findall(name),
        "share_of_word": kept / len(short),
        "share_of_name": kept / len(long),
        "pieces": min(len(pieces), 4) / 2,
        "starts_alike": starts_alike,
        "ends_alike": ends_alike,
        "starts_and_ends_alike": starts_alike and ends_alike,
        "is_its_start": long.startswith(short),
        "is_its_end": long.endswith(short),
        "name_is_shorter": len(name) < len(word),
        "word_length": min(len(word), 8) / 4,
        "four_morae": sounds == 4,
        "under_three_morae": 0 < sounds < 3,
        "other_kind": len(kinds - {PlaceType.OTHER}) > 1,
        "kind_is_dropped": PlaceType.OTHER in kinds and len(kinds) > 1,
    }


def _has_in_order(name: str, characters: str) -> bool:
    rest = iter(name)
    return all(character in rest for character in characters)


def _first_sounds(name: str) -> list[str]:
    return [(unidic().reading(word) or word)[0] for word in unidic().surfaces(name) if word.isalnum()]
