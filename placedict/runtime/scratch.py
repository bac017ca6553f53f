"""Temporary folders that do not outlive a killed program for long. They may hold a user's text."""

import atexit
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX = ".placedict-scratch-"
# The mark is made once the lock is held, so a marked folder with a free lock has lost its program.
_LOCK, _MARK, _WORK = "lock", "started", "work"
_SWEEP_LATER = """
import pathlib, sys
from placedict.runtime import parent, scratch
parent.wait_for_end(int(sys.argv[1]))
scratch.sweep(pathlib.Path(sys.argv[2]))
"""


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """An empty folder that only its owner can read, in `parent` or the system's temporary folder."""
    from filelock import FileLock

    sweep(parent)
    # Not mkdtemp, which on Windows keeps trying in a folder that may not be written to.
    folder = (parent or Path(tempfile.gettempdir())).absolute() / f"{_PREFIX}{os.urandom(6).hex()}"
    # On Windows a file that is moved out keeps the permissions that it had inside, so those must be the parent's.
    folder.mkdir(0o777 if parent and sys.platform == "win32" else 0o700)
    try:
        with FileLock(folder / _LOCK):
            (folder / _MARK).touch()
            (folder / _WORK).mkdir()
            yield folder / _WORK
    finally:
        _remove(folder)
        if sys.platform == "win32" and not parent and folder.exists():
            atexit.unregister(_sweep_after_exit)
            atexit.register(_sweep_after_exit)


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


def _sweep_after_exit() -> None:
    """Windows deletes no open file, and MeCab never closes a dictionary. So those go just after this program does."""
    import subprocess

    with suppress(OSError):
        subprocess.Popen(
            [sys.executable, "-P", "-c", _SWEEP_LATER, str(os.getpid()), tempfile.gettempdir()],
            # Nor could the folder that it ran in be deleted.
            cwd=sys.base_prefix,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
