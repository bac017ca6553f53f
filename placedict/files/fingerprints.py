"""Digests, by which unchanged files and finished work are recognised."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from placedict.errors import InputError
from placedict.files.text_files import files_under, read_errors
from placedict.records import IngestOptions


def fingerprint(path: Path) -> str:
    """A digest of the bytes of a file, or of all the files in a folder."""
    if path.is_dir():
        return digest(fingerprint(inner) for inner in files_under(path))
    with read_errors(path):
        if path.exists() and not path.is_file():
            raise InputError(path, None, "it is a pipe or a device", "Save the data to a file first")
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()[:32]


def source_fingerprint(path: Path, options: IngestOptions) -> str:
    """Changes with the file's content, or with how it is to be read."""
    return digest(
        [fingerprint(path), options.encoding, sorted(options.columns.items()), options.entry_kind, options.credit]
    )


def digest(parts: Iterable[object]) -> str:
    """A digest of values, by their text."""
    return hashlib.sha256("\0".join(map(str, parts)).encode(errors="replace")).hexdigest()[:32]
