"""Finding a source's file again after it, its project or its store has moved."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path

from placedict.errors import InputError
from placedict.files.fingerprints import fingerprint, has_content
from placedict.records import Source

_MOST_FILES_SEARCHED = 5_000


def relative_path(path: str, home: Path) -> str | None:
    """None on Windows, for a file on another drive."""
    with suppress(ValueError):
        return Path(os.path.relpath(path, home)).as_posix()
    return None


def present_path(recorded: str, relative: str | None, home: Path) -> str:
    """The file beside the store, which is right for a moved or copied project, or else the one that was ingested."""
    path = Path(recorded)
    if relative is not None:
        beside = [home / relative]
    elif _exists(path) or path.is_relative_to(home):
        beside = []
    else:
        # 0.1 recorded only the whole path, which ends in the relative one.
        beside = [home.joinpath(*path.parts[start:]) for start in range(1, len(path.parts))]
    return next((os.path.normpath(one) for one in beside if _exists(one)), recorded)


def find_renamed(source: Source, home: Path) -> str | None:
    """A file with the source's very content, in its old folder or under the store's."""
    old = Path(source.path)
    for file in (*_files_under(old.parent), *_files_under(home)):
        with suppress(OSError, InputError):
            found = file.stat()
            likely = found.st_size == source.length if source.length else file.name.startswith(old.stem)
            if likely and has_content(source, _fingerprint(file, found.st_ino, found.st_ctime_ns, found.st_size)):
                return str(file)
    return None


def _exists(path: Path) -> bool:
    """False too behind a folder that may not be entered."""
    return os.access(path, os.F_OK)


def _files_under(folder: Path) -> Iterator[Path]:
    def walk() -> Iterator[Path]:
        for parent, folders, files in os.walk(folder):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            yield from (Path(parent, name) for name in sorted(files))

    return islice(walk(), _MOST_FILES_SEARCHED)


@lru_cache(maxsize=64)
def _fingerprint(file: Path, *_version: int) -> str:
    return fingerprint(file)
