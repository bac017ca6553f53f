"""Reading one file into the store's temporary tables, where it waits for the others."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from placedict.errors import InputError
from placedict.files.tables.query_logs import query_blocks
from placedict.files.tables.texts import TextBlock, text_blocks
from placedict.files.text_files import only_text_file, text_files
from placedict.ingest import periods, recognise
from placedict.ingest.cells import Skipped
from placedict.records import Source, SourceKind
from placedict.runtime.parallel import parallel_map
from placedict.runtime.progress import Progress, counted
from placedict.store import Store, sources, usage


@dataclass
class Staged:
    slot: int
    source: Source
    insert: Callable[[Source], None] | None
    """None for a file that the store already has, and that was not read."""
    notes: list[str] = field(default_factory=list)
    sample: list[int] = field(default_factory=list)


def stage(db: Store, slot: int, path: Path, source: Source, kind: SourceKind | None, progress: Progress) -> Staged:
    """`source` has all that is known before reading. `path` is as the user gave it, for messages."""
    options, task = source.options, f"Reading {path.name}"
    files = text_files(path, options.encoding)
    kind = kind or recognise.streamed_kind(files[0], options)
    source = replace(source, kind=kind or source.kind)
    if kind is SourceKind.CORPUS:
        staged = _stage_corpus(slot, path, source, task, progress)
    elif kind is SourceKind.QUERIES:
        staged = _stage_queries(db, slot, path, source, task, progress)
    elif kind is SourceKind.VECTORS:
        staged = _stage_vectors(db, slot, path, source, task, progress)
    else:
        skipped = Skipped()
        listed = recognise.read_names(files, kind, options, skipped)
        size = sources.stage_entries(db, slot, counted(listed.entries, task, progress, every=2_000))
        credit = options.credit or listed.credit
        source = replace(source, kind=listed.kind, format=listed.format, size=size, credit=credit)
        notes = [*listed.notes, *skipped.describe()]
        staged = Staged(slot, source, lambda added: sources.insert_staged_entries(db, slot, added), notes)
    if not staged.source.size:
        remedy = "Check that it was saved whole; --column picks another column or key"
        raise InputError(path, None, f"it holds nothing to take as {staged.source.kind}", remedy)
    return staged


def _stage_corpus(slot: int, path: Path, source: Source, task: str, progress: Progress) -> Staged:
    size, sample = 0, list[int]()
    for count, checksums in parallel_map(_count_texts, text_blocks(path, source.options)):
        size, sample = size + count, periods.lowest(sample + checksums)
        progress(task, size, None)
    return Staged(slot, replace(source, size=size), lambda _: None, sample=sample)


def _count_texts(block: TextBlock) -> tuple[int, list[int]]:
    texts = list(filter(None, map(str.strip, block.texts())))
    return len(texts), periods.sample_of_texts(texts)


def _stage_queries(db: Store, slot: int, path: Path, source: Source, task: str, progress: Progress) -> Staged:
    from placedict.ingest.queries import TermRow, count_terms

    size, sample = 0, list[int]()

    def blocks() -> Iterator[list[tuple[str, int]]]:
        for block in query_blocks(path, source.options):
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
    return Staged(slot, replace(source, size=size), insert, sample=sample)


def _stage_vectors(db: Store, slot: int, path: Path, source: Source, task: str, progress: Progress) -> Staged:
    from placedict.ingest.vectors import read_vectors
    from placedict.store import vectors

    progress(task, 0, None)
    form, found = read_vectors(only_text_file(path), source.options)
    source = replace(source, format=form, size=len(found.words))
    return Staged(slot, source, lambda added: vectors.save(db, sources.source_id(db, added), found))
