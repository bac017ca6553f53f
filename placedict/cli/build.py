"""placedict build."""

from pathlib import Path
from typing import Annotated

import typer

from placedict.cli import console, reports
from placedict.cli.options import STORE, Auto, Db, Format, ModelPath, ProfileOption, Replace
from placedict.records import ExportFormat, Profile, SourceKind


def build(
    out: Annotated[Path, typer.Option(help="The folder to export into.")],
    files: Annotated[list[Path] | None, typer.Argument(help="Files whose kind is clear from their content.")] = None,
    gazetteer: Annotated[list[Path] | None, typer.Option(help="A list of known places. Repeatable.")] = None,
    names: Annotated[list[Path] | None, typer.Option(help="A list of candidates. Repeatable.")] = None,
    corpus: Annotated[list[Path] | None, typer.Option(help="A corpus. Repeatable.")] = None,
    queries: Annotated[list[Path] | None, typer.Option(help="A query log. Repeatable.")] = None,
    model: ModelPath = None,
    export_format: Format = ExportFormat.UNIDIC,
    profile: ProfileOption = Profile.PLACES,
    auto: Auto = False,
    replace: Replace = False,
    db: Db = STORE,
) -> None:
    """Ingest, discover, score and export in one go. A stage that is up to date is skipped.

    Example: placedict build ken_all.zip posts.jsonl --out out
    """
    stated = {
        SourceKind.GAZETTEER: gazetteer,
        SourceKind.NAMES: names,
        SourceKind.CORPUS: corpus,
        SourceKind.QUERIES: queries,
    }
    with_kinds = [(file, kind) for kind, given in stated.items() for file in given or ()]
    with console.working_on(db) as project:
        report = project.build(
            *files or (),
            *with_kinds,
            out=out,
            model=model,
            format=export_format,
            profile=profile,
            auto=auto,
            replace=replace,
        )
    for ingested in report.ingested:
        reports.ingested(ingested)
    if report.discovered:
        reports.discovered(report.discovered)
    if report.discovery_note:
        console.say(report.discovery_note)
    reports.scored(report.scored)
    reports.exported(report.exported)
