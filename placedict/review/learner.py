"""Re-ranking a queue by what the reviewer has accepted and rejected so far."""

import math
from collections.abc import Sequence
from zlib import crc32

import numpy as np

from placedict.numeric.arrays import Floats
from placedict.numeric.learning import correction, logit
from placedict.records import Decision, DecisionRecord, NameRecord, Queue
from placedict.store import Store, decisions, discoveries, listing

_ENDING_BUCKETS = 96
_CAUTION = 1.0
# One rejection of a name that scored 1.00 must not turn the whole queue over.
_MOST_SURPRISING = 1.0
_MAX_DECISIONS = 3_000
_IN_THE_CORPUS = 3.0
LEARNING_QUEUES = (Queue.NEW, Queue.CANDIDATES, Queue.LANDMARKS, Queue.WITHHELD)


class Learner:
    """Reads each name's signals once, so that a re-ranking takes milliseconds."""

    def __init__(self, queue: Queue) -> None:
        self._queue = queue
        self._known: dict[str, tuple[float, Floats]] = {}
        self._width: int | None = None

    def priorities(self, db: Store, names: Sequence[str]) -> dict[str, float]:
        """Higher first. Empty until there is something to learn from."""
        decided = sorted(decisions.all_current(db), key=lambda record: record.made_at or "")[-_MAX_DECISIONS:]
        labels = {record.name: label for record in decided if (label := self._label(record)) is not None}
        if not labels or not names:
            return {}
        self._read(db, [name for name in (*names, *labels) if name not in self._known])
        labels = {name: label for name, label in labels.items() if name in self._known}
        present = [name for name in names if name in self._known]
        if not labels or not present:
            return {}
        priors, signals = self._table(list(labels))
        weights = correction(
            signals, priors.clip(-_MOST_SURPRISING, _MOST_SURPRISING), np.array(list(labels.values())), _CAUTION
        )
        priors, signals = self._table(present)
        return dict(zip(present, (priors + signals @ weights).tolist(), strict=True))

    def _label(self, record: DecisionRecord) -> float | None:
        if self._queue is Queue.LANDMARKS:
            return float(record.decision is Decision.LANDMARK)
        return None if record.decision is Decision.AMBIGUOUS else float(record.decision is not Decision.REJECT)

    def _table(self, names: Sequence[str]) -> tuple[Floats, Floats]:
        priors, signals = zip(*map(self._known.__getitem__, names), strict=True)
        return np.array(priors), np.stack(signals)

    def _read(self, db: Store, names: Sequence[str]) -> None:
        stored = discoveries.signals(db, names)
        if self._width is None:
            self._width = max((len(blob) // 2 for _, blob in stored.values()), default=0)
        for record in listing.records(db, names):
            priority, blob = stored.get(record.name, (0.0, b""))
            signals, own = np.zeros(self._width + _ENDING_BUCKETS), np.frombuffer(blob, dtype="<f2")[: self._width]
            signals[: len(own)] = own
            # Names that end alike tend to be decided alike, and this is all there is for a name outside the corpus.
            for ending in {record.name[-1:], record.name[-2:]}:
                signals[self._width + crc32(ending.encode()) % _ENDING_BUCKETS] += 0.5
            self._known[record.name] = (priority if self._queue is Queue.NEW else self._prior(record), signals)

    def _prior(self, record: NameRecord) -> float:
        """The queue's own order, as log-odds."""
        if self._queue is Queue.LANDMARKS and record.count:
            return _IN_THE_CORPUS + math.log(record.count)
        score = record.place_score if self._queue is Queue.WITHHELD else record.landmark_score
        return 0.0 if score is None else float(logit(np.array(score)))
