"""What must be known of a kind of user dictionary in order to check one."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from placedict.dictionary.changes import Splits
from placedict.japanese.lattice import Parser
from placedict.japanese.text import INVISIBLE

Row = list[str]
Problem = tuple[str, str]
"""What is wrong, and the remedy."""

INTEGER = re.compile(r"-?[0-9]{1,12}")
_ODD_SPACE = re.compile(r"[^\S \u3000]")


class Kind(ABC):
    plain: Parser
    """The analyser without the dictionary."""
    encoding = "utf-8"
    """That of the system dictionary. A file may also be in UTF-8."""
    minds_crlf = False
    most_rows_for_a_surface: int
    too_many_rows: str

    def is_skipped(self, line: int, text: str) -> bool:
        return False

    def surface(self, row: Row) -> str:
        return row[0] if row else ""

    def is_a_name(self, row: Row) -> bool:
        return "固有名詞" in row[4:8]

    def compounds(self) -> Iterable[str]:
        return ()

    def splits(self, rows: Sequence[Row]) -> Splits | None:
        return None

    @abstractmethod
    def faults(self, row: Row, text: str) -> Iterator[Problem]: ...

    @abstractmethod
    def load(self, rows: Sequence[Row], folder: Path) -> Parser: ...


def surface_faults(surface: str) -> Iterator[Problem]:
    if not surface or surface != surface.strip() or INVISIBLE.search(surface):
        yield "the surface is empty, or has an outer space or an invisible character, so it does not match", "Trim it"
    elif _ODD_SPACE.search(surface):
        yield "the surface has a tab or a no-break space, so it does not match", "Write a plain space, or none"


def cost_faults(cost: str, beyond: str) -> Iterator[Problem]:
    """`beyond` says what becomes of a cost that is out of range, given as {}."""
    if not INTEGER.fullmatch(cost := cost.strip()):
        yield f"the cost {cost[:20]!r} is not a whole number", "Write one, such as 8000"
    elif not -32_768 <= int(cost) <= 32_767:
        wrapped = (int(cost) + 32_768) % 65_536 - 32_768
        yield f"the cost {cost} {beyond.format(wrapped)}", "Keep it within -32768 to 32767"
