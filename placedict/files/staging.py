"""Replacing files only when the new ones are complete."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """A scratch folder whose files replace those in `folder` once the block has succeeded.

    Renaming also keeps a running MeCab safe: it maps its dictionary into memory, and would see an overwrite.
    """
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".placedict-", dir=folder) as scratch:
        yield Path(scratch)
        files = sorted(Path(scratch).iterdir())
        for file in files:
            with file.open("rb+") as stream:
                os.fsync(stream.fileno())
        for file in files:
            file.replace(folder / file.name)
