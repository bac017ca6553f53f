"""Decisions as sorted text, one to a line, for git and for colleagues."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from placedict.errors import InputError, PlacedictError
from placedict.files.staging import staging
from placedict.files.tables.headings import heading_key
from placedict.files.tables.reader import find_tables
from placedict.files.text_files import only_text_file
from placedict.japanese.text import from_spreadsheet, normalise, spreadsheet_safe
from placedict.records import Conflict, DecisionRecord, MergeReport
from placedict.review import decide
from placedict.review.pinning import parsed_point, written_point
from placedict.store import Store, decisions, transaction

_HEADINGS = ("name", "decision", "reading", "alias_of")
_PLACE_HEADINGS = ("places", "points")
_NO_FORMAL_NAME = "(none)"


def dump(records: Sequence[DecisionRecord]) -> str:
    """The columns for places are there only if some decision needs them."""
    headings = _HEADINGS + _PLACE_HEADINGS * any(record.places or record.points for record in records)
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerow(headings)
    for record in records:
        formal = _NO_FORMAL_NAME if record.alias_of == "" else record.alias_of
        places, points = "|".join(record.places or ()), "|".join(map(written_point, record.points or ()))
        cells = (record.name, record.decision, record.reading, formal, places, points)
        writer.writerow(map(spreadsheet_safe, cells[: len(headings)]))
    return text.getvalue()


def save(db: Store, path: Path) -> int:
    try:
        present = read(path, None) if path.exists() else []
    except InputError:
        raise InputError(path, None, "it is no file of decisions, so it was left as it is", "Give another") from None
    for earlier in present:
        if all(_merged(ours, earlier)[0] != ours for ours in decisions.history(db, earlier.name)):
            problem = f"it has a decision on {earlier.name} that the store has never had, so it was left as it is"
            raise InputError(path, None, problem, "Merge it with --load, or give another file")
    records = decisions.all_current(db, with_edits=True)
    with staging(path.parent) as folder:
        (folder / path.name).write_bytes(dump(records).encode())
    return len(records)


def read(path: Path, encoding: str | None) -> list[DecisionRecord]:
    found: dict[str, DecisionRecord] = {}
    for file, line, (name, decision, reading, formal, places, points) in _rows(path, encoding):
        if name.startswith(("<<<<<<<", "=======", ">>>>>>>")):
            raise InputError(file, line, "git left a conflict marker", "Load each side's file separately")
        try:
            record = decide.checked(
                name,
                decision.lower() or (None if reading or formal or places or points else ""),
                reading or None,
                "" if formal == _NO_FORMAL_NAME else formal or None,
            )
            record = replace(
                record,
                places=tuple(one.strip() for one in places.split("|")) if places else None,
                points=tuple(sorted(map(parsed_point, points.split("|")))) if points else None,
            )
        except PlacedictError as error:
            problem, _, remedy = str(error).rstrip(".").rpartition(". ")
            raise InputError(file, line, problem, remedy) from None
        if found.setdefault(record.name, record) != record:
            raise InputError(file, line, f"{record.name} is decided twice, differently", "Keep one of its lines")
    return list(found.values())


def merge(db: Store, theirs: Iterable[DecisionRecord], *, prefer_theirs: bool) -> MergeReport:
    """One undoable step. Where the two disagree, the store's decision stands unless `prefer_theirs`."""
    taken, conflicts, same = [], [], 0
    with transaction(db):
        for record in theirs:
            ours = decisions.current(db, record.name)
            merged, disagree = _merged(ours, record)
            if disagree:
                conflicts.append(Conflict(ours, record))
            if merged == ours:
                same += 1
            elif prefer_theirs or not disagree:
                taken.append(merged)
        if taken:
            decide.record(db, taken)
    return MergeReport(len(taken), same, tuple(conflicts))


def _merged(ours: DecisionRecord, theirs: DecisionRecord) -> tuple[DecisionRecord, bool]:
    """Theirs laid over ours, and whether that overrules anything."""
    merged = decide.over(ours, theirs)
    points = {point.id: point for point in (*(ours.points or ()), *(theirs.points or ()))}
    disagree = any(getattr(ours, one) not in (None, getattr(merged, one)) for one in (*_HEADINGS[1:], "places"))
    disagree = disagree or any(points[point.id] != point for point in ours.points or ())
    return replace(merged, points=tuple(sorted(points.values())) or None, audit=False), disagree


def _rows(path: Path, encoding: str | None) -> Iterator[tuple[str, int, list[str]]]:
    file = only_text_file(path, encoding)
    tables = find_tables(file, {"name": "name", "label": "decision"})
    if not tables:
        raise InputError(
            str(file), 1, "there are no name and decision columns", "Give a file from `placedict decisions`"
        )
    for table in tables:
        for line, row in table.rows():
            cells = dict(zip(map(heading_key, table.headings), row, strict=False))
            yield (
                table.file,
                line,
                [from_spreadsheet(normalise(cells.get(heading_key(key), ""))) for key in _HEADINGS + _PLACE_HEADINGS],
            )
