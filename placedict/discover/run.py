"""One discovery. Nothing is written until all of it is done."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from itertools import groupby
from pathlib import Path

from placedict.corpus.index import CorpusIndex, read_corpora
from placedict.corpus.mentions import find_mentions
from placedict.corpus.opening import opening_texts
from placedict.corpus.refresh import DEFAULT_MIN_COUNT, MAX_WORDS, refresh_mentions
from placedict.discover.default import Evidence, default
from placedict.discover.findings import Findings
from placedict.discover.knowledge import Knowledge
from placedict.discover.vectors.search import has_annoy
from placedict.errors import PlacedictError
from placedict.link.linker import Linker
from placedict.link.options import Options
from placedict.link.user_names import UserNames
from placedict.places.gazetteer import Gazetteer
from placedict.places.region import Region
from placedict.records import (
    LIKELY_PLACE,
    DiscoverReport,
    DiscoverSettings,
    Method,
    Origin,
    SourceKind,
)
from placedict.runtime.progress import Progress
from placedict.runtime.scratch import scratch_folder
from placedict.store import Store, blobs, discoveries, names, runs, sources, transaction, usage, vectors

PUBLISHED_MIN_COUNT = 5
_SHOWN = 10


def indexed(
    db: Store, knowledge: Knowledge, settings: DiscoverSettings, folder: Path, progress: Progress
) -> CorpusIndex:
    ours = settings.method == Method.DEFAULT
    return read_corpora(
        sources.all_sources(db, SourceKind.CORPUS),
        knowledge.places | knowledge.candidates,
        folder,
        progress,
        min_count=settings.min_count or (DEFAULT_MIN_COUNT if ours else PUBLISHED_MIN_COUNT),
        max_words=MAX_WORDS if ours and not settings.min_count else None,
        mine=ours,
        sampled=names.with_origin(db, Origin.LABELS, Origin.DECISION),
    )


def linker_for(db: Store, settings: DiscoverSettings) -> Linker:
    region = Region.named(settings.region) if settings.region else Region.of_texts(opening_texts(db))
    user_names = UserNames(db, auto=False, hidden=settings.hidden)
    return Linker(Options(Gazetteer(user_names, with_builtin=settings.builtin), user_names), region)


@contextmanager
def findings(
    db: Store, knowledge: Knowledge, settings: DiscoverSettings, progress: Progress
) -> Iterator[tuple[Findings, CorpusIndex | None, Path]]:
    """What a method finds, with the corpus's index and the scratch folder that it lives in. The store is only read."""
    has_text, given = bool(sources.all_sources(db, SourceKind.CORPUS)), vectors.ingested(db)
    if not has_text and not given:
        raise PlacedictError("There is no text to discover names in. Run `placedict ingest FILE --as corpus` first.")
    linker = linker_for(db, settings) if has_text and settings.method == Method.DEFAULT else None
    with scratch_folder() as folder:
        corpus = indexed(db, knowledge, settings, folder, progress) if has_text else None
        if corpus and linker:
            evidence = Evidence.of(corpus, given, knowledge, settings, progress)
            found = default(evidence, linker, knowledge, settings, progress)
        else:
            # Only this needs gensim, which is slow to load.
            from placedict.discover.published import published

            found = published(corpus, given, knowledge, settings, settings.min_count or PUBLISHED_MIN_COUNT, progress)
        yield found, corpus, folder


def discover(db: Store, settings: DiscoverSettings, progress: Progress) -> DiscoverReport:
    inputs, mention_inputs = runs.of_discovery_inputs(db), runs.of_mention_inputs(db)
    knowledge = Knowledge.from_store(db, settings.hidden)
    trained_here = not sources.all_sources(db, SourceKind.VECTORS)
    with findings(db, knowledge, settings, progress) as (found, corpus, scratch):
        stored = names.with_origin(db, *(origin for origin in Origin if origin is not Origin.MINED))
        likely = {one.name for one in found.discoveries if one.place_score >= LIKELY_PLACE}
        every, exportable = (
            {*stored, *(one.name for one in found.discoveries)},
            knowledge.places | knowledge.candidates | likely,
        )
        # The published methods read single tokens, so their index knows nothing of 兼六園.
        has_every_name = corpus is not None and settings.method == Method.DEFAULT
        mentions = find_mentions(corpus, every, exportable, progress) if corpus and has_every_name else []
        index = found.index.to_bytes(scratch) if found.index else b""
    progress("Saving", 0, None)
    with transaction(db):
        if runs.of_discovery_inputs(db) != inputs:
            raise PlacedictError("The sources changed while discovery was running. Run `placedict discover` again.")
        last, corpora = runs.last(db, "discover"), runs.of_sources(db, SourceKind.CORPUS)
        discoveries.replace(
            db, found.discoveries, is_new_text=bool(last and last.detail.get("corpora", corpora) != corpora)
        )
        usage.replace_mentions(db, mentions)
        blobs.remove(db, blobs.DISCOVERY)
        blobs.write(db, blobs.DISCOVERY, "index", index)
        if trained_here:
            vectors.save(db, blobs.DISCOVERY, found.vectors)
        checked = found.index and {"search_k": found.index.search_k, "recall": found.index.recall}
        runs.record(
            db, "discover", inputs, settings=asdict(settings), index=checked, corpora=corpora, region=found.region
        )
        if has_every_name:
            runs.record(db, "mentions", mention_inputs)
        else:
            runs.forget(db, "mentions")
    if not has_every_name:
        refresh_mentions(db, progress)
    return _report(found, corpus, knowledge, settings)


def _report(
    found: Findings, corpus: CorpusIndex | None, knowledge: Knowledge, settings: DiscoverSettings
) -> DiscoverReport:
    settled = knowledge.listed | knowledge.accepted | knowledge.rejected | knowledge.ambiguous
    unlisted = [one for one in found.discoveries if one.is_place and one.name not in settled]
    new = sorted(
        (one for one in unlisted if not one.is_known), key=lambda one: (-one.priority, one.alias_of or one.name)
    )
    words = int(corpus.counts[1:].sum()) if corpus else 0
    notes = []
    if corpus is None:
        notes.append("There is no corpus, so the vectors were judged by the published ratios alone.")
    elif corpus.min_count > DEFAULT_MIN_COUNT and not settings.min_count:
        notes.append(
            f"Only words used {corpus.min_count:,} times or more were judged. --min-count takes in rarer ones."
        )
    if found.index is None and has_annoy():
        notes.append("Annoy failed its check, so exact search is used. Its compiler may have built it wrongly.")
    return DiscoverReport(
        words,
        len(found.discoveries),
        found.seeds,
        len(new),
        tuple(next(same).name for _, same in groupby(new, lambda one: one.alias_of or one.name))[:_SHOWN],
        found.index.recall if found.index else None,
        tuple(notes),
        len(unlisted) - len(new),
        found.region,
    )
