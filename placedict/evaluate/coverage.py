"""How much of a query log a dictionary of landmarks recognises, before and after it grows."""

import random
from pathlib import Path

from placedict.errors import InputError
from placedict.evaluate.results import Coverage
from placedict.files.tables.query_logs import query_blocks
from placedict.records import IngestOptions, Profile
from placedict.runtime.progress import Progress
from placedict.tag.tagger import Tagger

_SAMPLE = 20


def coverage(store: Path, log: Path, earlier_store: Path | None, progress: Progress) -> Coverage:
    """With no earlier store, the growth is what --auto adds."""
    before = Tagger(earlier_store or store, Profile.LANDMARKS, auto=False)
    after = Tagger(store, Profile.LANDMARKS, auto=earlier_store is None)
    total = with_before = with_after = 0
    sample: dict[str, tuple[float, str]] = {}
    chance = random.Random(0).random
    for block in query_blocks(log, IngestOptions()):
        counted = [(text, count) for text, count in block if text.strip()]
        texts = [text for text, _ in counted]
        for (text, count), old, new in zip(counted, before.tag_all(texts), after.tag_all(texts), strict=True):
            total, with_before, with_after = (
                total + count,
                with_before + count * bool(old.spans),
                with_after + count * bool(new.spans),
            )
            if new.spans and not old.spans:
                sample.setdefault(new.spans[0].name, (chance(), text))
        progress("Tagging the queries", total, None)
    if not total:
        raise InputError(log, None, "it holds no queries", "Check the path")
    drawn = sorted(sample, key=sample.__getitem__)[:_SAMPLE]
    return Coverage(total, with_before / total, with_after / total, tuple((name, sample[name][1]) for name in drawn))
