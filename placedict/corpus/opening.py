"""The first texts of a store's corpora: enough to tell what they are about, and quick to read."""

from contextlib import suppress
from itertools import islice
from pathlib import Path

from placedict.errors import InputError
from placedict.files.tables.texts import text_blocks
from placedict.records import SourceKind
from placedict.store import Store, sources

_CHARACTERS = 60_000


def opening_texts(db: Store) -> list[str]:
    """From each corpus in proportion to its size. One that is no longer there gives none."""
    corpora = sources.all_sources(db, SourceKind.CORPUS)
    texts = []
    for corpus in corpora:
        with suppress(InputError):
            blocks = islice(text_blocks(Path(corpus.path), corpus.options), 2)
            text = "\n".join(text for block in blocks for text in block.texts()[:5_000])
            texts.append(text[: _CHARACTERS * corpus.size // sum(one.size for one in corpora)])
    return texts
