"""A landmark model beside the baselines."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
from sklearn.metrics import precision_recall_curve

from placedict.corpus.refresh import refresh_mentions
from placedict.evaluate import baselines, plots
from placedict.evaluate.results import CategoryErrors, ModelEvaluation
from placedict.model.landmark import Model
from placedict.numeric import metrics
from placedict.numeric.arrays import Floats, Mask
from placedict.records import MAX_COWORDS, Example, Quality, SourceKind, TrainSettings
from placedict.runtime.progress import Progress, silent
from placedict.runtime.scratch import scratch_folder
from placedict.store import Store, sources, usage

Classifier = Callable[[Sequence[Example], Sequence[Example]], Mask]

_TRAINING_SIZES = (100, 300, 1_000, 3_000, 10_000, 30_000)
_BASELINES: dict[str, Classifier] = {
    "suffix match": baselines.suffix_match,
    "averaged embeddings": baselines.averaged_embeddings,
}


def evaluate_model(
    db: Store,
    model: Model,
    test: Sequence[Example],
    train: Sequence[Example],
    folder: Path | None,
    retrain: TrainSettings | None,
    progress: Progress,
) -> ModelEvaluation:
    """With `retrain`, the plot against training size also has a model trained afresh at each size."""
    refresh_mentions(db, progress)
    names, labels = [one.name for one in test], np.array([one.label for one in test])
    stored = [Example(entry.name, entry.label) for entry in sources.entries_of_kind(db, SourceKind.LABELS)]
    tested = set(names)
    train = [one for one in train or stored if one.name not in tested]
    cowords = usage.cowords_of(db, names) if model.info.takes_cowords else [()] * len(names)
    scores = {"model, name alone": model.scores([(name, ()) for name in names], progress)}
    if any(cowords):
        scores["model, with co-words"] = model.scores(list(zip(names, cowords, strict=True)), progress)
    predictions = {label: values >= model.card.threshold for label, values in scores.items()}
    used, notes = list(predictions.values())[-1], []
    if len({one.label for one in train}) < 2:
        notes.append("The baselines need training labels: give --train, or ingest a label file.")
    else:
        progress("Fitting the baselines", 0, None)
        if any(counts := usage.term_counts(db, (one.name for one in train))):
            predictions["frequency filter"] = baselines.frequency_filter(train, counts, usage.term_counts(db, names))
        else:
            notes.append("The frequency filter needs counts: ingest the training labels, and a query log or a corpus.")
        predictions |= {label: classify(train, test) for label, classify in _BASELINES.items()}
    qualities = {label: metrics.quality(labels, predicted) for label, predicted in predictions.items()}
    by_cowords = _by_cowords(
        model, [one._replace(cowords=words) for one, words in zip(test, cowords, strict=True) if words]
    )
    by_size = _by_training_size(train, test, retrain, progress) if folder and "suffix match" in qualities else {}
    drawn = tuple(_draw(folder, labels, scores, qualities, by_cowords, by_size)) if folder else ()
    return ModelEvaluation(qualities, _errors(test, used), by_cowords, by_size, drawn, tuple(notes))


def _errors(test: Sequence[Example], predicted: Mask) -> tuple[CategoryErrors, ...]:
    groups = defaultdict(list)
    for one, verdict in zip(test, predicted.tolist(), strict=True):
        groups[one.category or ("positive" if one.label else "negative")].append((one.name, verdict != one.label))
    wrong = {category: [name for name, is_wrong in group if is_wrong] for category, group in groups.items()}
    found = (
        CategoryErrors(category, len(groups[category]), len(names), tuple(names[:3]))
        for category, names in wrong.items()
        if names
    )
    return tuple(sorted(found, key=lambda errors: -errors.errors))


def _by_cowords(model: Model, test: Sequence[Example]) -> dict[int, float]:
    def f1(count: int) -> float:
        scores = model.scores([(one.name, one.cowords[:count]) for one in test])
        return metrics.quality([one.label for one in test], scores >= model.card.threshold).f1

    return {count: f1(count) for count in (0, 1, 2, 3, 5, 7, MAX_COWORDS)} if test else {}


def _by_training_size(
    train: Sequence[Example], test: Sequence[Example], retrain: TrainSettings | None, progress: Progress
) -> dict[str, dict[int, float]]:
    def retrained(some: Sequence[Example], test: Sequence[Example]) -> Mask:
        from placedict.train.fit import fit

        assert retrain
        with scratch_folder() as scratch:
            model = Model(fit(some, None, scratch / "model.onnx", retrain, progress=silent).path)
            return model.scores([(one.name, ()) for one in test]) >= model.card.threshold

    classifiers = _BASELINES | ({f"BERT from {Path(retrain.base).name}": retrained} if retrain else {})
    shuffled, labels = random.Random(0).sample(list(train), len(train)), [one.label for one in test]
    samples = [shuffled[:size] for size in (*(size for size in _TRAINING_SIZES if size < len(train)), len(train))]
    samples = [some for some in samples if 15 <= sum(bool(one.label) for one in some) <= len(some) - 15]
    results: dict[str, dict[int, float]] = defaultdict(dict)
    for done, some in enumerate(samples):
        progress("Training on more and more names", done, len(samples))
        for label, classify in classifiers.items():
            results[label][len(some)] = metrics.quality(labels, classify(some, test)).f1
    return dict(results)


def _draw(
    folder: Path,
    labels: Mask,
    scores: dict[str, Floats],
    qualities: dict[str, Quality],
    by_cowords: dict[int, float],
    by_size: dict[str, dict[int, float]],
) -> Iterator[Path]:
    points = {label: ([quality.recall], [quality.precision]) for label, quality in qualities.items()}
    lines = points | {label: precision_recall_curve(labels, values)[1::-1] for label, values in scores.items()}
    yield plots.curves(folder / "precision_recall.html", "recall", "precision", lines)
    if by_size:
        lines = {label: (list(f1s), list(f1s.values())) for label, f1s in by_size.items()}
        yield plots.curves(folder / "training_size.html", "labelled names", "F1", lines, log_x=True)
    if by_cowords:
        lines = {"names that have co-words": (list(by_cowords), list(by_cowords.values()))}
        yield plots.curves(folder / "cowords.html", "co-words", "F1", lines)
