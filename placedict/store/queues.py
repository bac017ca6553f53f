"""The names in each review queue. Each query starts from its smallest table, so a large store stays quick."""

import json
import random
from typing import Any, NamedTuple

from placedict.japanese.annotations import NOTE_MARKS, without_note
from placedict.records import LIKELY_PLACE, NameFilter, Queue
from placedict.store import listing
from placedict.store.connection import Store
from placedict.store.names import IN_NO_LIST

_WORTH_A_LOOK = 0.2
_DRAWN_PER_KEPT = 50

# Quicker than joining each name's last decision.
_UNDECIDED = "n.name NOT IN (SELECT name FROM current_decisions WHERE decision IS NOT NULL)"
_OPEN = f"{_UNDECIDED} AND n.origin != 'labels'"
_UNLISTED = f"{_UNDECIDED} AND n.origin IN ('names', 'mined')"
# A place that occurs only inside longer names is one that MeCab already knows, and has no evidence to show.
_SEEN_ALONE = "(start.neighbour_ratio IS NOT NULL OR m.count >= 3)"
_DISCOVERED = f"(start.is_place OR start.place_score >= {LIKELY_PLACE}) AND {_UNLISTED} AND {_SEEN_ALONE}"
_BY_USE = "start.priority DESC, coalesce(start.alias_of, start.name), m.count DESC, n.name"
_LISTED_CANDIDATE = f"{_UNDECIDED} AND n.origin = 'names'"
_UNCERTAIN = f"{{0}} >= {_WORTH_A_LOOK} AND {{0}} < (SELECT sure_threshold FROM models WHERE is_current)"
_MAY_BE_A_LANDMARK = f"""{_OPEN} AND n.sites <= 1
    AND x.is_place IS NOT FALSE AND NOT (n.origin = 'gazetteer' AND has_note(n.name))"""
_CLUSTER_ORDER = "avg(x.cluster_ratio) OVER (PARTITION BY x.cluster) DESC, x.cluster, x.place_score DESC, n.name"


class _Part(NamedTuple):
    start: str
    """The table to go through. It is called `start`."""
    members: str
    order: str


_QUEUES = {
    Queue.RECENT: [_Part("discoveries", f"start.is_recent AND NOT start.is_known AND {_DISCOVERED}", _BY_USE)],
    Queue.NEW: [_Part("discoveries", f"NOT start.is_known AND {_DISCOVERED}", _BY_USE)],
    Queue.KNOWN: [_Part("discoveries", f"start.is_known AND {_DISCOVERED}", _BY_USE)],
    Queue.CANDIDATES: [
        _Part("verdicts", _LISTED_CANDIDATE, "start.score DESC, start.name DESC"),
        _Part("names", f"{_LISTED_CANDIDATE} AND v.score IS NULL", "n.name"),
    ],
    Queue.LANDMARKS: [
        # The + keeps SQLite from going through the verdicts instead.
        _Part("mentions", f"{_UNCERTAIN.format('+v.score')} AND {_MAY_BE_A_LANDMARK}", "start.count DESC, n.name"),
        _Part(
            "verdicts",
            f"{_UNCERTAIN.format('start.score')} AND {_MAY_BE_A_LANDMARK} AND m.name IS NULL",
            "start.score DESC, start.name DESC",
        ),
    ],
    Queue.WITHHELD: [
        _Part(
            "(SELECT DISTINCT name FROM harms)",
            _OPEN,
            "x.place_score DESC NULLS LAST, n.sites, length(n.name) DESC, n.name",
        )
    ],
    Queue.CLUSTERS: [_Part("discoveries", f"{_UNLISTED} AND start.cluster IS NOT NULL", _CLUSTER_ORDER)],
    Queue.DECIDED: [_Part("(SELECT DISTINCT name FROM decisions)", "d.decision IS NOT NULL", "d.step DESC, n.name")],
    Queue.ALL: [_Part("names", "TRUE", "n.name")],
}
# The parts are only there for the queue's own order.
_UNDIVIDED = {
    Queue.CANDIDATES: [_Part("names", _LISTED_CANDIDATE, "")],
    Queue.LANDMARKS: [_Part("verdicts", f"{_UNCERTAIN.format('start.score')} AND {_MAY_BE_A_LANDMARK}", "")],
}
# Two queues can hold most of a large store. Each is counted as a whole range, less the few that are left out of it.
_UNCERTAIN_VERDICTS = f"verdicts WHERE {_UNCERTAIN.format('score')}"
_SIZES = {
    Queue.CANDIDATES: f"""SELECT (SELECT count(*) FROM names WHERE origin = 'names') - count(*) FROM names AS n
        WHERE n.name IN (SELECT name FROM decisions) AND n.origin = 'names' AND NOT ({_LISTED_CANDIDATE})""",
    Queue.LANDMARKS: f"""SELECT (SELECT count(*) FROM {_UNCERTAIN_VERDICTS}) - count(*) FROM names AS n {listing.JOINS}
        WHERE n.name IN (
            SELECT name FROM decisions
            UNION ALL SELECT name FROM discoveries
            UNION ALL SELECT name FROM names WHERE sites > 1
            UNION ALL SELECT name FROM names WHERE {IN_NO_LIST}
            UNION ALL SELECT name FROM {_UNCERTAIN_VERDICTS} AND name GLOB '*[{NOTE_MARKS}]*'
        ) AND {_UNCERTAIN.format("+v.score")} AND NOT ({_MAY_BE_A_LANDMARK})""",
}


