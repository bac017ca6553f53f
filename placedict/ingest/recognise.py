"""What a file is. Where its content does not settle that, the user is asked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from placedict.errors import InputError
from placedict.files.tables import documents
from placedict.files.tables.bundles import data_files, nothing_found
from placedict.files.tables.headings import heading_key
from placedict.files.tables.reader import BINARY, all_tables, has_chosen
from placedict.files.tables.skipped import Skipped
from placedict.files.tables.table import HEAD_LINES, Table
from placedict.files.text_files import TextFile
from placedict.ingest import addresses, dictionaries, geonames, gtfs, kinds, postal, publishers
from placedict.records import Entry, IngestOptions, SourceKind

VECTOR_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?(\d+) (\d+)\s*\n")
_VECTOR_SUFFIXES = (".vec", ".bin", ".kv", ".model", ".w2v")
_MOST_NOTES = 3
UNLISTED = (SourceKind.CORPUS, SourceKind.QUERIES, SourceKind.VECTORS)


@dataclass
class NameSource:
    """How a file of names will be read."""

    kind: SourceKind
    format: str
    entries: Iterator[Entry]
    credit: str | None = None
    notes: list[str] = field(default_factory=list)


@dataclass
class Part:
    """A file or a sheet, and what it seems to be."""

    file: TextFile
    kind: SourceKind | None
    table: Table | None = None
    names: NameSource | None = None
    """Set for a format that needs no judging."""


def survey(path: Path, options: IngestOptions, skipped: Skipped) -> list[Part]:
    files = gtfs.without_timetables(data_files(path, options.encoding, skipped))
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
        raise unreadable(path, parts, None, options)
    return next(iter(found))


def _parts(file: TextFile, options: IngestOptions, skipped: Skipped) -> Iterator[Part]:
    with file.binary() as stream:
        if file.suffix in _VECTOR_SUFFIXES or VECTOR_HEADER.fullmatch(stream.readline(40)):
            yield Part(file, SourceKind.VECTORS)
            return
    is_delimited = file.suffix not in BINARY and not documents.is_json(file) and not file.opening().startswith("<")
    if is_delimited and not options.columns and (names := _headerless(file, skipped)):
        yield Part(file, names.kind, names=names)
        return
    for table in all_tables(file, options.columns, skipped):
        if {"name", "decision"} <= set(map(heading_key, table.headings)) and not options.columns:
            raise InputError(str(file), None, "it holds decisions", "Merge it with `placedict decisions --load FILE`")
        table = publishers.adjusted(table) if "name" not in options.columns else table
        is_sure = has_chosen(table, options.columns) and file.name != gtfs.TRANSLATIONS
        yield Part(file, kinds.kind_of(table, options.columns) if is_sure else None, table)


def _headerless(file: TextFile, skipped: Skipped) -> NameSource | None:
    head = file.head(HEAD_LINES)
    if found := postal.recognise(head):
        kind = SourceKind.NAMES if found[0] is postal.OFFICES else SourceKind.GAZETTEER
        return NameSource(kind, found[0].format, postal.read_entries(file, *found), "日本郵便")
    if geonames.is_geonames(head):
        return NameSource(SourceKind.GAZETTEER, "GeoNames", geonames.entries(file, skipped), "GeoNames (CC BY 4.0)")
    if delimiter := dictionaries.delimiter_of(file.head(10 * HEAD_LINES)):
        return NameSource(SourceKind.GAZETTEER, "user dictionary", dictionaries.entries(file, delimiter, skipped))
    return None


def unreadable(path: Path, parts: Sequence[Part], kind: SourceKind | None, options: IngestOptions) -> InputError:
    tables = [part.table for part in parts if part.table]
    if tables and all(map(addresses.is_positions, tables)):
        remedy = "Put it in one folder with the master file that has the names, and ingest the folder"
        return InputError(path, None, "it has only the registry's codes and points", remedy)
    if parts and not tables:
        return InputError(path, None, f"it is {parts[0].kind}, not {kind}", f"Ingest it with --as {parts[0].kind}")
    fullest = max(tables, key=lambda table: sum(len(one.counts) for one in table.profiles), default=None)
    return nothing_found(path, fullest, kind, options.columns)
