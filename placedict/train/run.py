"""`train`: gathering the data for `fit`."""

from collections.abc import Sequence
from pathlib import Path

from placedict.corpus.refresh import refresh_mentions
from placedict.errors import ModelError
from placedict.ingest.standalone import read_labels
from placedict.model.card import CARD_KEY
from placedict.records import SourceKind, TrainReport, TrainSettings
from placedict.runtime.progress import Progress
from placedict.store import Store, sources
from placedict.train import examples
from placedict.train.fit import fit


def train(
    db: Store, files: Sequence[Path], validation: Path | None, out: Path, settings: TrainSettings, progress: Progress
) -> TrainReport:
    if out.suffix != ".onnx" or out.is_dir():
        raise ModelError(f"{out} cannot be the model's file. Give --out a name that ends in .onnx.")
    if out.exists() and CARD_KEY.encode() not in out.read_bytes():
        raise ModelError(f"{out} is a model that placedict did not train. Give --out another name, or rename it.")
    from_files = [example for file in files for example in read_labels(file)]
    held_out = read_labels(validation) if validation else None
    found = examples.from_store(
        db, from_files, query_negatives=settings.query_negatives, unlabelled=bool(settings.teachers)
    )
    if settings.cowords:
        refresh_mentions(db, progress)
        found, held_out = examples.with_cowords(db, found), held_out and examples.with_cowords(db, held_out)
    queries = examples.pretraining_queries(db) if settings.pretrain_epochs else []
    used = sources.all_sources(db, SourceKind.LABELS, SourceKind.QUERIES, SourceKind.CORPUS)
    about = {"sources": dict.fromkeys(file.name for file in files) | {source.name: source.credit for source in used}}
    return fit(found, held_out, out, settings, queries=queries, about=about, progress=progress)
