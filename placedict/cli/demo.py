"""placedict demo."""

from pathlib import Path
from typing import Annotated

import typer

from placedict.cli import console, reports
from placedict.cli.count import show_counts
from placedict.runtime.shell import command_line


def demo(
    folder: Annotated[Path, typer.Argument(help="Where the store, the report and the dictionary go.")] = Path(
        "placedict-demo"
    ),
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
    console.say("\n5. count: an invented survey")
    show_counts(report.counted, 5)
    console.say("\n6. export")
    reports.exported(report.exported)
    console.show(f"\nbefore: {' | '.join(report.before)}\nafter:  {' | '.join(report.after)}")
    console.say(f"\nReview the rest yourself: placedict review --db {command_line(db or folder / report.store.name)}")
