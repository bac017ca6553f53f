"""Everything about the current name. Users' text goes in as rich Text, so it is never read as markup."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual.widget import Widget

from placedict.japanese.text import printable
from placedict.records import Explanation, Preview
from placedict.review import describe
from placedict.review.items import Item

_LABEL_WIDTH = 9
_ROOMY_HEIGHT = 30


class EvidenceView(Widget):
    COMPONENT_CLASSES: ClassVar[set[str]] = {"label", "name", "match", "known", "warning"}

    def __init__(self) -> None:
        super().__init__()
        self.explanation: Explanation | None = None
        self.preview: Preview | None = None
        self._note = ""
        self._item: Item | None = None

    def show(self, explanation: Explanation | None, note: str, item: Item | None = None) -> None:
        """`note` says why the name is queued or, with no name, what to do next."""
        if explanation is None or self.explanation is None or explanation.record.name != self.explanation.record.name:
            self.preview = None
        self.explanation, self._note, self._item = explanation, note, item
        self.refresh()

    def show_preview(self, name: str, preview: Preview) -> None:
        if self.explanation and self.explanation.record.name == name:
            self.preview = preview
            self.refresh()

    def render(self) -> Text:
        if self.explanation is None:
            return Text(self._note)
        lines = [line for line in self._lines(self.explanation) if line is not None]
        spare = len(lines) - self.size.height
        # On a short screen the blank lines go first.
        return Text("\n", no_wrap=True).join(line for line in lines if line.plain or (spare := spare - 1) < 0)

    def _lines(self, explanation: Explanation) -> Iterator[Text | None]:
        record = explanation.record
        details = f"  {describe.reading(explanation) or ''}  {record.kind or ''}"
        yield self._cut(self._styled(record.name, "name") + self._styled(details, "label"))
        yield self._cut(Text(describe.scores(record)))
        yield from self._wrapped(
            "", self._styled(self._note, "warning" if record.harm and not record.decision else "label"), 2
        )
        yield Text()
        yield from (self._example(example, record.name) for example in explanation.examples)
        if not explanation.examples:
            yield self._styled("No examples: the corpus does not use it.", "label")
        yield Text()
        nearest = Text(" ").join(
            self._styled(word.name + "*", "known") if word.known_place else Text(printable(word.name))
            for word in explanation.neighbours
        )
        spellings = self._item.spellings if self._item and len(self._item.spellings) > 1 else ()
        facts = {
            "Spelt": Text("  ").join(
                self._styled(f"{number} ", "label") + self._styled(one.name, "name") + Text(f" ×{one.uses:,}")
                for number, one in enumerate(spellings, 1)
            ),
            "Formal": describe.formal_name(explanation),
            "Where": describe.location(record),
            "Listed": describe.listings(explanation) or "in no gazetteer",
            "Nearest": nearest,
            "Cluster": describe.cluster(record),
            "Co-words": " ".join(explanation.cowords),
        }
        for label, value in facts.items():
            if value:
                rows = 4 if label == "Spelt" else 3 if self.size.height >= _ROOMY_HEIGHT else 1 + (label == "Nearest")
                yield from self._wrapped(label, Text(printable(value)) if isinstance(value, str) else value, rows)
        yield Text()
        if preview := self.preview:
            yield from self._wrapped("Now", self._tokens(preview.before, record.name), 1)
            after = (
                self._tokens(preview.after, record.name)
                if preview.needs_row
                else Text("the same: MeCab knows this name")
            )
            yield from self._wrapped("Accepted", after, 1)
            damage = self._styled("; ".join(preview.damage), "warning") if preview.damage else Text("none found")
            yield from self._wrapped("Damage", damage, 1)

    def _example(self, example: str, name: str) -> Text:
        """The names line up in one column, as in a concordance, so that the eye can run down it."""
        left, found, right = map(printable, example.partition(name))
        room = max(4, min(32, (self.size.width - cell_len(found)) * 2 // 5))
        while cell_len(left) > room:
            left = left[1:]
        return self._cut(Text.assemble(" " * (room - cell_len(left)), left, self._styled(found, "match"), right))

    def _tokens(self, tokens: Sequence[str], name: str) -> Text:
        start, text, position = "".join(tokens).find(name), Text(), 0
        for token in tokens:
            if position + len(token) > start - 5:
                inside = start < position + len(token) and position < start + len(name)
                text += self._styled("|" if text else "", "label")
                text += self._styled(token, "match") if inside else Text(printable(token))
            position += len(token)
        return text

    def _wrapped(self, label: str, value: Text, rows: int) -> Iterator[Text]:
        indent = _LABEL_WIDTH if label else 0
        width = max(8, self.size.width - indent)
        lines = (
            list(value.wrap(self.app.console, width, overflow="fold"))
            if rows > 1 and value.cell_len > width
            else [value]
        )
        for number, line in enumerate(lines[:rows]):
            yield self._cut(Text.assemble(self._styled((label if number == 0 else "").ljust(indent), "label"), line))

    def _cut(self, line: Text) -> Text:
        line.truncate(self.size.width, overflow="ellipsis")
        return line

    def _styled(self, text: str, component: str) -> Text:
        return Text.assemble((printable(text), self.get_component_rich_style(component, partial=True)))
