"""Making the recogniser. A first student picks the lines that it is unsure of, and the teacher labels those."""

import logging
import pickle
import random
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

import numpy as np

from placedict.model.recogniser import Recogniser
from placedict.model.vocabulary import Vocabulary
from placedict.numeric.arrays import Matrix
from placedict.train.tagging import loop
from placedict.train.tagging.card import CARD
from placedict.train.tagging.lessons import Lesson, features_by_text, teach
from placedict.train.tagging.lines import FORMAL, LABELLED_BY_PEOPLE, WRITTEN, Line, Lines
from placedict.train.tagging.onnx_graph import write_recogniser
from placedict.train.tagging.student import COMPONENTS, Student
from placedict.train.tagging.swaps import LookAlikes, Swapper
from placedict.train.tagging.teacher import Teacher, taught
from placedict.train.word_vectors import word_vectors

Result = TypeVar("Result")

# For each corpus: how many of its lines the first student reads, and how many characters the teacher labels.
QUOTAS = {
    "wac": (30_000, 150_000),
    "jaquad": (90_000, 2_200_000),
    "wikinews": (60_000, 1_000_000),
    "kyoto_wiki": (50_000, 400_000),
    "forum": (40_000, 120_000),
    "fukui_survey": (60_000, 300_000),
    "realpersonachat": (120_000, 250_000),
    "multiparty_chat": (50_000, 70_000),
    "yj_news_chat": (15_000, 150_000),
    "jmultiwoz": (20_000, 70_000),
    "asdc": (30_000, 50_000),
    "quasi_reviews": (8_000, 30_000),
}
_LONGEST_TO_LABEL = 400
_THRESHOLDS = (0.25, 0.3, 0.35, 0.4, 0.45, 0.5)
_FIRST_PASSES, _PASSES = 5, 7
_LOOK_ALIKES = 16_000
_log = logging.getLogger(__name__)


