"""placedict get."""

from typing import Annotated

import typer

from placedict.cli import console, reports
from placedict.cli.options import STORE, Db


def get(
    sources: Annotated[list[str] | None, typer.Argument(help="Leave out to list them, with their terms.")] = None,
    mirror: Annotated[
        str | None, typer.Option(metavar="URL", help="A web folder that has the files under their own names.")
    ] = None,
    db: Db = STORE,
) -> None:
    """Download official lists of places and ingest them. This uses the network.

    Example: placedict get postal towns
    """
    with console.working_on(db) as project:
        done, offered = project.get(*sources, mirror=mirror) if sources else [], project.downloads()
    for download, report in zip(dict.fromkeys(name.lower() for name in sources or ()), done, strict=True):
        reports.ingested(report)
        console.say(f"  terms: {next(one.terms for one in offered if one.name == download)}")
    if not sources:
        rows = (((one.name, one.about), ("", f"{one.terms}. {one.page}")) for one in offered)
        console.show_table(row for pair in rows for row in pair)
        console.say("Fetch any of them with: placedict get NAME...")
