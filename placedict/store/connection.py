"""Opening the store: what is refused, migrations, transactions, and what SQLite's errors mean to a user."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from urllib.parse import quote

from sqlite_utils import Database, Migrations

from placedict.errors import StoreError
from placedict.runtime.scratch import scratch_folder, sweep

APPLICATION_ID = 0x504C4443  # "PLDC"
BUSY_SECONDS = 60
_CACHE_KB = 32_000
# Of a new store. Four times SQLite's own size takes a sixth off the writing of a large source.
_PAGE_BYTES = 16_384

_PACKAGE = Path(__file__).parent.parent
_REMEDIES = {
    sqlite3.SQLITE_BUSY: "is being written by another program. Wait for that to finish, then try again",
    sqlite3.SQLITE_FULL: "could not be written, because the disk is full. Nothing was changed; free some space",
    sqlite3.SQLITE_IOERR: "could not be read or written. Nothing was changed; check that the disk has room",
    sqlite3.SQLITE_READONLY: "is read-only, or in a read-only folder. Copy it somewhere writable",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that its folder exists and that you may write there",
    sqlite3.SQLITE_CORRUPT: "is damaged or cut short. Restore it from a copy, or try `.recover` in the sqlite3 shell",
    sqlite3.SQLITE_NOTADB: "is not a placedict store, and was left as it is. Give another path with --db",
}


class Store(Database):
    def __init__(self, conn: sqlite3.Connection, path: Path, *, is_stand_in: bool = False) -> None:
        super().__init__(conn, execute_plugins=False)
        self.path = path.resolve()
        self.is_stand_in = is_stand_in
        """A migrated, temporary copy of an older store that cannot be written."""


@contextmanager
def open_store(path: Path, *, create: bool = False) -> Iterator[Store]:
    """The store, brought up to date. One that is created here is removed again if the block fails."""
    is_new = not path.exists() or (path.is_file() and path.stat().st_size == 0)
    if is_new and not create:
        raise StoreError(f"There is no store at {_shown(path)}. Check --db, or make one with `placedict ingest FILE`.")
    # With its slashes escaped too, or SQLite would refuse the server's name in \\server\share.
    uri = f"file:{quote(os.fsencode(path.absolute()), safe='')}"
    sweep()
    try:
        if not is_new:
            _refuse_foreign(path, uri)
        with closing(
            sqlite3.connect(f"{uri}?mode={'rwc' if create else 'rw'}", uri=True, timeout=BUSY_SECONDS)
        ) as conn:
            db = Store(conn, path)
            # Forgotten text must not linger in free pages.
            db.execute("PRAGMA main.secure_delete = ON")
            for schema in ("main", "temp"):
                db.execute(f"PRAGMA {schema}.page_size = {_PAGE_BYTES}")
                db.execute(f"PRAGMA {schema}.cache_size = -{_CACHE_KB}")
            try:
                with _migrated(db) as current:
                    yield current
            except BaseException:
                if is_new:
                    _remove_if_unused(db, path)
                raise
    except sqlite3.Error as error:
        if remedy := _REMEDIES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
            raise StoreError(f"{_shown(path)} {remedy}.") from None
        raise


@contextmanager
def transaction(db: Store) -> Iterator[None]:
    """All or nothing. The write lock is taken first, so that two writers queue instead of failing."""
    if db.is_stand_in:
        raise StoreError(f"{_shown(db.path)} {_REMEDIES[sqlite3.SQLITE_READONLY]}.")
    db.execute("BEGIN IMMEDIATE")
    with db.conn:
        yield


def is_writable(db: Store) -> bool:
    """SQLite keeps its journal beside the file, so the folder must be writable too."""
    if db.is_stand_in or not (os.access(db.path, os.W_OK) and os.access(db.path.parent, os.W_OK)):
        return False
    if sys.platform == "win32":
        # There os.access sees the read-only mark, but not the permissions of a folder or a share.
        try:
            with db.path.open("rb+"), scratch_folder(db.path.parent):
                pass
        except OSError:
            return False
    return True


def split(joined: str | None) -> tuple[str, ...]:
    """A stored list of words."""
    return tuple(joined.split("\t")) if joined else ()


@cache
def migration_files() -> list[Path]:
    # A wheel carries the folder inside the package; a checkout has it beside the package.
    folder = next(folder for folder in (_PACKAGE / "migrations", _PACKAGE.parent / "migrations") if folder.is_dir())
    return sorted(folder.glob("*.sql"))


def _run_script(file: Path, db: Store) -> None:
    # Inside a transaction sqlite-utils looks for a statement's end at every character, which slows a first command.
    statement = ""
    for line in file.read_text(encoding="utf-8").splitlines(keepends=True):
        if sqlite3.complete_statement(statement := statement + line):
            db.execute(statement)
            statement = ""


def _refuse_foreign(path: Path, uri: str) -> None:
    """Looked at as immutable, because merely opening another program's database can change its files."""
    with closing(sqlite3.connect(f"{uri}?immutable=1", uri=True)) as conn:
        # A store whose last writer was killed looks damaged until a real connection rolls it back.
        conn.execute("PRAGMA writable_schema = ON")
        if conn.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise StoreError(f"{_shown(path)} {_REMEDIES[sqlite3.SQLITE_NOTADB]}.")


def _shown(path: Path) -> Path:
    with suppress(ValueError, OSError):
        return path.relative_to(Path.cwd())
    return path


@contextmanager
def _migrated(db: Store) -> Iterator[Store]:
    steps = Migrations("placedict")
    for file in migration_files():
        steps(name=file.stem)(partial(_run_script, file))  # type: ignore[type-var]
    known = {file.stem for file in migration_files()}
    applied = {step.name for step in steps.applied(db)}
    if applied - known:
        problem = "was written by a newer placedict, and was left as it is"
        raise StoreError(f"{_shown(db.path)} {problem}. Upgrade placedict.")
    if known == applied:
        yield db
    elif is_writable(db):
        _apply(steps, db)
        yield db
    else:
        # SQLite removes a database with no name when it is closed, even after a kill.
        with closing(sqlite3.connect("")) as conn:
            db.conn.backup(conn)
            _apply(steps, Store(conn, db.path))
            yield Store(conn, db.path, is_stand_in=True)


def _apply(steps: Migrations, db: Store) -> None:
    with transaction(db):
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        steps.apply(db)


def _remove_if_unused(db: Store, path: Path) -> None:
    """Another program may have begun to use the new store, so only an empty one goes."""
    with suppress(sqlite3.Error, OSError):
        db.rollback()
        if not any(db[table].exists() and db[table].count for table in ("sources", "steps")):
            db.close()
            path.unlink()
