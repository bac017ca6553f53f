"""Options that several commands share."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from placedict.records import ExportFormat, Method, Profile

STORE = Path("placedict.db")

Db = Annotated[Path, typer.Option("--db", envvar="PLACEDICT_DB", help="The store.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
Encoding = Annotated[str | None, typer.Option(help="The file's encoding, if it is not recognised.")]
Replace = Annotated[
    bool, typer.Option("--replace", help="Drop the earlier period of a corpus or log that had the same path.")
]
ModelPath = Annotated[
    str | None, typer.Option("--model", metavar="PATH", help="An ONNX model. By default, the shipped one.")
]
Format = Annotated[ExportFormat, typer.Option("--format", help="The analyser or file format.")]
ProfileOption = Annotated[Profile, typer.Option("--profile", help="All places, or only unambiguous landmarks.")]
Auto = Annotated[bool, typer.Option("--auto", help="Also take unreviewed candidates whose scores are high enough.")]
Dicdir = Annotated[
    Path | None, typer.Option(help="Another system dictionary: a UniDic or IPAdic folder, or Sudachi's system.dic.")
]
MethodOption = Annotated[Method, typer.Option("--method", help="Ours, or one of the published method's two tests.")]
Seeds = Annotated[
    list[str] | None, typer.Option("--seed", help="A place whose neighbourhood is clustered. Repeatable.")
]
RegionOption = Annotated[
    str | None, typer.Option("--region", metavar="AREA", help="The prefecture or municipality that the text is about.")
]
NoBuiltin = Annotated[bool, typer.Option("--no-builtin", help="Leave out the built-in places.")]


def chosen_columns(choices: Iterable[str], main_role: str) -> dict[str, str]:
    """From each ROLE=HEADING, or HEADING alone. The headings of one role are joined by tabs."""
    columns: dict[str, str] = {}
    for choice in choices:
        role, _, heading = choice.partition("=")
        role, heading = (role, heading) if "=" in choice and role.isascii() else (main_role, choice)
        columns[role] = f"{columns[role]}\t{heading}" if role in columns else heading
    return columns
