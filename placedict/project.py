"""The Python API: one method for each verb."""

import os
from collections.abc import Iterable, Iterator, Sequence, Sized
from contextlib import contextmanager
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from placedict import records as r
from placedict.errors import ModelError, StoreError, TooLittleTextError
from placedict.records import StrPath
from placedict.runtime.progress import Progress, silent
from placedict.runtime.scratch import scratch_folder
from placedict.store import Store, is_writable, open_store

if TYPE_CHECKING:
    from placedict.evaluate import Evaluations
    from placedict.review.session import ReviewSession
    from placedict.tag.tagger import Tagger


DEFAULT_STORE = "placedict.db"


class Project:
    """A store and the work on it. It holds nothing open, so it needs no closing and threads may share it.

    Each method imports its own stage, so that a quick command does not wait for the libraries of a slow one.
    """

    def __init__(self, db: StrPath | None = None, *, progress: Progress = silent) -> None:
        self.path = Path(db or os.environ.get("PLACEDICT_DB") or DEFAULT_STORE).absolute()
        self.progress = progress

    def ingest(
        self,
        *files: StrPath,
        kind: r.SourceKind | str | None = None,
        options: r.IngestOptions | None = None,
        dry_run: bool = False,
        replace: bool = False,
    ) -> list[r.IngestReport]:
        """Take in all the files or, if one is bad, none. Creates the store if needed.

        With `replace`, a new period of a corpus or log drops the earlier one of the same path.
        """
        wanted = [(Path(file), r.SourceKind(kind) if kind else None) for file in files]
        return self._ingest(wanted, options or r.IngestOptions(), dry_run=dry_run, replace=replace)

    def downloads(self) -> list[r.Download]:
        """The official files that `get` can fetch, with their terms."""
        from placedict.ingest.download import DOWNLOADS

        return list(DOWNLOADS)

    def get(self, *names: str, mirror: str | None = None) -> list[r.IngestReport]:
        """Download files into `downloads` beside the store, and ingest them. If one fails, nothing changes."""
        from placedict.ingest.get import fetch_all

        with open_store(self.path, create=True) as db:
            if not is_writable(db):
                raise StoreError(f"{self.path} is read-only, or in a read-only folder. Copy it somewhere writable.")
            return self.ingest(*fetch_all(names, self.path, mirror, self.progress))

    def forget(self, source: StrPath) -> r.Source:
        """Remove a source, by its name or path, and all text derived from it. Decisions stay."""
        from placedict.ingest.forget import forget

        with open_store(self.path) as db:
            return forget(db, os.fspath(source))

    def sources(self) -> list[r.Source]:
        from placedict.store import sources

        with open_store(self.path) as db:
            return sources.all_sources(db)

    def discover(self, settings: r.DiscoverSettings | None = None) -> r.DiscoverReport:
        """Find the place names in the corpora. The earlier results stay until the new ones are complete."""
        from placedict.discover.run import discover

        with open_store(self.path) as db:
            return discover(db, settings or r.DiscoverSettings(), self.progress)

    def similar(self, name: str, count: int = 10) -> list[r.Neighbour]:
        """The words whose vectors are nearest to a name's."""
        from placedict.discover.vectors.similar import similar

        with open_store(self.path) as db:
            return similar(db, name, count)

    def clusters(self, shown: int = 8) -> list[r.Cluster]:
        from placedict.store import discoveries

        with open_store(self.path) as db:
            return discoveries.clusters(db, shown)

    def score(self, model: StrPath | None = None) -> r.ScoreReport:
        """Score the names that are new or changed, with the shipped model unless another is given."""
        from placedict.corpus.refresh import refresh_mentions
        from placedict.model.landmark import Model, find_model
        from placedict.score import score

        with open_store(self.path) as db:
            loaded = Model(find_model(model))
            refresh_mentions(db, self.progress)
            return score(db, loaded, self.progress)

    def train(
        self,
        *labels: StrPath,
        out: StrPath = "landmark.onnx",
        validation: StrPath | None = None,
        settings: r.TrainSettings | None = None,
    ) -> r.TrainReport:
        """Train on the label files, together with the store's labels and decisions if there is a store."""
        if not all(map(find_spec, ("torch", "transformers", "onnxscript"))):
            raise ModelError('Training needs torch. In the placedict folder, run: pip install ".[train]"')
        from placedict.train.run import train

        with self._store_if_any() as db:
            valid = Path(validation) if validation else None
            return train(
                db, [Path(file) for file in labels], valid, Path(out), settings or r.TrainSettings(), self.progress
            )

    def names(self, wanted: r.NameFilter | None = None, *, auto: bool = False) -> Iterator[r.NameRecord]:
        """Every name, unless filtered, with the export rule applied."""
        from placedict.dictionary import rulings

        with open_store(self.path) as db:
            yield from rulings.matching(db, wanted or r.NameFilter(), auto=auto)

    def dump_names(self, wanted: r.NameFilter | None = None, *, auto: bool = False) -> Iterator[bytes]:
        """The same as JSON Lines in UTF-8, some whole lines at a time. A large store takes all cores."""
        from placedict.review.name_dump import dump

        with open_store(self.path) as db:
            yield from dump(db, wanted or r.NameFilter(), auto=auto)

    def explain(self, name: str) -> r.Explanation:
        from placedict.review.evidence import explain

        with self._store_if_any() as db:
            return explain(db, name)

    def status(self) -> r.Status:
        from placedict.review.status import status

        with open_store(self.path) as db:
            return status(db)

    def places(self, name: str) -> list[r.Place]:
        """Every place that a name may mean, the most prominent first. Needs no store."""
        from placedict.japanese.text import normalise
        from placedict.places.stored import gazetteer_of

        with self._store_if_any() as db:
            return [one.place for one in gazetteer_of(db).candidates(normalise(name))]

    def decide(
        self,
        name: str,
        decision: r.Decision | str,
        *,
        alias_of: str | None = None,
        reading: str | None = None,
        places: Sequence[str] | str | None = None,
    ) -> r.NameRecord:
        """Record a decision, adding the name if it is new. `places` pins it, by id, area or formal name.

        An earlier reading, formal name or pin stays unless given as "".
        """
        from placedict.dictionary import rulings
        from placedict.review.decide import checked, decide
        from placedict.review.pinning import pinned

        wanted = checked(name, decision, reading, alias_of)
        with open_store(self.path, create=True) as db:
            if places is not None:
                wanted = pinned(db, wanted, [places] if isinstance(places, str) else places)
            decide(db, [wanted])
            record = rulings.with_place(db, wanted.name)
        assert record is not None
        return record

    def place(
        self, name: str, lat: float, lon: float, *, area: str | None = None, type: r.PlaceType | str | None = None
    ) -> r.PlaceChange:
        """Correct the point of the place that a name means or, if it means none in that area, add one."""
        from placedict.review.pinning import put

        with open_store(self.path, create=True) as db:
            return put(db, name, lat, lon, area, r.PlaceType(type) if type else None)

    def undo(self) -> list[r.DecisionRecord]:
        """Take back the last step of decisions, and return the restored states."""
        from placedict.review.decide import undo

        with open_store(self.path) as db:
            return step.states if (step := undo(db)) else []

    def redo(self) -> list[r.DecisionRecord]:
        from placedict.review.decide import redo

        with open_store(self.path) as db:
            return step.states if (step := redo(db)) else []

    def decisions(self) -> list[r.DecisionRecord]:
        """The decisions in force, by name. One with only a reading or a formal name has `decision` None."""
        from placedict.store import decisions

        with open_store(self.path) as db:
            return decisions.all_current(db, with_edits=True)

    def dump_decisions(self) -> str:
        from placedict.review.exchange import dump

        return dump(self.decisions())

    def save_decisions(self, file: StrPath) -> int:
        """Write the dump, and return its size. A file with decisions that the store has never had is not replaced."""
        from placedict.review import exchange

        with open_store(self.path) as db:
            return exchange.save(db, Path(file))

    def load_decisions(
        self, file: StrPath, *, prefer_theirs: bool = False, encoding: str | None = None
    ) -> r.MergeReport:
        """Merge a dump into the store, creating it if needed."""
        from placedict.review import exchange

        theirs = exchange.read(Path(file), encoding)
        with open_store(self.path, create=True) as db:
            return exchange.merge(db, theirs, prefer_theirs=prefer_theirs)

    def review(self, queue: r.Queue | str | None = None) -> "ReviewSession":
        """A queue of names to decide: the most useful one that is not empty, unless one is named."""
        from placedict.review.session import ReviewSession

        return ReviewSession(self.path, r.Queue(queue) if queue else None)

    def export(
        self,
        folder: StrPath,
        *,
        format: r.ExportFormat | str = r.ExportFormat.UNIDIC,
        profile: r.Profile | str = r.Profile.PLACES,
        auto: bool = False,
        dicdir: StrPath | None = None,
        national: bool = False,
    ) -> r.ExportReport:
        """Write a checked dictionary and its report. Earlier files are replaced only once the new ones work.

        `national` adds the built-in places, and then no store is needed.
        """
        from placedict.export.run import export

        options = r.ExportOptions(
            r.ExportFormat(format), r.Profile(profile), auto, Path(dicdir) if dicdir else None, national
        )
        with self._store_if_any() if national else open_store(self.path) as db:
            return export(db, Path(folder), options, self.progress)

    def tagger(
        self,
        *,
        profile: r.Profile | str = r.Profile.PLACES,
        auto: bool = False,
        region: str | None = None,
        builtin: bool = True,
    ) -> "Tagger":
        """Loads the models and the names once; then call it with each text. Needs no store."""
        from placedict.tag.tagger import Tagger

        path = self.path if self.path.exists() else None
        return Tagger(path, r.Profile(profile), auto=auto, region=region, builtin=builtin)

    def tag(
        self,
        texts: Iterable[str | None] | str,
        *,
        profile: r.Profile | str = r.Profile.PLACES,
        auto: bool = False,
        region: str | None = None,
        builtin: bool = True,
    ) -> Iterator[r.TaggedText]:
        """The places in each text, as the texts arrive."""
        tagger = self.tagger(profile=profile, auto=auto, region=region, builtin=builtin)
        if isinstance(texts, Sized) or not isinstance(texts, Iterable):
            return tagger.stream(texts)
        return map(tagger, texts)

    def count(
        self,
        *files: StrPath,
        out: StrPath | None = None,
        by: str | None = None,
        options: r.IngestOptions | None = None,
        examples: bool = False,
        language: str | None = None,
        profile: r.Profile | str = r.Profile.PLACES,
        auto: bool = False,
        region: str | None = None,
        builtin: bool = True,
    ) -> r.Counts:
        """The places that the files' texts mention. With `out`, it writes the tables and the report. Needs no store."""
        from placedict.count.run import count_files
        from placedict.tag.recipe import Recipe

        return count_files(
            Recipe.of(self.path, profile, auto, region, builtin),
            [Path(file) for file in files],
            Path(out) if out else None,
            options or r.IngestOptions(),
            self.progress,
            by=by,
            examples=examples,
            language=language,
        )

    def lint(self, file: StrPath, *, dicdir: StrPath | None = None) -> list[r.Fault]:
        """The faults and harmful entries of a user dictionary, as a file or an export's folder.

        A store, if there is one, adds its corpus.
        """
        from placedict.export.lint import lint

        with self._store_if_any() as db:
            return lint(db, Path(file), Path(dicdir) if dicdir else None)

    def diff(self, dictionary: StrPath, texts: Iterable[str], *, dicdir: StrPath | None = None) -> Iterator[r.Change]:
        """Each change that a user dictionary, as a file or an export's folder, makes to the texts."""
        from placedict.export.diff import diff

        return diff(Path(dictionary), [texts] if isinstance(texts, str) else texts, Path(dicdir) if dicdir else None)

    @property
    def evaluate(self) -> "Evaluations":
        """Measurements. None of them changes a decision or a discovery."""
        from placedict.evaluate import Evaluations

        return Evaluations(self._store_if_any, self.path, self.progress)

    def build(
        self,
        *files: StrPath | tuple[StrPath, r.SourceKind],
        out: StrPath,
        model: StrPath | None = None,
        format: r.ExportFormat | str = r.ExportFormat.UNIDIC,
        profile: r.Profile | str = r.Profile.PLACES,
        auto: bool = False,
        replace: bool = False,
    ) -> r.BuildReport:
        """Ingest, discover if there is a corpus, score and export. A stage with nothing new to do is skipped."""
        from placedict.model.landmark import find_model

        find_model(model)
        wanted = [(Path(file[0]), file[1]) if isinstance(file, tuple) else (Path(file), None) for file in files]
        ingested = self._ingest(wanted, r.IngestOptions(), dry_run=False, replace=replace)
        discovered, note = self._discover_if_stale()
        scored = self.score(model)
        return r.BuildReport(
            tuple(ingested), discovered, note, scored, self.export(out, format=format, profile=profile, auto=auto)
        )

    def _ingest(
        self,
        files: Sequence[tuple[Path, r.SourceKind | None]],
        options: r.IngestOptions,
        *,
        dry_run: bool,
        replace: bool,
    ) -> list[r.IngestReport]:
        from placedict.ingest.run import ingest

        with self._store_if_any() if dry_run else open_store(self.path, create=True) as db:
            return ingest(db, files, options, self.progress, dry_run=dry_run, replace_periods=replace)

    def _discover_if_stale(self) -> tuple[r.DiscoverReport | None, str | None]:
        """With the settings of the last run. A corpus too small for it is no reason to stop a build."""
        from placedict.store import runs, sources

        with open_store(self.path) as db:
            if not sources.all_sources(db, r.SourceKind.CORPUS, r.SourceKind.VECTORS):
                return None, None
            if runs.is_fresh(db, "discover", runs.of_discovery_inputs(db)):
                return None, "Discovery is up to date."
            last = runs.last(db, "discover")
        try:
            return self.discover(replace(r.DiscoverSettings(), **last.detail["settings"]) if last else None), None
        except TooLittleTextError as error:
            return None, f"Discovery was skipped. {error}"

    @contextmanager
    def _store_if_any(self) -> Iterator[Store]:
        """The store, or an empty stand-in, for work that must not create one."""
        if self.path.exists():
            with open_store(self.path) as db:
                yield db
        else:
            with scratch_folder() as scratch, open_store(scratch / "empty.db", create=True) as db:
                yield db
