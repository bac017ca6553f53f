"""What the store holds, what is out of date, and what to run next."""

import math
from collections.abc import Iterator
from pathlib import Path

from placedict.records import ACCEPTING, Audit, Origin, Queue, SourceKind, Status
from placedict.review.pinning import unsettled_aliases
from placedict.store import Store, decisions, names, queues, runs, sources, verdicts

_Z_95 = 1.96


def status(db: Store) -> Status:
    stale = dict(_stale_stages(db))
    waiting = {
        queue: queues.size(db, queue)
        for queue in (Queue.RECENT, Queue.NEW, Queue.CANDIDATES, Queue.KNOWN, Queue.LANDMARKS, Queue.WITHHELD)
    }
    by_origin, decided = names.count_by_origin(db), decisions.counts(db)
    steps = [stage for stage in stale if stage != "export"]
    if not by_origin and "discover" not in stale:
        steps = ["ingest FILE"]
    elif by_origin.keys() == {Origin.LABELS}:
        steps = ["train"]
    # A first look at the candidates comes before exporting; after that, reviewing is never finished.
    if not decided and (waiting[Queue.NEW] or waiting[Queue.CANDIDATES]):
        steps.append("review")
    steps += ["export out"] * ("export" in stale) + ["review"] * any(waiting.values())
    command = f"placedict {steps[0]}" if steps else None
    return Status(
        tuple(sources.all_sources(db)),
        by_origin,
        decided,
        verdicts.count(db),
        waiting,
        stale,
        command,
        _audit(db),
        tuple(unsettled_aliases(db)),
    )


def _stale_stages(db: Store) -> Iterator[tuple[str, str]]:
    corpora = sources.all_sources(db, SourceKind.CORPUS)
    if moved := [source.name for source in corpora if not Path(source.path).exists()]:
        yield "ingest FILE", f"the corpus {moved[0]} has moved; review and export still work"
    if corpora or sources.all_sources(db, SourceKind.VECTORS):
        if runs.last(db, "discover") is None:
            yield "discover", "it has not been run"
        elif not runs.is_fresh(db, "discover", runs.of_discovery_inputs(db)):
            yield "discover", "the sources have changed"
    if unscored := verdicts.count_stale(db):
        yield "score", "1 name has no fresh score" if unscored == 1 else f"{unscored:,} names have no fresh score"
    if runs.last(db, "export") is None:
        yield "export", "it has not been run"
    elif not runs.is_fresh(db, "export", runs.of_everything(db)):
        yield "export", "the store has changed"


def _audit(db: Store) -> Audit | None:
    """With Wilson's interval, which stays sensible for a few names that were all right."""
    outcomes = [record.decision in ACCEPTING for record in decisions.all_current(db) if record.audit]
    if not outcomes:
        return None
    size, share = len(outcomes), sum(outcomes) / len(outcomes)
    spread = _Z_95 * math.sqrt(share * (1 - share) / size + (_Z_95 / size / 2) ** 2)
    low, high = ((share + _Z_95**2 / size / 2 + side * spread) / (1 + _Z_95**2 / size) for side in (-1, 1))
    return Audit(size, share, low, high)
