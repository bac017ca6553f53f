"""Temporary folders that do not outlive a killed program for long. They may hold a user's text."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX = ".placedict-scratch-"
# The mark is made once the lock is held, so a marked folder with a free lock has lost its program.
_LOCK, _MARK, _WORK = "lock", "started", "work"


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """An empty folder that only its owner can read, in `parent` or the system's temporary folder."""
    from filelock import FileLock

    sweep(parent)
    folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent))
    try:
        with FileLock(folder / _LOCK):
            (folder / _MARK).touch()
            (folder / _WORK).mkdir()
            yield folder / _WORK
    finally:
        _remove(folder)


def sweep(parent: Path | None = None) -> None:
    """Remove the scratch folders of programs that were killed."""
    with suppress(OSError):
        for folder in (parent or Path(tempfile.gettempdir())).glob(f"{_PREFIX}*"):
            from filelock import FileLock

            # A timeout is an OSError too: the folder is in use.
            with suppress(OSError):
                if not folder.is_symlink() and (folder / _MARK).exists():
                    FileLock(folder / _LOCK).acquire(timeout=0).lock.release()
                    _remove(folder)


def _remove(folder: Path) -> None:
    """The mark goes only after the work, so that what cannot be removed now is tried again."""
    shutil.rmtree(folder / _WORK, ignore_errors=True)
    if not (folder / _WORK).exists():
        shutil.rmtree(folder, ignore_errors=True)
