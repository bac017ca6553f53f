"""CSV and its relatives, and plain lines."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import repeat
from operator import add

from placedict.errors import InputError
from placedict.files.tables.header import heading_count
from placedict.files.tables.table import HEAD_LINES, PLAIN, Grid, Row
from placedict.files.text_files import MAX_LINE_LENGTH, TextFile
from placedict.japanese.looks import Look, look_of
from placedict.japanese.text import normalise

_FORMATS = {"\t": "TSV", ",": "CSV", ";": "CSV", "|": "CSV"}
_SUFFIXES = (".csv", ".tsv")
_LINES_JUDGED = 200

_TAB_BETWEEN_CELLS = re.compile(r"[^,\s]\t[^,\s]")

csv.field_size_limit(MAX_LINE_LENGTH)


def numbered_rows(file: TextFile, delimiter: str) -> Iterator[tuple[int, Row]]:
    """Every row, with the line on which it starts."""
    quoted = delimiter != "\t" or _is_well_quoted(file.head(1000), delimiter)
    quoting = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    lines = map(add, file.lines(), repeat("\n"))
    reader = csv.reader(lines, delimiter=delimiter, quoting=quoting, strict=True, skipinitialspace=True)  # type: ignore[arg-type]
    line = 1
    try:
        for row in reader:
            yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        remedy = "Close the quote, and double any quote inside a quoted cell"
        raise InputError(str(file), line, f"the quoting is broken ({error})", remedy) from None


def first_rows(head: Sequence[str]) -> Iterator[tuple[int, str, Row]]:
    """(line, delimiter, cells) for each opening line with text, split by tabs or else into the most cells."""
    for line, text in enumerate(head, 1):
        if text.strip():
            tabbed = _TAB_BETWEEN_CELLS.search(text) is not None and text.count(",") <= text.count("\t") + 1
            splits = ((mark, next(csv.reader([text], delimiter=mark, skipinitialspace=True))) for mark in _FORMATS)
            yield line, *max(splits, key=lambda split: (split[0] == "\t" and tabbed, len(split[1]), split[0] == ","))


def grid(file: TextFile) -> Grid:
    """A file whose lines have no cells is a grid of one column."""
    head = file.head(_LINES_JUDGED)
    mark = _headers_delimiter(head) or _common_delimiter(head, file.suffix in _SUFFIXES)
    if not mark and file.suffix in _SUFFIXES and any(line.startswith('"') for line in head):
        mark = "," if _is_well_quoted(file.head(1000), ",") else None
    if mark:
        return Grid(str(file), _FORMATS[mark], lambda _: numbered_rows(file, mark))
    return Grid(str(file), PLAIN, lambda _: ((line, [text]) for line, text in enumerate(file.lines(), 1)))


def _headers_delimiter(head: Sequence[str]) -> str | None:
    headers = [(heading_count(row), mark) for _, mark, row in first_rows(head[:HEAD_LINES]) if len(row) > 1]
    count, mark = max(headers, key=lambda header: header[0], default=(0, ""))
    return mark if count > 1 else None


def _common_delimiter(head: Sequence[str], is_expected: bool) -> str | None:
    """Prose has commas too, so a file that is not named as a table must be regular to be one."""
    found = []
    for mark in _FORMATS:
        quoting = csv.QUOTE_MINIMAL if _is_well_quoted(head, mark) else csv.QUOTE_NONE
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


def _is_well_quoted(lines: Sequence[str], delimiter: str) -> bool:
    """Spreadsheets quote tab-separated cells as in CSV; most programs write a quote as it is."""
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=delimiter != "\t")
    try:
        list(reader)
    except csv.Error:
        # The lines may end inside a cell that goes on.
        return reader.line_num == len(lines) >= _LINES_JUDGED
    return True
