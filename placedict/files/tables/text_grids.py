"""Whether a text file has columns, and what separates them."""

import csv
from collections import Counter
from collections.abc import Sequence

from placedict.files.tables.delimited import FORMATS, LINES_JUDGED, first_rows, is_well_quoted, numbered_rows
from placedict.files.tables.header import heading_count
from placedict.files.tables.table import HEAD_LINES, PLAIN, Grid, Row
from placedict.files.text_files import TextFile
from placedict.japanese.looks import Look, look_of
from placedict.japanese.text import normalise

_SUFFIXES = (".csv", ".tsv")


def grid(file: TextFile) -> Grid:
    """A file whose lines have no cells is a grid of one column."""
    head = file.head(LINES_JUDGED)
    mark = _headers_delimiter(head) or _common_delimiter(head, file.suffix in _SUFFIXES)
    if not mark and file.suffix in _SUFFIXES and any(line.startswith('"') for line in head):
        mark = "," if is_well_quoted(file.head(1000), ",") else None
    if mark:
        return Grid(str(file), FORMATS[mark], lambda _: numbered_rows(file, mark))
    return Grid(str(file), PLAIN, lambda _: ((line, [text]) for line, text in enumerate(file.lines(), 1)))


def _headers_delimiter(head: Sequence[str]) -> str | None:
    headers = [(heading_count(row), mark) for _, mark, row in first_rows(head[:HEAD_LINES]) if len(row) > 1]
    count, mark = max(headers, key=lambda header: header[0], default=(0, ""))
    return mark if count > 1 else None


def _common_delimiter(head: Sequence[str], is_expected: bool) -> str | None:
    """Prose has commas too, so a file that is not named as a table must be regular to be one."""
    found = []
    for mark in FORMATS:
        quoting = csv.QUOTE_MINIMAL if is_well_quoted(head, mark) else csv.QUOTE_NONE
        rows = [row for row in csv.reader(head, delimiter=mark, quoting=quoting) if "".join(row).strip()]  # type: ignore[arg-type]
        split = [row for row in rows if len(row) > 1 and (mark != "\t" or is_expected or "".join(row[1:]).strip())]
        if not split:
            continue
        width, alike = Counter(map(len, split)).most_common(1)[0]
        # Titles and footnotes may outnumber a short table's rows.
        is_most = len(split) > len(rows) / 2 or (is_expected and alike == len(split) > 1 and len(rows) < HEAD_LINES)
        is_regular = alike >= max(2, 0.8 * len(rows)) and _is_unlike_prose([row for row in split if len(row) == width])
        if is_most and (is_expected or mark == "\t" or is_regular):
            found.append((len(split) + alike, mark == "\t", mark == ";" and alike == len(rows), width, mark))
    return max(found)[-1] if found else None


def _is_unlike_prose(rows: Sequence[Row]) -> bool:
    """It has a heading, or a column that prose would not fill: with numbers, times, codes, kana or areas."""
    if heading_count(rows[0]) or min(len(rows), len(rows[0])) >= 4:
        return True
    formal = (Look.NUMBER, Look.TIME, Look.CODE, Look.KANA, Look.MUNICIPALITY, Look.PREFECTURE, Look.ADDRESS)
    columns = ([normalise(cell) for cell in column] for column in zip(*rows[1:HEAD_LINES], strict=True))
    return any(all(value and look_of(value) in formal for value in column) for column in columns)
