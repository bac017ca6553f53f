"""placedict decide."""

from typing import Annotated

import typer

from placedict.cli import console
from placedict.cli.options import STORE, Db
from placedict.records import Decision, DecisionRecord
from placedict.review import describe

_SHOWN = 5


def decide(
    name: str,
    decision: Decision,
    alias_of: Annotated[str | None, typer.Option(metavar="NAME", help='Its formal name, or "" for none.')] = None,
    reading: Annotated[str | None, typer.Option(metavar="KANA", help='Its reading, or "" for the source\'s.')] = None,
    place: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help='The place that it means, by id, area or name, or "" for any. Repeatable.'),
    ] = None,
    db: Db = STORE,
) -> None:
    """Decide one name, adding it if it is new.

    Example: placedict decide ららぽ place --alias-of ららぽーと
    """
    with console.working_on(db) as project:
        record = project.decide(name, decision, alias_of=alias_of, reading=reading, places=place)
        found = project.explain(record.name)
    console.say(f"{record.name}: {found.why}")
    *_, before, after = (DecisionRecord(record.name, None), *found.history)
    if _overrules(before, after):
        console.say(f"  This replaces: {describe.decision(before)}. `placedict decisions --undo` brings that back.")
    if before.alias_of and after.alias_of and before.alias_of != after.alias_of:
        console.say("  For a name that means both, give each of them with --place.")
    if after.places or after.alias_of:
        for one in found.places[:_SHOWN]:
            console.say(f"  {'Means' if after.places or len(found.places) == 1 else 'May mean'} {describe.place(one)}")


def _overrules(before: DecisionRecord, after: DecisionRecord) -> bool:
    fields = ("decision", "reading", "alias_of", "places")
    return any(getattr(before, field) not in (None, getattr(after, field)) for field in fields)
