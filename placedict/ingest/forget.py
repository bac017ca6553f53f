"""Removing a source, and everything derived from its text."""

from pathlib import Path

from placedict.files.fingerprints import begins_with
from placedict.records import Source, SourceKind
from placedict.store import Store, blobs, discoveries, harms, names, runs, sources, transaction, usage, verdicts


def forget(db: Store, source: str) -> Source:
    """Decisions stay. Deleted rows are overwritten, and the file is then rewritten without their pages."""
    from placedict.japanese.variants import spelling_key
    from placedict.places.builtin import builtin

    with transaction(db):
        found = sources.named(db, source)
        sources.remove(db, found)
        drop_quotations(db, found, None)
        names.refresh(db)
        discoveries.drop_lost_suggestions(db, lambda name: builtin().has(spelling_key(name)))
    db.vacuum()
    return found


def drop_quotations(db: Store, gone: Source, successor: Source | None) -> None:
    """Samples and vectors are drawn from all corpora together, so they cannot be taken out one corpus at a time."""
    if gone.kind not in (SourceKind.CORPUS, SourceKind.QUERIES, SourceKind.VECTORS):
        return
    succeeded = successor is not None and successor.kind is gone.kind
    if succeeded and successor and successor.options == gone.options and begins_with(Path(successor.path), gone):
        return
    if gone.kind is not SourceKind.QUERIES and not succeeded:
        discoveries.replace(db, [])
        blobs.remove(db, blobs.DISCOVERY)
        runs.forget(db, "discover")
    if gone.kind is SourceKind.CORPUS:
        usage.replace_mentions(db, [])
        harms.clear(db)
        runs.forget(db, "mentions")
    if gone.kind is not SourceKind.VECTORS:
        verdicts.drop_those_with_cowords(db)
