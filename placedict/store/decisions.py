"""The log of decisions. Nothing in it is ever changed: undo and redo append the state that they restore."""

import json
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from placedict.records import Decision, DecisionRecord, PlaceType, StatedPoint
from placedict.store import names
from placedict.store.connection import Store

_SELECT = "SELECT name, decision, reading, alias_of, audit, made_at, places, points FROM {} JOIN steps ON id = step"
_LAST_ACTION = "(SELECT action FROM steps WHERE target = step.id ORDER BY id DESC LIMIT 1)"


def current(db: Store, name: str) -> DecisionRecord:
    states = history(db, name)
    return states[-1] if states else DecisionRecord(name, None)


def history(db: Store, name: str) -> list[DecisionRecord]:
    return [_record(row) for row in db.execute(_SELECT.format("decisions") + " WHERE name = ? ORDER BY step", [name])]


def all_current(db: Store, *, with_edits: bool = False) -> list[DecisionRecord]:
    """`with_edits` adds the names that have been given a reading, a formal name or a place, but no decision yet."""
    stated = "coalesce(decision, reading, alias_of, places, points)" if with_edits else "decision"
    query = _SELECT.format("current_decisions") + f" WHERE {stated} IS NOT NULL ORDER BY name"
    return [_record(row) for row in db.execute(query)]


def counts(db: Store) -> dict[Decision, int]:
    query = "SELECT decision, count(*) FROM current_decisions WHERE decision IS NOT NULL GROUP BY 1"
    return {Decision(decision): count for decision, count in db.execute(query)}


def append(db: Store, states: Sequence[DecisionRecord], action: str = "decide", target: int | None = None) -> int:
    """Record one step, and return its number."""
    step = db.execute("INSERT INTO steps (action, target) VALUES (?, ?)", [action, target]).lastrowid
    assert step is not None
    rows = (
        (
            state.name,
            step,
            state.decision,
            state.reading,
            state.alias_of,
            state.audit,
            _json(state.places),
            _json(state.points),
        )
        for state in states
    )
    db.conn.executemany(
        "INSERT INTO decisions VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        rows,
    )
    names.touch(db, (state.name for state in states))
    names.refresh(db)
    return step


def step_to_undo(db: Store, among: Collection[int] = (), before: int | None = None) -> int | None:
    """The latest step in force, out of those `among` and those `before` a number."""
    query = f"SELECT id FROM steps AS step WHERE action = 'decide' AND {_LAST_ACTION} IS NOT 'undo' ORDER BY id DESC"
    return _first_allowed((step for (step,) in db.execute(query)), among, before)


def step_to_redo(db: Store, among: Collection[int] = (), before: int | None = None) -> int | None:
    """The step undone last, unless something has been decided since."""
    query = f"""SELECT step.id FROM steps AS undo JOIN steps AS step ON step.id = undo.target
        WHERE undo.action = 'undo' AND {_LAST_ACTION} = 'undo'
        AND undo.id > (SELECT max(id) FROM steps WHERE action = 'decide') ORDER BY undo.id DESC"""
    return _first_allowed((step for (step,) in db.execute(query)), among, before)


def next_step(db: Store) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) + 1 FROM steps").fetchone()[0])


def states_around(db: Store, step: int) -> list[tuple[DecisionRecord, DecisionRecord]]:
    """For each name of a step, its state before and after."""
    query = _SELECT.format("decisions")
    pairs = []
    for row in db.execute(query + " WHERE step = ?", [step]).fetchall():
        earlier = db.execute(query + " WHERE name = ? AND step < ? ORDER BY step DESC", [row[0], step]).fetchone()
        pairs.append((_record(earlier) if earlier else DecisionRecord(row[0], None), _record(row)))
    return pairs


def _first_allowed(steps: Iterable[int], among: Collection[int], before: int | None) -> int | None:
    return next((step for step in steps if before is None or step < before or step in among), None)


def _json(values: Sequence[object] | None) -> str | None:
    return json.dumps(values, ensure_ascii=False) if values else None


def _record(row: Sequence[Any]) -> DecisionRecord:
    name, decision, reading, alias_of, audit, made_at, places, points = row
    places = places and tuple(json.loads(places))
    points = points and tuple(StatedPoint(*point, kind and PlaceType(kind)) for *point, kind in json.loads(points))  # type: ignore[call-arg]
    return DecisionRecord(
        name, decision and Decision(decision), reading, alias_of, bool(audit), made_at, places, points
    )
