"""Reading a file, an archive or a folder as tables. Those that do not fit are passed over and named."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from placedict.errors import InputError
from placedict.files.tables.members import data_files
from placedict.files.tables.questions import question
from placedict.files.tables.reader import all_tables, has_chosen
from placedict.files.tables.skipped import Skipped
from placedict.files.tables.table import Table
from placedict.files.text_files import TextFile
from placedict.records import IngestOptions, SourceKind


def tables_for(
    path: Path, options: IngestOptions, kind: SourceKind, fits: Callable[[Table], bool], skipped: Skipped
) -> Iterator[tuple[TextFile, Table]]:
    """The tables that fit. If none does, the user is asked about the first."""
    unfit, found = None, False
    for file in data_files(path, options.encoding, skipped):
        tables = all_tables(file, options.columns, skipped)
        for table in tables:
            if has_chosen(table, options.columns) and fits(table) and not is_a_note(table, tables):
                found = True
                yield file, table
            else:
                unfit = unfit if unfit and any(one.values for one in unfit.profiles) else table
                skip_table(file, table, kind, skipped)
    if not found:
        raise nothing_found(path, unfit, kind, options.columns)


def nothing_found(path: Path, table: Table | None, kind: SourceKind | None, chosen: Mapping[str, str]) -> InputError:
    if table is None:
        return InputError(path, None, "it shows no table", "If its sheets are hidden, unhide the one to read")
    return question(table, kind, chosen)


def skip_table(file: TextFile, table: Table, kind: SourceKind, skipped: Skipped) -> None:
    if any(profile.values for profile in table.profiles):
        what = {SourceKind.CORPUS: "texts", SourceKind.QUERIES: "queries"}.get(kind, "list of places")
        skipped.add(
            f"{'sheets' if table.grid.sheet else 'files'} skipped for having no {what}", table.grid.sheet or file.name
        )


def is_a_note(table: Table, sheets: Sequence[Table]) -> bool:
    """A sheet of remarks beside those with tables."""
    return not table.has_header and len(table.headings) == 1 and any(other.has_header for other in sheets)
