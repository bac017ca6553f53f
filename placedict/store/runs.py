"""What each stage last ran on. A stage is stale when its inputs no longer have that fingerprint."""

import json
from typing import Any, NamedTuple

from placedict.files.fingerprints import digest
from placedict.records import SourceKind
from placedict.store import sources
from placedict.store.connection import Store


class Run(NamedTuple):
    fingerprint: str
    detail: dict[str, Any]


def last(db: Store, stage: str) -> Run | None:
    row = db.execute("SELECT fingerprint, detail FROM runs WHERE stage = ?", [stage]).fetchone()
    return Run(row[0], json.loads(row[1])) if row else None


def is_fresh(db: Store, stage: str, fingerprint: str) -> bool:
    run = last(db, stage)
    return run is not None and run.fingerprint == fingerprint


def record(db: Store, stage: str, fingerprint: str, **detail: Any) -> None:
    db.execute("INSERT OR REPLACE INTO runs VALUES (?, ?, ?)", [stage, fingerprint, json.dumps(detail)])


def forget(db: Store, stage: str) -> None:
    db.execute("DELETE FROM runs WHERE stage = ?", [stage])


def of_sources(db: Store, *kinds: SourceKind) -> str:
    found = sources.all_sources(db, *kinds)
    return digest(sorted((source.kind, source.fingerprint) for source in found))


def of_mention_inputs(db: Store) -> str:
    return of_sources(db, SourceKind.CORPUS, SourceKind.GAZETTEER, SourceKind.NAMES, SourceKind.LABELS)


def of_discovery_inputs(db: Store) -> str:
    """Not decisions: one more is no reason to read the corpus again."""
    return of_sources(db, SourceKind.CORPUS, SourceKind.GAZETTEER, SourceKind.NAMES, SourceKind.VECTORS)


def of_everything(db: Store) -> str:
    """Changes whenever anything does that an export reads."""
    queries = (
        "SELECT max(id) FROM steps",
        "SELECT count(*), total(score), total(model_id) FROM verdicts",
        "SELECT fingerprint FROM models WHERE is_current",
        "SELECT * FROM runs WHERE stage != 'export' ORDER BY stage",
    )
    return digest([of_sources(db), *(db.execute(query).fetchall() for query in queries)])
