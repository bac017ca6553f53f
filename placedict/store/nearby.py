"""Telling which files of a folder are stores, without opening any as a database."""

from contextlib import suppress
from pathlib import Path

from placedict.store.connection import APPLICATION_ID

# Where SQLite's file header has it.
_APPLICATION_ID_AT = 68


def stores_in(folder: Path) -> list[Path]:
    """Those named *.db."""
    return [path for path in sorted(folder.glob("*.db")) if _is_a_store(path)]


def _is_a_store(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        file.seek(_APPLICATION_ID_AT)
        return int.from_bytes(file.read(4)) == APPLICATION_ID
    return False
