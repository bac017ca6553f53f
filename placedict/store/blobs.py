"""Large binary values, in chunks: SQLite limits one blob to a gigabyte."""

from collections.abc import Iterator

from placedict.store.connection import Store

DISCOVERY = 0
"""The owner of the vectors that the last discovery used."""

CHUNK_BYTES = 16_000_000


def write(db: Store, owner: int, part: str, data: bytes | memoryview) -> None:
    view = memoryview(data).cast("B")
    rows = ((owner, part, start, view[start : start + CHUNK_BYTES]) for start in range(0, len(view), CHUNK_BYTES))
    db.conn.executemany("INSERT INTO blobs VALUES (?, ?, ?, ?)", rows)


def chunks(db: Store, owner: int, part: str) -> Iterator[bytes]:
    query = "SELECT data FROM blobs WHERE owner = ? AND part = ? ORDER BY position"
    return (data for (data,) in db.execute(query, [owner, part]))


def remove(db: Store, owner: int) -> None:
    db.execute("DELETE FROM blobs WHERE owner = ?", [owner])
