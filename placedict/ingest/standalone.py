"""Files of names that are read for training or measuring, and do not enter the store."""

from pathlib import Path

from placedict.errors import InputError
from placedict.files.tables.skipped import Skipped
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
