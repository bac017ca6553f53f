"""Scoring the names that have no fresh verdict."""

from placedict.model.landmark import CHUNK_SIZE, Model, probabilities
from placedict.records import ScoreReport
from placedict.runtime.progress import Progress
from placedict.store import Store, transaction, verdicts


def score(db: Store, model: Model, progress: Progress) -> ScoreReport:
    """Each chunk is committed as it is done, so an interrupted run loses nothing."""
    if (current := verdicts.current_model(db)) is None or current.fingerprint != model.info.fingerprint:
        with transaction(db):
            verdicts.use_model(db, model.info)
    stale, scored = verdicts.count_stale(db), 0
    for inputs, logits in model.stream(verdicts.stale_inputs(db, CHUNK_SIZE) if stale else ()):
        with transaction(db):
            verdicts.save(db, model.info, inputs, probabilities(logits).tolist())
        scored += len(inputs)
        progress("Scoring", scored, stale)
    return ScoreReport(model.info, scored, verdicts.count(db) - scored, verdicts.count_landmarks(db))
