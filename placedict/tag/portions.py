"""Cutting a stream of texts into portions of about equal work."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

MOST_TEXTS = 2_000


def portions(items: Iterable[Item], length: Callable[[Item], int], enough: int) -> Iterator[list[Item]]:
    """Each ends as soon as it has enough characters, or the most texts."""
    portion, size = [], 0
    for item in items:
        portion.append(item)
        if (size := size + length(item)) >= enough or len(portion) == MOST_TEXTS:
            yield portion
            portion, size = [], 0
    if portion:
        yield portion
