"""Many rows in one statement, which takes half the time of one statement for each."""

from collections.abc import Sequence
from itertools import chain, compress

from placedict.store.connection import Store

BATCH = 100
"""Rows. More would only make the statement slower to compile."""


def execute(db: Store, statement: str, rows: Sequence[Sequence[object]]) -> None:
    """Run a statement that has `VALUES {}` in it."""
    for start in range(0, len(rows), BATCH):
        columns = list(zip(*rows[start : start + BATCH], strict=True))
        # Binding None is slow, and many columns have nothing else.
        used = [column[0] is not None or column.count(None) < len(column) for column in columns]
        marks = f"({', '.join('?' if is_used else 'NULL' for is_used in used)})"
        values = list(chain.from_iterable(zip(*compress(columns, used), strict=True)))
        db.conn.execute(statement.format(", ".join([marks] * len(columns[0]))), values)
