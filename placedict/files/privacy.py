"""Keeping a file that quotes others no more readable than they are."""

import os
import stat
from collections.abc import Iterable
from pathlib import Path

from placedict.files.text_files import files_under


def excess_permissions(quoting: Path, quoted: Iterable[Path]) -> int:
    """The mode bits of `quoting` that let in somebody who cannot read all of `quoted`."""
    if os.name != "posix":
        return 0
    own, excess = quoting.stat(), 0
    files = [file for path in quoted if path.exists() for file in (files_under(path) if path.is_dir() else [path])]
    # A folder that holds both shuts people out of both.
    folders = {folder for file in files for folder in file.parents}.difference(quoting.parents)
    needs = [(file, stat.S_IROTH) for file in files] + [(folder, stat.S_IXOTH) for folder in folders]
    for path, bit in needs:
        found = path.stat()
        if not found.st_mode & bit:
            same_group = found.st_mode & (bit << 3) and found.st_gid == own.st_gid
            excess |= stat.S_IRWXO if same_group else stat.S_IRWXO | stat.S_IRWXG
    return own.st_mode & excess
