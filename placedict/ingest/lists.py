"""Entries from gazetteer tables, name lists and label files."""

import re
from collections.abc import Iterator

from placedict.errors import InputError
from placedict.files.tables.cells import cell_value
from placedict.files.tables.columns import LABELS, agreement
from placedict.files.tables.headings import heading_key
from placedict.files.tables.skipped import Skipped
from placedict.files.tables.table import PLAIN, Row, Table
from placedict.ingest.cells import RowReader, municipality_code, within_limit
from placedict.ingest.tidy import tidy_rows, why_not_a_name
from placedict.japanese.looks import Look
from placedict.japanese.text import KATAKANA, as_reading, normalise
from placedict.records import Entry

# The dot also stands inside foreign names: ユニバーサル・スタジオ.
_ALIAS_SEPARATOR = re.compile(f"[;|、,/]|(?<![{KATAKANA}A-Za-z])・|・(?![{KATAKANA}A-Za-z])")
_WARD_AFTER_SPACE = re.compile(r"(?<=市) (?=\S+区$)")
# Wikidata's tab-separated results have "兼六園"@ja, and an item's id where it has no label.
_LANGUAGE_TAG, _UNLABELLED = re.compile(r'^"?(.*?)"?@[a-z]{2}$'), re.compile(r"Q\d+")


def labelled_names(table: Table, skipped: Skipped) -> Iterator[Entry]:
    reader = RowReader(table, skipped)
    for line, row in table.rows():
        if not (name := _WARD_AFTER_SPACE.sub("", reader.cell(row, "name"))):
            skipped.add("rows skipped for having no name", line)
            continue
        label = normalise(row[table.columns["label"][0]])
        if (value := LABELS.get(label.lower().removesuffix(".0"))) is not None:
            yield Entry(within_limit(name, table.file, line), reader.cell(row, "kind") or None, label=value)
        elif cause := why_not_a_name(name, row):
            skipped.add(cause, line)
        else:
            raise InputError(table.file, line, f"the label is {label[:40]!r}", "Use 1 for yes and 0 for no")


def table_entries(table: Table, skipped: Skipped) -> Iterator[Entry]:
    """An entry for each row's name, and one more for each alias."""
    reader, roles, name_column = (
        RowReader(table, skipped),
        table.columns.keys(),
        table.profiles[table.columns["name"][0]],
    )
    are_municipalities = "city code" in roles and name_column.looks(Look.MUNICIPALITY) == 1 and "town" not in roles
    suffix_kana = [at for at, heading in enumerate(table.headings) if heading_key(heading) == "suffixkana"]
    for line, row, name in _named_rows(table, reader, skipped):
        if "closed" in roles and reader.cell(row, "closed"):
            skipped.add("rows skipped for being closed down", line)
            continue
        code = municipality_code(reader.cell(row, "city code")) if are_municipalities else None
        key = f"jp:{code}" if code else reader.key(row) if "id" in roles else None
        reading = _reading(name, reader.cell(row, "reading"), line, skipped) if "reading" in roles else None
        entry = Entry(
            name, reader.cell(row, "kind") or None, reading, reader.area(row), *reader.point(row, line), key=key
        )
        spelt = [entry]
        if "suffix" in roles:
            spelt = list(_with_suffixes(entry, reader.cell(row, "suffix"), "".join(row[at] for at in suffix_kana)))
        yield from spelt
        for alias in _aliases(table, row) if "alias" in roles else ():
            if len(alias) > 40 or alias.endswith("。"):
                skipped.add("aliases left out for being sentences", line)
            elif all(alias != one.name for one in spelt):
                yield entry._replace(name=alias, reading=None, alias_of=spelt[0].name)


def _named_rows(table: Table, reader: RowReader, skipped: Skipped) -> Iterator[tuple[int, Row, str]]:
    is_wikidata = heading_key(table.headings[table.columns["name"][0]]).endswith("label")
    for line, row in tidy_rows(table, skipped):
        name = reader.cell(row, "name")
        if table.format == PLAIN:
            name = _unquoted(name)
        elif is_wikidata:
            name = "" if _UNLABELLED.fullmatch(name := _LANGUAGE_TAG.sub(r"\1", name).strip('"')) else name
        if not name:
            skipped.add("rows skipped for having no name", line)
        elif cause := why_not_a_name(name, row):
            skipped.add(cause, line)
        else:
            yield line, row, within_limit(_WARD_AFTER_SPACE.sub("", name), table.file, line)


def _unquoted(line: str) -> str:
    """A spreadsheet adds empty cells, and quotes a name that has a comma."""
    name = line.rstrip(",; ")
    return cell_value(name[1:-1].replace('""', '"') if len(name) > 1 and name[0] == name[-1] == '"' else name)


def _reading(name: str, cell: str, line: int, skipped: Skipped) -> str | None:
    readings = [reading for part in re.split("[|;]", cell) if (reading := as_reading(part))]
    if cell and not readings:
        skipped.add("readings left out for not being kana", line)
    return max(readings, key=lambda one: agreement(name, one)) if len(readings) > 1 else next(iter(readings), None)


def _with_suffixes(entry: Entry, suffixes: str, kana: str) -> Iterator[Entry]:
    """GeoNLP lists a name's endings, and an empty one for the bare name: 駅/"""
    readings = dict(zip(suffixes.split("/"), map(as_reading, kana.split("/")), strict=False)) | {"": ""}
    for suffix in dict.fromkeys(suffixes.split("/")):
        is_read = entry.reading and readings.get(suffix) is not None
        yield entry._replace(
            name=entry.name + suffix, reading=f"{entry.reading}{readings[suffix]}" if is_read else None
        )


def _aliases(table: Table, row: Row) -> Iterator[str]:
    cells = (cell_value(text) for column in table.columns["alias"] for text in row[column].splitlines())
    parts = (cell_value(part) for cell in cells for part in _ALIAS_SEPARATOR.split(_LANGUAGE_TAG.sub(r"\1", cell)))
    return filter(None, dict.fromkeys(parts))
