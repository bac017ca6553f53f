"""Removing a source, and everything derived from its text."""

from placedict.records import Source, SourceKind
from placedict.store import Store, blobs, discoveries, harms, names, runs, sources, transaction, usage, verdicts


def forget(db: Store, source: str) -> Source:
    """Decisions stay. Deleted rows are overwritten, and the file is then rewritten without their pages."""
    with transaction(db):
        found = sources.named(db, source)
        sources.remove(db, found)
        # Samples and vectors are drawn from all corpora together, so they cannot be taken out one corpus at a time.
        if found.kind in (SourceKind.CORPUS, SourceKind.VECTORS):
            discoveries.replace(db, [])
            blobs.remove(db, blobs.DISCOVERY)
            runs.forget(db, "discover")
        if found.kind is SourceKind.CORPUS:
            usage.replace_mentions(db, [])
            harms.clear(db)
            runs.forget(db, "mentions")
        if found.kind in (SourceKind.CORPUS, SourceKind.QUERIES):
            verdicts.drop_those_with_cowords(db)
        names.refresh(db)
        discoveries.drop_lost_suggestions(db)
    db.vacuum()
    return found