class Distillation:
    """Each step keeps its result in `work`, and is not done again."""

    def __init__(self, lines: Lines, vectors: Path, work: Path) -> None:
        self._lines, self._work = lines, work
        words, self._vectors = word_vectors(vectors, COMPONENTS)
        self._vocabulary = Vocabulary.of(words)
        self._validation = [line for line in lines.labelled if line.is_for_validation]
        self._labelled = [
            Lesson(line.text, line.source, loop.targets_of(line))
            for line in lines.labelled
            if not line.is_for_validation
        ]
        self._teacher: Callable[[], Teacher] = cache(lambda: taught(lines, work))

    def first_student(self) -> Student:
        student, rng = Student(self._vectors), random.Random(0)
        swapper = Swapper(self._labelled, rng)
        passes = [[*self._labelled, *_swapped(self._labelled, swapper, rng, 1.0)] for _ in range(_FIRST_PASSES)]
        teach(student, self._vocabulary, passes, 2e-3, self._work / "first_student.pt")
        self._write(student, self._work / "first_student.onnx")
        return student

    def answers(self) -> list[Lesson]:
        return [one for source in QUOTAS for one in _kept(self._work / f"{source}.pickle", lambda: self._asked(source))]  # noqa: B023

    def final_student(self, out: Path) -> None:
        student, answers, rng = self.first_student(), self._blended(self.answers()), random.Random(1)
        answers += (Lesson(line.text, line.source, loop.targets_of(line)) for line in self._lines.hard_by_model)
        swapper, look_alikes = Swapper([*self._labelled, *answers], rng), LookAlikes([*self._labelled, *answers])
        written = [lesson for lesson in self._labelled if lesson.source == WRITTEN]

        def passes() -> Iterator[list[Lesson]]:
            for _ in range(_PASSES):
                swapped = _swapped(answers, swapper, rng, 0.3) + _swapped(
                    [*self._labelled, *written], swapper, rng, 1.0
                )
                yield [*answers, *self._labelled, *swapped, *look_alikes.swapped(rng, _LOOK_ALIKES)]

        teach(student, self._vocabulary, passes(), 2e-3, self._work / "student.pt")
        # People's labels are few beside the rest, so they have more of the last word on where a name ends.
        rng, by_people = random.Random(2), [one for one in self._labelled if one.source in LABELLED_BY_PEOPLE]
        last = [*rng.sample(answers, len(answers) // 4), *self._labelled, *by_people, *by_people]
        last += (
            *_swapped([*self._labelled, *by_people], swapper, rng, 0.6),
            *look_alikes.swapped(rng, _LOOK_ALIKES // 3),
        )
        teach(student, self._vocabulary, [last], 4e-4, self._work / "last_pass.pt")
        self._write(student, out)

    def _blended(self, answers: Sequence[Lesson]) -> list[Lesson]:
        """The first student knows the built-in places, and on informal text it is as good as the teacher."""
        own = _tags(Recogniser(self._work / "first_student.onnx"), answers)
        shares = (0.2 if lesson.source in FORMAL else 0.5 for lesson in answers)
        return [
            lesson._replace(targets=(1 - share) * lesson.targets + share * rows)
            for lesson, rows, share in zip(answers, own, shares, strict=True)
        ]

    def _asked(self, source: str) -> list[Lesson]:
        (to_read, to_label), rng = QUOTAS[source], random.Random(source)
        lines = [line for line in self._lines.unlabelled(source) if len(line.text) <= _LONGEST_TO_LABEL]
        lines = rng.sample(lines, min(to_read, len(lines)))
        tags = _tags(Recogniser(self._work / "first_student.onnx"), lines)
        doubts = np.array([np.sqrt(1 - rows.max(1)).sum() / (len(rows) + 10) for rows in tags])
        # Drawn by chance, in proportion to the square of the doubt, since the student is also sure and wrong.
        order = np.argsort(np.array([rng.expovariate(1) for _ in lines]) / (doubts**2 + 1e-5))
        chosen = [lines[at] for at in order[np.cumsum([len(lines[at].text) for at in order]) <= to_label]]
        _log.info("The teacher labels %d of %d lines of %s", len(chosen), len(lines), source)
        return [
            Lesson(line.text, source, rows.copy())
            for line, rows in zip(chosen, self._teacher().label(chosen), strict=True)
        ]

    def _write(self, student: Student, path: Path) -> None:
        """With the threshold that does best on the validation lines."""
        write_recogniser(student, self._vocabulary, {"threshold": 0}, path)
        tags = list(_tags(Recogniser(path), self._validation))
        scores = {threshold: loop.f1_by_source(self._validation, tags, threshold) for threshold in _THRESHOLDS}
        best = max(scores, key=lambda threshold: scores[threshold]["all"])
        _log.info("%s at %s: %s", path.name, best, scores[best])
        write_recogniser(student, self._vocabulary, CARD | {"threshold": best, "validation_f1": scores[best]}, path)


def _swapped(lessons: Sequence[Lesson], swapper: Swapper, rng: random.Random, share: float) -> list[Lesson]:
    return [new for lesson in lessons if rng.random() < share and (new := swapper.swapped(lesson))]


def _tags(recogniser: Recogniser, lines: Sequence[Line | Lesson]) -> Iterator[Matrix]:
    for first in range(0, len(lines), 2_000):
        features = features_by_text([line.text for line in lines[first : first + 2_000]], recogniser.vocabulary)
        tags = recogniser.tags(np.vstack(features), list(map(len, features)))
        yield from (tags[start : end - 1] for start, end in pairwise(np.cumsum([0, *map(len, features)])))


def _kept(file: Path, make: Callable[[], Result]) -> Result:
    if not file.exists():
        file.with_suffix(".partial").write_bytes(pickle.dumps(make()))
        file.with_suffix(".partial").replace(file)
    result: Result = pickle.loads(file.read_bytes())
    return result
