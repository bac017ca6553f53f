"""placedict place."""

from typing import Annotated

import typer

from placedict.cli import console
from placedict.cli.options import STORE, Db
from placedict.japanese.text import normalise
from placedict.records import PlaceType
from placedict.review import describe


def place(
    name: str,
    at: Annotated[str, typer.Option(metavar="LAT,LON", help="Where it is, in decimal degrees.")],
    area: Annotated[
        str | None, typer.Option(help="Its prefecture or municipality, or its id, if the name has several places.")
    ] = None,
    kind: Annotated[PlaceType | None, typer.Option("--type", metavar="TYPE", help="Such as park or hotel.")] = None,
    db: Db = STORE,
) -> None:
    """Correct a place's point, or add a place.

    Example: placedict place 月見の湯 --at "36.571,136.672" --type hotel
    """
    try:
        lat, lon = map(float, normalise(at).split(","))
    except ValueError:
        raise typer.BadParameter("Write it as 36.562,136.663.", param_hint="--at") from None
    with console.working_on(db) as project:
        before, after = project.place(name, lat, lon, area=area, type=kind)
    if before:
        console.say(f"Was:   {describe.place(before)}")
    console.say(f"{'Now:  ' if before else 'Added:'} {describe.place(after)}")
