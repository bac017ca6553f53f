"""placedict decide."""

from typing import Annotated

import typer

from placedict.cli import console
from placedict.cli.options import STORE, Db
from placedict.dictionary import policy
from placedict.records import Decision


def decide(
    name: str,
    decision: Decision,
    alias_of: Annotated[str | None, typer.Option(metavar="NAME", help='Its formal name, or "" for none.')] = None,
    reading: Annotated[str | None, typer.Option(metavar="KANA", help='Its reading, or "" for the source\'s.')] = None,
    db: Db = STORE,
) -> None:
    """Decide one name, adding it if it is new.

    Example: placedict decide ららぽ place --alias-of ららぽーと
    """
    with console.working_on(db) as project:
        record = project.decide(name, decision, alias_of=alias_of, reading=reading)
    console.say(f"{record.name}: {policy.why(record)}")
