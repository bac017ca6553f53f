"""One sitting of review: a queue, a cursor in it, and the steps that a reviewer can take."""

import random
import threading
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from placedict.dictionary import rulings
from placedict.japanese.text import normalise
from placedict.records import Decision, DecisionRecord, Explanation, NameFilter, NameRecord, Preview, Queue, SourceKind
from placedict.review import decide as steps
from placedict.review.evidence import explain
from placedict.review.wording import why_queued
from placedict.store import decisions, listing, open_store, queues, sources

if TYPE_CHECKING:
    from placedict.review.learner import Learner

WINDOW = 3_000
"""Names held at once. More are fetched when these are done."""
AUDIT_EVERY = 12
_AUDITED_QUEUES = (Queue.NEW, Queue.CANDIDATES)
_PAGE = 60
_PACE_SAMPLE, _PAUSE_SECONDS = 30, 60


@dataclass(frozen=True)
class Ranking:
    """Worked out in the background, for the list of names as it was then."""

    listing: int
    priorities: dict[str, float]
    audits: list[str]
    size: int | None


class ReviewSession:
    """Every change is committed before its method returns. Only `rank` and `preview` may run on other threads."""

    def __init__(self, path: Path, queue: Queue | None = None) -> None:
        self.path, self.cursor, self.decided, self._listing = path, 0, 0, 0
        self.selected: set[str] = set()
        self._own_steps: set[int] = set()
        self._times: deque[float] = deque(maxlen=_PACE_SAMPLE)
        self._ranking_lock = threading.Lock()
        with open_store(path) as db:
            self._first_step = decisions.next_step(db)
        for choice in [queue] if queue else Queue:
            self.show(choice)
            if self.names:
                break

    def show(self, queue: Queue, wanted: NameFilter | None = None) -> None:
        """Load a queue, filtered and sorted."""
        wanted = wanted or NameFilter()
        with open_store(self.path) as db:
            names = queues.names(db, queue, wanted, WINDOW)
            if wanted.search and not wanted.sort:
                exact = [
                    record.name for record in listing.records(db, [normalise(wanted.search)]) if queue is Queue.ALL
                ]
                names = list(dict.fromkeys(exact + sorted(names, key=len)))
        self.queue, self.wanted, self.names, self.cursor = queue, wanted, names, 0
        self.size: int | None = len(names) if len(names) < WINDOW else None
        self.audits: set[str] = set()
        self._audit_pool: list[str] | None = None
        self._records: dict[str, NameRecord] = {}
        self._learner: Learner | None = None
        self._listing += 1
        self.settled: set[str] = set()
        self.selected = set()

    def search(self, text: str) -> None:
        self.show(Queue.ALL, NameFilter(search=text))

    def sources_and_kinds(self) -> tuple[list[str], list[str]]:
        """What a filter can choose from."""
        with open_store(self.path) as db:
            listing_kinds = (SourceKind.GAZETTEER, SourceKind.NAMES, SourceKind.LABELS)
            return [source.name for source in sources.all_sources(db, *listing_kinds)], listing.kinds(db)

    def why_queued(self, explanation: Explanation) -> str:
        return why_queued(explanation, self.queue, is_audit=explanation.record.name in self.audits)

    @property
    def is_narrowed(self) -> bool:
        return self.wanted != NameFilter()

    @property
    def current(self) -> str | None:
        return self.names[self.cursor] if self.names else None

    @property
    def pace(self) -> float | None:
        """Seconds for each recent decision, breaks left out."""
        times = list(self._times)
        gaps = [gap for earlier, later in pairwise(times) if (gap := later - earlier) < _PAUSE_SECONDS]
        return sum(gaps) / len(gaps) if gaps else None

    def record(self, row: int) -> NameRecord:
        name = self.names[row]
        if name not in self._records:
            page = [other for other in self.names[row : row + _PAGE] if other not in self._records]
            with open_store(self.path) as db:
                # Another program may have removed a name since the queue was loaded.
                self._records |= {other: NameRecord(other) for other in page}
                self._records |= {record.name: record for record in listing.records(db, page)}
        return self._records[name]

    def evidence(self, name: str) -> Explanation:
        with open_store(self.path) as db:
            explanation = explain(db, name)
        self._records[name] = explanation.record
        return explanation

    @staticmethod
    def preview(explanation: Explanation) -> Preview:
        from placedict.review.preview import preview

        return preview(explanation.record.name, explanation.examples, explanation.contexts)

    def move_to(self, row: int) -> None:
        self.cursor = max(0, min(row, len(self.names) - 1))

    def toggle(self) -> None:
        self.selected ^= {self.current} if self.current else set()

    def select_cluster(self) -> None:
        """The current name's cluster, as far as it is in this list and undecided."""
        cluster = self.record(self.cursor).cluster if self.names else None
        with open_store(self.path) as db:
            members = queues.names(db, Queue.CLUSTERS, NameFilter(cluster=cluster), -1) if cluster is not None else []
        self.selected = set(members).intersection(self.names)

    def select_undecided(self) -> None:
        with open_store(self.path) as db:
            self.selected = {record.name for record in listing.records(db, self.names) if not record.decision}

    def decide(self, decision: Decision) -> list[DecisionRecord]:
        """The selected names, or else the current one, as one step. The cursor moves on to an undecided name."""
        names = sorted(self.selected) or self.names[self.cursor : self.cursor + 1]
        # A name swept up with others was not looked at by itself, so it says nothing about precision.
        states = self._commit(
            [DecisionRecord(name, decision, audit=name in self.audits and len(names) == 1) for name in names]
        )
        self.selected = set()
        self.decided += len(states)
        self._times.append(time.monotonic())
        self._advance()
        return states

    def edit(self, *, reading: str | None = None, alias_of: str | None = None) -> None:
        """Set the current name's reading or formal name, or remove it with ""."""
        if self.current:
            self._commit([steps.checked(self.current, None, reading, alias_of)])

    def add(self, name: str, *, instead_of_current: bool = False) -> None:
        """Accept a name as a place. To fix a name's boundaries, the current one is rejected in the same step."""
        new, old = steps.checked(name, Decision.PLACE), self.current
        if instead_of_current and new.name == old:
            return
        with open_store(self.path) as db:
            already = decisions.current(db, new.name).decision is Decision.LANDMARK
        rejected = [DecisionRecord(old, Decision.REJECT)] if instead_of_current and old else []
        self._commit([*rejected, replace(new, decision=None) if already else new])
        self._go_to(new.name)

    def undo(self) -> list[DecisionRecord] | None:
        return self._travel(forward=False)

    def redo(self) -> list[DecisionRecord] | None:
        return self._travel(forward=True)

    def rank(self) -> Ranking:
        """The slow half of re-ranking. Pass its result to `reorder`."""
        from placedict.review.learner import LEARNING_QUEUES, Learner

        with self._ranking_lock, open_store(self.path) as db:
            number, queue, wanted, names = self._listing, self.queue, self.wanted, list(self.names)
            size = (
                queues.size(db, queue, wanted) + len(self.settled) * (queue in LEARNING_QUEUES)
                if self.size is None
                else self.size
            )
            if queue not in LEARNING_QUEUES or wanted.sort:
                return Ranking(number, {}, [], size)
            learner, pool = self._learner or Learner(queue), self._audit_pool
            if pool is None:
                pool = queues.automatic_candidates(db) if queue in _AUDITED_QUEUES and wanted == NameFilter() else []
                pool = random.Random(self._first_step).sample(pool, min(len(pool), WINDOW // AUDIT_EVERY))
                pool = [record.name for record in rulings.of_names(db, pool) if not record.harm]
            if number == self._listing:
                self._learner, self._audit_pool = learner, pool
            return Ranking(number, learner.priorities(db, names), pool, size)

    def reorder(self, ranking: Ranking) -> None:
        """Only rows below the cursor move, and the next one stays, since the eye is already on it."""
        if ranking.listing != self._listing:
            return
        fixed, self.size = self.names[: self.cursor + 2], ranking.size
        passed = set(fixed)
        audits = [name for name in ranking.audits if name not in passed and name not in self.settled]
        rest = sorted(self.names[len(fixed) :], key=lambda name: -ranking.priorities.get(name, 0))
        slots = [row for row in range(len(fixed), len(self.names)) if row % AUDIT_EVERY == AUDIT_EVERY - 1]
        # Only the next slot is filled, so that a good name is not held back for a later one.
        chosen = dict(zip(slots[:1], audits, strict=False))
        self.names = fixed + [name for name in rest if name not in chosen.values()]
        for row, name in chosen.items():
            self.names.insert(row, name)
        self.audits = (self.audits & passed) | set(chosen.values())

    def _commit(self, wanted: Sequence[DecisionRecord]) -> list[DecisionRecord]:
        if not wanted:
            return []
        with open_store(self.path) as db:
            step, states = steps.decide(db, wanted)
        self._own_steps.add(step)
        self._note(states)
        return states

    def _travel(self, *, forward: bool) -> list[DecisionRecord] | None:
        with open_store(self.path) as db:
            states = (steps.redo if forward else steps.undo)(db, self._own_steps, self._first_step)
            remaining = listing.records(db, [state.name for state in states or ()])
        self._note(states or ())
        self.decided = max(0, self.decided + len(states or ()) * (1 if forward else -1))
        gone = {state.name for state in states or ()} - {record.name for record in remaining}
        self.names = [name for name in self.names if name not in gone]
        self.move_to(self.cursor)
        if remaining:
            self._go_to(remaining[0].name)
        return states

    def _note(self, states: Sequence[DecisionRecord]) -> None:
        for state in states:
            self._records.pop(state.name, None)
            (self.settled.add if state.decision else self.settled.discard)(state.name)

    def _go_to(self, name: str) -> None:
        if name not in self.names:
            self.names.insert(self.cursor, name)
        self.cursor = self.names.index(name)

    def _advance(self) -> None:
        ahead = (row for row in range(self.cursor + 1, len(self.names)) if self.names[row] not in self.settled)
        row = next(ahead, None)
        if row is None and len(self.names) >= WINDOW:
            with open_store(self.path) as db:
                known = set(self.names)
                more = [
                    name for name in queues.names(db, self.queue, self.wanted, len(known) + WINDOW) if name not in known
                ]
            row = len(self.names) if more else None
            self.names += more[:WINDOW]
        self.move_to(self.cursor if row is None else row)
