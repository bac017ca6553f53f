"""Records with the export rule applied."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from placedict.dictionary import policy
from placedict.dictionary.ordinary import ALSO_A_PERSON, collision
from placedict.japanese.mecab import Token
from placedict.japanese.readings import spelt_out
from placedict.places.stored import place_records
from placedict.records import NameFilter, NameRecord, Origin
from placedict.store import Store, listing, sources


def ruled(record: NameRecord, *, auto: bool = False, tokens: Sequence[Token] | None = None) -> NameRecord:
    """The whole rule: the check for ordinary language, then the clauses. `tokens` saves parsing the name again."""
    if record.harm is None and record.origin is not Origin.LABELS:
        record.harm = collision(record, tokens)
    record.reading = record.reading and spelt_out(record.reading)
    record.reason, record.profiles = policy.rule(record, auto=auto)
    return record


def of_names(db: Store, names: Sequence[str]) -> list[NameRecord]:
    return [ruled(record) for record in listing.records(db, names)]


def with_place(db: Store, name: str) -> NameRecord | None:
    records = of_names(db, [name])
    place_records(db, records, builtin_aliases=True)
    return records[0] if records else None


def placed(db: Store, *, builtin_aliases: bool, points: bool) -> Iterator[NameRecord]:
    """All names, joined to their places, and not yet ruled on."""
    for page in listing.pages(db, NameFilter(), None):
        place_records(db, page, builtin_aliases=builtin_aliases, points=points)
        yield from page


def known_places(db: Store, words: Sequence[str]) -> set[str]:
    """Those that a person accepted, or that are listed and are not ordinary language, as the towns 北 and 城 are."""
    records = of_names(db, words)
    surnames = {one.name for one in records if one.in_gazetteer and one.harm == ALSO_A_PERSON and not one.decision}
    return surnames | {one.name for one in records if one.profiles}


def matching(db: Store, wanted: NameFilter, *, auto: bool = False) -> Iterator[NameRecord]:
    return chain.from_iterable(of_page(db, page, wanted, auto=auto) for page in name_pages(db, wanted))


def name_pages(db: Store, wanted: NameFilter) -> Iterator[list[str]]:
    """The names that pass the conditions which need no ruling."""
    return listing.name_pages(db, replace(wanted, source=wanted.source and sources.named(db, wanted.source).name))


def of_page(db: Store, names: Sequence[str], wanted: NameFilter, *, auto: bool) -> Iterator[NameRecord]:
    page = listing.records(db, names)
    place_records(db, page, builtin_aliases=True)
    records = (ruled(record, auto=auto) for record in page)
    return (one for one in records if wanted.reason in (None, one.reason) and wanted.profile in (None, *one.profiles))
