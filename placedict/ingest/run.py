"""Ingesting files: all are read first, then all enter the store together or none does."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from placedict.errors import InputError, PlacedictError
from placedict.files.fingerprints import fingerprint, fingerprint_as_read, is_current, is_in_place
from placedict.files.tables.skipped import Skipped
from placedict.files.whereabouts import find_renamed
from placedict.ingest import folders, identity
from placedict.ingest.forget import drop_quotations
from placedict.ingest.identity import PERIODIC
from placedict.ingest.recognise import survey
from placedict.ingest.stage import Staged, stage
from placedict.records import COLUMN_ROLES, IngestOptions, IngestReport, Source, SourceKind
from placedict.runtime.progress import Progress
from placedict.store import Store, names, sources, transaction

_WITH_ENTRIES = (SourceKind.GAZETTEER, SourceKind.NAMES, SourceKind.LABELS)


def ingest(
    db: Store,
    paths: Sequence[tuple[Path, SourceKind | None]],
    options: IngestOptions,
    progress: Progress,
    *,
    dry_run: bool = False,
    replace_periods: bool = False,
) -> list[IngestReport]:
    if unknown := options.columns.keys() - set(COLUMN_ROLES):
        raise PlacedictError(f"{min(unknown)} is not a role for a column. Use one of: {', '.join(COLUMN_ROLES)}.")
    known = sources.all_sources(db)
    wanted: dict[Path, tuple[Path, SourceKind | None]] = {}
    notes, split = list[str](), set[str]()
    for path, kind in paths:
        left_out = Skipped()
        inner = folders.sources_in(path, kind, options, known, left_out) if path.is_dir() else [path]
        if inner != [path]:
            split.add(str(path.resolve()))
            notes += left_out.describe()
        wanted |= {one.resolve(): (one, kind) for one in inner}
    read = [_read(db, known, slot, path, kind, options, progress) for slot, (path, kind) in enumerate(wanted.values())]
    with transaction(db):
        if sources.all_sources(db) != known and any(twin for _, twin in read):
            raise PlacedictError("Another program changed the store's sources meanwhile. Run this again.")
        # 0.1 took a folder of logs as one source, whose files now count on their own.
        for whole in (source for source in known if source.path in split):
            sources.remove(db, whole)
            drop_quotations(db, whole, None)
            notes.append(f"the folder's files replace the source {whole.name}")
        reports = _Commit(db, read, replace_periods).run()
        names.refresh(db)
        if dry_run:
            db.rollback()
        elif sources.keep_private(db, [report.source for report in reports]):
            notes.append("the store is now closed to those who cannot read its sources")
    return [*reports[:-1], *(replace(last, notes=(*last.notes, *notes)) for last in reports[-1:])]


def _read(
    db: Store,
    known: Sequence[Source],
    slot: int,
    path: Path,
    kind: SourceKind | None,
    given: IngestOptions,
    progress: Progress,
) -> tuple[Staged, Source | None]:
    """The file, and the source that has its very bytes, if any."""
    place, content = str(path.resolve()), fingerprint(path)
    twin = identity.with_content(known, place, content, kind, given)
    before = twin or identity.at_path(known, place)
    options = identity.remembered(given, kind, before, path)
    if twin and twin.options.trust_pickle:
        options = replace(options, trust_pickle=True)
    is_stated, kind = kind is not None, kind or (before.kind if before else None)
    as_read, length = fingerprint_as_read(content, options), path.stat().st_size if path.is_file() else None
    if twin and (twin.fingerprint, twin.kind) == (as_read, kind):
        return Staged(slot, replace(twin, path=place), None), twin
    source = Source(path.name, place, SourceKind.GAZETTEER, "text", as_read, 0, options.credit, options, length)
    if is_stated or before is None or is_current(before):
        return stage(db, slot, path, source, kind, progress), twin
    # Older readers may have taken the file for something that it is not: a list for prose, or people for places.
    with suppress(InputError):
        if kind is not SourceKind.CORPUS or not any(part.names for part in survey(path, options, Skipped())):
            return stage(db, slot, path, source, kind, progress), twin
    staged = stage(db, slot, path, source, None, progress)
    if kind is SourceKind.NAMES and staged.source.kind is SourceKind.GAZETTEER:
        staged = stage(db, slot, path, source, kind, progress)
    return staged, twin


class _Commit:
    """First each file claims the source that it was, so the order of the files makes no difference."""

    def __init__(self, db: Store, read: Sequence[tuple[Staged, Source | None]], replace_periods: bool) -> None:
        self._db, self._replace_periods = db, replace_periods
        self._first_free_id = max(sources.by_id(db), default=0) + 1
        self._staged = [staged for staged, _ in read]
        self._before = {staged.slot: twin for staged, twin in read if twin}
        # Only a move is followed: a second copy may well be a temporary one.
        self._copies = {
            staged.slot for staged, twin in read if twin and twin.path != staged.source.path and is_in_place(twin)
        }
        for staged in self._staged:
            if staged.slot not in self._before:
                free = sorted(self._unclaimed(), key=lambda old: old.path != staged.source.path)
                if old := next((old for old in free if identity.continues(db, staged, old)), None):
                    self._before[staged.slot] = old

    def run(self) -> list[IngestReport]:
        ousted = [self._make_way(staged) for staged in self._staged]
        claimed = {slot: sources.source_id(self._db, old) for slot, old in self._before.items()}
        ousted_ids = [sources.source_id(self._db, old) if old else None for old in ousted]
        numbers, reports = [], []
        for staged, in_the_way in zip(self._staged, ousted_ids, strict=True):
            reports.append(self._enter(staged, claimed.get(staged.slot), in_the_way))
            numbers.append({one.name: n for n, one in sources.by_id(self._db).items()}.get(reports[-1].source.name, 0))
        sources.tidy(self._db)
        final = sources.by_id(self._db)
        return [replace(one, source=final.get(n, one.source)) for n, one in zip(numbers, reports, strict=True)]

    def _unclaimed(self) -> list[Source]:
        claimed = {old.name for old in self._before.values()}
        return [source for source in sources.all_sources(self._db) if source.name not in claimed]

    def _make_way(self, staged: Staged) -> Source | None:
        """The source that this file replaces by taking its path. An earlier period steps aside instead."""
        new = staged.source
        old = identity.at_path(self._unclaimed(), new.path)
        if old is None or old.kind not in PERIODIC or old.kind is not new.kind or self._replace_periods:
            return old
        if renamed := find_renamed(old, self._db.path.parent):
            sources.relocate(self._db, old, renamed)
            staged.notes.append(f"the earlier period stays, and is now {Path(renamed).name}")
        elif old.kind is SourceKind.QUERIES:
            sources.displace(self._db, old)
            staged.notes.append("the earlier period stays too; for a correction of it, add --replace")
        else:
            problem = "it is not the text that was ingested under this name, whose evidence would be lost"
            remedy = "To keep both, ingest it together with the earlier file under another name. Or add --replace"
            raise InputError(new.path, None, problem, remedy)
        return None

    def _enter(self, staged: Staged, claimed: int | None, ousted: int | None) -> IngestReport:
        db, new, known = self._db, staged.source, sources.by_id(self._db)
        earlier = [known[number] for number in (claimed, ousted) if number in known]
        # Also one that entered a moment ago, from an identical file.
        same = next((old for old in known.values() if (old.fingerprint, old.kind) == (new.fingerprint, new.kind)), None)
        if same is None and staged.insert is None:
            # Another of the files was a later edition of it.
            return IngestReport(new, unchanged=True)
        if same:
            return self._keep(staged, same, [old for old in earlier if old != same], moved=same in earlier)
        if staged.slot in self._copies:
            new = replace(new, path=self._before[staged.slot].path)
        earlier += [old for old in known.values() if old not in earlier and identity.is_other_edition(db, staged, old)]
        lists = [old for old in earlier if old.kind in _WITH_ENTRIES and new.kind in _WITH_ENTRIES]
        came, went = sources.staged_changes(db, staged.slot, lists) if lists else ((), ())
        self._remove(earlier, new)
        new = sources.add(db, new, self._first_free_id + staged.slot, staged.sample)
        if staged.insert:
            staged.insert(new)
        return IngestReport(
            new, False, tuple(old.name for old in earlier), came, went, tuple(staged.notes), staged.shown
        )

    def _keep(self, staged: Staged, same: Source, ousted: Sequence[Source], *, moved: bool) -> IngestReport:
        self._remove(ousted, same)
        path = staged.source.path
        if moved and staged.slot not in self._copies:
            sources.relocate(self._db, same, path)
            notes = [f"it was {same.name}"] * (same.path != path)
        else:
            notes = [f"{path} is a copy of it"]
        replaced = tuple(old.name for old in ousted)
        return IngestReport(same, not ousted, replaced, notes=(*staged.notes, *notes))

    def _remove(self, earlier: Sequence[Source], successor: Source) -> None:
        for old in earlier:
            sources.remove(self._db, old)
            drop_quotations(self._db, old, successor)
