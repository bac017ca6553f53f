"""A table of any format: first as a grid of cells, then with its header found and its columns judged."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from placedict.errors import InputError
from placedict.files.tables.skipped import Skipped
from placedict.japanese.text import normalise

if TYPE_CHECKING:
    from placedict.files.tables.profiles import Profile

Row = list[str]
NumberedRows = Iterator[tuple[int, Row]]

HEAD_LINES = 30
SAMPLE_ROWS = 1_000
PLAIN = "text"
"""The format of a file that has only lines."""


@dataclass(frozen=True)
class Grid:
    file: str
    format: str
    rows: Callable[[Collection[int] | None], NumberedRows]
    """Given the columns that are wanted, it may leave the others empty."""
    headings: Row | None = None
    """Set by the formats that name their columns."""
    sheet: str | None = None


@dataclass(frozen=True)
class Table:
    grid: Grid
    header_line: int
    """The header's last line, or 0."""
    headings: Row
    """Numbers, if there is no header."""
    profiles: Sequence["Profile"]
    columns: Mapping[str, Sequence[int]]
    """For each role found, its columns, best first."""

    @property
    def file(self) -> str:
        return self.grid.file

    @property
    def format(self) -> str:
        return self.grid.format

    @property
    def has_header(self) -> bool:
        return bool(self.header_line or self.grid.headings)

    def first(self, role: str) -> "Profile | None":
        return self.profiles[self.columns[role][0]] if role in self.columns else None

    def rows(self, wanted: Collection[int] | None = None, skipped: Skipped | None = None) -> NumberedRows:
        """The rows under the header that hold anything. With `skipped`, a few that are too wide are left out."""
        width, good, bad = len(self.headings), 0, list[InputError]()
        # Free text in the last column is often written with its commas bare.
        open_ended = width == 1 or any(width - 1 in self.columns.get(role, ()) for role in ("text", "query"))
        for line, row in self.grid.rows(wanted):
            if line <= self.header_line or row == self.headings or not (self.grid.headings or "".join(row).strip()):
                continue
            if len(row) != width:
                if open_ended:
                    row[width - 1 :] = [",".join(row[width - 1 :]).rstrip(",")] * (len(row) >= width)
                elif "".join(row[width:]).strip() and self.grid.sheet is None and self.has_header:
                    problem = f"the row has {len(row)} cells but the header has {width}"
                    error = InputError(self.file, line, problem, "Put quotes round cells that hold the separator")
                    if skipped is None or len(bad) > 10 + good / 10:
                        raise bad[0] if bad else error
                    bad.append(error)
                    skipped.add("rows skipped for having more cells than the header", line)
                    continue
                row += [""] * (width - len(row))
            good += 1
            yield line, row
        if len(bad) > good:
            raise bad[0]

    def describe(self, roles: Iterable[str]) -> str:
        def shown(role: str) -> str:
            columns = self.columns[role] if role in ("text", "area") else self.columns[role][:1]
            return " + ".join(normalise(self.headings[column])[:30] for column in columns)

        return "columns: " + ", ".join(f"{role} = {shown(role)}" for role in roles if role in self.columns)
