"""Lessons with their names swapped for others, so that contexts are learnt and not names."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from placedict.japanese.mecab import unidic
from placedict.japanese.offsets import with_offsets
from placedict.japanese.text import KATAKANA
from placedict.japanese.variants import spelling_key
from placedict.model.tags import TAGS, spans_of, tags_of
from placedict.places.builtin import Naming, builtin
from placedict.records import SITE_TYPES, PlaceType
from placedict.train.tagging.lessons import Lesson
from placedict.train.tagging.lines import FORMAL

_SURE_SPAN = 0.8
_IN_KATAKANA = re.compile(f"[{KATAKANA}]{{3,}}")


class Swapper:
    """Puts other places in the place of those in a line."""

    def __init__(self, lessons: Sequence[Lesson], rng: random.Random) -> None:
        self._rng = rng
        # By whether the text is formal and the place a site, lists that are each as likely to be drawn from.
        pools: dict[tuple[bool, bool, str], set[str]] = defaultdict(set)
        for lesson in lessons:
            for start, end, is_site, *_ in spans_of(lesson.targets, _SURE_SPAN) if lesson.targets[:, 1:].any() else ():
                pools[lesson.source in FORMAL, is_site, "seen"].add(lesson.text[start:end])
        for name in builtin().names():
            found = builtin().likeliest_kind(spelling_key(name))
            if found and len(name) > 1 and (pool := _pool(found.place.type, found.place.prominence, found.naming)):
                for formal in (False, True) if found.naming < Naming.NICKNAME else (False,):
                    is_site = found.place.type in SITE_TYPES and found.naming is not Naming.STEM
                    pools[formal, is_site, pool].add(with_offsets(name)[0])
        self._pools: dict[tuple[bool, bool], list[list[str]]] = defaultdict(list)
        for (formal, is_site, pool), names in sorted(pools.items()):
            self._pools[formal, is_site] += [sorted(names)] * (3 if pool == "seen" else 1)
        self._stations, self._lines = (
            sorted(name for name, _ in builtin().types() if name.endswith(ending)) for ending in "駅線"
        )
        self._addresses = sorted(_addresses(rng))

    def swapped(self, lesson: Lesson) -> Lesson | None:
        texts, targets, done = [], [], 0
        for start, end, is_site, *_ in spans_of(lesson.targets, _SURE_SPAN):
            is_an_address = not is_site and lesson.text[end - 1] in "市区町村" and self._rng.random() < 0.5
            pool = (
                self._addresses if is_an_address else self._rng.choice(self._pools[lesson.source in FORMAL, is_site])
            )
            # The 米 of 米国 or 日米 stands where no other name could.
            if end - start > 1:
                names = [self._rng.choice(pool)]
                if is_site and lesson.text[end - 1] == "駅" and lesson.text[start - 1 : start] != "線":
                    names = [self._rng.choice(self._lines)] * (self._rng.random() < 0.2) + [
                        self._rng.choice(self._stations)
                    ]
                texts += [lesson.text[done:start], *names]
                tags = np.concatenate([tags_of(len(name), [(0, len(name), is_site)]) for name in names])
                targets += [lesson.targets[done:start], np.eye(TAGS, dtype=np.float32)[tags]]
                done = end
        rest = lesson.targets[done:]
        return Lesson("".join(texts) + lesson.text[done:], lesson.source, np.vstack([*targets, rest])) if done else None


def _pool(kind: PlaceType, prominence: float, naming: Naming) -> str | None:
    if naming >= Naming.NICKNAME:
        return "nicknames"
    if prominence >= 2:
        return "known"
    return None if naming is Naming.STEM or kind is PlaceType.TOWN else "minor"


def _addresses(rng: random.Random) -> Iterator[str]:
    """Written as people do, with or without the prefecture, 大字 and 丁目."""
    for name in rng.sample(sorted(builtin().names()), 12_000):
        for place in builtin().named(name)[:1]:
            if place.type is PlaceType.TOWN and place.municipality:
                parts = (rng.choice(("", place.prefecture)), place.municipality, rng.choice(("",) * 8 + ("大字", "字")))
                block = rng.choice(("",) * 10 + ("1丁目", "2丁目", "三丁目"))
                yield with_offsets(f"{parts[0]}{parts[1]}{parts[2]}{name}{block}")[0]


class LookAlikes:
    """Puts names that look like places where people and things stood, or every strange name would seem a place."""

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self._slots = [
            (lesson, token.start, token.end, is_foreign)
            for lesson in lessons
            for token in unidic().tokens(lesson.text)
            if (token.is_proper or token.unknown) and lesson.targets[token.start : token.end, 0].min() > _SURE_SPAN
            if (is_foreign := bool(_IN_KATAKANA.fullmatch(token.surface))) or ",人名,姓," in token.features
        ]
        # Forum posts are few, and are where people go by bare surnames.
        self._weights = [1 if lesson.source in FORMAL else 4 for lesson, _, _, _ in self._slots]
        foreign = {lesson.text[start:end] for lesson, start, end, is_foreign in self._slots if is_foreign}
        surnames = [
            name
            for name in sorted(builtin().names())
            if len(name) == 2 and (found := builtin().likeliest_kind(spelling_key(name)))
            if ",人名,姓," in (first := unidic().tokens(f"{name}さん")[0]).features and first.surface == name
            for _ in range(int(found.place.prominence**3) // 8)
        ]
        self._pools = {True: sorted(foreign), False: surnames}

    def swapped(self, rng: random.Random, count: int) -> Iterator[Lesson]:
        for (text, source, targets), start, end, is_foreign in rng.choices(self._slots, self._weights, k=count):
            name = rng.choice(self._pools[is_foreign])
            rows = np.vstack([targets[:start], targets[[start] * len(name)], targets[end:]])
            yield Lesson(text[:start] + name + text[end:], source, rows)
