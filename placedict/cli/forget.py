"""placedict forget."""

from typing import Annotated

import typer

from placedict.cli import console, reports
from placedict.cli.options import STORE, Db


def forget(source: Annotated[str, typer.Argument(help="Its name in `status`, or its path.")], db: Db = STORE) -> None:
    """Remove a source and all text derived from it. Decisions stay.

    Example: placedict forget posts.jsonl
    """
    with console.working_on(db) as project:
        gone = project.forget(source)
        periods = [other.name for other in project.sources() if other.path == gone.path]
    console.say(f"Forgot {gone.name}: {reports.described(gone)}")
    if periods:
        console.say(f"Its other periods stay until you forget them too: {' '.join(periods)}")
