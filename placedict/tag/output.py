"""What `placedict tag` prints for a batch: brackets, JSON Lines, or a CSV row for each mention."""

import csv
import io
import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from operator import attrgetter
from typing import Literal

from placedict.japanese.text import json_safe, printable, spreadsheet_safe
from placedict.records import Span, TaggedText
from placedict.tag.batches import Batch, Source

Form = Literal["brackets", "json", "csv"]

_FIELDS = tuple(field for field in Span.__slots__ if field != "candidates")
_MENTION = ("written", *("place_id" if field == "id" else field for field in _FIELDS))
_NUMBER = re.compile(r"[-+][\d.,]+")
_values = attrgetter(*_FIELDS)
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


@dataclass(frozen=True)
class Output:
    form: Form
    kept: Sequence[dict[str, int]]
    """For each source, the columns that hold no text, under the headings that they get."""
    text_headings: Sequence[dict[int, str]]
    """For each source. They are named in the output if any source has several."""
    is_for_terminal: bool = False

    @classmethod
    def of(cls, form: Form, sources: Sequence[Source], *, is_for_terminal: bool = False) -> "Output":
        """With no sources, it is for a pipe's lines."""
        headings = [source.table.headings if source.table else [] for source in sources]
        texts = [{at: some[at] for at in source.text_columns} for source, some in zip(sources, headings, strict=True)]
        ours = ["text", *["column"] * any(len(one) > 1 for one in texts)]
        ours.append("spans" if form == "json" else "line")
        kept = [_other_columns(some, own, ours) for some, own in zip(headings, texts, strict=True)]
        return cls(form, kept or [{}], texts or [{}], is_for_terminal)

    def header(self) -> bytes:
        """The table's own headings stay, so ours give way: beside its `name`, a place's is `place_name`."""
        names = ["line", *self._all_kept(), *["column"] * self._names_columns(), "text"]
        for name in _MENTION:
            names.append(_unused(name, names, "place_"))
        return self._csv([names]) if self.form == "csv" else b""

    def __call__(self, batch: Batch, tagged: list[TaggedText]) -> bytes:
        if self.form == "csv":
            return self._csv(self._mentions(batch, tagged))
        if self.form == "brackets":
            return _encoded(printable("".join(map(_bracketed, tagged))))
        documents = (
            row | {"text": text, "spans": list(map(_span_fields, spans))}
            for (_, row), (text, spans) in zip(self._rows(batch), tagged, strict=False)
        )
        return _encoded("".join(json_safe(_encode(document)) + "\n" for document in documents))

    def _rows(self, batch: Batch) -> Iterator[tuple[int, dict[str, object]]]:
        """The line of each text, and what else its row holds."""
        if not batch.cells:
            return ((line, {}) for line in count(batch.first_line))
        kept, headings = self.kept[batch.source].items(), self.text_headings[batch.source]
        named = {at: {"column": heading} if self._names_columns() else {} for at, heading in headings.items()}
        return ((line, {**{name: row[at] for name, at in kept}, **named[column]}) for line, column, row in batch.cells)

    def _mentions(self, batch: Batch, tagged: list[TaggedText]) -> Iterator[list[object]]:
        names = [*self._all_kept(), *["column"] * self._names_columns()]
        for (line, row), (text, spans) in zip(self._rows(batch), tagged, strict=False):
            for span in spans:
                yield [line, *map(row.get, names), text, text[span.start : span.end], *_values(span)]

    def _csv(self, rows: Iterable[Sequence[object]]) -> bytes:
        stream = io.StringIO()
        # The writer quotes the characters of its line ending, and a bare CR needs quoting too.
        csv.writer(stream).writerows(map(_as_text, row) for row in rows)
        written = stream.getvalue()
        return _encoded(printable(written.replace("\r\n", "\n")) if self.is_for_terminal else written)

    def _all_kept(self) -> list[str]:
        return list({name: None for kept in self.kept for name in kept})

    def _names_columns(self) -> bool:
        return any(len(headings) > 1 for headings in self.text_headings)


def _other_columns(headings: Sequence[str], texts: Collection[int], ours: Collection[str]) -> dict[str, int]:
    kept: dict[str, int] = {}
    for at, name in enumerate(headings):
        if at not in texts:
            kept[_unused(name, [*ours, *kept], "row_")] = at
    return kept


def _unused(name: str, taken: Collection[str], prefix: str) -> str:
    while name in taken:
        name = prefix + name
    return name


def _span_fields(span: Span) -> dict[str, object]:
    fields = dict(zip(_FIELDS, _values(span), strict=True))
    fields["candidates"] = [one._asdict() for one in span.candidates]
    return fields


def _bracketed(tagged: TaggedText) -> str:
    pieces, done = [], 0
    for span in tagged.spans:
        written = tagged.text[span.start : span.end]
        pieces += [
            tagged.text[done : span.start],
            f"[{written}]" if written == span.name else f"[{written}={span.name}]",
        ]
        done = span.end
    return f"{''.join(pieces)}{tagged.text[done:]}\n"


def _as_text(cell: object) -> object:
    """A signed number is no formula, and stays a number."""
    return cell if not isinstance(cell, str) or _NUMBER.fullmatch(cell) else spreadsheet_safe(cell)


def _encoded(text: str) -> bytes:
    return text.encode(errors="backslashreplace")
