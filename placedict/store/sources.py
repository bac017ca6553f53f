"""Sources and their entries. A file is first staged in a temporary table, so the store is locked only briefly."""

import json
import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from itertools import chain, count, islice
from pathlib import Path

from placedict.errors import NotFoundError, StoreError
from placedict.files.privacy import excess_permissions
from placedict.files.whereabouts import find_renamed, present_path, relative_path
from placedict.records import Entry, IngestOptions, Source, SourceKind
from placedict.store import blobs, bulk, names
from placedict.store.connection import Store

_COLUMNS = "name, path, kind, format, fingerprint, size, credit, options, length, displaced"
_ENTRY_COLUMNS = ", ".join(Entry._fields)


def all_sources(db: Store, *kinds: SourceKind) -> list[Source]:
    """Each with the path at which its file is now."""
    return list(by_id(db, *kinds).values())


def by_id(db: Store, *kinds: SourceKind) -> dict[int, Source]:
    found, home = {}, db.path.parent
    for row in db.query(f"SELECT id, relative_path, {_COLUMNS} FROM sources ORDER BY id"):
        number, path = row.pop("id"), present_path(row["path"], row.pop("relative_path"), home)
        options, kind = IngestOptions(**json.loads(row["options"])), SourceKind(row["kind"])
        source = replace(Source(**row), path=path, kind=kind, options=options, displaced=bool(row["displaced"]))
        if not kinds or kind in kinds:
            # Only a corpus is read again, so only a corpus is worth a search.
            is_lost = kind is SourceKind.CORPUS and not os.access(path, os.F_OK)
            found[number] = replace(source, path=find_renamed(source, home) or path) if is_lost else source
    return found


def named(db: Store, name_or_path: str) -> Source:
    """The file that the path leads to comes first, since another source's name may be spelt the same."""
    known, path = all_sources(db), Path(name_or_path).resolve()
    if by_path := [source for source in known if source.path == str(path) and not source.displaced]:
        return by_path[0]
    by_name = next((source for source in known if source.name == name_or_path), None)
    if by_name is None:
        listed = ", ".join(source.name for source in known) or "none"
        raise NotFoundError(f"No source is called {name_or_path}. The store's sources are: {listed}.")
    if path.exists() and not by_name.displaced:
        raise NotFoundError(f"{path} is not a source. For the source of that name, give its path: {by_name.path}")
    return by_name


def source_id(db: Store, source: Source) -> int:
    return int(db.execute("SELECT id FROM sources WHERE name = ?", [source.name]).fetchone()[0])


def add(db: Store, source: Source, number: int, sample: Sequence[int]) -> Source:
    source = replace(source, name=_free_name(db, source))
    row = asdict(source) | {"options": json.dumps(asdict(source.options)), "sample": json.dumps(sample)}
    row["relative_path"] = relative_path(source.path, db.path.parent)
    row["id"] = number
    db.execute(f"INSERT INTO sources ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", list(row.values()))
    return source


def sample_of(db: Store, source: Source) -> list[int] | None:
    (sample,) = db.execute("SELECT sample FROM sources WHERE name = ?", [source.name]).fetchone()
    return json.loads(sample) if sample else None


def relocate(db: Store, source: Source, path: str) -> None:
    db.execute(
        "UPDATE sources SET path = :path, relative_path = :relative, displaced = 0 "
        "WHERE name = :name AND (path, relative_path, displaced) IS NOT (:path, :relative, 0)",
        {"path": path, "relative": relative_path(path, db.path.parent), "name": source.name},
    )


def displace(db: Store, source: Source) -> None:
    db.execute("UPDATE sources SET displaced = 1 WHERE name = ?", [source.name])


def tidy(db: Store) -> None:
    """Record where each file was last found, and name each source after its file."""
    for source in all_sources(db):
        if not source.displaced and os.access(source.path, os.F_OK):
            relocate(db, source, source.path)
    # Twice, since one source may want the name that another gives up.
    for _ in range(2):
        for source in all_sources(db):
            if (name := _free_name(db, source, own=source.name)) != source.name:
                db.execute("UPDATE sources SET name = ? WHERE name = ?", [name, source.name])


