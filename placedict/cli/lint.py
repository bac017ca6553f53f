"""placedict lint."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from placedict.cli import console
from placedict.cli.options import STORE, Db, Dicdir, Json


def lint(
    file: Annotated[
        Path, typer.Argument(help="An export's folder, or a user dictionary for MeCab, Sudachi or Kuromoji.")
    ],
    as_json: Json = False,
    dicdir: Dicdir = None,
    db: Db = STORE,
) -> None:
    """Find faults and harmful entries in a user dictionary. Exits with 1 if there are any.

    Example: placedict lint user.csv
    """
    with console.working_on(db) as project:
        faults = project.lint(file, dicdir=dicdir)
    if as_json:
        console.show_json(map(asdict, faults))
    else:
        for fault in faults:
            console.show(
                f"{file}:{fault.line}: {fault.surface}{': ' * bool(fault.surface)}{fault.problem}. {fault.remedy}."
            )
    console.say(f"{console.count(len(faults), 'fault')} found.")
    if faults:
        raise typer.Exit(1)
