"""Running text, streamed in blocks that workers can take."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from placedict.files.tables import documents
from placedict.files.tables.reader import is_structured, no_column, tables_with
from placedict.files.tables.table import HEADINGS
from placedict.files.text_files import text_files
from placedict.records import IngestOptions

_ROWS_PER_BLOCK = 20_000
_TEXT_KEYS = ("full_text", *HEADINGS["text"].split())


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
        elif tables := tables_with(file, "text", options.columns):
            for table in tables:
                cells = (row[table.columns["text"][0]] for _, row in table.rows())
                while block := list(islice(cells, _ROWS_PER_BLOCK)):
                    yield TextBlock(block)
        elif options.columns or (is_structured(file) and file.suffix != ".txt"):
            raise no_column(file, "text", options.columns)
        else:
            yield from map(TextBlock, file.blocks())
