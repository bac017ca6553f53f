"""placedict count."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from placedict.cli import console
from placedict.cli.options import STORE, Auto, Db, Encoding, NoBuiltin, ProfileOption, RegionOption
from placedict.cli.text_input import TextColumns, text_options
from placedict.records import Counts, Profile
from placedict.runtime.shell import command_line

_SHOWN_PLACES, _SHOWN_NAMES = 10, 5
_MOSTLY = 0.5


class Language(StrEnum):
    JA = "ja"
    EN = "en"


def count(
    files: Annotated[list[Path], typer.Argument(help="Text, tables, JSON, archives or folders.")],
    out: Annotated[Path, typer.Option(help="The folder for the tables, the GeoJSON and the report.")],
    column: TextColumns = None,
    by: Annotated[
        str | None, typer.Option(metavar="HEADING", help="A column to group by. Dates are grouped by month.")
    ] = None,
    region: RegionOption = None,
    examples: Annotated[
        bool, typer.Option("--examples", help="Quote up to three texts for each place in the report.")
    ] = False,
    language: Annotated[
        Language | None, typer.Option(help="The language that the report opens in. By default, the reader's.")
    ] = None,
    profile: ProfileOption = Profile.PLACES,
    auto: Auto = False,
    no_builtin: NoBuiltin = False,
    encoding: Encoding = None,
    db: Db = STORE,
) -> None:
    """Rank and map the places that texts mention. Needs no store.

    Example: placedict count survey.csv --by date --out report
    """
    with console.working_on(db) as project:
        console.check_optional_store(db)
        counts = project.count(
            *files,
            out=out,
            by=by,
            options=text_options(column, encoding),
            examples=examples,
            language=language,
            profile=profile,
            auto=auto,
            region=region,
            builtin=not no_builtin,
        )
    show_counts(counts)
    for step in _next_steps(counts, region, db):
        console.say(step)


def show_counts(counts: Counts, most: int = _SHOWN_PLACES) -> None:
    rows = [
        (
            f"{one.mentions:>8,}",
            f"{one.texts:>7,}",
            one.name,
            one.area.removesuffix(one.name),
            " ".join([*one.spellings][:3]),
        )
        for one in counts.places[:most]
    ]
    if rows:
        console.show_table([("mentions", "  texts", "place", "area", "written as"), *rows])
    console.say(
        f"{console.count(counts.mentions, 'mention')} in {console.count(counts.texts, 'text')}: "
        f"{console.count(len(counts.places), 'place')}, and {console.count(len(counts.unlinked), 'name')} not linked."
    )
    for note in counts.notes:
        console.say(note)
    console.say(f"Open {counts.files[0]} in a browser. places.csv and the other tables are beside it.")


def _next_steps(counts: Counts, region: str | None, db: Path) -> list[str]:
    steps = []
    top = counts.prefectures[0] if counts.prefectures else None
    if (
        counts.unlinked
        and top
        and not region
        and top.mentions > _MOSTLY * sum(one.mentions for one in counts.prefectures)
    ):
        steps.append(f"Most are in {top.name}. If the texts are about it, --region {top.name} will link more names.")
    if names := counts.unlinked[:_SHOWN_NAMES]:
        store = f" --db {command_line(db)}" * (db != STORE)
        listed = ", ".join(f"{one.name} ({one.mentions:,})" for one in names)
        steps += [
            f"Next, review the commonest unlinked names: {listed}.",
            "Settle each with one of these, and count again:",
            f"  placedict decide NAME place --place ID{store}  (a candidate in unlinked.csv)",
            f"  placedict decide NAME place --alias-of FORMAL_NAME{store}",
            f"  placedict decide NAME reject{store}",
        ]
    return steps
