"""placedict ingest."""

from pathlib import Path
from typing import Annotated

import typer

from placedict.cli import console, reports
from placedict.cli.options import STORE, Db, Encoding, Replace, chosen_columns
from placedict.records import IngestOptions, SourceKind


def ingest(
    files: Annotated[list[Path], typer.Argument(help="Files, archives or folders.")],
    kind: Annotated[SourceKind | None, typer.Option("--as", help="What the files are, if that is not clear.")] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ROLE=HEADING",
            help="Which column has the name, reading, alias, lat, lon, point, area, kind, id, label, text, query "
            "or count. A number will do for a heading. Repeatable, also for one role.",
        ),
    ] = None,
    entry_kind: Annotated[
        str | None, typer.Option("--kind", help="The kind of every name, such as station or chain.")
    ] = None,
    credit: Annotated[str | None, typer.Option(help="The credit that export reports give this source.")] = None,
    encoding: Encoding = None,
    trust_pickle: Annotated[
        bool, typer.Option("--trust-pickle", help="Load gensim's own files, which can run code.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would happen, and change nothing.")] = False,
    replace: Replace = False,
    db: Db = STORE,
) -> None:
    """Take files into the store. They may be gazetteers, name lists, labels, corpora, query logs or vectors.

    Example: placedict ingest ken_all.zip stations.csv
    """
    main_role = {SourceKind.CORPUS: "text", SourceKind.QUERIES: "query"}.get(kind or SourceKind.NAMES, "name")
    columns = chosen_columns(column or (), main_role)
    with console.working_on(db) as project:
        options = IngestOptions(encoding, columns, entry_kind, credit, trust_pickle)
        done = project.ingest(*files, kind=kind, options=options, dry_run=dry_run, replace=replace)
    for report in done:
        reports.ingested(report)
    if dry_run:
        console.say("This was a dry run: nothing was changed.")
