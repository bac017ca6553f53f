"""Ingesting files: all are read first, then all enter the store together or none does."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from pathlib import Path

from placedict.errors import InputError, PlacedictError
from placedict.files.fingerprints import source_fingerprint
from placedict.files.tables.query_logs import query_blocks
from placedict.files.tables.table import HEADINGS
from placedict.files.tables.texts import TextBlock, text_blocks
from placedict.files.text_files import only_text_file, text_files
from placedict.ingest import postal, recognise
from placedict.ingest.cells import Skipped
from placedict.records import IngestOptions, IngestReport, Source, SourceKind
from placedict.runtime.parallel import parallel_map
from placedict.runtime.progress import Progress, counted
from placedict.store import Store, names, sources, transaction, usage

_POSTAL_FORMATS = (postal.TOWNS.format, postal.OFFICES.format)
_WITH_ENTRIES = (SourceKind.GAZETTEER, SourceKind.NAMES, SourceKind.LABELS)


@dataclass
class _Staged:
    source: Source
    insert: Callable[[Source], None] = lambda _: None
    notes: list[str] = field(default_factory=list)


def ingest(
    db: Store,
    paths: Sequence[tuple[Path, SourceKind | None]],
    options: IngestOptions,
    progress: Progress,
    *,
    dry_run: bool = False,
) -> list[IngestReport]:
    if unknown := options.columns.keys() - HEADINGS.keys():
        raise PlacedictError(f"{min(unknown)} is not a role for a column. Use one of: {', '.join(HEADINGS)}.")
    staged: list[_Staged] = []
    for slot, (path, kind) in enumerate(paths):
        fingerprint = source_fingerprint(path, options)
        same = _same_content(db, fingerprint, kind)
        source = replace(same, path=str(path.resolve())) if same else None
        staged.append(_Staged(source) if source else _stage(db, slot, path, kind, fingerprint, options, progress))
    with transaction(db):
        reports = [_commit(db, slot, one) for slot, one in enumerate(staged)]
        names.refresh(db)
        if dry_run:
            db.rollback()
    return reports


def _same_content(db: Store, fingerprint: str, kind: SourceKind | None) -> Source | None:
    found = (source for source in sources.all_sources(db) if source.fingerprint == fingerprint)
    return next((source for source in found if kind in (None, source.kind)), None)


def _stage(
    db: Store,
    slot: int,
    path: Path,
    kind: SourceKind | None,
    fingerprint: str,
    options: IngestOptions,
    progress: Progress,
) -> _Staged:
    files, task = text_files(path, options.encoding), f"Reading {path.name}"
    place = str(path.resolve())
    # A file that is given again, changed, is what it was before.
    kind = kind or next((source.kind for source in sources.all_sources(db) if source.path == place), None)
    kind = kind or recognise.streamed_kind(files[0], options)
    source = Source(path.name, place, kind or SourceKind.GAZETTEER, "text", fingerprint, 0, options.credit, options)
    if kind is SourceKind.CORPUS:
        counts = parallel_map(_count_texts, text_blocks(path, options))
        for size in accumulate(counts):
            source = replace(source, size=size)
            progress(task, size, None)
        staged = _Staged(source)
    elif kind is SourceKind.QUERIES:
        staged = _stage_queries(db, slot, source, task, progress)
    elif kind is SourceKind.VECTORS:
        staged = _stage_vectors(db, source, task, progress)
    else:
        skipped = Skipped()
        listed = recognise.read_names(files, kind, options, skipped)
        size = sources.stage_entries(db, slot, counted(listed.entries, task, progress, every=2_000))
        credit = options.credit or listed.credit
        source = replace(source, kind=listed.kind, format=listed.format, size=size, credit=credit)
        notes = [*listed.notes, *skipped.describe()]
        staged = _Staged(source, lambda added: sources.insert_staged_entries(db, slot, added), notes)
    if not staged.source.size:
        remedy = "Check that it was saved whole; --column picks another column or key"
        raise InputError(path, None, f"it holds nothing to take as {staged.source.kind}", remedy)
    return staged


def _count_texts(block: TextBlock) -> int:
    return sum(bool(text) and not text.isspace() for text in block.texts())


def _stage_queries(db: Store, slot: int, source: Source, task: str, progress: Progress) -> _Staged:
    from placedict.ingest.queries import TermRow, count_terms

    size = 0

    def term_rows(blocks: Iterable[tuple[int, list[TermRow]]]) -> Iterator[TermRow]:
        nonlocal size
        for lines, rows in blocks:
            size += lines
            progress(task, size, None)
            yield from rows
        progress("Merging co-words", 0, None)

    usage.stage_terms(db, slot, term_rows(parallel_map(count_terms, query_blocks(Path(source.path), source.options))))
    return _Staged(
        replace(source, size=size), lambda added: usage.insert_staged_terms(db, slot, sources.source_id(db, added))
    )


def _stage_vectors(db: Store, source: Source, task: str, progress: Progress) -> _Staged:
    from placedict.ingest.vectors import read_vectors
    from placedict.store import vectors

    progress(task, 0, None)
    form, found = read_vectors(only_text_file(Path(source.path)), source.options)
    source = replace(source, format=form, size=len(found.words))
    return _Staged(source, lambda added: vectors.save(db, sources.source_id(db, added), found))


def _commit(db: Store, slot: int, staged: _Staged) -> IngestReport:
    source = staged.source
    if same := _same_content(db, source.fingerprint, source.kind):
        # Only a move is followed: a second copy may well be a temporary one.
        if not Path(same.path).exists():
            sources.relocate(db, same, source.path)
        stale = [other for other in sources.all_sources(db) if other.path == source.path and other.name != same.name]
        for other in stale:
            sources.remove(db, other)
        return IngestReport(same, unchanged=not stale, replaced=tuple(other.name for other in stale))
    earlier = [other for other in sources.all_sources(db) if _is_earlier_edition(db, slot, source, other)]
    came, went = sources.staged_changes(db, slot, earlier) if earlier and source.kind in _WITH_ENTRIES else ((), ())
    for other in earlier:
        sources.remove(db, other)
    source = sources.add(db, source)
    staged.insert(source)
    return IngestReport(source, False, tuple(other.name for other in earlier), came, went, tuple(staged.notes))


def _is_earlier_edition(db: Store, slot: int, source: Source, other: Source) -> bool:
    """Postal files are renamed every month, but one for another prefecture is not a new edition."""
    if other.path == source.path or other.kind is source.kind is SourceKind.VECTORS:
        return True
    is_postal = other.format == source.format and source.format in _POSTAL_FORMATS
    return is_postal and sources.staged_share_of_areas(db, slot, other) >= 0.5
