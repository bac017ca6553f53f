"""Training the student: on labels, on the teacher's answers, and on both with their names swapped for others."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from placedict.japanese.mecab import MAX_PIECE_LENGTH
from placedict.japanese.offsets import with_offsets
from placedict.japanese.variants import spelling_key
from placedict.model.features import Column, Features, Vocabulary, features_of
from placedict.model.tags import TAGS, spans_of, tags_of
from placedict.numeric.arrays import Matrix
from placedict.places.builtin import Naming, builtin
from placedict.places.matching import builtin_matcher
from placedict.records import SITE_TYPES, PlaceType
from placedict.train.tagging import loop
from placedict.train.tagging.lines import LABELLED_BY_PEOPLE
from placedict.train.tagging.student import Student

_CHARACTERS_PER_BATCH = 3_000
_TEXTS_AT_ONCE = 400
# So that it cannot lean on what it knows, single names and whole lines lose their matches, and words their identity.
_HIDDEN_NAMES, _HIDDEN_LINES, _HIDDEN_WORDS = 0.12, 0.08, 0.12
_SURE_SPAN = 0.8
_FORMAL = (*LABELLED_BY_PEOPLE, "wac", "wikinews", "jaquad", "kyoto_wiki")


class Lesson(NamedTuple):
    text: str
    source: str
    targets: Matrix


class Swapper:
    """Puts other names in the place of those in a line, so that contexts are learnt and not names."""

    def __init__(self, lessons: Sequence[Lesson], rng: random.Random) -> None:
        self._rng = rng
        # By whether the text is formal and the place a site, lists that are each as likely to be drawn from.
        pools: dict[tuple[bool, bool, str], set[str]] = defaultdict(set)
        for lesson in lessons:
            for start, end, is_site, *_ in spans_of(lesson.targets, _SURE_SPAN) if lesson.targets[:, 1:].any() else ():
                pools[lesson.source in _FORMAL, is_site, "seen"].add(lesson.text[start:end])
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
                self._addresses if is_an_address else self._rng.choice(self._pools[lesson.source in _FORMAL, is_site])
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


def features_by_text(texts: Sequence[str], vocabulary: Vocabulary, rng: random.Random | None = None) -> list[Features]:
    """With `rng`, some of what is known is hidden."""
    found: list[Features] = []
    matcher, random_bits = builtin_matcher(), np.random.default_rng(rng.getrandbits(32) if rng else 0)
    for first in range(0, len(texts), _TEXTS_AT_ONCE):
        some = texts[first : first + _TEXTS_AT_ONCE]
        edges = np.cumsum([0, *(len(text) + 1 for text in some)])
        matches = matcher.find(spelling_key("\n".join(some)))
        if rng:
            is_shown = random_bits.random(len(some)) > _HIDDEN_LINES
            matches = matches[is_shown[np.searchsorted(edges, matches[:, 1], side="right") - 1]]
            matches = matches[random_bits.random(len(matches)) > _HIDDEN_NAMES]
        matches[:, 0] = matcher.sorts(matches[:, 0])
        features = features_of(some, matches, vocabulary)
        if rng:
            for column in (Column.WORD, Column.PAIR, Column.WORD_VECTOR, Column.COMPOUND_VECTOR):
                is_hidden = random_bits.random(1 << 16) < _HIDDEN_WORDS * (1 if "VECTOR" in column.name else 2)
                features[is_hidden[features[:, column]], column] = 0
        found += (features[start:end] for start, end in pairwise(edges))
    return found


def teach(
    student: Student, vocabulary: Vocabulary, passes: Sequence[Sequence[Lesson]], rate: float, checkpoint: Path
) -> None:
    """Each pass is shuffled. Features are made as they are needed, and so are hidden anew each time."""
    rng = random.Random(checkpoint.stem)
    batches: list[list[Lesson]] = []
    for lessons in passes:
        size = _CHARACTERS_PER_BATCH
        for lesson in rng.sample(lessons, len(lessons)):
            if size >= _CHARACTERS_PER_BATCH:
                batches.append([])
                size = 0
            if len(lesson.text) <= MAX_PIECE_LENGTH:
                batches[-1].append(lesson)
                size += len(lesson.text) + 1
    sparse = list(student.tables.parameters())
    dense = [one for name, one in student.named_parameters() if not name.startswith("tables")]
    optimisers = [
        torch.optim.AdamW(dense, rate, weight_decay=0.05, fused=True),
        torch.optim.SparseAdam(sparse, 3 * rate, eps=1e-6),
    ]
    newline = np.eye(1, TAGS, dtype=np.float32)

    def loss_of(lessons: list[Lesson]) -> torch.Tensor:
        features = features_by_text([lesson.text for lesson in lessons], vocabulary, rng)
        targets = np.vstack([rows for lesson in lessons for rows in (lesson.targets, newline)])
        logits = student(torch.from_numpy(np.vstack(features)).long(), list(map(len, features)))
        return loop.tag_loss(logits, torch.from_numpy(targets))

    loop.train(student, optimisers, batches, loss_of, checkpoint)
