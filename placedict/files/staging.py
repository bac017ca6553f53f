"""Replacing files only when the new ones are complete."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from placedict.runtime.scratch import scratch_folder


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
        for file in files:
            file.replace(folder / file.name)
