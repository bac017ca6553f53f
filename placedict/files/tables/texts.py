"""Running text: lines, or as many columns of a table as hold it. None of this needs a store."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from placedict.files.tables import documents
from placedict.files.tables.bundles import tables_for
from placedict.files.tables.cells import NONE_WORDS
from placedict.files.tables.features import cell_text, flat
from placedict.files.tables.posts import Document
from placedict.files.tables.reader import is_remark
from placedict.files.tables.skipped import Skipped
from placedict.files.tables.table import PLAIN, NumberedRows, Row, Table
from placedict.records import IngestOptions, SourceKind

_ROWS_PER_BLOCK = 20_000


@dataclass(frozen=True)
class TextBlock:
    lines: list[str]
    json_file: str | None = None
    """Set when the lines are JSON, which is left for the worker to parse."""
    first_line: int = 1
    json_keys: Sequence[str] = ()

    def texts(self) -> list[str]:
        if self.json_file is None:
            return self.lines
        lines = ((line, text) for line, text in enumerate(self.lines, self.first_line) if text.strip())
        posts = (post for line, text in lines for post in documents.parse_line(text, self.json_file, line))
        return [text for post in posts for text in self._texts_of(post)]

    def _texts_of(self, post: Document) -> Iterator[str]:
        if any(key not in post for key in self.json_keys):
            post = flat(post)
        return filter(_says_something, dict.fromkeys(cell_text(post.get(key)) for key in self.json_keys))


def text_blocks(
    path: Path, options: IngestOptions, skipped: Skipped | None = None, notes: list[str] | None = None
) -> Iterator[TextBlock]:
    """The texts alone, in blocks that workers can take. `notes` gains the columns that were read."""
    skipped = skipped or Skipped()
    for file, table in tables_for(path, options, SourceKind.CORPUS, _has_text, skipped):
        columns = text_columns(table)
        if notes is not None and table.format != PLAIN:
            notes.append(f"columns: text = {' + '.join(' '.join(table.headings[at].split())[:30] for at in columns)}")
        if table.format == PLAIN and not table.has_header:
            yield from map(TextBlock, file.blocks())
        elif table.format == documents.JSON_LINES:
            line = 1
            for lines in file.blocks():
                yield TextBlock(lines, str(file), line, [table.headings[column] for column in columns])
                line += len(lines)
        else:
            rows = without_remarks(table.rows(columns, skipped), columns)
            cells = (text for _, row in rows for text in _texts(row, columns))
            while block := list(islice(cells, _ROWS_PER_BLOCK)):
                yield TextBlock(block)


def text_columns(table: Table) -> Sequence[int]:
    """Where no column has sentences, one that is alone in having words will do."""
    if "text" in table.columns or len(table.headings) == 1:
        return table.columns.get("text", [0])
    wordy = [profile.index for profile in table.profiles if profile.japanese > 0.5]
    is_a_list = table.has_header and table.columns.keys() & {"lat", "point", "people", "reading"}
    return wordy if len(wordy) == 1 and not is_a_list else []


def without_remarks(rows: NumberedRows, text_columns: Sequence[int]) -> NumberedRows:
    """A text in the first column may look like a remark, as a hashtag does."""
    return rows if 0 in text_columns else ((line, row) for line, row in rows if not is_remark(row))


def _has_text(table: Table) -> bool:
    return bool(text_columns(table))


def _texts(row: Row, columns: Sequence[int]) -> Iterator[str]:
    """A post may have one text under two keys."""
    return filter(_says_something, dict.fromkeys(row[column] for column in columns))


def _says_something(text: str) -> bool:
    return len(text) > 12 or text.strip().rstrip("。").lower() not in NONE_WORDS
