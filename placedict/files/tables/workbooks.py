"""Tables in binary files: Excel workbooks and Parquet."""

import io
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any

from placedict.errors import InputError
from placedict.files.tables.documents import cell_text
from placedict.files.tables.table import HEAD_LINES, Row, Table, best_header, columns_by_role
from placedict.files.text_files import TextFile, check_expansion

SUFFIXES = (".xlsx", ".xlsm", ".parquet")


def find_tables(file: TextFile, chosen: Mapping[str, str]) -> list[Table]:
    """A table for each sheet that has one."""
    with _readable(file):
        tables = [_parquet_table(file, chosen)] if file.suffix == ".parquet" else list(_sheets(file, chosen))
    return [table for table in tables if table and table.columns]


def _sheets(file: TextFile, chosen: Mapping[str, str]) -> Iterator[Table | None]:
    import zipfile

    import openpyxl

    content = io.BytesIO(file.content())
    check_expansion(file, sum(member.file_size for member in zipfile.ZipFile(content).infolist()))
    with warnings.catch_warnings(action="ignore"):
        workbook = openpyxl.load_workbook(content, read_only=True, data_only=True)
    for sheet in workbook.worksheets:
        # Some programs record a wrong size for the sheet, and rows past it would be lost.
        sheet.reset_dimensions()
        rows = partial(_sheet_rows, file, sheet)
        yield best_header(
            Table(f"{file} ({sheet.title})", "Excel", rows, line, row, columns_by_role(row, chosen))
            for line, row in islice(rows(), HEAD_LINES)
            if any(row)
        )


def _sheet_rows(file: TextFile, sheet: Any) -> Iterator[tuple[int, Row]]:
    with _readable(file):
        for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
            yield line, [cell_text(value) for value in values]


def _parquet_table(file: TextFile, chosen: Mapping[str, str]) -> Table:
    from pyarrow import parquet

    source = parquet.ParquetFile(file.path if file.member is None else io.BytesIO(file.content()))
    names = source.schema_arrow.names
    headings = [names[index] for index in sorted(set().union(*columns_by_role(names, chosen).values()))]

    def rows() -> Iterator[tuple[int, Row]]:
        with _readable(file):
            records = (record for batch in source.iter_batches(columns=headings) for record in batch.to_pylist())
            for number, record in enumerate(records, 1):
                yield number, [cell_text(record[heading]) for heading in headings]

    return Table(str(file), "Parquet", rows, 0, headings, columns_by_role(headings, chosen))


@contextmanager
def _readable(file: TextFile) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # Each layer of these formats has errors of its own.
        problem = f"it is damaged, or is not a {file.suffix} file ({error})"
        raise InputError(str(file), None, problem, "Fetch it again, or save it as CSV") from None
