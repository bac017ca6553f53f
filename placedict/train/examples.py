"""Training data from the store: label files, review decisions and query logs."""

import random
from collections.abc import Iterable, Sequence
from pathlib import Path

from placedict.files.fingerprints import is_in_place
from placedict.files.tables.query_logs import query_blocks
from placedict.japanese.text import normalise
from placedict.records import Decision, Example, ModelInput, Origin, SourceKind
from placedict.store import Store, decisions, names, sources, usage

MAX_PRETRAINING_QUERIES = 1_000_000


def from_store(
    db: Store, from_files: Sequence[Example], *, query_negatives: int | None, unlabelled: bool
) -> list[Example]:
    """A decision outranks a label, and a label outranks the guess that a frequent query word is no landmark."""
    labels: dict[str, bool | None] = {}
    if unlabelled:
        labels |= dict.fromkeys(names.with_origin(db, *Origin))
    if query_negatives:
        listed = set(names.with_origin(db, Origin.GAZETTEER, Origin.NAMES))
        labels |= {term: False for term in usage.frequent_terms(db, query_negatives) if term not in listed}
    stored = (Example(one.name, one.label, (), one.kind) for one in sources.entries_of_kind(db, SourceKind.LABELS))
    labelled = [*stored, *from_files]
    labels |= {example.name: example.label for example in labelled}
    labels |= {record.name: record.decision is Decision.LANDMARK for record in decisions.all_current(db)}
    # A category says nothing of a name whose label has been overruled.
    categories = {(example.name, example.label): example.category for example in labelled}
    return [Example(name, label, (), categories.get((name, label))) for name, label in labels.items()]


def with_cowords(db: Store, examples: Sequence[Example]) -> list[Example]:
    cowords = usage.cowords_of(db, (example.name for example in examples))
    return [example._replace(cowords=words) for example, words in zip(examples, cowords, strict=True)]


def pretraining_queries(db: Store) -> list[ModelInput]:
    """A sample of the logs, read from their files, each query laid out as a name and its co-words."""
    logs = sources.all_sources(db, SourceKind.QUERIES)
    texts = (
        text
        for log in filter(is_in_place, logs)
        for block in query_blocks(Path(log.path), log.options)
        for text, _ in block
    )
    share = MAX_PRETRAINING_QUERIES / max(1, sum(log.size for log in logs))
    return _laid_out(texts, share)


def _laid_out(texts: Iterable[str], share: float) -> list[ModelInput]:
    chance = random.Random(0).random
    queries = dict.fromkeys(normalise(text) for text in texts if chance() < share)
    return [(words[0], words[1:]) for query in queries if (words := query.split())]
