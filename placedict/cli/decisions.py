"""placedict decisions."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from placedict.cli import console
from placedict.cli.options import STORE, Db, Encoding
from placedict.records import DecisionRecord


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
