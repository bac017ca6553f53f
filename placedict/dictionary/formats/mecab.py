"""MeCab's rows, with the faults that its compiler crashes on or says nothing about."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path

from placedict.dictionary.formats.kind import INTEGER, Kind, Problem, Row, cost_faults, surface_faults
from placedict.japanese import mecab
from placedict.japanese.dictionary_files import is_encodable
from placedict.japanese.lattice import Parser

IPADIC_WIDTH = 13
_LINE_BUFFER = 8_192
# Not every dictionary ships its tables of ids, so these words lend theirs when a row leaves its ids to the compiler.
_MODELS = "札幌 日本 東芝 富士山 田中 太郎 番組 勉強 静か".split()


class MeCabRows(Kind):
    plain: mecab.Analyser
    minds_crlf = True
    most_rows_for_a_surface = 255
    too_many_rows = "more than 255 rows have this surface, so the word is never found"

    def __init__(self, dicdir: Path) -> None:
        self.plain, self.encoding = mecab.system_analyser(mecab.readable_twin(dicdir)), mecab.encoding_of(dicdir)
        self._width = 4 + len(next(csv.reader([self.plain.system_rows("札幌")[0].features])))
        self._id_limits = self.plain.context_id_limits()
        self._classes = _left_classes(self.plain.dicdir)

    def faults(self, row: Row, text: str) -> Iterator[Problem]:
        # IPAdic's readers take the columns that they know, so a row may have more.
        is_extended = self._width == IPADIC_WIDTH < len(row) and INTEGER.fullmatch(row[3].strip())
        if not text.strip():
            yield "a blank line stops the compiler", "Remove it"
        elif len(text.encode()) >= _LINE_BUFFER:
            yield "the row is over 8 KB, so it and all later rows are dropped", "Shorten it"
        elif len(row) != self._width and not (is_extended and not INTEGER.fullmatch(row[4].strip())):
            quoting = len(row) > self._width or text.startswith('"')
            yield (
                f"the row has {len(row)} columns and this dictionary has {self._width}, which can crash parsing",
                "Put quotes round a cell that has a comma, and double its own quotes"
                if quoting
                else "Fill the rest with *",
            )
        else:
            yield from surface_faults(row[0])
            yield from cost_faults(row[3], "wraps round to {}")
            yield from self._id_faults(row)
            if row[0] == "日本" and any("," in cell for cell in row):
                yield "a comma in a row for 日本 stops fugashi from starting", "Remove the comma"
            if self.encoding != "utf-8" and not is_encodable(row[0], self.encoding):
                yield f"the surface has a character that {self.encoding} lacks", "Remove the row"

    def load(self, rows: Sequence[Row], folder: Path) -> Parser:
        filled = ([row[0], *self._ids_like(row), *row[3:]] if _leaves_ids(row) else row for row in rows)
        return mecab.compiled(filled, folder / "user.csv", self.plain.dicdir)

    def _id_faults(self, row: Row) -> Iterator[Problem]:
        ids = [cell.strip() for cell in row[1:3]]
        if _leaves_ids(row):
            if self._classes and ",".join(row[4:8]) not in self._classes.values():
                yield "no context id fits this part of speech", "Use the system dictionary's parts of speech"
        elif not all(
            INTEGER.fullmatch(cell) and 0 <= int(cell) < limit for cell, limit in zip(ids, self._id_limits, strict=True)
        ):
            yield f"the context ids {'/'.join(ids)[:40]} are not in this dictionary", "Copy them from a similar word"
        elif (meaning := self._classes.get(int(ids[0]))) and meaning.partition(",")[0] != row[4]:
            yield f"the context id {ids[0]} means {meaning} here, not {row[4]}", "It may be another dictionary's id"

    def _ids_like(self, row: Row) -> tuple[int, int]:
        """Those of the model word whose part of speech is nearest."""
        models = [self.plain.system_rows(f"{word}です")[0] for word in _MODELS]
        best = max(
            models, key=lambda model: [a == b for a, b in zip(model.features.split(","), row[4:8], strict=False)]
        )
        return best.left_id, best.right_id


def _leaves_ids(row: Row) -> bool:
    return {cell.strip() for cell in row[1:3]} <= {"", "-1"}


def _left_classes(dicdir: Path) -> dict[int, str]:
    """The part of speech of each left id. UniDic 3 lists them out of order, and some more than once."""
    if not (dicdir / "left-id.def").exists():
        return {}
    lines = (line.partition(" ") for line in (dicdir / "left-id.def").read_text("utf-8", "replace").splitlines())
    return {int(number): ",".join(columns.split(",")[:4]) for number, _, columns in lines if number.isdecimal()}
