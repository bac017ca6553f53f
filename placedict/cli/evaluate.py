"""evaluate and its subcommands."""

from pathlib import Path
from typing import Annotated

import typer

from placedict.cli import console
from placedict.cli.options import STORE, Db, MethodOption, ModelPath, NoBuiltin, RegionOption, Seeds
from placedict.records import DiscoverSettings, Method, Quality, TrainSettings

app = typer.Typer(
    help="Measure a model, tagging, discovery, review or a dictionary.\n\nExample: placedict evaluate model test.tsv "
    "--train train.tsv",
    no_args_is_help=True,
    rich_markup_mode=None,
)
Key = Annotated[
    Path, typer.Argument(help="Words, with a label or kind column that says place or other, and perhaps a formal one.")
]


def _figures(quality: Quality) -> tuple[str, ...]:
    return tuple(f"{value:.3f}" for value in (quality.precision, quality.recall, quality.f1))


@app.command()
def model(
    test: Annotated[Path, typer.Argument(help="Labelled names that the model was not trained on.")],
    train: Annotated[Path | None, typer.Option(help="Labels for the baselines. By default, the store's.")] = None,
    model: ModelPath = None,
    plots: Annotated[Path | None, typer.Option(help="A folder for the plots.")] = None,
    retrain: Annotated[
        str | None, typer.Option(metavar="BASE", help="Also plot a BERT trained afresh at each size.")
    ] = None,
    db: Db = STORE,
) -> None:
    """Precision, recall and F1 of a landmark model, beside three baselines.

    Example: placedict evaluate model test.tsv --train train.tsv --plots plots
    """
    with console.working_on(db) as project:
        settings = TrainSettings(base=retrain) if retrain else None
        result = project.evaluate.model(test, model=model, train=train, plots=plots, retrain=settings)
    console.show_table(
        [("", "precision", "recall", "F1"), *((name, *_figures(one)) for name, one in result.qualities.items())]
    )
    if result.by_cowords:
        console.show(
            "\nF1 by number of co-words: " + ", ".join(f"{count}: {f1:.3f}" for count, f1 in result.by_cowords.items())
        )
    console.show("")
    rows = ((one.category, one.errors, one.names, " ".join(one.examples)) for one in result.errors)
    console.show_table([("category", "errors", "of", "such as"), *rows])
    for message in (*result.notes, *(f"Drew {plot}" for plot in result.plots)):
        console.say(message)


@app.command()
def tagging(
    gold: Annotated[Path, typer.Argument(help="JSON Lines of texts with their labelled spans.")],
    region: RegionOption = None,
    no_builtin: NoBuiltin = False,
    db: Db = STORE,
) -> None:
    """How well `tag` finds and locates the places in labelled texts, and its errors by kind.

    Example: placedict evaluate tagging gold.jsonl --region 福井県
    """
    with console.working_on(db) as project:
        console.check_optional_store(db)
        result = project.evaluate.tagging(gold, region=region, builtin=not no_builtin)
    measures = ((name, *_figures(one)) for name, one in (("spans", result.spans), ("links", result.links)) if one)
    console.show_table([("", "precision", "recall", "F1"), *measures])
    console.show("")
    console.show_table(
        [("error", "count", "such as"), *((one.kind, one.count, " ".join(one.examples)) for one in result.errors)]
    )
    if result.calibration:
        console.show("")
        bands = ((least, count, f"{share:.2f}") for least, (count, share) in result.calibration.items())
        console.show_table([("confidence from", "points", "right"), *bands])


@app.command()
def yamanote(method: MethodOption = Method.DEFAULT, db: Db = STORE) -> None:
    """Recall on the 29 Yamanote line stations, hidden from the seeds.

    Example: placedict evaluate yamanote --method neighbours
    """
    with console.working_on(db) as project:
        result = project.evaluate.yamanote(DiscoverSettings(method))
    console.show(f"recall {result.recall:.3f}; missed: {' '.join(result.missed) or 'none'}")


@app.command()
def words(
    labels: Key,
    ranks: Annotated[
        tuple[int, int] | None,
        typer.Option(min=1, help="Test all words of these frequency ranks; unlabelled ones count as other."),
    ] = None,
    db: Db = STORE,
) -> None:
    """The last discovery against labelled words.

    Example: placedict evaluate words words.tsv --ranks 1001 6000
    """
    with console.working_on(db) as project:
        result = project.evaluate.words(labels, range(ranks[0], ranks[1] + 1) if ranks else None)
    console.show_table(
        [
            ("words", "accuracy", "precision", "recall", "F1"),
            (result.words, f"{result.accuracy:.3f}", *_figures(result.quality)),
        ]
    )
    console.show(f"{result.sure_right:,} of the {result.sure:,} that are sure enough for --auto are places.")
    if result.joined:
        console.show("Spellings joined to their place: precision {}, recall {}, F1 {}".format(*_figures(result.joined)))


@app.command()
def clusters(
    plots: Annotated[Path, typer.Option(help="A folder for the plots.")] = Path("plots"),
    seed: Seeds = None,
    db: Db = STORE,
) -> None:
    """Sweep K, and draw the sweep and the prefectures with their capitals.

    Example: placedict evaluate clusters --plots plots
    """
    with console.working_on(db) as project:
        result = project.evaluate.clusters(plots, DiscoverSettings(seeds=seed or ()))
    console.show_table([("K", "mean ratio of place clusters"), *result.mean_ratio_by_k.items()])
    for plot in result.plots:
        console.say(f"Drew {plot}")


@app.command()
def locations(seed: Annotated[int, typer.Option(help="Picks the names to hide.")] = 0, db: Db = STORE) -> None:
    """The error of estimated locations, against always guessing Tokyo.

    Example: placedict evaluate locations
    """
    with console.working_on(db) as project:
        result = project.evaluate.locations(seed)
    console.show(f"median error {result.median_km} km; always Tokyo {result.tokyo_median_km} km")
    console.show(
        f"{result.located} of {result.hidden} hidden names located; {result.within_radius:.0%} of those within "
        "their radius"
    )


@app.command()
def queries(
    log: Path,
    before: Annotated[
        Path | None, typer.Option(help="An earlier copy of the store. By default, growth is what --auto adds.")
    ] = None,
    db: Db = STORE,
) -> None:
    """The share of queries with a known landmark, before and after the dictionary grows.

    Example: placedict evaluate queries log.tsv --before last-month.db
    """
    with console.working_on(db) as project:
        result = project.evaluate.queries(log, before=before)
    console.show(
        f"{result.queries:,} queries; with a landmark: {result.share_before:.2%} before, {result.share_after:.2%} after"
    )
    console.show_table(result.new_matches)


@app.command()
def review(key: Key, db: Db = STORE) -> None:
    """Replay an answer key as a simulated reviewer, and count the keystrokes.

    Example: placedict evaluate review key.tsv
    """
    with console.working_on(db) as project:
        result = project.evaluate.review(key)
    share = result.accepted / max(result.mentions, 1)
    console.show(
        f"A simulated reviewer accepts and folds {share:.0%} of {result.mentions:,} mentions of {result.places:,} "
        f"places with {result.decisions:,} decisions and {result.keystrokes:,} keystrokes."
    )
