"""Query logs: a query on each line or in a column, perhaps with its count, a time or a user's id."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, pairwise
from pathlib import Path
from urllib.parse import unquote_plus

from placedict.files.tables import delimited
from placedict.files.tables.bundles import tables_for
from placedict.files.tables.cells import FOOTERS, cell_value
from placedict.files.tables.headings import heading_key
from placedict.files.tables.members import data_files
from placedict.files.tables.reader import find_tables, is_remark
from placedict.files.tables.skipped import Skipped
from placedict.files.tables.table import HEAD_LINES, PLAIN, Row, Table
from placedict.files.text_files import TextFile
from placedict.japanese.looks import TIME
from placedict.japanese.text import normalise
from placedict.records import IngestOptions, SourceKind

Queries = Iterator[tuple[str, int]]

_QUERIES_PER_BLOCK = 100_000
# Ten digits and more are a time.
_COUNT = re.compile(r"\d{1,3}(,\d{3}){1,2}|\d{1,9}(\.0+)?|\d(\.\d+)?[Ee]\+?0?[0-8]")
# As `uniq -c` writes it. Without the indent, "109 渋谷" would be taken for a count.
_COUNT_FIRST = re.compile(r"(?= {2,}|\d{6}| \d{6}) *(\d{1,9}) (.*)")
_TIMED = re.compile(rf"\[?(?:{TIME.pattern})\]?[ ,:|]+(?:\[?(?:INFO|DEBUG)\]? +)?")
_USER_ID = re.compile(r"(?=\S*\d)[!-~]{2,} +")
_REQUEST = re.compile(r'"(?:GET|POST|HEAD) ')
_PARAMETER = re.compile(r'"(?:GET|POST) [^\s"]*?[?&](?:q|s|query|keywords?|kw|word|search|text)=([^&\s"]*)')
_NOT_A_COUNT = re.compile(r"id$|no\.?$|番号|順位|rank|position|位$|[年月日週時]$|ヒット|hits|結果|results|page|status")


def query_blocks(
    path: Path, options: IngestOptions, skipped: Skipped | None = None, notes: list[str] | None = None
) -> Iterator[list[tuple[str, int]]]:
    """The queries of a log, each with its count. `notes` gains the columns that were read."""
    skipped = skipped or Skipped()
    files = data_files(path, options.encoding, Skipped())
    # Search Console zips its queries with tables of pages, countries and devices.
    headed = len(files) > 1 and any(_is_headed(table) for file in files for table in find_tables(file, options.columns))
    for file, table in tables_for(path, options, SourceKind.QUERIES, _is_headed if headed else _is_log, skipped):
        if layout := _is_bare(table) and not options.columns and _count_column(_head(file)):
            queries = _without_total(_headerless(file, *layout, skipped))
        elif table.format == PLAIN or (_is_bare(table) and not options.columns and _most(_head(file), _REQUEST.search)):
            queries = _of_lines(islice(file.lines(), table.header_line, None), _head(file), skipped)
        else:
            table = replace(table, columns=_query_columns(table))
            queries = _of_table(table, skipped)
            if notes is not None:
                notes.append(table.describe(("query", "count")))
        while block := list(islice(queries, _QUERIES_PER_BLOCK)):
            yield block


def _is_headed(table: Table) -> bool:
    return "query" in table.columns


def _is_log(table: Table) -> bool:
    return bool(_query_columns(table)) or table.format == PLAIN


def _is_bare(table: Table) -> bool:
    return not table.has_header and table.format in (PLAIN, "CSV", "TSV")


def _head(file: TextFile) -> list[str]:
    return [text for text in file.head(HEAD_LINES) if text.strip()]


def _query_columns(table: Table) -> dict[str, list[int]]:
    """Without a heading, the queries are the only column of words, or the only one in Japanese."""
    wordy = [one for one in table.profiles if one.japanese > 0.3] or [one for one in table.profiles if one.is_wordy]
    wordy = [one for one in wordy if one.distinct > max(other.distinct for other in wordy) / 5]
    query = table.columns.get("query") or ([wordy[0].index] if len(wordy) == 1 else [0] * (len(table.headings) == 1))
    if not query:
        return {}

    count = _count_of(table, query[0])
    return {"query": [query[0]]} | ({} if count is None else {"count": [count]})


def _count_of(table: Table, query: int) -> int | None:
    """In a log of single searches, a number without a heading for it is a user's id, or how many results there were."""
    others = [one for one in table.profiles if one.index != query and not _NOT_A_COUNT.search(heading_key(one.heading))]
    if headed := [
        at
        for at in table.columns.get("count", ())
        if "count" not in table.profiles[at].hints or table.profiles[at] in others
    ]:
        return headed[0]
    if any(one.share(_is_a_moment) > 0.5 for one in table.profiles):
        return None
    whole = (one.index for one in others if one.share(_is_count) > 0.9)
    return next((at for at in whole if at > query or (len(table.headings) == 2 and not table.has_header)), None)


