"""The running count. It keeps no text, unless asked for examples, and tallies add up in any order."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from placedict.count.changes import changes
from placedict.count.groups import Grouping, grouping
from placedict.errors import PlacedictError
from placedict.japanese.variants import spelling_key
from placedict.records import Counts, GroupCount, PlaceCount, PlaceType, Span, StrPath, TaggedText

MOST_GROUPS = 10_000
_EXAMPLES, _AROUND = 3, 40


class _Key(NamedTuple):
    table: str
    """The field of Counts that it goes to."""
    name: str
    prefecture: str = ""
    municipality: str = ""


@dataclass(slots=True)
class _Entry:
    place: PlaceCount
    """With nothing counted."""
    mentions: Counter[str] = field(default_factory=Counter)
    texts: Counter[str] = field(default_factory=Counter)
    """Both by the key of the group."""
    spellings: Counter[str] = field(default_factory=Counter)
    examples: dict[str, None] = field(default_factory=dict)


class Tally:
    """Add the tallies of parts of the texts with `+` or `sum`; then ask for `counts()`, or `write` the files."""

    def __init__(self, *, by: str | None = None, examples: bool = False) -> None:
        self.by, self._with_examples = by, examples
        self._texts = Counter[str]()
        self._entries: dict[_Key, _Entry] = {}

    def add(self, tagged: TaggedText, group: str = "") -> None:
        """A blank text is no text."""
        if not tagged.text.strip():
            return
        self._texts[group] += 1
        self._check_groups()
        seen: set[_Key] = set()
        for span in tagged.spans:
            for key in _keys(span):
                entry = self._entries.get(key) or self._entries.setdefault(key, _Entry(_uncounted(key, span)))
                entry.mentions[group] += 1
                if key.table in ("places", "unlinked"):
                    entry.spellings[tagged.text[span.start : span.end]] += 1
                    if self._with_examples and key not in seen and len(entry.examples) < _EXAMPLES:
                        entry.examples[_around(span, tagged.text)] = None
                if key not in seen:
                    entry.texts[group] += 1
                    seen.add(key)

    def update(self, other: "Tally") -> None:
        self.by = self.by or other.by
        self._texts.update(other._texts)
        self._check_groups()
        for key, theirs in other._entries.items():
            ours = self._entries.get(key) or self._entries.setdefault(key, _Entry(theirs.place))
            ours.mentions.update(theirs.mentions)
            ours.texts.update(theirs.texts)
            ours.spellings.update(theirs.spellings)
            if theirs.examples and len(ours.examples) < _EXAMPLES:
                ours.examples = dict.fromkeys([*(ours.examples | theirs.examples)][:_EXAMPLES])

    def __add__(self, other: "Tally | int") -> "Tally":
        """`sum` starts from 0."""
        total = Tally(examples=self._with_examples)
        for one in (self, other):
            if isinstance(one, Tally):
                total.update(one)
        return total

    __radd__ = __add__

    def __repr__(self) -> str:
        places = sum(key.table == "places" for key in self._entries)
        return f"<Tally of {places:,} places in {self._texts.total():,} texts>"

    def counts(self) -> Counts:
        groups = grouping(self._texts)
        tables: dict[str, list[PlaceCount]] = {name: [] for name in _TABLES}
        for key, entry in self._entries.items():
            tables[key.table].append(self._counted(entry, groups))
        for table in tables.values():
            table.sort(key=lambda one: (-one.mentions, -one.texts, one.name, one.id or "", one.area))
        anywhere = self._entries.get(_ANYWHERE) or _Entry(PlaceCount(""))
        texts, with_places, mentions = (
            _regrouped(one, groups) for one in (self._texts, anywhere.texts, anywhere.mentions)
        )
        by_group = [GroupCount(name, texts[name], with_places[name], mentions[name]) for name in groups.order]
        periods = [one for one in by_group[: len(groups.periods)] if one.texts]
        return Counts(
            texts.total(),
            with_places.total(),
            mentions.total(),
            tuple(tables["places"]),
            tuple(tables["unlinked"]),
            tuple(tables["municipalities"]),
            tuple(tables["prefectures"]),
            self.by,
            tuple(by_group) if self.by else (),
            tuple(groups.periods),
            changes(tables["places"], periods),
            tuple(groups.notes),
        )

    def write(self, folder: StrPath, *, language: str | None = None) -> Counts:
        """The files of `placedict count`."""
        from placedict.count.outputs import write

        return write(self.counts(), Path(folder), (), language)

    def _counted(self, entry: _Entry, groups: Grouping) -> PlaceCount:
        mentions, texts = _regrouped(entry.mentions, groups), _regrouped(entry.texts, groups)
        return entry.place._replace(
            mentions=mentions.total(),
            texts=texts.total(),
            spellings=dict(sorted(entry.spellings.items(), key=lambda pair: (-pair[1], pair[0]))),
            by_group={name: (mentions[name], texts[name]) for name in sorted(texts)} if self.by else {},
            examples=tuple(entry.examples),
        )

    def _check_groups(self) -> None:
        if len(self._texts) > MOST_GROUPS:
            raise PlacedictError(
                f"The column {self.by} has more than {MOST_GROUPS:,} different values, and they are not dates. "
                "Group by a column with fewer."
            )


_TABLES = ("places", "unlinked", "municipalities", "prefectures", "anywhere")
_ANYWHERE = _Key("anywhere", "")


def _keys(span: Span) -> Iterable[_Key]:
    prefecture, municipality = span.prefecture or "", span.municipality or ""
    yield _ANYWHERE
    yield _Key("places", span.id) if span.id else _Key("unlinked", spelling_key(span.name), prefecture, municipality)
    if prefecture:
        yield _Key("prefectures", prefecture)
    if municipality:
        yield _Key("municipalities", municipality, prefecture)


def _uncounted(key: _Key, span: Span) -> PlaceCount:
    if key.table == "prefectures":
        return PlaceCount(key.name, None, PlaceType.PREFECTURE, key.name)
    if key.table == "municipalities":
        return PlaceCount(key.name, None, PlaceType.MUNICIPALITY, span.prefecture, key.name)
    place = PlaceCount(span.name, span.id, span.type, span.prefecture, span.municipality, span.lat, span.lon)
    return place._replace(
        radius_km=span.radius_km, candidates=() if span.id else tuple(one.id for one in span.candidates)
    )


def _regrouped(by_key: Counter[str], groups: Grouping) -> Counter[str]:
    by_group = Counter[str]()
    for key, number in by_key.items():
        by_group[groups.names[key]] += number
    return by_group


def _around(span: Span, text: str) -> str:
    start, end = max(0, span.start - _AROUND), span.end + _AROUND
    return "…" * (start > 0) + " ".join(text[start:end].split()) + "…" * (end < len(text))
