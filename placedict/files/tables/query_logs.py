"""Query logs: a query on each line or in a column, perhaps with its count."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice, pairwise
from pathlib import Path

from placedict.errors import InputError
from placedict.files.tables import delimited, documents
from placedict.files.tables.reader import is_structured, no_column, tables_with
from placedict.files.tables.table import FOOTERS, HEAD_LINES, Row
from placedict.files.text_files import TextFile, text_files
from placedict.japanese.text import normalise
from placedict.records import IngestOptions

_QUERIES_PER_BLOCK = 100_000
_COUNT = re.compile(r"\d{1,3}(,\d{3}){1,4}|\d{1,15}(\.0+)?|\d(\.\d+)?[Ee]\+?0?\d")
# As `uniq -c` writes it. Without the indent, "109 渋谷" would be taken for a count.
_COUNT_FIRST = re.compile(r"(?= {2,}|\d{6}| \d{6}) *(\d{1,15}) (.*)")


def query_blocks(path: Path, options: IngestOptions) -> Iterator[list[tuple[str, int]]]:
    """The queries of a log, each with its count."""
    for file in text_files(path, options.encoding):
        queries = _counted_queries(file, options.columns)
        while block := list(islice(queries, _QUERIES_PER_BLOCK)):
            yield block


def _counted_queries(file: TextFile, chosen: Mapping[str, str]) -> Iterator[tuple[str, int]]:
    if tables := tables_with(file, "query", chosen):
        for table in tables:
            query, count = table.columns["query"][0], table.columns.get("count")
            rows = ((row[query], _count(row[count[0]], file, line) if count else 1) for line, row in table.rows())
            yield from _without_total(rows) if count else rows
        return
    head = [text for text in file.head(HEAD_LINES) if text.strip()] if not documents.is_json(file) else []
    if layout := _count_column(head):
        yield from _without_total(_headerless(file, *layout))
    elif chosen or is_structured(file):
        raise no_column(file, "query", chosen)
    elif head and all(map(_COUNT_FIRST.fullmatch, head)):
        matches = ((_COUNT_FIRST.fullmatch(text), text) for text in file.lines())
        yield from ((match[2], int(match[1])) if match else (text, 1) for match, text in matches)
    else:
        yield from ((text, 1) for text in file.lines())


def _count_column(head: Sequence[str]) -> tuple[str, int, int] | None:
    """The delimiter, the column of counts (first or last), and how many lines of titles come before the queries."""
    rows = [(mark, _trimmed(row)) for _, mark, row in delimited.first_rows(head)]
    for column in (-1, 0):
        has_count = [len(row) == 2 and bool(_COUNT.fullmatch(normalise(row[column]))) for _, row in rows]
        marks = [mark for (mark, _), counted in zip(rows, has_count, strict=True) if counted]
        if len(marks) > len(rows) / 2 or (marks and set(marks) == {"\t"}):
            first = has_count.index(True)
            # Where counts come and go, a line without one is a query.
            titled = len(marks) > 1 and all(has_count[first:-1]) and all(len(row) == 1 for _, row in rows[:first])
            return marks[0], column, first * titled
    return None


def _headerless(file: TextFile, delimiter: str, column: int, titles: int) -> Iterator[tuple[str, int]]:
    rows = ((line, row) for line, cells in delimited.numbered_rows(file, delimiter) if (row := _trimmed(cells)))
    for line, row in islice(rows, titles, None):
        if len(row) == 1:
            yield row[0], 1
        else:
            yield " ".join(row[:-1] if column else row[1:]), _count(row[column], file, line)


def _without_total(rows: Iterator[tuple[str, int]]) -> Iterator[tuple[str, int]]:
    """Only in the last row is 合計 a total. Elsewhere, somebody searched for it."""
    for row, following in pairwise(chain(rows, [None])):
        if row and (following or normalise(row[0]).lower() not in FOOTERS):
            yield row


def _trimmed(row: Row) -> Row:
    return [cell for cell in row if cell.strip()]


def _count(cell: str, file: TextFile, line: int) -> int:
    if not _COUNT.fullmatch(count := normalise(cell) or "1"):
        remedy = "Write a whole number; if this is a header, use the headings `query` and `count`"
        raise InputError(str(file), line, f"the count {cell.strip()[:40]!r} is not a number", remedy)
    return round(float(count.replace(",", "")))
