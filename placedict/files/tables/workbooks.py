"""Spreadsheets."""

import io
import re
import zipfile
from typing import Any

from placedict.files.tables.features import cell_text
from placedict.files.tables.headings import heading_key
from placedict.files.tables.skipped import Skipped
from placedict.files.tables.table import Grid, Row
from placedict.files.text_files import TextFile, check_expansion, library_errors

_EXAMPLE = re.compile("(記入|記載|入力|作成|回答)(例|見本|要領|方法)|^(例|見本|凡例)$|サンプル|example|sample|template")


def sheet_grids(file: TextFile, skipped: Skipped) -> list[Grid]:
    """A grid for each sheet that its owner shows, and that is not an example."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    content = io.BytesIO(file.content())
    with library_errors(file, f"{file.suffix} file"):
        if zipfile.is_zipfile(content):
            check_expansion(file, sum(member.file_size for member in zipfile.ZipFile(content).infolist()))
        content.seek(0)
        workbook, shown = CalamineWorkbook.from_filelike(content), []
        for sheet in workbook.sheets_metadata:
            if sheet.visible != SheetVisibleEnum.Visible:
                skipped.add("sheets skipped for being hidden", sheet.name)
            elif sheet.typ == SheetTypeEnum.WorkSheet:
                shown.append(sheet.name)
        real = [name for name in shown if not _EXAMPLE.search(heading_key(name))] or shown
        for name in (name for name in shown if name not in real):
            skipped.add("sheets skipped for being examples", name)
        # Merged cells are not read from OpenDocument's files.
        sheets = (workbook.get_sheet_by_name(name, load_merged_cells=file.suffix != ".ods") for name in real)
        return [_sheet_grid(file, sheet) for sheet in sheets]


def _sheet_grid(file: TextFile, sheet: Any) -> Grid:
    top, left = sheet.start or (0, 0)
    cells: list[Row] = [[cell_text(value) for value in row] for row in sheet.to_python()]
    # Only downwards: a title that is merged across the sheet is still one cell.
    for (first, column), (last, _) in (sheet.merged_cell_ranges if file.suffix != ".ods" else None) or ():
        if 0 <= first - top < len(cells) and 0 <= column - left < len(cells[0]):
            for row in cells[first - top : last - top + 1]:
                row[column - left] = cells[first - top][column - left]
    rows = list(enumerate(cells, top + 1))
    return Grid(f"{file} ({sheet.name})", "Excel", lambda _: iter(rows), sheet=sheet.name)
