"""Digests, by which unchanged files and finished work are recognised."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from placedict.errors import InputError
from placedict.files.text_files import TextFile, files_under, read_errors
from placedict.records import IngestOptions, Source

READER_VERSION = 3
"""Raised whenever the readers take more from a file, so that ingesting it again is not a no-op."""

_BLOCK_BYTES = 1_000_000


def fingerprint(path: Path) -> str:
    """A digest of the bytes of a file, or of all the files in a folder."""
    if path.is_dir():
        return digest(fingerprint(inner) for inner in files_under(path))
    # A shapefile's names are in another file.
    if path.suffix.lower() == ".shp" and (table := TextFile(path).beside(".dbf")):
        return digest([_of_bytes(path), _of_bytes(table.path)])
    return _of_bytes(path)


def _of_bytes(path: Path) -> str:
    with read_errors(path):
        if path.exists() and not path.is_file():
            raise InputError(path, None, "it is a pipe or a device", "Save the data to a file first")
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()[:32]


def source_fingerprint(path: Path, options: IngestOptions) -> str:
    """Changes with the file's content, or with how it is to be read."""
    return fingerprint_as_read(fingerprint(path), options)


def fingerprint_as_read(content: str, options: IngestOptions) -> str:
    return f"{_with_options(content, options)}.{READER_VERSION}"


def has_content(source: Source, content: str) -> bool:
    """Whether the source was read from bytes with this fingerprint, by any version of the readers."""
    return source.fingerprint.partition(".")[0] == _with_options(content, source.options)


def is_current(source: Source) -> bool:
    return source.fingerprint.endswith(f".{READER_VERSION}")


def is_in_place(source: Source) -> bool:
    """Whether the source's path still holds what was ingested."""
    path = Path(source.path)
    return not source.displaced and path.exists() and has_content(source, fingerprint(path))


def begins_with(path: Path, source: Source) -> bool:
    """Whether the file is the source with more appended, compressed since or not."""
    if not source.length or not path.is_file():
        return False
    start, left = hashlib.sha256(), source.length
    with TextFile(path).binary() as stream:
        while block := stream.read(min(left, _BLOCK_BYTES)):
            start.update(block)
            left -= len(block)
    return has_content(source, start.hexdigest()[:32])


def digest(parts: Iterable[object]) -> str:
    """A digest of values, by their text."""
    return hashlib.sha256("\0".join(map(str, parts)).encode(errors="replace")).hexdigest()[:32]


def _with_options(content: str, options: IngestOptions) -> str:
    return digest([content, options.encoding, sorted(options.columns.items()), options.entry_kind, options.credit])
