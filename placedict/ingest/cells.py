"""Checks on a name and its coordinates, and the tally of what a file's reader did not take as it stood."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from placedict.errors import InputError
from placedict.japanese.text import MAX_NAME_LENGTH

_SHOWN_LINES = 5


class Skipped:
    """What was left out of a file, or left off a name, by cause."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._lines: dict[str, list[int]] = defaultdict(list)

    def add(self, cause: str, line: int | None = None) -> None:
        self._counts[cause] += 1
        if line and self._counts[cause] <= _SHOWN_LINES:
            self._lines[cause].append(line)

    def describe(self) -> Iterator[str]:
        for cause, count in self._counts.items():
            lines = ", ".join(map(str, self._lines[cause])) + ", ..." * (count > _SHOWN_LINES)
            yield f"{cause}: {count:,}" + f" (line {lines})" * bool(self._lines[cause])


def within_limit(name: str, file: str, line: int) -> str:
    if len(name) > MAX_NAME_LENGTH:
        problem = f"the name is longer than {MAX_NAME_LENGTH} characters"
        raise InputError(file, line, problem, "Shorten it, or use --as corpus if this is running text")
    return name


def coordinates(
    lat_cell: str, lon_cell: str, file: str, line: int, skipped: Skipped
) -> tuple[float | None, float | None]:
    if not (lat_cell and lon_cell):
        if lat_cell or lon_cell:
            skipped.add("coordinates left out for lacking latitude or longitude", line)
        return None, None
    try:
        lat, lon = (float(cell.replace(",", ".").replace("−", "-").strip("°, .")) for cell in (lat_cell, lon_cell))
    except ValueError:
        problem = f"the coordinates {lat_cell[:40]!r}, {lon_cell[:40]!r} are not numbers"
        raise InputError(file, line, problem, "Write decimal degrees, or leave both empty") from None
    if abs(lat) <= 90 and abs(lon) <= 180 and lat and lon:
        return lat, lon
    swapped = abs(lon) <= 90 < abs(lat) <= 180
    skipped.add(f"coordinates left out for being {'swapped' if swapped else 'out of range'}", line)
    return None, None
