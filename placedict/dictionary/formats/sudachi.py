"""Sudachi's rows, with or without a header."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from placedict.dictionary.formats.kind import Kind, Problem, Row, cost_faults, surface_faults
from placedict.dictionary.targets.sudachi import SudachiTarget
from placedict.japanese.lattice import Parser

WIDTHS = (18, 19)
_HEADERLESS = ["indexform", "leftid", "rightid", "cost", "headword"]


def header_of(row: Row) -> list[str] | None:
    names = [cell.replace("_", "").lower() for cell in row]
    return names if {"indexform", "leftid", "cost"} <= set(names) else None


class SudachiRows(Kind):
    most_rows_for_a_surface = 127
    too_many_rows = "more than 127 rows have this surface, which Sudachi 0.6 cannot build"

    def __init__(self, first_row: Row, system: Path | None) -> None:
        self._target = SudachiTarget(system)
        self.plain = self._target.parser
        self._header = [first_row] if header_of(first_row) else []
        self._columns = header_of(first_row) or _HEADERLESS
        self._widths = (len(first_row),) if self._header else WIDTHS

    def is_skipped(self, line: int, text: str) -> bool:
        return line == 1 and bool(self._header)

    def surface(self, row: Row) -> str:
        """None for a row that is only a part of others."""
        cells = dict(zip(self._columns, row, strict=False))
        return "" if cells.get("leftid") == "-1" else cells.get("headword") or cells.get("indexform", "")

    def is_a_name(self, row: Row) -> bool:
        return "固有名詞" in row

    def compounds(self) -> Iterable[str]:
        return self._target.compounds

    def faults(self, row: Row, text: str) -> Iterator[Problem]:
        if len(row) not in self._widths:
            yield f"the row has {len(row)} columns, not {self._widths[0]}", "Quote a cell that has a comma"
            return
        cells = dict(zip(self._columns, row, strict=False))
        yield from cost_faults(cells["cost"], "is refused")
        if self.surface(row):
            yield from surface_faults(lookup := cells["indexform"])
            if "\\u" not in lookup and (wanted := self._target.key(lookup)) != " ".join(lookup.split()):
                yield "the lookup form is not normalised, so it never matches", f"Write {wanted}"

    def load(self, rows: Sequence[Row], folder: Path) -> Parser:
        """Splits are left out: they do not change the longest units, and may refer to a faulty row by number."""
        if self._header:
            return self._target.built([*self._header, *rows], folder)
        return self._target.built(([*row[:13], "*", "A", "*", "*", "*"] for row in rows), folder)
