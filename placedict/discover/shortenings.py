"""The ways in which a name is shortened or respelt, and the names that a nickname could come from."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from operator import contains

from placedict.japanese.mecab import unidic
from placedict.japanese.text import as_reading, morae

# How much each way of shortening a name counts.
_SAME_SOUND, _HEAD, _TWO_HEADS, _TAIL, _INITIALS, _CHARACTERS = 4.0, 2.5, 2.0, 1.5, 2.0, 1.5
_MAX_CLIPPED_MORAE = 5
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
        self._first_sounds = cache(_first_sounds)
        for name, known in readings.items():
            self._by_character[name[0]].append(name)
            for reading in known:
                self._by_sound[folded(reading)].append(name)
                self._by_head[reading[:2]].append((name, reading))
                self._by_tail[reading[-3:]].append((name, reading))
                if len(name) > 5:
                    self._by_first_sound[reading[0]].append(name)

    def matches(self, nickname: str) -> Iterator[tuple[str, float]]:
        if reading := as_reading(nickname):
            yield from self._by_reading(reading)
        elif nickname.isascii():
            yield from self._by_initials(nickname)
        if not reading and 2 <= len(nickname) <= 4:
            # 三茶 keeps some characters of 三軒茶屋. A name's mere beginning is more often another place.
            pattern = re.compile(".*".join(map(re.escape, nickname)))
            found = (name for name in self._by_character[nickname[0]] if nickname not in name and pattern.match(name))
            yield from ((name, _CHARACTERS) for name in found)

    def _by_reading(self, reading: str) -> Iterator[tuple[str, float]]:
        yield from ((name, _SAME_SOUND) for name in self._by_sound[folded(reading)])
        sounds = morae(reading)
        if len(sounds) > _MAX_CLIPPED_MORAE:
            return
        head, rest = "".join(sounds[:2]), "".join(sounds[2:])
        for name, full in self._by_head[reading[:2]]:
            if full.startswith(reading):
                yield name, _HEAD
            elif rest and full.startswith(head) and rest in full[len(head) :]:
                yield name, _TWO_HEADS - (len(sounds) < 4)
        yield from ((name, _TAIL) for name, full in self._by_tail[reading[-3:]] if full.endswith(reading))

    def _by_initials(self, letters: str) -> Iterator[tuple[str, float]]:
        sounds = [_INITIAL_SOUNDS.get(letter, "") for letter in letters]
        if 3 <= len(letters) <= 4 and all(sounds):
            for name in (name for sound in sounds[0] for name in self._by_first_sound[sound]):
                firsts = self._first_sounds(name)
                if len(firsts) == len(sounds) and all(map(contains, sounds, firsts)):
                    yield name, _INITIALS


def _first_sounds(name: str) -> list[str]:
    return [(unidic().reading(word) or word)[0] for word in unidic().surfaces(name) if word.isalnum()]
