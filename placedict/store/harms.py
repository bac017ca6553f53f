"""Why the last export in each format withheld a name."""

from collections.abc import Mapping

from placedict.store.connection import Store


def save(db: Store, export_format: str, harms: Mapping[str, str], *, replace: bool) -> None:
    if replace:
        db.execute("DELETE FROM harms WHERE format = ?", [export_format])
    rows = ((name, export_format, harm) for name, harm in harms.items())
    db.conn.executemany("INSERT OR REPLACE INTO harms VALUES (?, ?, ?)", rows)


def clear(db: Store) -> None:
    db.execute("DELETE FROM harms")


def of_name(db: Store, name: str) -> dict[str, str]:
    return dict(db.execute("SELECT format, harm FROM harms WHERE name = ?", [name]).fetchall())
