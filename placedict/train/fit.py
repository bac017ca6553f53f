"""From labelled names to a finished model file."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import torch
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

from placedict.errors import ModelError
from placedict.files.fingerprints import digest
from placedict.files.staging import staging
from placedict.model.card import NEVER, Card
from placedict.model.landmark import Model
from placedict.numeric import metrics
from placedict.numeric.arrays import Floats
from placedict.records import Example, ModelInput, TrainReport, TrainSettings
from placedict.runtime.progress import Progress, silent
from placedict.train import onnx_file
from placedict.train.bases import NO_VECTORS, Base, WordVectors, load_base
from placedict.train.loop import Checkpoint, optimise, reduced_precision
from placedict.train.objectives import Labels, MaskedTokens
from placedict.train.teachers import targets

MIN_OF_EACH_LABEL = 10
_VALIDATION_SHARE = 0.15
_MAX_VALIDATION = 10_000
_PRETRAINING_BATCH = 256


def fit(
    examples: Sequence[Example],
    validation: Sequence[Example] | None,
    out: Path,
    settings: TrainSettings,
    *,
    queries: Sequence[ModelInput] = (),
    vectors: WordVectors = NO_VECTORS,
    start: Base | None = None,
    answers: Path | None = None,
    about: Mapping[str, object] | None = None,
    progress: Progress = silent,
) -> TrainReport:
    """Train a classifier and write it to `out`. After an interruption, the same call resumes.

    A copy of `start` stands for the settings' base. The teachers' answers stay in `answers`, for a later call.
    """
    examples, validation = _split(examples, validation, settings.seed)
    torch.manual_seed(settings.seed)
    inputs = _inputs(examples)
    texts = (text for name, cowords in (*inputs, *queries) for text in (name, *cowords))
    cowords = any(cowords for _, cowords in inputs)
    base = start.copied(cowords=cowords) if start else load_base(settings, texts, cowords=cowords, vectors=vectors)
    base.network.bert.embeddings.word_embeddings.requires_grad_(not settings.freeze_embeddings)
    settings = replace(settings, learning_rate=settings.learning_rate or base.learning_rate)
    key = digest([settings, examples, validation, queries])
    checkpoints = [Checkpoint(Path(f"{out}.{phase}.checkpoint"), key) for phase in ("queries", "teachers", "labels")]
    pretraining, teaching, tuning = checkpoints

    if settings.pretrain_epochs:
        pretrain(base, queries, settings, pretraining, progress)
    taught = targets(examples, settings.teachers, replace(teaching, path=answers or teaching.path), progress)
    # What categories teach is already in the teachers' scores.
    categories = [None if settings.teachers else example.category for example in examples]
    objective = Labels(base, base.encoder.encode(inputs), taught, categories)
    labels, encoded_validation = [example.label for example in validation], base.encoder.encode(_inputs(validation))

    def validation_logits() -> Floats:
        with reduced_precision():
            return onnx_file.torch_logits(base.network, encoded_validation)

    epochs = optimise(
        objective, "Training", settings, tuning, progress, lambda: metrics.best_f1(labels, validation_logits())[0]
    )
    progress("Exporting", 0, None)
    _calibrate(base, validation_logits(), labels)
    report = _save(base, validation, out, _described(settings, examples, validation) | dict(about or {}))
    for checkpoint in checkpoints:
        checkpoint.path.unlink(missing_ok=True)
    return replace(report, examples=len(examples), epochs=epochs)


def _inputs(examples: Sequence[Example]) -> list[ModelInput]:
    return [(example.name, example.cowords) for example in examples]


def _split(
    examples: Sequence[Example], validation: Sequence[Example] | None, seed: int
) -> tuple[Sequence[Example], Sequence[Example]]:
    labelled = [example for example in examples if example.label is not None]
    for purpose, group in (("Training", labelled), ("Validation", labelled if validation is None else validation)):
        positives = sum(bool(example.label) for example in group)
        if min(positives, len(group) - positives) < MIN_OF_EACH_LABEL:
            raise ModelError(
                f"{purpose} needs {MIN_OF_EACH_LABEL} names of each label, and has {positives} positive and "
                f"{len(group) - positives} negative. Add a label file, or review more names."
            )
    if validation is None:
        size = min(_MAX_VALIDATION, round(_VALIDATION_SHARE * len(labelled)))
        strata = [example.label for example in labelled]
        validation = train_test_split(labelled, test_size=size, stratify=strata, random_state=seed)[1]
    held_out = {example.name for example in validation}
    return [example for example in examples if example.name not in held_out], validation


def pretrain(
    base: Base, queries: Sequence[ModelInput], settings: TrainSettings, checkpoint: Checkpoint, progress: Progress
) -> None:
    if not queries:
        raise ModelError("Pretraining needs a query log. Run `placedict ingest FILE --as queries` first.")
    settings = replace(settings, epochs=settings.pretrain_epochs, batch_size=min(_PRETRAINING_BATCH, len(queries)))
    optimise(MaskedTokens(base, base.encoder.encode(queries)), "Pretraining", settings, checkpoint, progress)


@torch.no_grad()
def _calibrate(base: Base, logits: Floats, labels: Sequence[bool | None]) -> None:
    """Platt scaling, folded into the last layer, so that a score of 0.9 is right nine times in ten."""
    fitted = LogisticRegression().fit(logits[:, None], labels)
    slope, intercept = float(fitted.coef_[0, 0]), float(fitted.intercept_[0])
    if slope > 0:
        base.network.head.weight.mul_(slope)
        base.network.head.bias.mul_(slope).add_(intercept)


def _described(
    settings: TrainSettings, examples: Sequence[Example], validation: Sequence[Example]
) -> dict[str, object]:
    # Names only: a card travels with the model, and paths would give away the trainer's folders.
    base = Path(settings.base).name if Path(settings.base).exists() else settings.base
    return {
        "settings": asdict(settings) | {"base": base, "teachers": [path.name for path in settings.teachers]},
        "labelled_names": len({example.name for example in examples if example.label is not None}),
        "unlabelled_names": sum(example.label is None for example in examples),
        "validation_names": len(validation),
    }


def _save(base: Base, validation: Sequence[Example], out: Path, about: dict[str, object]) -> TrainReport:
    """Thresholds come from the exported file's own scores, which are the ones that users get."""
    graph, labels, inputs = onnx_file.export_graph(base), [example.label for example in validation], _inputs(validation)
    config = base.network.bert.config.to_diff_dict()
    card = Card(base.encoder.format, network={} if onnx_file.is_large(base.network) else config)
    with staging(out.parent) as scratch:
        onnx_file.write(graph, base, card, scratch / out.name)
        model = Model(scratch / out.name)
        onnx_file.check_against_torch(model, base, inputs[:: max(1, len(inputs) // 500)])
        scores = model.scores(inputs)
        threshold = metrics.best_f1(labels, scores)[1]
        sure = max(threshold, metrics.sure_threshold(labels, scores) or NEVER)
        at_best, at_sure = (metrics.quality(labels, scores >= cut) for cut in (threshold, sure))
        about |= {"validation": asdict(at_best), "validation_at_sure_threshold": asdict(at_sure)}
        card = replace(card, threshold=threshold, sure_threshold=sure, about=about)
        onnx_file.write(graph, base, card, scratch / out.name)
    return TrainReport(out, 0, 0, at_best, threshold, sure if sure < NEVER else None, at_sure.recall)
