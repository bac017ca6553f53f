"""The tally of what a reader did not take as it stood."""

from collections import Counter, defaultdict
from collections.abc import Iterator

_SHOWN = 5


class Skipped:
    """What was left out of a file, or left off a name, by cause."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._places: dict[str, list[int | str]] = defaultdict(list)

    def add(self, cause: str, where: int | str | None = None) -> None:
        """`where` is a line, or the name of a sheet or file."""
        self._counts[cause] += 1
        if where and self._counts[cause] <= _SHOWN:
            self._places[cause].append(where)

    def describe(self) -> Iterator[str]:
        for cause, count in self._counts.items():
            places = self._places[cause]
            shown = "line " * any(isinstance(place, int) for place in places) + ", ".join(map(str, places))
            yield f"{cause}: {count:,}" + f" ({shown}{', ...' * (count > _SHOWN)})" * bool(places)
