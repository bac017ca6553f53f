"""CSV and its relatives."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import repeat
from operator import add

from placedict.errors import InputError
from placedict.files.tables.table import HEAD_LINES, Row, Table, best_header, columns_by_role
from placedict.files.text_files import MAX_LINE_LENGTH, TextFile

_FORMATS = {",": "CSV", "\t": "TSV", ";": "CSV", "|": "CSV"}

_TAB_BETWEEN_CELLS = re.compile(r"[^,\s]\t[^,\s]")

csv.field_size_limit(MAX_LINE_LENGTH)


def numbered_rows(file: TextFile, delimiter: str) -> Iterator[tuple[int, Row]]:
    """Every row, with the line on which it starts."""
    quoted = delimiter != "\t" or _is_well_quoted(file.head(1000))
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
            yield line, *max(splits, key=lambda split: (split[0] == "\t" and tabbed, len(split[1])))


def find_table(file: TextFile, chosen: Mapping[str, str]) -> Table | None:
    return best_header(
        Table(str(file), _FORMATS[mark], partial(numbered_rows, file, mark), line, row, columns_by_role(row, chosen))
        for line, mark, row in first_rows(file.head(HEAD_LINES))
    )


def _is_well_quoted(lines: Sequence[str]) -> bool:
    """Spreadsheets quote tab-separated cells as in CSV; most programs write a quote as it is."""
    reader = csv.reader(lines, delimiter="\t", strict=True)
    try:
        list(reader)
    except csv.Error:
        return reader.line_num == len(lines) == 1000
    return True
