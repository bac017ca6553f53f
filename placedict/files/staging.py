"""Replacing files only when the new ones are complete."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from placedict.errors import ExportError
from placedict.runtime.scratch import scratch_folder

_SHARING_VIOLATION = 32


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """A scratch folder whose files replace those in `folder` once the block has succeeded.

    Renaming also keeps a running MeCab safe: it maps its dictionary into memory, and would see an overwrite.
    """
    folder.mkdir(parents=True, exist_ok=True)
    with scratch_folder(folder) as scratch:
        yield scratch
        files = sorted(scratch.iterdir())
        for file in files:
            with file.open("rb+") as stream:
                os.fsync(stream.fileno())
        refuse_held(folder / file.name for file in files)
        for file in files:
            _replace(folder / file.name, file)


def refuse_held(files: Iterable[Path]) -> None:
    """Windows lets a program forbid this for a file that it has open. A folder must not be left half new."""
    if sys.platform == "win32" and (held := [str(file) for file in files if _is_held(file)]):
        raise ExportError(
            f"Another program, such as Excel or MeCab, has {', '.join(held)} open. Nothing was written. "
            "Close that program, or give another folder."
        )


def _is_held(file: Path) -> bool:
    try:
        file.rename(file)
    except OSError as error:
        return getattr(error, "winerror", None) == _SHARING_VIOLATION
    return False


def _replace(old: Path, new: Path) -> None:
    try:
        new.replace(old)
    except PermissionError:
        if sys.platform != "win32" or not old.is_file():
            raise
        # A file that is read-only, or open in Sudachi or a virus scanner, can be moved though not replaced.
        old.rename(new.with_name(f".{new.name}.old")).chmod(0o600)
        new.replace(old)
