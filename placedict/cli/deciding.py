"""review, decide and decisions."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from placedict import policy
from placedict.cli import console
from placedict.cli.options import STORE, Db, Encoding
from placedict.errors import PlacedictError
from placedict.records import Decision, DecisionRecord, Queue


def review(
    queue: Annotated[Queue | None, typer.Option(help="By default, the most useful one that is not empty.")] = None,
    db: Db = STORE,
) -> None:
    """Decide names on a screen that shows all the evidence.

    Example: placedict review --queue withheld
    """
    from placedict.project import Project
    from placedict.tui.app import ReviewApp

    app = ReviewApp(Project(db), queue)
    if not sys.stdin.isatty():
        raise PlacedictError("Review needs a terminal. In a script, use `placedict decide`.")
    app.run()
    if app.return_code:
        raise typer.Exit(app.return_code)
    if app.session.decided:
        console.say(f"Decided {console.count(app.session.decided, 'name')}. Next: placedict export out")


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


def decisions(
    load: Annotated[Path | None, typer.Option(help="Merge this dump into the store.")] = None,
    theirs: Annotated[bool, typer.Option("--theirs", help="In a conflict, take the file's decision.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Take back the last step, such as a merge.")] = False,
    encoding: Encoding = None,
    db: Db = STORE,
) -> None:
    """Print the decisions as sorted text, or merge a colleague's. Exits with 1 if conflicts remain.

    Example: placedict decisions > decisions.tsv
    """
    with console.working_on(db) as project:
        if undo:
            console.say(f"Restored {console.count(len(project.undo()), 'name')}.")
        elif load is None:
            sys.stdout.write(project.dump_decisions())
        else:
            report = project.load_decisions(load, prefer_theirs=theirs, encoding=encoding)
            console.say(f"Took {console.count(report.taken, 'decision')}; {report.already_there:,} were already there.")
            for conflict in report.conflicts:
                console.show(
                    f"conflict: {conflict.ours.name}: ours {_state(conflict.ours)}; theirs {_state(conflict.theirs)}"
                )
            if report.conflicts and not theirs:
                console.say("Ours were kept. Settle each with `placedict decide`, or take the file's with --theirs.")
                raise typer.Exit(1)


def _state(record: DecisionRecord) -> str:
    return " ".join(filter(None, (record.decision, record.reading, record.alias_of and f"→ {record.alias_of}")))
