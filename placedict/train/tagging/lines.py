"""The lines that the recogniser and the linker learn from, labelled or not. Test lines are left out here, once."""

import hashlib
import json
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from placedict.files.text_files import TextFile
from placedict.japanese.offsets import with_offsets
from placedict.japanese.text import normalise

LABELLED_BY_PEOPLE = ("gsd_train", "stockmark_train")
FORMAL = (*LABELLED_BY_PEOPLE, "wac", "wikinews", "jaquad", "kyoto_wiki")
WRITTEN = "written"
# It stands for a region that the project has not seen.
_NEVER_READ = "toyama_survey"
_VALIDATION_ONE_IN = {"gsd_train": 8, "stockmark_train": 8}
_VALIDATION_OTHERWISE = 12
_MARKED = re.compile(r"\[([+?]?)([^\]]+)\]")
_STATEMENT = re.compile(r"(?:^|(?<=。))[^。]+(?<!か)。")
_TYPES = {"": "LOC", "+": "FAC", "?": "EITHER"}


class Label(NamedTuple):
    start: int
    end: int
    type: str
    """LOC, FAC or EITHER."""
    name: str | None = None
    area: str | None = None
    """With `name`, the place that is meant. None where links were not labelled."""


class Line(NamedTuple):
    text: str
    """Normalised."""
    source: str
    labels: tuple[Label, ...] = ()

    @property
    def places(self) -> list[tuple[int, int, bool]]:
        return [(label.start, label.end, label.type == "FAC") for label in self.labels if label.type != "EITHER"]

    @property
    def is_for_validation(self) -> bool:
        return int(line_hash(self.text), 16) % _VALIDATION_ONE_IN.get(self.source, _VALIDATION_OTHERWISE) == 0


def line_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def invented_posts(path: Path) -> list[Line]:
    """In the file, [三茶] is an area, [+ハマスタ] a site and [?阪神] doubtful."""
    return [_unmarked(line) for line in TextFile(path).lines()]


class Lines:
    def __init__(self, data: Path, fixtures: Path) -> None:
        self._data, self._fixtures = data, fixtures

    @cached_property
    def by_people(self) -> list[Line]:
        rows = (
            (row, name) for name in LABELLED_BY_PEOPLE for row in _documents(self._data / f"annotated/{name}.jsonl")
        )
        return self._without_tests(
            _line(text, name, [Label(one["start"], one["end"], one["type"]) for one in spans])  # type: ignore[arg-type]
            for (text, spans), name in rows
        )

    @cached_property
    def by_model(self) -> list[Line]:
        """Dense in places and in look-alikes."""
        return self._by_hash("labels.tsv")

    @cached_property
    def hard_by_model(self) -> list[Line]:
        """Lines that a student of the other labels was unsure of. Only the final student learns from them."""
        return self._by_hash("hard_labels.tsv")

    @cached_property
    def written(self) -> list[Line]:
        return invented_posts(self._fixtures / "invented_posts.txt")

    @property
    def labelled(self) -> list[Line]:
        return [*self.by_people, *self.by_model, *self.written]

    def unlabelled(self, source: str) -> list[Line]:
        """Validation lines are left out too."""
        lines = self._without_tests(_line(text, source, ()) for text in dict.fromkeys(self._texts(source)))
        return [line for line in lines if _bare(line.text) not in self._labelled_texts]

    def _by_hash(self, file: str) -> list[Line]:
        """The repository has only hashes and offsets, so the text comes from the data folder."""
        _, *rows = (line.split("\t") for line in TextFile(self._fixtures / file).lines())
        labels = {(source, digest): spans for source, digest, *spans in rows}
        return self._without_tests(
            _line(text, source, map(_parsed_label, spans))
            for source in sorted({source for source, _ in labels})
            for text in self._texts(source)
            if (spans := labels.pop((source, line_hash(text)), None)) is not None
        )

    def _texts(self, source: str) -> Iterable[str]:
        assert source != _NEVER_READ
        if source == "wac":
            return (line for text, _ in _documents(self._data / "annotated/wac.jsonl.xz") for line in text.split("\n"))
        lines = TextFile(next(self._data.glob(f"text/**/{source}.txt.xz")), stated_encoding="utf-8").lines()
        # Its lines are whole paragraphs, and questions about them.
        return (one for line in lines for one in _STATEMENT.findall(line)) if source == "jaquad" else lines

    def _without_tests(self, lines: Iterable[Line]) -> list[Line]:
        return [line for line in lines if line.text and _bare(line.text) not in self._test_texts]

    @cached_property
    def _test_texts(self) -> set[str]:
        files = [self._data / "annotated/gsd_test.jsonl", *self._data.glob("linked/*.jsonl")]
        return {_bare(text) for file in files for text, _ in _documents(file)}

    @cached_property
    def _labelled_texts(self) -> set[str]:
        return {_bare(line.text) for line in (*self.labelled, *self.hard_by_model)}


def _bare(text: str) -> str:
    """Lines that differ only in punctuation are one line."""
    return re.sub(r"\W", "", normalise(text))


def _documents(path: Path) -> Iterator[tuple[str, list[dict[str, int]]]]:
    return ((row["text"], row["spans"]) for row in map(json.loads, TextFile(path, stated_encoding="utf-8").lines()))


def _parsed_label(cell: str) -> Label:
    start, end, kind, *link = cell.split("|")
    return Label(int(start), int(end), kind, *link)


def _unmarked(marked: str) -> Line:
    text, labels, done = "", [], 0
    for match in _MARKED.finditer(marked):
        text += marked[done : match.start()]
        labels.append(Label(len(text), len(text) + len(match[2]), _TYPES[match[1]]))
        text, done = text + match[2], match.end()
    return _line(text + marked[done:], WRITTEN, labels)


def _line(text: str, source: str, labels: Iterable[Label]) -> Line:
    normal, offsets = with_offsets(text)
    moved = (
        label._replace(start=bisect_left(offsets, label.start), end=bisect_left(offsets, label.end))
        for label in labels
        if label.type in _TYPES.values()
    )
    return Line(normal, source, tuple(moved))