def _is_a_moment(value: str) -> bool:
    """As against a day, whose searches may have been added up."""
    return bool(TIME.fullmatch(value)) and (":" in value or (value[:10].isdigit() and len(value) >= 10))


def _of_table(table: Table, skipped: Skipped) -> Queries:
    (query,), count = table.columns["query"], table.columns.get("count")

    def rows() -> Queries:
        for line, row in table.rows([query, *(count or ())], skipped):
            # In Analytics' files, a remark after the table opens another.
            if is_remark(row) and table.header_line > 1 and not any(row[1:]):
                skipped.add("further tables skipped", line)
                return
            if not cell_value(row[query]):
                skipped.add("rows skipped for having no query", line)
            else:
                yield row[query], _count(row[count[0]], line, skipped) if count else 1

    return _without_total(rows()) if count else rows()


def _of_lines(lines: Iterable[str], head: Sequence[str], skipped: Skipped) -> Queries:
    if _most(head, _REQUEST.search):
        for line, text in enumerate(lines, 1):
            if request := _PARAMETER.search(text):
                yield unquote_plus(request[1]), 1
            else:
                skipped.add("requests skipped for having no query", line)
    elif _most(head, _TIMED.match):
        has_ids = _most([_without(_TIMED, text) for text in head], _USER_ID.match)
        texts = (_without(_TIMED, text) for text in lines)
        yield from ((_without(_USER_ID, text) if has_ids else text, 1) for text in texts)
    elif head and all(map(_COUNT_FIRST.fullmatch, head)):
        matches = ((_COUNT_FIRST.fullmatch(text), text) for text in lines)
        yield from ((match[2], int(match[1])) if match else (text, 1) for match, text in matches)
    else:
        yield from ((text, 1) for text in lines)


def _most(lines: Sequence[str], test: Callable[[str], object]) -> bool:
    return sum(bool(test(text)) for text in lines) > 0.8 * len(lines)


def _without(opening: re.Pattern[str], text: str) -> str:
    return text[match.end() :] if (match := opening.match(text)) else text


def _count_column(head: Sequence[str]) -> tuple[str, int, int] | None:
    """The delimiter, the column of counts (first or last), and how many lines of titles come before the queries."""
    rows = [(mark, _trimmed(row)) for _, mark, row in delimited.first_rows(head)]
    for column in (-1, 0):
        has_count = [len(row) == 2 and _is_count(normalise(row[column])) for _, row in rows]
        marks = [mark for (mark, _), counted in zip(rows, has_count, strict=True) if counted]
        if len(marks) > len(rows) / 2 or (marks and set(marks) == {"\t"}):
            first = has_count.index(True)
            # Where counts come and go, a line without one is a query.
            titled = len(marks) > 1 and all(has_count[first:-1]) and all(len(row) == 1 for _, row in rows[:first])
            return marks[0], column, first * titled
    return None


def _is_count(value: str) -> bool:
    return bool(_COUNT.fullmatch(value)) and not TIME.fullmatch(value)


def _headerless(file: TextFile, delimiter: str, column: int, titles: int, skipped: Skipped) -> Queries:
    rows = ((line, row) for line, cells in delimited.numbered_rows(file, delimiter) if (row := _trimmed(cells)))
    for line, row in islice(rows, titles, None):
        if len(row) == 1:
            yield row[0], 1
        else:
            yield " ".join(row[:-1] if column else row[1:]), _count(row[column], line, skipped)


def _without_total(rows: Queries) -> Queries:
    """Only in the last row is 合計 a total. Elsewhere, somebody searched for it."""
    for row, following in pairwise(chain(rows, [None])):
        if row and (following or normalise(row[0]).lower() not in FOOTERS):
            yield row


def _trimmed(row: Row) -> Row:
    return [cell for cell in row if cell.strip()]


def _count(cell: str, line: int, skipped: Skipped) -> int:
    if _COUNT.fullmatch(count := cell_value(cell).lstrip("< ") or "1"):
        return round(float(count.replace(",", "")))
    skipped.add("counts taken as 1 for not being numbers", line)
    return 1
