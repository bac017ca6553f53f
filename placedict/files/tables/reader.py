"""The tables in a file of any format."""

from collections.abc import Mapping

from placedict.errors import InputError
from placedict.files.tables import delimited, documents, workbooks
from placedict.files.tables.table import HEAD_LINES, Table
from placedict.files.text_files import TextFile


def find_tables(file: TextFile, chosen: Mapping[str, str], *, sample: bool = False) -> list[Table]:
    """`chosen` gives the heading for a role, where the usual ones do not do."""
    if file.suffix in workbooks.SUFFIXES:
        return workbooks.find_tables(file, chosen)
    if documents.is_json(file):
        table = documents.find_table(file, chosen, sample=sample)
    else:
        table = delimited.find_table(file, chosen)
    return [table] if table else []


def tables_with(file: TextFile, role: str, chosen: Mapping[str, str]) -> list[Table]:
    # In plain text, an early line may happen to look like a header.
    if not chosen and file.suffix not in (".csv", ".tsv") and not is_structured(file):
        return []
    return [table for table in find_tables(file, chosen) if role in table.columns]


def is_structured(file: TextFile) -> bool:
    """Whether the file has columns, so that its lines cannot be taken as they are."""
    if file.suffix in workbooks.SUFFIXES or documents.is_json(file):
        return True
    rows = [(mark, row) for _, mark, row in delimited.first_rows(file.head(HEAD_LINES))]
    split = [mark for mark, row in rows if sum(bool(cell.strip()) for cell in row) > 1]
    return len(split) > len(rows) / 2 and (file.suffix in (".csv", ".tsv") or set(split) == {"\t"})


def no_column(file: TextFile, role: str, chosen: Mapping[str, str]) -> InputError:
    if chosen:
        problem = f"no header has the columns {', '.join(chosen.values())}"
        return InputError(str(file), None, problem, "Check their spelling, and the encoding")
    remedy = f"Head it `{role}`, or give its heading with --column {role}=HEADING"
    return InputError(str(file), 1, f"the {role} column was not found", remedy)
