"""The formal name behind a nickname, from reading, spelling and context."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from operator import contains
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer

from placedict.arrays import Floats
from placedict.corpus.index import RADIUS
from placedict.discover.knowledge import Knowledge
from placedict.discover.makeup import Shape
from placedict.discover.rank import Candidates
from placedict.endings import ENDINGS
from placedict.mecab import Token, unidic
from placedict.records import LIKELY_PLACE
from placedict.text import as_reading, morae

MAX_CHOICES = 5

# How much each way of shortening a name counts.
_SAME_SOUND, _HEAD, _TWO_HEADS, _TAIL, _INITIALS, _CHARACTERS = 4.0, 2.5, 2.0, 1.5, 2.0, 1.5
_CONTEXT_WEIGHT, _FAME_WEIGHT, _PLACE_WEIGHT = 10.0, 0.25, 2.0
_GOOD_ENOUGH, _CONVINCING = 4.0, 3.0
_MAX_CLIPPED_MORAE = 5
_LONG_VOWEL = re.compile(
    "(?<=[オコソトノホモヨロゴゾドボポョ])[ウオ]|(?<=[ウクスツヌフムユルグズブプュ])ウ|(?<=[エケセテネヘメレゲゼデベペ])[イエ]|[ーッ]"
)
_PLAIN_SOUNDS = str.maketrans("ヂヅヲ", "ジズオ")
_INITIAL_SOUNDS = dict(
    zip(
        "ABCDEFGHIJKLMNOPRSTUVWYZ",
        "アエオ バビブベボ カキクケコシセチサ ダデドジ エイア フ ガギグゲゴジ ハヒフヘホ イア ジ カキクケコ "
        "ラリルレロ マミムメモ "
        "ナニヌネノ オワ パピプペポ ラリルレロ サシスセソ タチツテト ウユア ヴバビベボ ワウ ヤユヨ ザズゼゾ".split(),
        strict=True,
    )
)


class Suggestion(NamedTuple):
    names: list[str]
    """Best first."""
    confidence: float
    """In the first, from 0 to 1."""


def folded(reading: str) -> str:
    """A reading without its long vowels and stops, which people write in many ways: トオキョ and トウキョウ."""
    return _LONG_VOWEL.sub("", reading).translate(_PLAIN_SOUNDS)


class _FormalNames:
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
    return [(unidic().reading(word) or word)[0] for word in unidic().fields(name)[::3] if word.isalnum()]


def suggest(candidates: Candidates, scores: Floats, knowledge: Knowledge) -> dict[str, Suggestion]:
    """For each unlisted name that looks like a nickname, the likeliest formal names."""
    likely = np.flatnonzero(scores >= LIKELY_PLACE / 2).tolist()
    row_of = {candidates.names[position]: row for row, position in enumerate(likely)}
    uses, contexts = candidates.index.counts[candidates.numbers[likely]].tolist(), _context_vectors(candidates, likely)
    readings: dict[str, set[str]] = defaultdict(set)
    for entry in knowledge.entries:
        # Of the tens of thousands of towns, only those that people talk about get nicknames.
        if entry.reading and (entry.kind != "town" or entry.name in row_of) and not entry.alias_of:
            readings[entry.name].add(entry.reading)
    unread = {entry.name for entry in knowledge.entries if entry.kind != "town"} - readings.keys()
    for name in sorted(row_of.keys() | unread | knowledge.accepted):
        readings[name].update(filter(None, [unidic().reading(name)]))
    formal, suggestions, scratch = _FormalNames(readings), {}, np.zeros(contexts.shape[1])
    for nickname, row in row_of.items():
        shape = candidates.makeup.shapes[likely[row]]
        if nickname in knowledge.listed or shape in (Shape.COMMON_WORD, Shape.FRAGMENT):
            continue
        strengths: dict[str, float] = {}
        for name, strength in formal.matches(nickname):
            if _may_be_formal(name, nickname, shape, candidates.makeup.tokens[likely[row]], knowledge):
                strengths[name] = max(strength, strengths.get(name, 0))
        seen = [name for name in strengths if name in row_of]
        similarities = _similarities(contexts, row, [row_of[name] for name in seen], scratch)
        for name, similarity in zip(seen, similarities, strict=True):
            other = row_of[name]
            strengths[name] += (
                _CONTEXT_WEIGHT * similarity
                + _FAME_WEIGHT * math.log(max(1, uses[other]))
                + _PLACE_WEIGHT * scores[likely[other]]
            )
        for name in strengths.keys() - seen:
            strengths[name] += _PLACE_WEIGHT * 0.75
        ranked = sorted(
            (name for name in strengths if strengths[name] >= _GOOD_ENOUGH), key=lambda name: (-strengths[name], name)
        )
        if ranked:
            suggestions[nickname] = Suggestion(
                ranked[:MAX_CHOICES], min(1.0, (strengths[ranked[0]] - _GOOD_ENOUGH) / _CONVINCING)
            )
    return suggestions


def _similarities(contexts: sparse.csr_matrix, row: int, others: Sequence[int], zeros: Floats) -> list[float]:
    """SciPy's own product would go through the whole vocabulary for each row."""
    own, *rest = (slice(contexts.indptr[one], contexts.indptr[one + 1]) for one in (row, *others))
    zeros[contexts.indices[own]] = contexts.data[own]
    products = [float(zeros[contexts.indices[span]] @ contexts.data[span]) for span in rest]
    zeros[contexts.indices[own]] = 0
    return products


def _may_be_formal(name: str, nickname: str, shape: int, tokens: Sequence[Token], knowledge: Knowledge) -> bool:
    if name == nickname or name in knowledge.rejected:
        return False
    # パリ is a place in its own right, not short for パリ市庁舎. アキバ may still be 秋葉原.
    if shape in (Shape.UNIDIC_PLACE, Shape.WITH_PLACE) and (nickname in name or as_reading(name)):
        return False
    if shape == Shape.UNIDIC_PLACE and (name not in knowledge.listed or ",国," in tokens[0].features):
        return False
    # 朝倉遺跡 may be 朝倉氏遺跡, but 熊本城 is not 熊本県益城町.
    if shape != Shape.NEW_WORD and tokens[-1].surface in ENDINGS and len(nickname) > 2:
        return name.endswith(tokens[-1].surface) and name.startswith(tokens[0].surface)
    return len(name) > len(nickname) or name in knowledge.listed or as_reading(name) is None


def _context_vectors(candidates: Candidates, positions: Sequence[int]) -> sparse.csr_matrix:
    """TF-IDF over the surrounding words, which is steadier than word2vec for a name with five uses."""
    index = candidates.index
    windows, uses = index.windows_of(candidates.numbers[positions])
    around = np.delete(windows, RADIUS, axis=1).ravel()
    starts = np.append(0, np.cumsum(uses)) * 2 * RADIUS
    counts = sparse.csr_matrix((np.ones(len(around), np.float32), around, starts), (len(positions), len(index.words)))
    counts.sum_duplicates()
    return TfidfTransformer(sublinear_tf=True).fit_transform(counts) if len(positions) else counts
