"""Judging the tables of a file, and choosing the reader for each one that lists names."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from placedict.errors import InputError
from placedict.files.tables.bundles import is_a_note, skip_table
from placedict.files.tables.headings import heading_key
from placedict.files.tables.reader import all_tables, has_chosen
from placedict.files.tables.skipped import Skipped
from placedict.files.tables.table import PLAIN, Table
from placedict.files.text_files import TextFile
from placedict.ingest import addresses, gtfs, kinds, lists, publishers
from placedict.ingest.parts import UNLISTED, NameSource, Part
from placedict.records import IngestOptions, SourceKind

_AREA_ROLES = ("prefecture", "county", "city", "ward")
_SHOWN_ROLES = ("name", "suffix", "reading", "alias", "lat", "lon", "point", "area", "kind")


def judged_parts(file: TextFile, options: IngestOptions, skipped: Skipped) -> Iterator[Part]:
    for table in all_tables(file, options.columns, skipped):
        if {"name", "decision"} <= set(map(heading_key, table.headings)) and not options.columns:
            raise InputError(str(file), None, "it holds decisions", "Merge it with `placedict decisions --load FILE`")
        table = publishers.adjusted(table) if "name" not in options.columns else table
        is_data = has_chosen(table, options.columns) and file.name != gtfs.TRANSLATIONS
        yield Part(file, kinds.kind_of(table, options.columns) if is_data else None, table)


class TableReader:
    def __init__(self, parts: Sequence[Part], kind: SourceKind, options: IngestOptions, skipped: Skipped) -> None:
        self._parts, self._kind, self._chosen, self._skipped = parts, kind, options.columns, skipped
        self._tables = [part.table for part in parts if part.table]
        self._has_a_list = any(part.kind and part.kind not in UNLISTED for part in parts)
        self._positions = addresses.positions_in(list(filter(addresses.is_positions, self._tables)), skipped)

    def sources(self) -> Iterator[NameSource]:
        for part in self._parts:
            table = part.table
            if table and not addresses.is_positions(table) and part.file.name != gtfs.TRANSLATIONS:
                if found := self._is_wanted(part, table) and self._source(table):
                    yield found
                else:
                    skip_table(part.file, table, self._kind, self._skipped)

    def _is_wanted(self, part: Part, table: Table) -> bool:
        """Beside a table that is plainly a list, another needs at least a heading for its names."""
        if not has_chosen(table, self._chosen) or (table.grid.sheet and is_a_note(table, self._tables)):
            return False
        if part.kind in UNLISTED or not self._has_a_list:
            return not self._has_a_list
        if part.kind:
            return not publishers.is_beside_the_point(table, self._tables)
        name = table.first("name")
        return bool(name and name.hints) and "perhaps people" not in table.columns

    def _source(self, table: Table) -> NameSource | None:
        kind, (form, credit) = self._kind, publishers.of(table)
        if "name" not in self._chosen and kind is not SourceKind.LABELS:
            if gtfs.is_stops(table):
                feed = table.file.replace(gtfs.STOPS, gtfs.TRANSLATIONS)
                translations = [other for other in self._tables if other.file == feed and other is not table]
                return NameSource(kind, "GTFS", gtfs.entries(table, translations, self._skipped))
            if level := addresses.level_of(table):
                shown = replace(table, columns={**table.columns, "name": table.columns[level]})
                entries = addresses.entries(table, level, self._positions, self._skipped)
                return NameSource(kind, form, entries, credit, [shown.describe(("name", "lat", "lon", "point"))])
        named = self._with_names(table)
        return replace(self._list(named, "list" if form == PLAIN else form), credit=credit) if named else None

    def _list(self, table: Table, form: str) -> NameSource:
        if self._kind is SourceKind.LABELS:
            if "label" not in table.columns:
                remedy = "Add one headed `label`, or give its heading with --column label=HEADING"
                raise InputError(table.file, table.header_line or None, "there is no label column", remedy)
            notes = [table.describe(("name", "label", "kind"))]
            return NameSource(self._kind, form, lists.labelled_names(table, self._skipped), notes=notes)
        entries = lists.table_entries(table, self._skipped)
        if kinds.is_of_chains(table):
            form, entries = f"{form} of chains", (entry._replace(kind="chain") for entry in entries)
        elif kind := publishers.kind_of_entries(table):
            entries = (entry._replace(kind=kind) for entry in entries)
        roles = _AREA_ROLES if "city" in table.columns else (*_AREA_ROLES, "address")
        areas = [table.columns[role][0] for role in roles if role in table.columns]
        shown = replace(table, columns={"area": areas, **table.columns}) if areas else table
        return NameSource(self._kind, form, entries, notes=[shown.describe(_SHOWN_ROLES)] * (len(table.headings) > 1))

    def _with_names(self, table: Table) -> Table | None:
        """None unless it is clear which column has the names."""
        columns = dict(table.columns)
        if "name" in self._chosen:
            if "people" in columns:
                # In a table of people, an address or a point is somebody's home.
                theirs = {"address", "lat", "lon", "point", "area", *_AREA_ROLES} - self._chosen.keys()
                columns = {role: indexes for role, indexes in columns.items() if role not in theirs}
        elif len(table.headings) == 1 and not (table.has_header and "people" in columns):
            columns = {"name": [0]}
        elif columns.keys() & {"people", "rival"}:
            return None
        elif "name" not in columns:
            others = (*columns.get("text", ()), *columns.get("address", ()))
            columns["name"] = [one.index for one in table.profiles if one.is_wordy and not one.hints]
            if len(columns["name"]) != 1 or columns["name"][0] in others:
                return None
        return replace(table, columns=columns)