def keep_private(db: Store, quoted: Iterable[Source]) -> bool:
    """Close the store to anybody who cannot read the sources. Returns whether that changed anything."""
    excess = excess_permissions(db.path, (Path(source.path) for source in quoted))
    try:
        for file in (db.path, db.path.with_name(f"{db.path.name}-journal")) if excess else ():
            if file.exists():
                file.chmod(file.stat().st_mode & 0o777 & ~excess)
    except PermissionError:
        remedy = "Use a store of your own, or let the store's users read the file"
        raise StoreError(f"{db.path} would show a private file to others, and is not yours. {remedy}.") from None
    return bool(excess)


def _free_name(db: Store, source: Source, own: str | None = None) -> str:
    """The shortest end of its path that no other source has as its name."""
    taken = {name for (name,) in db.execute("SELECT name FROM sources")} - {own}
    parts = Path(source.path).parts
    ends = [Path(*parts[-length:]).as_posix() for length in range(1, len(parts) + 1)]
    if source.displaced:
        if own and own.startswith(f"{ends[0]}~"):
            return own
        return next(name for number in count(1) if (name := f"{ends[0]}~{number}") not in taken)
    return next(name for name in chain(ends, (f"{ends[0]} ({number})" for number in count(2))) if name not in taken)


def remove(db: Store, source: Source) -> None:
    number = [source_id(db, source)]
    names.touch_query(db, "SELECT name FROM entries WHERE source_id = ?", number)
    db.execute("DELETE FROM entries WHERE source_id = ?", number)
    db.execute("DELETE FROM query_terms WHERE source_id = ?", number)
    blobs.remove(db, number[0])
    db.execute("DELETE FROM sources WHERE id = ?", number)


def stage_entries(db: Store, slot: int, entries: Iterable[Entry]) -> int:
    size, rest = 0, iter(entries)
    with db.atomic():
        db.execute(f"DROP TABLE IF EXISTS temp.staged_{slot}")
        db.execute(f"CREATE TEMP TABLE staged_{slot} ({_ENTRY_COLUMNS})")
        while batch := list(islice(rest, bulk.BATCH)):
            bulk.execute(db, f"INSERT INTO staged_{slot} VALUES {{}}", batch)
            size += len(batch)
    return size


def insert_staged_entries(db: Store, slot: int, source: Source) -> None:
    db.execute(
        f"INSERT INTO entries (source_id, position, {_ENTRY_COLUMNS}) "
        f"SELECT ?, rowid, {_ENTRY_COLUMNS} FROM staged_{slot} ORDER BY name, rowid",
        [source_id(db, source)],
    )
    names.touch_query(db, "SELECT name FROM entries WHERE source_id = ?", [source_id(db, source)])


def some_staged_names(db: Store, slot: int, size: int, most: int) -> tuple[str, ...]:
    """Spread evenly over the file."""
    rows = sorted({1 + step * size // most for step in range(most)})
    query = f"SELECT DISTINCT name FROM staged_{slot} WHERE rowid IN ({', '.join(map(str, rows))})"
    return tuple(name for (name,) in db.execute(query))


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
    query = f"SELECT (SELECT name FROM sources WHERE id = source_id), {_ENTRY_COLUMNS} FROM entries WHERE name = ?"
    return [(row[0], _entry(row[1:])) for row in db.execute(query, [name])]


def entries_of_kind(db: Store, kind: SourceKind) -> Iterator[Entry]:
    """In order of name, then of ingestion."""
    query = f"SELECT {_ENTRY_COLUMNS} FROM entries WHERE source_id IN (SELECT id FROM sources WHERE kind = ?)"
    return map(_entry, db.execute(query, [kind]))


def _entry(row: Iterable[object]) -> Entry:
    entry = Entry._make(row)
    return entry if entry.label is None else entry._replace(label=bool(entry.label))
