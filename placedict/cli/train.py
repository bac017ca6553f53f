"""placedict train."""

from pathlib import Path
from typing import Annotated

import typer

from placedict.cli import console
from placedict.cli.options import STORE, Db
from placedict.records import TrainSettings

_TRAIN = TrainSettings()


def train(
    labels: Annotated[
        list[Path] | None, typer.Argument(help="Label files, besides the store's labels and decisions.")
    ] = None,
    out: Annotated[Path, typer.Option(help="The model file to write.")] = Path("landmark.onnx"),
    base: Annotated[
        str, typer.Option(help="A hub name, a folder, a placedict .onnx file to continue from, or `small`.")
    ] = _TRAIN.base,
    valid: Annotated[Path | None, typer.Option(help="Validation labels. By default 15% are held out.")] = None,
    epochs: Annotated[int, typer.Option(min=1, help="At most.")] = _TRAIN.epochs,
    patience: Annotated[int, typer.Option(min=1, help="Epochs without a better F1 before stopping.")] = _TRAIN.patience,
    learning_rate: Annotated[
        float | None, typer.Option(min=0, help="2e-5 for a pretrained base, 1e-3 for small, 1e-4 to continue.")
    ] = None,
    batch_size: Annotated[int, typer.Option(min=1, help="Names in each step.")] = _TRAIN.batch_size,
    seed: Annotated[int, typer.Option(min=0, help="For the order of the data and the first weights.")] = _TRAIN.seed,
    cowords: Annotated[bool, typer.Option(help="Feed the model the store's co-words.")] = True,
    unidic_features: Annotated[
        bool | None, typer.Option(help="Show the model UniDic's word classes. On for small.")
    ] = None,
    freeze_embeddings: Annotated[
        bool, typer.Option("--freeze-embeddings", help="Much quicker with a multilingual base.")
    ] = False,
    pretrain_epochs: Annotated[
        int, typer.Option(min=0, help="Epochs of masked-LM training on the query logs first.")
    ] = 0,
    query_negatives: Annotated[
        int | None, typer.Option(min=1, metavar="COUNT", help="Take query words used this often as negatives.")
    ] = None,
    teacher: Annotated[list[Path] | None, typer.Option(help="A model to distil. Repeatable.")] = None,
    db: Db = STORE,
) -> None:
    """Train a classifier of names, and write it as one ONNX file. Run it again to resume.

    Example: placedict train labels.tsv --base small --out mine.onnx
    """
    settings = TrainSettings(
        base=base,
        epochs=epochs,
        patience=patience,
        learning_rate=learning_rate,
        batch_size=batch_size,
        seed=seed,
        unidic_features=unidic_features,
        freeze_embeddings=freeze_embeddings,
        pretrain_epochs=pretrain_epochs,
        cowords=cowords,
        query_negatives=query_negatives,
        teachers=tuple(teacher or ()),
    )
    verb = "Replaced" if out.exists() else "Wrote"
    with console.working_on(db) as project:
        report = project.train(*labels or (), out=out, validation=valid, settings=settings)
    quality = report.validation
    console.say(
        f"{verb} {report.path}: {console.count(report.examples, 'name')}, best after "
        f"{console.count(report.epochs, 'epoch')}."
    )
    console.say(
        f"Validation: precision {quality.precision:.3f}, recall {quality.recall:.3f}, F1 {quality.f1:.3f} at "
        f"{report.threshold:.3f}."
    )
    if report.sure_threshold is None:
        console.say("Precision 0.98 was not shown on enough names, so this model exports nothing without review.")
    else:
        console.say(f"Precision 0.98 from {report.sure_threshold:.3f}, with recall {report.sure_recall:.3f}.")
