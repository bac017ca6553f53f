"""export, build and demo."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from placedict.cli import console, reports
from placedict.cli.options import STORE, Auto, Db, Dicdir, Format, ModelPath, ProfileOption
from placedict.records import ExportFormat, Profile, SourceKind


def export(
    folder: Path,
    export_format: Format = ExportFormat.UNIDIC,
    profile: ProfileOption = Profile.PLACES,
    auto: Auto = False,
    dicdir: Dicdir = None,
    db: Db = STORE,
) -> None:
    """Write a checked user dictionary and its report.

    Example: placedict export out --format sudachi
    """
    with console.working_on(db) as project:
        report = project.export(folder, format=export_format, profile=profile, auto=auto, dicdir=dicdir)
    reports.exported(report)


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
            *files or (), *with_kinds, out=out, model=model, format=export_format, profile=profile, auto=auto
        )
    for ingested in report.ingested:
        reports.ingested(ingested)
    if report.discovered:
        reports.discovered(report.discovered)
    if report.discovery_note:
        console.say(report.discovery_note)
    reports.scored(report.scored)
    reports.exported(report.exported)


def demo(
    folder: Annotated[Path, typer.Argument(help="Where the store and the dictionary go.")] = Path("placedict-demo"),
    db: Annotated[Path | None, typer.Option("--db", help="By default in the folder. PLACEDICT_DB is ignored.")] = None,
) -> None:
    """Try every stage on small sample data.

    Example: placedict demo
    """
    from placedict.demo import run_demo

    with console.progress_display() as progress:
        report = run_demo(folder, db, progress)
    console.say("1. ingest: a few real places, and invented posts")
    for ingested in report.ingested:
        reports.ingested(ingested)
    console.say("\n2. discover")
    reports.discovered(report.discovered)
    console.say("\n3. score")
    reports.scored(report.scored)
    console.say("\n4. review")
    for record in report.decided:
        console.say(f"{record.name}: {record.decision}, short for {record.formal_name}")
    console.say("\n5. export")
    reports.exported(report.exported)
    console.show(f"\nbefore: {' | '.join(report.before)}\nafter:  {' | '.join(report.after)}")
    console.say(f"\nReview the rest yourself: placedict review --db {shlex.quote(str(report.store))}")
