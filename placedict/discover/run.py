"""One discovery. Nothing is written until all of it is done."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from placedict.corpus.index import CorpusIndex, read_corpora
from placedict.corpus.mentions import find_mentions
from placedict.corpus.refresh import DEFAULT_MIN_COUNT, MAX_WORDS
from placedict.discover import methods
from placedict.discover.knowledge import Knowledge
from placedict.errors import PlacedictError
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
_ROUGH_BELOW_WORDS = 200_000
_SHOWN = 10


@contextmanager
def findings(
    db: Store, knowledge: Knowledge, settings: DiscoverSettings, progress: Progress
) -> Iterator[tuple[methods.Findings, CorpusIndex | None, Path]]:
    """What a method finds, with the corpus's index and the scratch folder that it lives in. The store is only read."""
    corpora, given = sources.all_sources(db, SourceKind.CORPUS), vectors.ingested(db)
    if not corpora and not given:
        raise PlacedictError("There is no text to discover names in. Run `placedict ingest FILE --as corpus` first.")
    ours = settings.method == Method.DEFAULT and bool(corpora)
    min_count = settings.min_count or (DEFAULT_MIN_COUNT if ours else PUBLISHED_MIN_COUNT)
    with scratch_folder() as folder:
        corpus, known = None, knowledge.places | knowledge.candidates
        if corpora:
            most = MAX_WORDS if ours and not settings.min_count else None
            every = names.with_origin(db, Origin.LABELS, Origin.DECISION)
            corpus = read_corpora(
                corpora, known, folder, progress, min_count=min_count, max_words=most, mine=ours, sampled=every
            )
        if corpus and ours:
            found = methods.default(corpus, given, knowledge, settings, progress)
        else:
            found = methods.published(corpus, given, knowledge, settings, min_count, progress)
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
        mentions = find_mentions(corpus, every, exportable, progress) if corpus else []
        index = found.index.to_bytes(scratch) if found.index else b""
    progress("Saving", 0, None)
    with transaction(db):
        if runs.of_discovery_inputs(db) != inputs:
            raise PlacedictError("The sources changed while discovery was running. Run `placedict discover` again.")
        discoveries.replace(db, found.discoveries)
        usage.replace_mentions(db, mentions)
        blobs.remove(db, blobs.DISCOVERY)
        blobs.write(db, blobs.DISCOVERY, "index", index)
        if trained_here:
            vectors.save(db, blobs.DISCOVERY, found.vectors)
        checked = found.index and {"search_k": found.index.search_k, "recall": found.index.recall}
        runs.record(db, "discover", inputs, settings=asdict(settings), index=checked)
        runs.record(db, "mentions", mention_inputs)
    return _report(found, corpus, knowledge, settings)


def _report(
    found: methods.Findings, corpus: CorpusIndex | None, knowledge: Knowledge, settings: DiscoverSettings
) -> DiscoverReport:
    settled = knowledge.listed | knowledge.accepted | knowledge.rejected | knowledge.ambiguous
    new = sorted(
        (one for one in found.discoveries if one.is_place and one.name not in settled), key=lambda one: -one.priority
    )
    words = int(corpus.counts[1:].sum()) if corpus else 0
    notes = []
    if corpus is None:
        notes.append("There is no corpus, so the vectors were judged by the published ratios alone.")
    elif words < _ROUGH_BELOW_WORDS:
        notes.append("The corpus is small, so the scores are rough. A few megabytes of text work well.")
    elif corpus.min_count > DEFAULT_MIN_COUNT and not settings.min_count:
        notes.append(
            f"Only words used {corpus.min_count:,} times or more were judged. --min-count takes in rarer ones."
        )
    if found.index is None:
        notes.append("Annoy failed its check, so exact search is used. Its compiler may have built it wrongly.")
    return DiscoverReport(
        words,
        len(found.discoveries),
        found.seeds,
        len(new),
        tuple(one.name for one in new[:_SHOWN]),
        found.index.recall if found.index else None,
        tuple(notes),
    )
