"""Sources and their entries. A file is first staged in a temporary table, so the store is locked only briefly."""

import json
from collections.abc import Collection, Iterable, Iterator
from dataclasses import asdict, astuple, replace
from itertools import count, islice
from pathlib import Path

from placedict.errors import NotFoundError
from placedict.records import Entry, IngestOptions, Source, SourceKind
from placedict.store import names
from placedict.store.connection import Store

_COLUMNS = "name, path, kind, format, fingerprint, size, credit, options"
_BATCH = 2_000
_ENTRY_COLUMNS = ", ".join(Entry._fields)


def all_sources(db: Store, *kinds: SourceKind) -> list[Source]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM sources ORDER BY id")
    found = (
        Source(name, path, SourceKind(kind), form, fingerprint, size, credit, IngestOptions(**json.loads(options)))
        for name, path, kind, form, fingerprint, size, credit, options in rows
    )
    return [source for source in found if not kinds or source.kind in kinds]


def named(db: Store, name_or_path: str) -> Source:
    known = all_sources(db)
    by_name = [source for source in known if source.name == name_or_path]
    by_path = [source for source in known if source.path == str(Path(name_or_path).resolve())]
    if not by_name + by_path:
        listed = ", ".join(source.name for source in known) or "none"
        raise NotFoundError(f"No source is called {name_or_path}. The store's sources are: {listed}.")
    return (by_name + by_path)[0]


def source_id(db: Store, source: Source) -> int:
    return int(db.execute("SELECT id FROM sources WHERE name = ?", [source.name]).fetchone()[0])


def add(db: Store, source: Source) -> Source:
    """Record a source under the shortest end of its path that no other source has as its name."""
    taken = {other.name for other in all_sources(db)}
    parts = Path(source.path).parts
    ends = [Path(*parts[-length:]).as_posix() for length in range(1, len(parts) + 1)]
    numbered = (f"{ends[0]} ({number})" for number in count(2))
    name = next((end for end in ends if end not in taken), None) or next(n for n in numbered if n not in taken)
    source = replace(source, name=name)
    values = [*astuple(source)[:-1], json.dumps(asdict(source.options))]
    db.execute(f"INSERT INTO sources ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", values)
    return source


def relocate(db: Store, source: Source, path: str) -> None:
    db.execute("UPDATE sources SET path = ? WHERE name = ?", [path, source.name])


def remove(db: Store, source: Source) -> None:
    number = [source_id(db, source)]
    names.touch_query(db, "SELECT name FROM entries WHERE source_id = ?", number)
    db.execute("DELETE FROM entries WHERE source_id = ?", number)
    db.execute("DELETE FROM query_terms WHERE source_id = ?", number)
    db.execute("DELETE FROM blobs WHERE owner = ?", number)
    db.execute("DELETE FROM sources WHERE id = ?", number)


def stage_entries(db: Store, slot: int, entries: Iterable[Entry]) -> int:
    size, rest = 0, iter(entries)
    with db.atomic():
        db.execute(f"CREATE TEMP TABLE staged_{slot} ({_ENTRY_COLUMNS})")
        while batch := list(islice(rest, _BATCH)):
            # Binding None is slow, and most files leave several columns empty.
            columns = zip(Entry._fields, zip(*batch, strict=True), strict=True)
            used = {field: values for field, values in columns if values[0] is not None or set(values) != {None}}
            statement = f"INSERT INTO staged_{slot} ({', '.join(used)}) VALUES ({', '.join('?' * len(used))})"
            size += db.conn.executemany(statement, zip(*used.values(), strict=True)).rowcount
    return size


def insert_staged_entries(db: Store, slot: int, source: Source) -> None:
    db.execute(
        f"INSERT INTO entries (source_id, position, {_ENTRY_COLUMNS}) "
        f"SELECT ?, rowid, {_ENTRY_COLUMNS} FROM staged_{slot} ORDER BY name, rowid",
        [source_id(db, source)],
    )
    names.touch_query(db, "SELECT name FROM entries WHERE source_id = ?", [source_id(db, source)])


def staged_share_of_areas(db: Store, slot: int, source: Source) -> float:
    """How many of a source's areas the staged file also covers, from 0 to 1."""
    share = db.execute(
        f"SELECT avg(area IN (SELECT area FROM staged_{slot} WHERE area IS NOT NULL)) "
        "FROM (SELECT DISTINCT area FROM entries WHERE source_id = ? AND area IS NOT NULL)",
        [source_id(db, source)],
    )
    return float(share.fetchone()[0] or 0)


def staged_changes(db: Store, slot: int, earlier: Collection[Source]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The names that came and those that went, between earlier editions and the staged file."""
    new = f"SELECT name FROM staged_{slot}"
    old = f"SELECT name FROM entries WHERE source_id IN ({', '.join(str(source_id(db, one)) for one in earlier)})"
    came, went = (tuple(name for (name,) in db.execute(f"{a} EXCEPT {b}")) for a, b in ((new, old), (old, new)))
    return came, went


def entries_of(db: Store, name: str) -> list[tuple[str, Entry]]:
    columns = ", ".join(f"entries.{column}" for column in Entry._fields)
    rows = db.execute(
        f"SELECT sources.name, {columns} FROM entries JOIN sources ON id = source_id WHERE entries.name = ?", [name]
    )
    return [(source, _entry(row)) for source, *row in rows]


def entries_of_kind(db: Store, kind: SourceKind) -> Iterator[Entry]:
    """In order of name, then of ingestion."""
    query = f"SELECT {_ENTRY_COLUMNS} FROM entries WHERE source_id IN (SELECT id FROM sources WHERE kind = ?)"
    return map(_entry, db.execute(query, [kind]))


def _entry(row: Iterable[object]) -> Entry:
    entry = Entry._make(row)
    return entry if entry.label is None else entry._replace(label=bool(entry.label))
