"""The sample data, taken through every stage."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from placedict.errors import StoreError
from placedict.japanese import mecab
from placedict.project import DEFAULT_STORE, Project
from placedict.records import (
    Counts,
    Decision,
    DiscoverReport,
    DiscoverSettings,
    ExportReport,
    IngestReport,
    NameRecord,
    ScoreReport,
)
from placedict.runtime.progress import Progress, silent
from placedict.runtime.scratch import scratch_folder

SAMPLES = Path(__file__).with_name("sample")
_POSTS = SAMPLES / "invented_posts.txt"
SENTENCE = "三小牛町からさいアリに行って、帰りに三茶で飲んだ。"
# What a reviewer would do with the top of the queue.
_REVIEW = (
    ("さいアリ", Decision.LANDMARK, "さいたまスーパーアリーナ", None),
    ("三茶", Decision.PLACE, "三軒茶屋", "サンチャ"),
)


@dataclass(frozen=True)
class DemoReport:
    store: Path
    ingested: list[IngestReport]
    discovered: DiscoverReport
    scored: ScoreReport
    decided: list[NameRecord]
    counted: Counts
    exported: ExportReport
    before: list[str]
    after: list[str]


def run_demo(folder: Path, store: Path | None = None, progress: Progress = silent) -> DemoReport:
    folder.mkdir(parents=True, exist_ok=True)
    project = Project(store or folder / DEFAULT_STORE, progress=progress)
    if store is None and project.path.exists():
        known = [Path(source.path) for source in project.sources()]
        is_used = project.decisions() or any(path.parent != SAMPLES.resolve() for path in known)
        if is_used and all(path.name != _POSTS.name for path in known):
            raise StoreError(f"{folder} has a store of your own, which the samples would spoil. Give another folder.")
    ingested = project.ingest(SAMPLES / "postal.csv", SAMPLES / "places.csv")
    ingested += project.ingest(_POSTS, kind="corpus", replace=True)
    # The built-in places have all of the sample's nicknames, which would leave nothing to discover.
    discovered, scored = project.discover(DiscoverSettings(builtin=False)), project.score()
    # Whoever has already played with the demo's store keeps their own decisions.
    taken = {record.name for record in project.decisions()}
    decided = [
        project.explain(name).record
        if name in taken
        else project.decide(name, decision, alias_of=formal, reading=reading)
        for name, decision, formal, reading in _REVIEW
    ]
    counted = project.count(SAMPLES / "invented_survey.csv", out=folder / "count", by="date")
    exported = project.export(folder)
    with scratch_folder() as scratch:
        # MeCab never closes a dictionary, and Windows could not replace the folder's own while it was open.
        loaded = mecab.Analyser(user_dictionary=Path(shutil.copy(folder / "user.dic", scratch)))
        before, after = mecab.unidic().surfaces(SENTENCE), loaded.surfaces(SENTENCE)
    return DemoReport(project.path, ingested, discovered, scored, decided, counted, exported, before, after)
