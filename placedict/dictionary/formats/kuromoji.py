"""Kuromoji's rows, and Janome's simple ones, which likewise match wherever their characters occur."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from placedict.dictionary.changes import Splits
from placedict.dictionary.formats.kind import Kind, Problem, Row, surface_faults
from placedict.dictionary.targets.kuromoji import KuromojiTarget, modelled
from placedict.japanese import mecab
from placedict.japanese.lattice import Parser


class KuromojiRows(Kind):
    most_rows_for_a_surface = 1
    too_many_rows = "an earlier row has this surface, which stops the dictionary from loading"

    def __init__(self) -> None:
        self.plain = KuromojiTarget().parser

    def is_skipped(self, line: int, text: str) -> bool:
        return not text.strip() or text.startswith("#")

    def is_a_name(self, row: Row) -> bool:
        return False

    def splits(self, rows: Sequence[Row]) -> Splits:
        return {row[0]: row[1].split() for row in rows}

    def faults(self, row: Row, text: str) -> Iterator[Problem]:
        if len(row) != 4:
            yield f"the row has {len(row)} columns, not 4", "Write surface,segments,readings,part of speech"
            return
        surface, segments, readings = row[0], row[1].split(), row[2].split()
        yield from surface_faults(surface)
        if "#" in text:
            yield "Lucene 8 takes # for the start of a comment, and fails to load", "Remove the row"
        if " " in surface.strip():
            yield "a space in the surface puts the segments in the wrong places", "Write a row for each word"
        elif "".join(segments) != "".join(surface.split()):
            yield "the segments do not add up to the surface", "Put another name for it in the synonym file"
        if len(segments) != len(readings):
            yield f"{len(segments)} segments have {len(readings)} readings", "Give one reading for each segment"

    def load(self, rows: Sequence[Row], folder: Path) -> Parser:
        return modelled((row[0] for row in rows), folder)


class SimpleRows(Kind):
    most_rows_for_a_surface = 1
    too_many_rows = "an earlier row has this surface, so only one of them is used"

    def __init__(self) -> None:
        self.plain = mecab.system_analyser(mecab.ipadic_folder())

    def is_a_name(self, row: Row) -> bool:
        return True

    def faults(self, row: Row, text: str) -> Iterator[Problem]:
        if len(row) != 3:
            yield f"the row has {len(row)} columns, not 3", "Write surface,part of speech,reading"
        else:
            yield from surface_faults(row[0])

    def load(self, rows: Sequence[Row], folder: Path) -> Parser:
        return modelled((row[0] for row in rows), folder, searching=False)
