"""How long work reports on itself. The library never prints."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

Item = TypeVar("Item")

Progress = Callable[[str, int, int | None], None]
"""Called with a task's description, the work done so far, and the total if that is known."""


def silent(task: str, done: int, total: int | None) -> None:
    """Ignore progress."""


def counted(
    items: Iterable[Item], task: str, progress: Progress, total: int | None = None, *, every: int = 1
) -> Iterator[Item]:
    """The items, reporting how many have gone by."""

    def groups() -> Iterator[list[Item]]:
        rest, done = iter(items), 0
        progress(task, done, total)
        while group := list(islice(rest, every)):
            yield group
            done += len(group)
            progress(task, done, total)

    return chain.from_iterable(groups())
