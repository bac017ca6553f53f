"""How the built-in names are used in real text. `python -m placedict.train.name_uses` measures the table."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from placedict.places.rows import lines_of

TABLE = Path(__file__).with_name("uses.tsv")


class Uses(NamedTuple):
    as_place: int
    otherwise: int
    """As a person, an ordinary word or a phrase."""
    by_chance: int = 0
    """Its characters across or inside other words, as 京都 is in 東京都."""


def uses_of(name: str) -> Uses | None:
    """None if it was not measured."""
    cells = _table().get(name)
    return None if cells is None else Uses(*map(int, cells.split("\t")))


def is_mostly_a_place(name: str) -> bool:
    uses = uses_of(name)
    return uses is not None and uses.as_place > 4 * (uses.otherwise + 1) + uses.by_chance


@cache
def _table() -> dict[str, str]:
    return dict(line.split("\t", 1) for line in lines_of(TABLE))
