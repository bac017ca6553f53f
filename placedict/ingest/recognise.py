"""What a file is. Where its content does not settle that, the user is asked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from placedict.errors import InputError
from placedict.files.tables import documents, workbooks
from placedict.files.tables.reader import find_tables, is_structured, no_column
from placedict.files.tables.table import HEAD_LINES, Table
from placedict.files.text_files import TextFile
from placedict.ingest import headerless, lists, postal
from placedict.ingest.cells import Skipped
from placedict.records import Entry, IngestOptions, SourceKind

_SENTENCE = re.compile("[。!?！？]|[ぁ-ん]、|.{40}")
VECTOR_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?(\d+) (\d+)\s*\n")
_VECTOR_SUFFIXES = (".vec", ".bin", ".kv", ".model", ".w2v")
_GAZETTEER_ROLES = ("reading", "alias", "lat", "area", "suffix")
# A heading that only one publisher uses.
_CREDITS = {
    "geolod_id": "GeoNLP dictionary; see its page for the licence",
    "fsq_place_id": "Foursquare OS Places (Apache-2.0)",
    "name:ja": "© OpenStreetMap contributors (ODbL)",
    "施設・場所名": "国土地理院",
}


@dataclass
class NameSource:
    """How a file of names will be read."""

    kind: SourceKind
    format: str
    entries: Iterator[Entry]
    credit: str | None = None
    notes: list[str] = field(default_factory=list)


def streamed_kind(file: TextFile, options: IngestOptions) -> SourceKind | None:
    """The kind of a file that is plainly a corpus, a query log or vectors."""
    with file.binary() as stream:
        if file.suffix in _VECTOR_SUFFIXES or VECTOR_HEADER.fullmatch(stream.readline(40)):
            return SourceKind.VECTORS
    if not is_structured(file):
        lines = [line for line in file.head(200) if line.strip()]
        return SourceKind.CORPUS if sum(bool(_SENTENCE.search(line)) for line in lines) > len(lines) / 3 else None
    if documents.is_json(file) and not documents.is_json_lines(file):
        return None
    roles = {role for table in find_tables(file, options.columns, sample=True) for role in table.columns}
    if "name" in roles and not options.columns.keys() & {"text", "query"}:
        return None
    return SourceKind.QUERIES if "query" in roles else SourceKind.CORPUS if "text" in roles else None


def read_names(files: list[TextFile], kind: SourceKind | None, options: IngestOptions, skipped: Skipped) -> NameSource:
    """The entries of a file, or of all the files in an archive or folder."""
    parts = [part for file in files for part in _name_sources(file, kind, options, skipped)]
    kinds = {part.kind for part in parts}
    if len(kinds) > 1:
        raise InputError(files[0].path, None, "its files are of different kinds", "Ingest them one by one")
    entries: Iterator[Entry] = chain.from_iterable(part.entries for part in parts)
    # The postal reader has dealt with its own notes.
    if parts[0].kind is SourceKind.GAZETTEER and parts[0].format != postal.TOWNS.format:
        entries = lists.with_bare_names(entries, skipped)
    if options.entry_kind:
        entries = (entry._replace(kind=options.entry_kind) for entry in entries)
    notes = list(dict.fromkeys(note for part in parts for note in part.notes))
    return NameSource(parts[0].kind, parts[0].format, entries, parts[0].credit, notes)


def _name_sources(
    file: TextFile, kind: SourceKind | None, options: IngestOptions, skipped: Skipped
) -> list[NameSource]:
    plain_text = file.suffix not in workbooks.SUFFIXES and not documents.is_json(file)
    if plain_text and kind is not SourceKind.LABELS and (part := _headerless(file, skipped)):
        part.kind = kind or part.kind
        return [part]
    if tables := [table for table in find_tables(file, options.columns) if "name" in table.columns]:
        return [_from_table(table, kind, skipped) for table in tables]
    if options.columns or is_structured(file) or kind is SourceKind.LABELS:
        raise no_column(file, "name", options.columns)
    if not any(line.strip() for line in file.lines()):
        raise InputError(str(file), None, "it is empty", "Check that it was saved or downloaded whole")
    if kind is None:
        raise _unclear(str(file))
    return [NameSource(kind, "list", lists.listed_names(file))]


def _headerless(file: TextFile, skipped: Skipped) -> NameSource | None:
    head = file.head(HEAD_LINES)
    if found := postal.recognise(head):
        kind = SourceKind.GAZETTEER if found[0] is postal.TOWNS else SourceKind.NAMES
        return NameSource(kind, found[0].format, postal.read_entries(file, *found), "日本郵便")
    if headerless.is_geonames(head):
        entries = headerless.geonames_entries(file, skipped)
        return NameSource(SourceKind.GAZETTEER, "GeoNames", entries, "GeoNames (CC BY 4.0)")
    if headerless.is_user_dictionary(head):
        return NameSource(SourceKind.GAZETTEER, "user dictionary", headerless.user_dictionary_entries(file, skipped))
    return None


def _from_table(table: Table, kind: SourceKind | None, skipped: Skipped) -> NameSource:
    credit = next((credit for heading, credit in _CREDITS.items() if heading in table.headings), None)
    if kind is SourceKind.LABELS or (kind is None and "label" in table.columns):
        if "label" not in table.columns:
            raise InputError(table.file, table.header_line, "there is no label column", "Add one, or use --column")
        notes = [table.describe(("name", "label", "kind"))]
        return NameSource(SourceKind.LABELS, table.format, lists.labelled_names(table, skipped), credit, notes)
    entries, notes = lists.table_entries(table, skipped), [table.describe(lists.ENTRY_ROLES)]
    if "brand" in table.columns and not table.columns.keys() & {"lat", "area"}:
        chains = (entry._replace(kind="chain") for entry in entries)
        return NameSource(kind or SourceKind.NAMES, f"{table.format} of chains", chains, credit, notes)
    if kind is None and not table.columns.keys() & set(_GAZETTEER_ROLES):
        raise _unclear(table.file)
    return NameSource(kind or SourceKind.GAZETTEER, table.format, entries, credit, notes)


def _unclear(file: str) -> InputError:
    remedy = "Say which: --as gazetteer (known places), --as names (candidates), --as queries or --as corpus"
    return InputError(file, None, "it could be more than one kind of file", remedy)
