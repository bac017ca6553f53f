"""placedict export."""

from pathlib import Path
from typing import Annotated

import typer

from placedict.cli import console, reports
from placedict.cli.options import STORE, Auto, Db, Dicdir, Format, ProfileOption
from placedict.errors import StoreError
from placedict.records import ExportFormat, Profile


def export(
    folder: Path,
    export_format: Format = ExportFormat.UNIDIC,
    profile: ProfileOption = Profile.PLACES,
    auto: Auto = False,
    dicdir: Dicdir = None,
    national: Annotated[bool, typer.Option("--national", help="Add the built-in places. Needs no store.")] = False,
    db: Db = STORE,
) -> None:
    """Write a checked user dictionary and its report.

    Example: placedict export out --format sudachi
    """
    with console.working_on(db) as project:
        if national:
            console.check_optional_store(db)
        elif db == STORE and not db.exists():
            raise StoreError(
                f"There is no store at {db}. For the built-in places, add --national; for your own, ingest them first."
            )
        report = project.export(
            folder, format=export_format, profile=profile, auto=auto, dicdir=dicdir, national=national
        )
    reports.exported(report)
