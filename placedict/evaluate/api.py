"""The evaluations, as `Project.evaluate` offers them."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from placedict.evaluate import results
from placedict.evaluate.word_key import read_word_key
from placedict.ingest.standalone import read_labels
from placedict.records import DiscoverSettings, StrPath, TrainSettings
from placedict.runtime.progress import Progress
from placedict.store import Store, open_store


@dataclass(frozen=True)
class Evaluations:
    _store_if_any: Callable[[], AbstractContextManager[Store]]
    _path: Path
    _progress: Progress

    def model(
        self,
        test: StrPath,
        *,
        model: StrPath | None = None,
        train: StrPath | None = None,
        plots: StrPath | None = None,
        retrain: TrainSettings | None = None,
    ) -> results.ModelEvaluation:
        """A model on labelled names, beside baselines fitted on `train` or on the store's labels."""
        from placedict.evaluate.landmarks import evaluate_model
        from placedict.model.landmark import Model, find_model

        labelled = read_labels(Path(test)), read_labels(Path(train)) if train else []
        with self._store_if_any() as db:
            return evaluate_model(
                db, Model(find_model(model)), *labelled, Path(plots) if plots else None, retrain, self._progress
            )

    def tagging(self, gold: StrPath, *, region: str | None = None, builtin: bool = True) -> results.TaggingEvaluation:
        """The tagger on labelled texts. It uses the store if there is one."""
        from placedict.evaluate.tagging import evaluate_tagging, read_gold
        from placedict.tag.tagger import Tagger

        texts = read_gold(Path(gold))
        tagger = Tagger(self._path if self._path.exists() else None, region=region, builtin=builtin)
        return evaluate_tagging(texts, tagger, self._progress)

    def yamanote(self, settings: DiscoverSettings | None = None) -> results.Recall:
        """Whether discovery finds the 29 Yamanote line stations when no gazetteer has them."""
        from placedict.evaluate.discovery import yamanote

        with open_store(self._path) as db:
            return yamanote(db, settings or DiscoverSettings(), self._progress)

    def words(self, labels: StrPath, ranks: range | None = None) -> results.WordEvaluation:
        """The last discovery against words labelled place or other. With `ranks`, a word with no label is other."""
        from placedict.evaluate.discovery import frequent_words

        with open_store(self._path) as db:
            return frequent_words(db, read_word_key(Path(labels)), ranks)

    def clusters(self, plots: StrPath, settings: DiscoverSettings | None = None) -> results.ClusterEvaluation:
        """The K sweep and the projection of prefectures and capitals, from the stored vectors."""
        from placedict.evaluate.clusters import cluster_sweep

        with open_store(self._path) as db:
            return cluster_sweep(db, settings or DiscoverSettings(), Path(plots), self._progress)

    def locations(self, seed: int = 0) -> results.LocationEvaluation:
        """The error of estimated coordinates, on gazetteer names that are hidden for the purpose."""
        from placedict.evaluate.locations import locations

        with open_store(self._path) as db:
            return locations(db, seed, self._progress)

    def queries(self, log: StrPath, *, before: StrPath | None = None) -> results.Coverage:
        """The share of queries with a landmark: against an earlier store, or else without and with --auto."""
        from placedict.evaluate.coverage import coverage

        return coverage(self._path, Path(log), Path(before) if before else None, self._progress)

    def review(self, key: StrPath) -> results.Replay:
        """A simulated review, by a reviewer who knows the key's places and their formal names."""
        from placedict.evaluate.replay import replay

        with open_store(self._path) as db:
            return replay(db, read_word_key(Path(key)), self._progress)
