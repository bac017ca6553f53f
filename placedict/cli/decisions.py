"""placedict decisions."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from placedict.cli import console
from placedict.cli.options import STORE, Db, Encoding
from placedict.records import DecisionRecord
from placedict.review import describe

if TYPE_CHECKING:
    from placedict.project import Project

_SHOWN = 10


def decisions(
    out: Annotated[Path | None, typer.Option(help="Write the dump to this file, and not to standard output.")] = None,
    load: Annotated[Path | None, typer.Option(help="Merge this dump into the store.")] = None,
    theirs: Annotated[bool, typer.Option("--theirs", help="In a conflict, take the file's decision.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Take back the last step, such as a merge.")] = False,
    redo: Annotated[bool, typer.Option("--redo", help="Make again the step that was last taken back.")] = False,
    encoding: Encoding = None,
    db: Db = STORE,
) -> None:
    """Print the decisions as sorted text, or merge a colleague's. Exits with 1 if conflicts remain.

    Example: placedict decisions --out decisions.tsv
    """
    if undo + redo + (load is not None) + (out is not None) > 1:
        raise typer.BadParameter("Give only one of --out, --load, --undo and --redo.")
    with console.working_on(db) as project:
        if undo or redo:
            _move(project, undo=undo)
        elif out:
            console.say(f"Wrote {console.count(project.save_decisions(out), 'decision')} to {out}")
        elif load is None:
            sys.stdout.write(project.dump_decisions())
        else:
            report = project.load_decisions(load, prefer_theirs=theirs, encoding=encoding)
            console.say(f"Took {console.count(report.taken, 'decision')}; {report.already_there:,} were already there.")
            if not report.taken:
                console.say("Nothing was changed, so there is nothing of this to undo.")
            for conflict in report.conflicts:
                ours, other = map(describe.decision, conflict)
                console.show(f"conflict: {conflict.ours.name}: ours {ours}; theirs {other}")
            if report.conflicts and not theirs:
                console.say("Ours were kept. Settle each with `placedict decide`, or take the file's with --theirs.")
                raise typer.Exit(1)


def _move(project: "Project", *, undo: bool) -> None:
    before = {state.name: state for state in project.decisions()}
    states = project.undo() if undo else project.redo()
    if not states:
        console.say(f"There is nothing to {'undo' if undo else 'redo'}.")
        return
    console.say(f"Restored {console.count(len(states), 'name')}:")
    for state in states[:_SHOWN]:
        was = before.get(state.name, DecisionRecord(state.name, None))
        console.say(f"  {state.name}: was {describe.decision(was)}; now {describe.decision(state)}")
    console.say(f"`placedict decisions {'--redo' if undo else '--undo'}` reverses this.")
