"""Reading one file into the store's temporary tables, where it waits for the others."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from placedict.errors import InputError
from placedict.files.tables.skipped import Skipped
from placedict.files.text_files import only_text_file
from placedict.ingest import periods, recognise
from placedict.ingest.parts import UNLISTED
from placedict.records import Source, SourceKind
from placedict.runtime.parallel import parallel_map
from placedict.runtime.progress import Progress, counted
from placedict.store import Store, sources, usage

if TYPE_CHECKING:
    from placedict.files.tables.texts import TextBlock

_SHOWN = 6


@dataclass
class Staged:
    slot: int
    source: Source
    insert: Callable[[Source], None] | None
    """None for a file that the store already has, and that was not read."""
    notes: list[str] = field(default_factory=list)
    sample: list[int] = field(default_factory=list)
    shown: tuple[str, ...] = ()


def stage(db: Store, slot: int, path: Path, source: Source, kind: SourceKind | None, progress: Progress) -> Staged:
    """`source` has all that is known before reading. `path` is as the user gave it, for messages."""
    options, task, skipped = source.options, f"Reading {path.name}", Skipped()
    parts = recognise.survey(path, options, skipped) if kind not in UNLISTED else []
    source = replace(source, kind=kind or recognise.settled_kind(path, parts, options))
    if source.kind in UNLISTED:
        # Their readers go over the files afresh.
        parts, skipped = [], Skipped()
    if source.kind is SourceKind.CORPUS:
        staged = _stage_corpus(slot, path, source, task, progress, skipped)
    elif source.kind is SourceKind.QUERIES:
        staged = _stage_queries(db, slot, path, source, task, progress, skipped)
    elif source.kind is SourceKind.VECTORS:
        staged = _stage_vectors(db, slot, path, source, task, progress)
    else:
        listed = recognise.read_names(path, parts, source.kind, options, skipped)
        size = sources.stage_entries(db, slot, counted(listed.entries, task, progress, every=2_000))
        source = replace(source, format=listed.format, size=size, credit=options.credit or listed.credit)
        staged = Staged(slot, source, lambda added: sources.insert_staged_entries(db, slot, added), listed.notes)
        staged.shown = sources.some_staged_names(db, slot, size, _SHOWN)
    staged.notes = [*dict.fromkeys(staged.notes), *skipped.describe()]
    if not staged.source.size:
        problem = "; ".join([f"it holds nothing to take as {staged.source.kind}", *skipped.describe()])
        raise InputError(path, None, problem, "Check that it was saved whole; --column picks another column or key")
    return staged


def _stage_corpus(slot: int, path: Path, source: Source, task: str, progress: Progress, skipped: Skipped) -> Staged:
    from placedict.files.tables.texts import text_blocks

    size, sample, notes = 0, list[int](), list[str]()
    for count, checksums in parallel_map(_count_texts, text_blocks(path, source.options, skipped, notes)):
        size, sample = size + count, periods.lowest(sample + checksums)
        progress(task, size, None)
    return Staged(slot, replace(source, size=size), lambda _: None, notes, sample)


def _count_texts(block: "TextBlock") -> tuple[int, list[int]]:
    texts = list(filter(None, map(str.strip, block.texts())))
    return len(texts), periods.sample_of_texts(texts)


def _stage_queries(
    db: Store, slot: int, path: Path, source: Source, task: str, progress: Progress, skipped: Skipped
) -> Staged:
    from placedict.files.tables.query_logs import query_blocks
    from placedict.ingest.queries import TermRow, count_terms

    size, sample, notes = 0, list[int](), list[str]()

    def blocks() -> Iterator[list[tuple[str, int]]]:
        for block in query_blocks(path, source.options, skipped, notes):
            sample[:] = sample or periods.sample_of_queries(block)
            yield block

    def term_rows(counts: Iterable[tuple[int, list[TermRow]]]) -> Iterator[TermRow]:
        nonlocal size
        for lines, rows in counts:
            size += lines
            progress(task, size, None)
            yield from rows
        progress("Merging co-words", 0, None)

    def insert(added: Source) -> None:
        usage.insert_staged_terms(db, slot, sources.source_id(db, added))

    usage.stage_terms(db, slot, term_rows(parallel_map(count_terms, blocks())))
    return Staged(
        slot, replace(source, size=size), insert, notes, sample, usage.commonest_staged_terms(db, slot, _SHOWN)
    )


def _stage_vectors(db: Store, slot: int, path: Path, source: Source, task: str, progress: Progress) -> Staged:
    from placedict.ingest.vectors import read_vectors
    from placedict.store import vectors

    progress(task, 0, None)
    form, found = read_vectors(only_text_file(path), source.options)
    source = replace(source, format=form, size=len(found.words))
    return Staged(slot, source, lambda added: vectors.save(db, sources.source_id(db, added), found))
