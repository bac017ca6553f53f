"""Texts as Python programs hold them: one string, or a list, a generator or a data frame's column, with gaps."""

from collections.abc import Iterable, Mapping
from typing import Any


def is_one(texts: object) -> bool:
    """A string, or a gap in place of one: None, NaN or pandas' NA."""
    return isinstance(texts, str) or not isinstance(texts, Iterable)


def as_column(texts: Any) -> Iterable[Any]:
    """Refuses what would be iterated as something else than its texts."""
    if is_one(texts):
        return [texts]
    if isinstance(texts, bytes | bytearray):
        raise TypeError("Give text, not bytes: decode them first.")
    # By its type, because a pandas column answers to the labels of its rows.
    if isinstance(texts, Mapping) or hasattr(type(texts), "columns") or getattr(texts, "ndim", 1) > 1:
        raise TypeError('Give one column of texts, such as table["text"], not the whole table.')
    # Arrow's columns yield their own scalars, not strings.
    column: Iterable[Any] = texts.to_pylist() if hasattr(type(texts), "to_pylist") else texts
    return column
