"""One sitting of review: a queue, a cursor in it, and the steps that a reviewer can take."""

import time
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from placedict.dictionary import rulings
from placedict.japanese.text import normalise
from placedict.records import Decision, DecisionRecord, Explanation, NameFilter, NameRecord, Preview, Queue, SourceKind
from placedict.review import decide as steps
from placedict.review.evidence import explain
from placedict.review.items import Item, items_of
from placedict.review.wording import why_queued
from placedict.store import Store, decisions, listing, open_store, queues, sources

if TYPE_CHECKING:
    from placedict.review.choices import PlaceChoice

WINDOW = 3_000
"""Names held at once. More are fetched when these are done."""
AUDIT_EVERY = 12
_AUDITED_QUEUES = (Queue.NEW, Queue.CANDIDATES)
_AUDITS = 100
_GROUPED_QUEUES = (Queue.RECENT, Queue.NEW, Queue.KNOWN)
_PAGE = 60
_PACE_SAMPLE, _PAUSE_SECONDS = 30, 60


class ReviewSession:
    """Every change is committed before its method returns. Only `count` and `preview` may run on other threads."""

    def __init__(self, path: Path, queue: Queue | None = None) -> None:
        self.path, self.cursor, self.decided, self._listing = path, 0, 0, 0
        self.selected: set[str] = set()
        self._own_steps: set[int] = set()
        self._times: deque[float] = deque(maxlen=_PACE_SAMPLE)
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
            self.queue, self.wanted, self.cursor, self._fetched = queue, wanted, 0, len(names)
            self.items: dict[str, Item] = {}
            """By the name that stands for it in the list, each discovered place with its spellings."""
            self._regroupings: dict[int, tuple[dict[str, Item], dict[str, Item]]] = {}
            """The rows that a step replaced, and those that it made, for undoing and redoing it."""
            self._listed: set[str] = set()
            self.names, self.audits = self._grouped(db, names), set[str]()
            if queue in _AUDITED_QUEUES and wanted == NameFilter():
                self._mix_in_audits(db)
        self.size: int | None = len(self.names) if len(names) < WINDOW else None
        self._records: dict[str, NameRecord] = {}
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

        return preview(explanation.record, explanation.examples, explanation.contexts)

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
        self._drop_spellings_decided_apart(names)
        # A name swept up with others was not looked at by itself, so it says nothing about precision.
        states = self._commit(
            [
                replace(state, audit=state.name == name and name in self.audits and len(names) == 1)
                for name in names
                for state in (
                    self.items[name].decided(decision) if name in self.items else [DecisionRecord(name, decision)]
                )
            ]
        )
        self.selected = set()
        self.decided += len(states)
        self._times.append(time.monotonic())
        self._advance()
        return states

    def edit(self, *, reading: str) -> None:
        """Set the current name's reading, or remove it with ""."""
        if self.current:
            self._commit([steps.checked(self.current, None, reading)])

    def place_choices(self, explanation: Explanation, search: str = "") -> list["PlaceChoice"]:
        from placedict.review.choices import place_choices

        record = explanation.record
        with open_store(self.path) as db:
            return place_choices(
                db, record.name, list(filter(None, [record.alias_of, *explanation.alias_choices])), search
            )

    def choose_place(self, choice: "PlaceChoice") -> None:
        """For the current name and its spellings. An empty formal name says that the current one is its own."""
        if (current := self.current) is None:
            return
        formal, place_id = choice.formal or current, choice.place.id if choice.place else None
        item = self.items.get(current)
        states = [
            replace(
                steps.checked(name, None, None, "" if name == formal else formal),
                places=(place_id,) if place_id else (),
            )
            for name in (item.names if item else [current])
        ]
        self._commit(states)
        if item:
            self._regroup({current: item}, {current: Item(item.spellings, formal, place_id)})

    def split(self, position: int) -> str | None:
        """Give one of the current item's spellings a row of its own, just below. Returns it, if there is one."""
        current = self.current
        item = self.items.get(current or "")
        if not current or not item or not 0 <= position < len(item.spellings) or len(item.spellings) == 1:
            return None
        name = item.names[position]
        rest, alone = item.without(name)
        self._commit([DecisionRecord(name, None, alias_of="")])
        leader = rest.names[0] if name == current else current
        self._regroup({current: item}, {leader: rest, name: alone})
        return name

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

    def count(self) -> None:
        """Work out the size of a queue that is longer than what is held."""
        number, queue, wanted = self._listing, self.queue, self.wanted
        with open_store(self.path) as db:
            size = queues.size(db, queue, wanted) + len(self.settled) * (queue not in (Queue.DECIDED, Queue.ALL))
        if number == self._listing:
            self.size = size

    def _grouped(self, db: Store, names: Sequence[str]) -> list[str]:
        """Less those that are in the list already, by themselves or as spellings of another."""
        if self.queue not in _GROUPED_QUEUES:
            new = [name for name in names if name not in self._listed]
            self._listed.update(new)
            return new
        leaders, items = items_of(db, names, self._listed)
        self.items |= items
        return leaders

    def _mix_in_audits(self, db: Store) -> None:
        """Once, before the list is shown, so that no row moves afterwards."""
        pool = queues.automatic_candidates(db, self.queue, _AUDITS, self._first_step)
        pool = [record.name for record in rulings.of_names(db, pool) if not record.harm]
        leaders = {name: leader for leader, item in self.items.items() for name in item.names}
        row = AUDIT_EVERY - 1
        for name in (leaders.get(name, name) for name in pool):
            if row < len(self.names) and name not in self.names[:row]:
                self.names = [other for other in self.names if other != name]
                self.names.insert(row, name)
                self.audits.add(name)
                row += AUDIT_EVERY
        self._listed.update(self.audits)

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
            if (moved := (steps.redo if forward else steps.undo)(db, self._own_steps, self._first_step)) is None:
                return None
            step, states = moved
            remaining = listing.records(db, [state.name for state in states])
        if step in self._regroupings:
            self._replace_rows(*self._regroupings[step][:: 1 if forward else -1])
        elif states and not any(state.decision or state.name in self.settled for state in states):
            # The queue was loaded after that edit, and its rows still show it.
            self.show(self.queue, self.wanted)
        self._note(states)
        self.decided = max(0, self.decided + len(states) * (1 if forward else -1))
        gone = {state.name for state in states} - {record.name for record in remaining}
        self.names = [name for name in self.names if name not in gone]
        self.move_to(self.cursor)
        if remaining:
            leaders = {name: leader for leader, item in self.items.items() for name in item.names}
            self._go_to(leaders.get(remaining[0].name, remaining[0].name))
        return states

    def _regroup(self, old: dict[str, Item], new: dict[str, Item]) -> None:
        """As a part of the step that was just committed."""
        self._regroupings[max(self._own_steps)] = old, new
        self._replace_rows(old, new)

    def _replace_rows(self, old: dict[str, Item], new: dict[str, Item]) -> None:
        row = min(map(self.names.index, old))
        self.names = [name for name in self.names if name not in old]
        self.names[row:row] = new
        self.items = {name: item for name, item in self.items.items() if name not in old} | new

    def _drop_spellings_decided_apart(self, rows: Sequence[str]) -> None:
        """Since the queue was loaded, here or elsewhere. The row's decision must not overrule that."""
        with open_store(self.path) as db:
            for row in filter(self.items.__contains__, rows):
                said = {name: decisions.current(db, name).decision for name in {row, *self.items[row].names}}
                together = [one for one in self.items[row].spellings if said[one.name] in (None, said[row])]
                self.items[row] = self.items[row]._replace(spellings=together)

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
        if row is None and self._fetched >= WINDOW:
            with open_store(self.path) as db:
                limit = len(self._listed) + WINDOW
                more = self._grouped(db, queues.names(db, self.queue, self.wanted, limit))
            row = len(self.names) if more else None
            self.names += more
        self.move_to(self.cursor if row is None else row)
