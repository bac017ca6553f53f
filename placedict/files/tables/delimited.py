"""CSV and its relatives."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import repeat
from operator import add

from placedict.errors import InputError
from placedict.files.tables.table import Row
from placedict.files.text_files import MAX_LINE_LENGTH, TextFile

FORMATS = {"\t": "TSV", ",": "CSV", ";": "CSV", "|": "CSV"}
LINES_JUDGED = 200

_TAB_BETWEEN_CELLS = re.compile(r"[^,\s]\t[^,\s]")

csv.field_size_limit(MAX_LINE_LENGTH)


def numbered_rows(file: TextFile, delimiter: str) -> Iterator[tuple[int, Row]]:
    """Every row, with the line on which it starts."""
    quoted = delimiter != "\t" or is_well_quoted(file.head(1000), delimiter)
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
            splits = ((mark, next(csv.reader([text], delimiter=mark, skipinitialspace=True))) for mark in FORMATS)
            yield line, *max(splits, key=lambda split: (split[0] == "\t" and tabbed, len(split[1]), split[0] == ","))


def is_well_quoted(lines: Sequence[str], delimiter: str) -> bool:
    """Spreadsheets quote tab-separated cells as in CSV; most programs write a quote as it is."""
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=delimiter != "\t")
    try:
        list(reader)
    except csv.Error:
        # The lines may end inside a cell that goes on.
        return reader.line_num == len(lines) >= LINES_JUDGED
    return True
