"""Records with the export rule applied."""

from collections.abc import Iterator, Sequence

from placedict import policy
from placedict.errors import NotFoundError
from placedict.ordinary import collision
from placedict.records import NameFilter, NameRecord, Origin
from placedict.store import Store, listing, sources


def ruled(record: NameRecord, *, auto: bool = False) -> NameRecord:
    if record.harm is None and record.origin is not Origin.LABELS:
        record.harm = collision(record)
    record.reason, record.profiles = policy.rule(record, auto=auto)
    return record


def of_names(db: Store, names: Sequence[str]) -> list[NameRecord]:
    return [ruled(record) for record in listing.records(db, names)]


def matching(db: Store, wanted: NameFilter, *, auto: bool = False) -> Iterator[NameRecord]:
    if wanted.source and wanted.source not in (known := [source.name for source in sources.all_sources(db)]):
        raise NotFoundError(f"No source is called {wanted.source}. The store's sources are: {', '.join(known)}.")
    records = (ruled(record, auto=auto) for record in listing.matching(db, wanted))
    return (one for one in records if wanted.reason in (None, one.reason) and wanted.profile in (None, *one.profiles))