def names(db: Store, queue: Queue, wanted: NameFilter, limit: int) -> list[str]:
    _register_functions(db)
    found: list[str] = []
    for part in _UNDIVIDED[queue] if wanted.sort and queue in _UNDIVIDED else _parts(db, queue):
        query, parameters = _members(part, wanted)
        order = listing.order(wanted) if wanted.sort else part.order
        rows = db.execute(
            f"SELECT n.name {query} ORDER BY {order} LIMIT :limit", parameters | {"limit": limit - len(found)}
        )
        found += [name for (name,) in rows]
    return found


def size(db: Store, queue: Queue, wanted: NameFilter | None = None) -> int:
    wanted = wanted or NameFilter()
    _register_functions(db)
    if queue in _SIZES and not listing.conditions(wanted)[1]:
        return int(db.execute(_SIZES[queue]).fetchone()[0])
    members = (_members(part, wanted) for part in _UNDIVIDED.get(queue, _QUEUES[queue]))
    # Counted over a subquery, in which SQLite can leave out the joins that are not used.
    return sum(
        db.execute(f"SELECT count(*) FROM (SELECT n.name {query} LIMIT -1)", values).fetchone()[0]
        for query, values in members
    )


def automatic_candidates(db: Store, queue: Queue, limit: int, seed: int) -> list[str]:
    """A random few of the queue's undecided names whose scores are high enough for --auto."""
    sure = "SELECT name FROM verdicts WHERE score >= (SELECT sure_threshold FROM models WHERE is_current)"
    if queue is Queue.NEW:
        sure = f"""SELECT name FROM discoveries
            WHERE NOT is_known AND (sure_place OR EXISTS ({sure} AND name = discoveries.name))"""
    pool = json.loads(db.execute(f"SELECT json_group_array(name) FROM ({sure})").fetchone()[0])
    # Drawn before the joins, which would take long on them all.
    drawn = random.Random(seed).sample(pool, min(len(pool), _DRAWN_PER_KEPT * limit))
    query = f"""SELECT n.name FROM json_each(?) AS drawn CROSS JOIN names AS n ON n.name = drawn.value
        WHERE {_UNLISTED if queue is Queue.NEW else _LISTED_CANDIDATE} ORDER BY drawn.key LIMIT ?"""
    return [name for (name,) in db.execute(query, [json.dumps(drawn, ensure_ascii=False), limit])]


def _register_functions(db: Store) -> None:
    db.conn.create_function("has_note", 1, lambda name: without_note(name) is not None, deterministic=True)


def _parts(db: Store, queue: Queue) -> list[_Part]:
    # One quick look saves going through every verdict for candidates that are not there.
    if queue is Queue.CANDIDATES and not db.execute("SELECT 1 FROM names WHERE origin = 'names'").fetchone():
        return []
    return _QUEUES[queue]


def _members(part: _Part, wanted: NameFilter) -> tuple[str, dict[str, Any]]:
    condition, parameters = listing.conditions(wanted)
    tables = (
        "names AS n" if part.start == "names" else f"{part.start} AS start CROSS JOIN names AS n ON n.name = start.name"
    )
    return f"FROM {tables} {listing.JOINS} WHERE {part.members} AND {condition}", parameters
