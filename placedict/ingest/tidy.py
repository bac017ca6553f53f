"""A table's rows as if an office had not made it: no ditto marks, footnotes, totals or examples."""

import re
from collections.abc import Collection

from placedict.files.tables.cells import DITTO_MARKS, FOOTERS
from placedict.files.tables.reader import is_remark
from placedict.files.tables.skipped import Skipped
from placedict.files.tables.table import HEAD_LINES, NumberedRows, Row, Table
from placedict.japanese.text import normalise

_NOTE = re.compile(r"※|\(?注[)\d:意記]|(出典|出所|資料|備考|問い?合わ?せ先?)\s?[:)]|\(出典")
# These are notes or section titles only when nothing else is in the row.
_LONE_NOTE = re.compile(r"[*#■□●◆◇▼・]|[【<\[(].*[】>\])]$|.*(。|現在|時点)\)?$|以上$")
_EXAMPLE = re.compile(r"\(?(記入|記載|入力)?例[):]|.*(○○|〇〇|△△|××|●●)")
_EXAMPLE_CELLS = frozenset(("例", "記入例", "記載例", "入力例", "(例)", "（例）"))
_LEAST_BLANK = 0.4


def tidy_rows(table: Table, skipped: Skipped) -> NumberedRows:
    wanted = {column for role, columns in table.columns.items() if role != "text" for column in columns}
    merged, above = _once_merged(table), [""] * len(table.headings)
    in_titles = not table.has_header and len(table.headings) > 1
    for line, row in table.rows(wanted, skipped):
        in_titles = in_titles and line < HEAD_LINES and sum(bool(cell.strip()) for cell in row) == 1
        if in_titles or is_remark(row):
            skipped.add("rows skipped for being notes", line)
            continue
        if merged or not DITTO_MARKS.isdisjoint(map(str.strip, row)):
            row = [
                above[at]
                if at < len(above) and (cell.strip() in DITTO_MARKS or (at in merged and not cell.strip()))
                else cell
                for at, cell in enumerate(row)
            ]
        above = row
        yield line, row


def why_not_a_name(name: str, row: Row) -> str | None:
    # 計 is also a town, whose row says where.
    is_total = name.lower() in FOOTERS or name.replace(" ", "") in FOOTERS
    if is_total and sum(bool(re.search(r"[^\W\d_]", cell)) for cell in row) <= 2:
        return "rows skipped for being a total or a footer"
    if _NOTE.match(name) or (_LONE_NOTE.match(name) and len(row) > 1 and sum(bool(cell.strip()) for cell in row) == 1):
        return "rows skipped for being notes"
    if _EXAMPLE.match(name) or row[0].strip() in _EXAMPLE_CELLS:
        return "rows skipped for being examples"
    return None


def _once_merged(table: Table) -> Collection[int]:
    """Saved as CSV, a merged cell is a value over blanks. Only areas to the left of the name are taken for such."""
    name, merged = table.columns.get("name", [0])[0], set()
    for column in (at for role in ("prefecture", "city") for at in table.columns.get(role, ()) if at < name):
        cells = list(map(normalise, table.profiles[column].cells))
        if cells[0] and cells.count("") >= _LEAST_BLANK * len(cells) and table.profiles[column].distinct > 0.9:
            merged.add(column)
    return merged
