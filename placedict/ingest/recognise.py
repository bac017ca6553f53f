"""What a file is. Where its content does not settle that, the user is asked.

Judging columns needs MeCab and many patterns, so it is loaded only for a file that is not the postal one.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from placedict.errors import InputError
from placedict.files.tables.members import data_files
from placedict.files.tables.skipped import Skipped
from placedict.files.tables.table import HEAD_LINES
from placedict.files.text_files import BINARY_TABLES, TextFile
from placedict.ingest import postal
from placedict.ingest.parts import NameSource, Part
from placedict.records import Entry, IngestOptions, SourceKind

VECTOR_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?(\d+) (\d+)\s*\n")
# A list may open with two numbers too, but it does not go on with a word and its numbers, as text or as bytes.
_VECTORS = re.compile(VECTOR_HEADER.pattern + rb"\S+ (?:(?:[-+.\deE]+\s+){2}|(?s:.*)[\x00-\x08])")
_VECTOR_SUFFIXES = (".vec", ".bin", ".kv", ".model", ".w2v")
_DOCUMENT = re.compile(r"[{<\x1e]|\[\s*[{\[\"]|window\.")
_MOST_NOTES, _VECTOR_SAMPLE_BYTES = 3, 4_000


def survey(path: Path, options: IngestOptions, skipped: Skipped) -> list[Part]:
    files = _without_timetables(data_files(path, options.encoding, skipped))
    return [part for file in files for part in _parts(file, options, skipped)]


def settled_kind(path: Path, parts: Sequence[Part], options: IngestOptions) -> SourceKind:
    # Beside tables, bare prose is a note about them.
    prose = [part for part in parts if part.kind is SourceKind.CORPUS and not (part.table and part.table.has_header)]
    telling = [part for part in parts if part.kind and not any(part is one for one in prose[:_MOST_NOTES])] or prose
    found = {part.kind: part for part in reversed(telling) if part.kind}
    if len(found) > 1:
        shown = ", ".join(f"{part.table.file if part.table else part.file} is {kind}" for kind, part in found.items())
        remedy = "\n".join(["Say which to take:", *(f"  --as {kind}  (and leave the rest)" for kind in found)])
        raise InputError(path, None, f"its parts are of different kinds: {shown}", remedy)
    if not found:
        raise _unreadable(path, parts, None, options)
    return next(iter(found))


def read_names(
    path: Path, parts: Sequence[Part], kind: SourceKind, options: IngestOptions, skipped: Skipped
) -> NameSource:
    """The entries of a file, or of all the files in an archive or folder."""
    read = [part.names for part in parts if part.names and kind is not SourceKind.LABELS]
    if any(part.table for part in parts):
        from placedict.ingest.tables import TableReader

        read += TableReader(parts, kind, options, skipped).sources()
    if not read:
        raise _unreadable(path, parts, kind, options)
    entries: Iterator[Entry] = chain.from_iterable(one.entries for one in read)
    # The postal reader has dealt with its own notes.
    if kind is SourceKind.GAZETTEER and read[0].format not in postal.TOWN_FORMATS:
        entries = _with_bare_names(entries, skipped)
    if options.entry_kind:
        entries = (entry._replace(kind=options.entry_kind) for entry in entries)
    notes = [note for one in read for note in one.notes]
    return NameSource(kind, read[0].format, entries, next((one.credit for one in read if one.credit), None), notes)


def _parts(file: TextFile, options: IngestOptions, skipped: Skipped) -> list[Part]:
    with file.binary() as stream:
        if file.suffix in _VECTOR_SUFFIXES or _VECTORS.match(stream.read(_VECTOR_SAMPLE_BYTES)):
            return [Part(file, SourceKind.VECTORS)]
    may_be_rows = file.suffix not in BINARY_TABLES and not _DOCUMENT.match(file.opening())
    if may_be_rows and not options.columns and (names := _headerless(file, skipped)):
        return [Part(file, names.kind, names=names)]
    from placedict.ingest.tables import judged_parts

    return list(judged_parts(file, options, skipped))


def _headerless(file: TextFile, skipped: Skipped) -> NameSource | None:
    head = file.head(HEAD_LINES)
    if found := postal.recognise(head):
        kind = SourceKind.NAMES if found[0] is postal.OFFICES else SourceKind.GAZETTEER
        return NameSource(kind, found[0].format, postal.read_entries(file, *found), "日本郵便")
    from placedict.ingest import dictionaries, geonames

    if delimiter := geonames.delimiter_of(head):
        entries = geonames.entries(file, delimiter, skipped)
        return NameSource(SourceKind.GAZETTEER, "GeoNames", entries, "GeoNames (CC BY 4.0)")
    if delimiter := dictionaries.delimiter_of(file.head(10 * HEAD_LINES)):
        return NameSource(SourceKind.GAZETTEER, "user dictionary", dictionaries.entries(file, delimiter, skipped))
    return None


def _without_timetables(files: Sequence[TextFile]) -> list[TextFile]:
    def feed(file: TextFile) -> str:
        return str(file).rpartition(file.name)[0]

    with_stops = {feed(file) for file in files if file.name == "stops.txt"}
    feeds = with_stops & {feed(file) for file in files if file.name in ("agency.txt", "stop_times.txt")}
    return [
        one
        for one in files
        if one.name in ("stops.txt", "translations.txt") or one.suffix != ".txt" or feed(one) not in feeds
    ]


def _with_bare_names(entries: Iterable[Entry], skipped: Skipped) -> Iterator[Entry]:
    """After a name with a note, the name alone, which is what gets exported."""
    from placedict.japanese.annotations import without_note

    for entry in entries:
        yield entry
        if bare := without_note(entry.name):
            skipped.add("names also taken without their note")
            yield entry._replace(name=bare, reading=entry.reading and without_note(entry.reading))


def _unreadable(path: Path, parts: Sequence[Part], kind: SourceKind | None, options: IngestOptions) -> InputError:
    from placedict.files.tables.bundles import nothing_found
    from placedict.ingest.addresses import is_positions

    tables = [part.table for part in parts if part.table]
    if tables and all(map(is_positions, tables)):
        remedy = "Put it in one folder with the master file that has the names, and ingest the folder"
        return InputError(path, None, "it has only the registry's codes and points", remedy)
    if parts and not tables:
        return InputError(path, None, f"it is {parts[0].kind}, not {kind}", f"Ingest it with --as {parts[0].kind}")
    fullest = max(tables, key=lambda table: sum(len(one.counts) for one in table.profiles), default=None)
    return nothing_found(path, fullest, kind, options.columns)
