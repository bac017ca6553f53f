"""The store's names as JSON Lines. Ruling on a name takes longer than reading it, so all cores share the pages."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec.json import Encoder

from placedict.dictionary import rulings
from placedict.japanese.text import json_safe
from placedict.records import NameFilter, NameRecord
from placedict.runtime.parallel import parallel_map
from placedict.store import Store, names, open_store

# Fewer names are done before the workers would have started.
_MANY = 30_000
_ESCAPED_IF_NEED_BE = bytes(range(0x7F))


def json_lines(records: Iterable[NameRecord]) -> bytes:
    lines = Encoder().encode_lines(records)
    is_safe = lines.translate(None, _ESCAPED_IF_NEED_BE).decode().isprintable()
    return lines if is_safe else json_safe(lines.decode()).encode()


def dump(db: Store, wanted: NameFilter, *, auto: bool) -> Iterator[bytes]:
    """Some whole lines at a time."""
    pages = rulings.name_pages(db, wanted)
    if db.is_stand_in or names.count(db) < _MANY:
        return (json_lines(rulings.of_page(db, page, wanted, auto=auto)) for page in pages)
    return parallel_map(partial(_dump_page, db.path, wanted, auto), pages)


def _dump_page(store: Path, wanted: NameFilter, auto: bool, page: Sequence[str]) -> bytes:
    with open_store(store) as db:
        return json_lines(rulings.of_page(db, page, wanted, auto=auto))
