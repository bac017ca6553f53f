"""Making, undoing and redoing decisions. Each call is one committed step."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from placedict.errors import PlacedictError
from placedict.japanese.text import MAX_NAME_LENGTH, as_reading, normalise
from placedict.places.stored import gazetteer_of
from placedict.records import Decision, DecisionRecord
from placedict.store import Store, decisions, transaction


class Step(NamedTuple):
    number: int
    states: list[DecisionRecord]
    """Those that it leaves."""


def checked(
    name: str, decision: Decision | str | None, reading: str | None = None, alias_of: str | None = None
) -> DecisionRecord:
    """A decision in stored form. A field of None keeps the earlier value, and "" removes a reading or formal name."""
    name, formal = normalise(name), alias_of and normalise(alias_of)
    if not name or max(len(text or "") for text in (name, formal, reading)) > MAX_NAME_LENGTH:
        raise PlacedictError(f"A name has 1 to {MAX_NAME_LENGTH} characters. Give one that does.")
    if decision not in (None, *Decision):
        raise PlacedictError(f"{decision!r} is not a decision. Use one of: {', '.join(Decision)}.")
    if reading and as_reading(reading) is None:
        raise PlacedictError(f"The reading {reading!r} is not kana. Write it in katakana or hiragana.")
    if formal == name:
        raise PlacedictError(f"{name} cannot be an alias of itself. Give its formal name.")
    return DecisionRecord(name, Decision(decision) if decision else None, reading and as_reading(reading), formal)


def decide(db: Store, wanted: Sequence[DecisionRecord]) -> Step:
    with transaction(db):
        states = list({one.name: over(decisions.current(db, one.name), one) for one in wanted}.values())
        return Step(record(db, states), states)


def record(db: Store, states: Sequence[DecisionRecord]) -> int:
    """Append a step, in a transaction that fails if the step would make a name an alias of itself."""
    step, gazetteer = decisions.append(db, states), gazetteer_of(db)
    for state in states:
        if state.alias_of and (chain := gazetteer.chain(state.name)).count(state.name) > 1:
            raise PlacedictError(
                f"That would make a circle of aliases: {' → '.join(chain)}. "
                f'First give one of them no formal name, with --alias-of "".'
            )
    return step


def undo(db: Store, own: Collection[int] = (), before: int | None = None) -> Step | None:
    """`own` and `before` keep one reviewer from undoing what another is doing."""
    with transaction(db):
        step = decisions.step_to_undo(db, own, before)
        return None if step is None else _move(db, "undo", step, decisions.states_around(db, step))


def redo(db: Store, own: Collection[int] = (), before: int | None = None) -> Step | None:
    with transaction(db):
        step = decisions.step_to_redo(db, own, before)
        return (
            None
            if step is None
            else _move(db, "redo", step, [pair[::-1] for pair in decisions.states_around(db, step)])
        )


def _move(db: Store, action: str, step: int, moves: Sequence[tuple[DecisionRecord, ...]]) -> Step:
    # A name that somebody has decided again since then stays as they left it.
    states = [to for to, start in moves if decisions.current(db, to.name) == start]
    decisions.append(db, states, action, step)
    return Step(step, states)


def over(earlier: DecisionRecord, new: DecisionRecord) -> DecisionRecord:
    """What the new one does not state is kept."""
    return replace(
        new,
        decision=new.decision or earlier.decision,
        reading=earlier.reading if new.reading is None else new.reading or None,
        alias_of=earlier.alias_of if new.alias_of is None else new.alias_of,
        audit=new.audit or earlier.audit,
        # A pin that was chosen for one formal name says nothing of another.
        places=(earlier.places if new.alias_of in (None, earlier.alias_of) else None)
        if new.places is None
        else new.places or None,
        points=earlier.points if new.points is None else new.points or None,
    )
