"""An answer key: words that are places or not, with the formal names of those that are variants."""

from collections.abc import Mapping
from pathlib import Path

from placedict.errors import InputError
from placedict.files.tables.columns import LABELS
from placedict.files.tables.reader import find_tables
from placedict.files.text_files import only_text_file
from placedict.japanese.text import normalise

_ANSWERS = LABELS | {"place": True}
_DOUBTFUL = "either"

Key = Mapping[str, str | None]
"""Each word's formal name, which may be itself, or None if it is no place."""


def read_word_key(path: Path) -> Key:
    """A place is its own formal name, unless a `formal` column gives another."""
    file = only_text_file(path)
    labelled = find_tables(file, {"label": "label"}) or [one for one in find_tables(file, {}) if "label" in one.columns]
    tables = labelled or find_tables(file, {"label": "kind"})
    if not tables or not {"name", "label"} <= tables[0].columns.keys():
        raise InputError(path, 1, "there are no name and label columns", "Head them `name` and `label`")
    table, key = tables[0], dict[str, str | None]()
    headings = [normalise(heading).lower() for heading in table.headings]
    columns = [headings.index("name") if "name" in headings else table.columns["name"][0], table.columns["label"][0]]
    columns.append(headings.index("formal") if "formal" in headings else columns[0])
    for line, row in table.rows():
        word, label, formal = (normalise(row[column]) for column in columns)
        if word and label.lower() != _DOUBTFUL:
            if label.lower() not in _ANSWERS:
                raise InputError(table.file, line, f"the label is {label[:40]!r}", "Use place, other or either")
            key[word] = (formal or word) if _ANSWERS[label.lower()] else None
    if not key:
        raise InputError(path, None, "it has no word labelled place or other", "Add rows under its header")
    return key
