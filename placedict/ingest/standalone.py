"""Files of names that are read for training or measuring, and do not enter the store."""

from pathlib import Path

from placedict.errors import InputError
from placedict.files.tables.columns import LABELS
from placedict.files.tables.reader import find_tables
from placedict.files.tables.skipped import Skipped
from placedict.files.text_files import only_text_file
from placedict.ingest import lists
from placedict.ingest.recognise import read_names, survey
from placedict.records import Entry, Example, IngestOptions, SourceKind


def read_entries(path: Path, kind: SourceKind) -> list[Entry]:
    options, skipped = IngestOptions(), Skipped()
    return list(read_names(path, survey(path, options, skipped), kind, options, skipped).entries)


def read_labels(path: Path) -> list[Example]:
    entries = read_entries(path, SourceKind.LABELS)
    if not entries:
        raise InputError(path, None, "it has no labelled names", "Add rows under its header")
    return [Example(entry.name, entry.label, (), entry.kind) for entry in entries]


def read_place_key(path: Path) -> dict[str, bool]:
    """Words with a `label` or `kind` column that says place or other."""
    file = only_text_file(path)
    labelled = find_tables(file, {"label": "label"}) or [one for one in find_tables(file, {}) if "label" in one.columns]
    tables = labelled or find_tables(file, {"label": "kind"})
    if not tables or not {"name", "label"} <= tables[0].columns.keys():
        raise InputError(path, 1, "there are no name and label columns", "Head them `name` and `label`")
    entries = lists.labelled_names(tables[0], Skipped(), LABELS | {"place": True})
    return {entry.name: bool(entry.label) for entry in entries}
