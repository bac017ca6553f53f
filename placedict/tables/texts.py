"""Running text and query logs, streamed in blocks that workers can take."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from placedict.errors import InputError
from placedict.files import TextFile, text_files
from placedict.records import IngestOptions
from placedict.tables import delimited, documents
from placedict.tables.reader import find_tables, is_structured, no_column
from placedict.tables.table import HEAD_LINES, HEADINGS, Row, Table
from placedict.text import normalise

_ROWS_PER_BLOCK = 20_000
_TEXT_KEYS = ("full_text", *HEADINGS["text"].split())
_COUNT = re.compile(r"\d{1,3}(,\d{3}){1,4}|\d{1,15}(\.0+)?|\d(\.\d+)?[Ee]\+?0?\d")
# As `uniq -c` writes it. Without the indent, "109 渋谷" would be taken for a count.
_COUNT_FIRST = re.compile(r"(?= {2,}|\d{6}| \d{6}) *(\d{1,15}) (.*)")


@dataclass(frozen=True)
class TextBlock:
    lines: list[str]
    json_file: str | None = None
    """Set when the lines are JSON, which is left for the worker to parse."""
    first_line: int = 1
    json_key: str | None = None

    def texts(self) -> list[str]:
        if self.json_file is None:
            return self.lines
        lines = enumerate(self.lines, self.first_line)
        return [self._post(documents.parse_line(text, self.json_file, line)) for line, text in lines if text.strip()]

    def _post(self, document: documents.Document) -> str:
        """The text of a post, or nothing for a retweet. Twitter's formats keep long texts a level down."""
        for wrapper in ("tweet", "data"):
            if isinstance(document.get(wrapper), dict):
                document = document[wrapper]
        if document.get("retweeted_status"):
            return ""
        holders = [document.get("extended_tweet"), document.get("note_tweet"), document]
        keys = (self.json_key,) if self.json_key else _TEXT_KEYS
        texts = (holder.get(key) for holder in holders if isinstance(holder, dict) for key in keys)
        return next((text for text in texts if isinstance(text, str)), "")


def text_blocks(path: Path, options: IngestOptions) -> Iterator[TextBlock]:
    """The texts of a corpus: lines, a key of JSON Lines, or a column."""
    for file in text_files(path, options.encoding):
        if documents.is_json_lines(file):
            line = 1
            for lines in file.blocks():
                yield TextBlock(lines, str(file), line, options.columns.get("text"))
                line += len(lines)
        elif tables := _tables_with(file, "text", options.columns):
            for table in tables:
                cells = (row[table.columns["text"][0]] for _, row in table.rows())
                while block := list(islice(cells, _ROWS_PER_BLOCK)):
                    yield TextBlock(block)
        elif options.columns or (is_structured(file) and file.suffix != ".txt"):
            raise no_column(file, "text", options.columns)
        else:
            yield from map(TextBlock, file.blocks())


def query_blocks(path: Path, options: IngestOptions) -> Iterator[list[tuple[str, int]]]:
    """The queries of a log, each with its count."""
    for file in text_files(path, options.encoding):
        queries = _counted_queries(file, options.columns)
        while block := list(islice(queries, 5 * _ROWS_PER_BLOCK)):
            yield block


def _tables_with(file: TextFile, role: str, chosen: Mapping[str, str]) -> list[Table]:
    # In plain text, an early line may happen to look like a header.
    if not chosen and file.suffix not in (".csv", ".tsv") and not is_structured(file):
        return []
    return [table for table in find_tables(file, chosen) if role in table.columns]


def _counted_queries(file: TextFile, chosen: Mapping[str, str]) -> Iterator[tuple[str, int]]:
    if tables := _tables_with(file, "query", chosen):
        for table in tables:
            query, count = table.columns["query"][0], table.columns.get("count")
            for line, row in table.rows():
                yield row[query], _count(row[count[0]], file, line) if count else 1
        return
    head = [text for text in file.head(HEAD_LINES) if text.strip()] if not documents.is_json(file) else []
    rows = [(mark, _trimmed(row)) for _, mark, row in delimited.first_rows(head)]
    for column in (-1, 0):
        marks = [mark for mark, row in rows if len(row) == 2 and _COUNT.fullmatch(normalise(row[column]))]
        if len(marks) > len(rows) / 2 or (marks and set(marks) == {"\t"}):
            for line, cells in delimited.numbered_rows(file, marks[0]):
                if len(row := _trimmed(cells)) < 2:
                    yield "".join(row), 1
                else:
                    yield " ".join(row[:-1] if column else row[1:]), _count(row[column], file, line)
            return
    if chosen or is_structured(file):
        raise no_column(file, "query", chosen)
    if head and all(map(_COUNT_FIRST.fullmatch, head)):
        matches = ((_COUNT_FIRST.fullmatch(text), text) for text in file.lines())
        yield from ((match[2], int(match[1])) if match else (text, 1) for match, text in matches)
    else:
        yield from ((text, 1) for text in file.lines())


def _trimmed(row: Row) -> Row:
    return [cell for cell in row if cell.strip()]


def _count(cell: str, file: TextFile, line: int) -> int:
    if not _COUNT.fullmatch(count := normalise(cell) or "1"):
        remedy = "Write a whole number; if this is a header, use the headings `query` and `count`"
        raise InputError(str(file), line, f"the count {cell.strip()[:40]!r} is not a number", remedy)
    return round(float(count.replace(",", "")))
