"""A simulated reviewer who answers from a key, to measure how soon each order of review finds the places."""

import math
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from placedict.evaluate.results import Replay
from placedict.records import Decision, DecisionRecord, NameFilter, Queue
from placedict.review.decide import decide
from placedict.review.learner import Learner
from placedict.runtime.progress import Progress
from placedict.runtime.scratch import scratch_folder
from placedict.store import Store, connection, listing, open_store, queues

_GOAL = 0.9


def replay(db: Store, key: Mapping[str, bool], published: Path | None, progress: Progress) -> Replay:
    """Names that the key does not have are passed over. A name that an order never offers comes last, at random."""
    goal = math.ceil(_GOAL * sum(key.values()))
    fixed = [name for name in queues.names(db, Queue.NEW, NameFilter(), -1) if name in key]
    with scratch_folder() as scratch:
        connection.copy(db, scratch / "copy.db")
        with open_store(scratch / "copy.db") as copy:
            learning = _decisions_to_reach(goal, _learning_order(copy, fixed, key, progress), key)
    by_ratio = None
    if published:
        with open_store(published) as other:
            records = [record for record in listing.records(other, sorted(key)) if record.neighbour_ratio is not None]
        by_ratio = _decisions_to_reach(
            goal, (one.name for one in sorted(records, key=lambda one: -(one.neighbour_ratio or 0))), key
        )
    return Replay(sum(key.values()), learning, _decisions_to_reach(goal, fixed, key), by_ratio)


def _learning_order(db: Store, names: list[str], key: Mapping[str, bool], progress: Progress) -> Iterator[str]:
    """As on the screen, the name after the current one does not move."""
    learner, waiting = Learner(Queue.NEW), list(names)
    while waiting:
        yield (name := waiting.pop(0))
        decide(db, [DecisionRecord(name, Decision.PLACE if key[name] else Decision.REJECT)])
        priorities = learner.priorities(db, waiting)
        waiting[2:] = sorted(waiting[2:], key=lambda other: -priorities.get(other, 0))
        progress("Replaying", len(names) - len(waiting), None)


def _decisions_to_reach(goal: int, order: Iterable[str], key: Mapping[str, bool]) -> int:
    found = made = 0
    for name in order:
        found, made = found + key[name], made + 1
        if found >= goal:
            return made
    # The expected number of further draws, without replacement.
    return made + math.ceil((goal - found) * (len(key) - made + 1) / (sum(key.values()) - found + 1))
