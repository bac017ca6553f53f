"""The ways in which a name is shortened or respelt, and the names that a nickname could come from."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cache
from operator import contains
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer

from placedict.discover.spellings import Spelling, compared, has_in_order, in_letters
from placedict.discover.weights import Columns
from placedict.japanese.mecab import unidic
from placedict.japanese.text import as_reading, morae
from placedict.japanese.variants import loose_keys
from placedict.numeric.arrays import Matrix
from placedict.places.builtin import builtin
from placedict.places.near_names import NearNames

_MAX_CLIPPED_MORAE, _SHORTEST_MIDDLE = 5, 4
_WELL_KNOWN = 3
_WORDS_AT_ONCE, _CLOSEST, _LEAST_SHARED, _LEAST_SOUND = 200, 8, 0.35, 0.5
_LONG_VOWEL = re.compile(
    "(?<=[オコソトノホモヨロゴゾドボポョ])[ウオ]|(?<=[ウクスツヌフムユルグズブプュ])ウ|(?<=[エケセテネヘメレゲゼデベペ])[イエ]|[ーッ]"
)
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


class Match(NamedTuple):
    ways: frozenset[Way] = frozenset()
    shared: float = 0
    """From 0 to 1: how much the two have in common, counting rare characters most."""
    shared_sound: float = 0

    @property
    def is_a_clipping(self) -> bool:
        return not self.ways <= {Way.SAME_SOUND, Way.SPELT_ALIKE, Way.PART, Way.MISSPELT}


class Likeness(NamedTuple):
    """Of some pairs of spellings."""

    measures: Columns
    changes: list[Sequence[str]]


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
        self._readings = {name: min(known, default=None) for name, known in readings.items()}
        self._spelling = cache(lambda name: Spelling.of(name, self._readings[name]))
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

    def matches(self, words: Sequence[str], more: Mapping[str, Iterable[str]]) -> dict[tuple[str, str], Match]:
        """Some of the names, each paired with those that it may come from and with any `more`. The shorter is first."""
        found: dict[tuple[str, str], Match] = {}
        for word, shared, sound in self._shares(words):
            close = [*_closest(shared, _LEAST_SHARED, _CLOSEST), *_closest(sound, _LEAST_SOUND, _CLOSEST // 2)]
            ways = {name: set[Way]() for name in [*(self._names[at] for at in close), *more.get(word, ())]}
            for name, way in self._matches(word):
                ways.setdefault(name, set()).add(way)
            ways.pop(word, None)
            for name, some in ways.items():
                pair = (word, name) if self._spelling(word).size < self._spelling(name).size else (name, word)
                at = self._numbers[name]
                found[pair] = Match(found.get(pair, Match()).ways | some, float(shared[at]), float(sound[at]))
        return found

    def likeness(self, matches: Mapping[tuple[str, str], Match]) -> Likeness:
        found = [compared(self._spelling(short), self._spelling(long)) for short, long in matches]
        table = np.array([list(one.measures.values()) for one in found], dtype=np.float32)
        measures = {
            **dict(zip(found[0].measures, table.T, strict=True)),
            **{way.name.lower(): [way in match.ways for match in matches.values()] for way in Way},
            "shared": [match.shared for match in matches.values()],
            "shared_sound": [match.shared_sound for match in matches.values()],
        }
        return Likeness(measures, [one.changes for one in found])

    def _shares(self, words: Sequence[str]) -> Iterator[tuple[str, Matrix, Matrix]]:
        """Each word, with how much of its spelling and of its sound each name shares."""
        if not words:
            return
        sounds = [in_letters(self._readings[name] or name) for name in self._names]
        pieces = _pieces(loose_keys(self._names), (1, 2)), _pieces([f" {sound} " for sound in sounds], (4, 4))
        by_piece = [some.T.tocsr() for some in pieces]
        for first in range(0, len(words), _WORDS_AT_ONCE):
            batch = words[first : first + _WORDS_AT_ONCE]
            rows = [self._numbers[word] for word in batch]
            shared, sound = ((some[rows] @ others).toarray() for some, others in zip(pieces, by_piece, strict=True))
            yield from zip(batch, shared, sound, strict=True)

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
                if nickname[-1] in name and nickname not in name and has_in_order(name, nickname)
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


def _pieces(texts: Sequence[str], lengths: tuple[int, int]) -> sparse.csr_matrix:
    return TfidfVectorizer(analyzer="char", ngram_range=lengths, dtype=np.float32).fit_transform(texts)


def _closest(shares: Matrix, least: float, count: int) -> list[int]:
    close = np.flatnonzero(shares >= least)
    return list(close[np.argsort(-shares[close], kind="stable")[:count]].tolist())


def _first_sounds(name: str) -> list[str]:
    return [(unidic().reading(word) or word)[0] for word in unidic().surfaces(name) if word.isalnum()]
