"""Keeping the store's samples of the corpus in step with its sources."""

from placedict.records import Origin, SourceKind
from placedict.runtime.progress import Progress
from placedict.runtime.scratch import scratch_folder
from placedict.store import Store, names, runs, sources, transaction, usage

DEFAULT_MIN_COUNT = 3
MAX_WORDS = 200_000
"""Unless a count is asked for, a large corpus is judged on its commonest nouns, so that a laptop can hold them."""


def refresh_mentions(db: Store, progress: Progress) -> None:
    """For users who skip discovery, which does this as it goes."""
    corpora, fingerprint = sources.all_sources(db, SourceKind.CORPUS), runs.of_mention_inputs(db)
    if not corpora or runs.is_fresh(db, "mentions", fingerprint):
        return
    from placedict.corpus.index import read_corpora
    from placedict.corpus.mentions import find_mentions

    every = names.with_origin(db, *Origin)
    exportable = names.exportable(db)
    with scratch_folder() as scratch:
        index = read_corpora(
            corpora,
            exportable,
            scratch,
            progress,
            min_count=DEFAULT_MIN_COUNT,
            max_words=MAX_WORDS,
            sampled=every,
        )
        mentions = find_mentions(index, every, exportable, progress)
    with transaction(db):
        usage.replace_mentions(db, mentions)
        runs.record(db, "mentions", fingerprint)
