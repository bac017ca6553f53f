"""Entries from gazetteer tables, name lists and label files."""

import re
from collections.abc import Iterable, Iterator, Mapping

from placedict.errors import InputError
from placedict.files.tables.table import FOOTERS, Row, Table
from placedict.files.text_files import TextFile
from placedict.ingest.cells import Skipped, coordinates, within_limit
from placedict.japanese.annotations import without_note
from placedict.japanese.text import as_reading, normalise
from placedict.records import Entry

ENTRY_ROLES = ("name", "suffix", "reading", "alias", "lat", "lon", "area", "kind")
LABELS = dict.fromkeys(("1", "true", "yes", "y", "landmark"), True) | dict.fromkeys(
    ("0", "false", "no", "n", "other"), False
)

_EMPTY = frozenset(("", "-", "ー", "―", "—", "‐", "−", "*", "null", "none", "n/a", "na", "#n/a", "nan", "\\n", "なし"))
_ALIAS_SEPARATOR = re.compile("[;|、,/]")
_WARD_AFTER_SPACE = re.compile(r"(?<=市) (?=\S+区$)")


def listed_names(file: TextFile) -> Iterator[Entry]:
    """One name on each line."""
    for line, text in enumerate(file.lines(), 1):
        # A spreadsheet adds empty cells, and quotes a name that has a comma.
        name = normalise(text).rstrip(",; ")
        if len(name) > 1 and name[0] == name[-1] == '"':
            name = name[1:-1].replace('""', '"').strip()
        if name.lower() not in _EMPTY:
            yield Entry(within_limit(name, str(file), line))


def labelled_names(table: Table, skipped: Skipped, labels: Mapping[str, bool] = LABELS) -> Iterator[Entry]:
    for line, row, name in _named_rows(table, skipped):
        label = normalise(row[table.columns["label"][0]])
        if (value := labels.get(label.lower().removesuffix(".0"))) is None:
            raise InputError(table.file, line, f"the label is {label[:40]!r}", "Use 1 for yes and 0 for no")
        yield Entry(name, _cell(table, row, "kind") or None, label=value)


def table_entries(table: Table, skipped: Skipped) -> Iterator[Entry]:
    """An entry for each row's name, and one more for each alias."""
    for line, row, name in _named_rows(table, skipped):
        if _cell(table, row, "closed"):
            skipped.add("rows skipped for being closed down", line)
            continue
        kind, written_reading = _cell(table, row, "kind") or None, _cell(table, row, "reading")
        reading = as_reading(written_reading) if written_reading else None
        if written_reading and not reading:
            skipped.add("readings left out for not being kana", line)
        point = coordinates(_cell(table, row, "lat"), _cell(table, row, "lon"), table.file, line, skipped)
        place = (_cell(table, row, "area") or None, *point)
        # GeoNLP lists a name's endings, and an empty one for the bare name: 駅/
        names = [name + suffix for suffix in dict.fromkeys(_cell(table, row, "suffix").split("/"))]
        for full_name in names:
            yield Entry(within_limit(full_name, table.file, line), kind, reading if full_name == name else None, *place)
        for alias in _aliases(table, row):
            if alias not in names:
                yield Entry(within_limit(alias, table.file, line), kind, None, *place, alias_of=names[0])


def with_bare_names(entries: Iterable[Entry], skipped: Skipped) -> Iterator[Entry]:
    """After a name with a note, the name alone, which is what gets exported."""
    for entry in entries:
        yield entry
        if bare := without_note(entry.name):
            skipped.add("names also taken without their note")
            yield entry._replace(name=bare, reading=entry.reading and without_note(entry.reading))


def _named_rows(table: Table, skipped: Skipped) -> Iterator[tuple[int, Row, str]]:
    for line, row in table.rows():
        name = _WARD_AFTER_SPACE.sub("", _cell(table, row, "name"))
        if name.lower() in FOOTERS:
            skipped.add("rows skipped for being a total or a footer", line)
        elif name:
            yield line, row, within_limit(name, table.file, line)
        else:
            skipped.add("rows skipped for having no name", line)


def _cell(table: Table, row: Row, role: str) -> str:
    """The first of the role's columns that holds a value."""
    for column in table.columns.get(role, ()):
        value = normalise(row[column])
        if value.lower() not in _EMPTY:
            return value
    return ""


def _aliases(table: Table, row: Row) -> Iterator[str]:
    cells = (normalise(row[column]) for column in table.columns.get("alias", ()))
    aliases = (part.strip() for cell in cells if cell.lower() not in _EMPTY for part in _ALIAS_SEPARATOR.split(cell))
    return (alias for alias in dict.fromkeys(aliases) if alias.lower() not in _EMPTY)
