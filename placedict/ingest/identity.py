"""Which source a file is: the same one, a later state of one, or a new one."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from placedict.files.fingerprints import begins_with, has_content, is_in_place
from placedict.files.text_files import text_files
from placedict.ingest import periods, postal
from placedict.ingest.stage import Staged
from placedict.records import IngestOptions, Source, SourceKind
from placedict.store import Store, sources, usage

PERIODIC = (SourceKind.CORPUS, SourceKind.QUERIES)
_POSTAL_FORMATS = (*postal.TOWN_FORMATS, postal.OFFICES.format)


def at_path(known: Sequence[Source], path: str) -> Source | None:
    return next((source for source in known if source.path == path and not source.displaced), None)


def with_content(
    known: Sequence[Source], path: str, content: str, kind: SourceKind | None, given: IngestOptions
) -> Source | None:
    """The source that was read from these very bytes. A copy that is to be read another way is not that source."""

    def is_same(source: Source) -> bool:
        read_alike = kind in (None, source.kind) and given.columns.items() <= source.options.columns.items()
        return has_content(source, content) and (source.path == path or read_alike or not is_in_place(source))

    return min(filter(is_same, known), key=lambda source: source.path != path, default=None)


def remembered(given: IngestOptions, kind: SourceKind | None, before: Source | None, path: Path) -> IngestOptions:
    """What is not said again stays as it was, and what is given as "" is cleared. Trust is never remembered."""
    old = before.options if before else IngestOptions()
    if before and kind and kind is not before.kind and {kind, before.kind} & set(PERIODIC):
        old = replace(old, columns={})
    if old.encoding and _is_utf8(path) and not old.encoding.lower().startswith("utf"):
        old = replace(old, encoding=None)
    encoding, entry_kind, credit = (
        getattr(old, name) if getattr(given, name) is None else getattr(given, name) or None
        for name in ("encoding", "entry_kind", "credit")
    )
    columns = {role: heading for role, heading in (old.columns | given.columns).items() if heading}
    return IngestOptions(encoding, columns, entry_kind, credit, given.trust_pickle)


def continues(db: Store, staged: Staged, old: Source) -> bool:
    """Whether a corpus or log is `old` after an edit or with more added, even if it was renamed too."""
    new = staged.source
    if new.kind is not old.kind or new.kind not in PERIODIC:
        return False
    same_path, sample = new.path == old.path and not old.displaced, sources.sample_of(db, old)
    if sample is None:
        alike = _continues_unsampled(db, staged, old) if same_path or new.kind is SourceKind.QUERIES else False
    elif new.kind is SourceKind.CORPUS:
        alike = periods.texts_overlap(sample, staged.sample, may_shrink=same_path)
    elif same_path:
        alike = periods.queries_overlap(sample, staged.sample)
    else:
        alike = (sample, old.size) == (staged.sample, new.size)
    # The sample's last run may have grown.
    may_have_grown = same_path or (sample is not None and sample[:-1] == staged.sample[: len(sample) - 1])
    return (alike or (may_have_grown and begins_with(Path(new.path), old))) and (same_path or not is_in_place(old))


def is_other_edition(db: Store, staged: Staged, other: Source) -> bool:
    """Postal files are renamed every month, but one for another prefecture is not a new edition."""
    source = staged.source
    if other.kind is source.kind is SourceKind.VECTORS:
        return True
    is_postal = other.format == source.format and source.format in _POSTAL_FORMATS
    return is_postal and sources.staged_share_of_areas(db, staged.slot, other) >= 0.5


def _continues_unsampled(db: Store, staged: Staged, old: Source) -> bool:
    """0.1 took no samples, so the file is compared with what the store drew from the old one."""
    if old.kind is SourceKind.CORPUS:
        return periods.holds_snippets(staged.source, usage.some_contexts(db, periods.SAMPLE_SIZE))
    is_rotation = Path(staged.source.path).name.startswith(Path(old.path).stem)
    return is_rotation and usage.staged_terms_cover(db, staged.slot, sources.source_id(db, old))


def _is_utf8(path: Path) -> bool:
    """A file that needed --encoding may since have been saved as UTF-8."""
    opening = text_files(path, "utf-8")[0].opening()
    return not opening.isascii() and "\ufffd" not in opening
