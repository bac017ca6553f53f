"""placedict similar."""

from typing import Annotated

import typer

from placedict.cli import console
from placedict.cli.options import STORE, Db, Json


def similar(
    name: str, count: Annotated[int, typer.Option(min=1, help="How many.")] = 10, as_json: Json = False, db: Db = STORE
) -> None:
    """Show the words that are used most like a name.

    Example: placedict similar 三茶
    """
    with console.working_on(db) as project:
        words = project.similar(name, count)
    if as_json:
        console.show_json(word._asdict() for word in words)
    else:
        console.show_table((f"{word.similarity:.2f}", word.name, "known place" * word.known_place) for word in words)
