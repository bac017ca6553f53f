"""Whether a folder is one source, or holds several."""

from collections.abc import Sequence
from pathlib import Path

from placedict.errors import InputError
from placedict.files.tables.members import data_files
from placedict.files.tables.skipped import Skipped
from placedict.ingest import recognise
from placedict.records import IngestOptions, Source, SourceKind


def sources_in(
    folder: Path, kind: SourceKind | None, options: IngestOptions, known: Sequence[Source], skipped: Skipped
) -> list[Path]:
    """A folder of one kind is one source. Logs stay apart, since they rotate, and so do files that already are."""
    place = folder.resolve()
    own = next((source for source in known if source.path == str(place)), None)
    if own and (kind or own.kind) is not SourceKind.QUERIES:
        return [folder]
    is_split = any(place in Path(source.path).parents for source in known)
    kind = kind or (own.kind if own else None)
    if kind and kind is not SourceKind.QUERIES and not is_split:
        return [folder]
    paths = list(dict.fromkeys(file.path for file in data_files(folder, options.encoding, skipped)))
    # A log that has just been rotated is empty.
    for path in [path for path in paths if not path.stat().st_size]:
        skipped.add("files skipped for being empty", path.name)
        paths.remove(path)
    if kind:
        return paths or [folder]
    stored = {source.path: source.kind for source in known}
    found = {path: stored.get(str(path.resolve())) or _kind(path, options) for path in paths}
    clear = [path for path in paths if found[path]]
    kinds = {found[path] for path in clear}
    is_whole = len(clear) >= 0.75 * len(paths) or _is_one_data_set(folder, options)
    if not clear or (len(kinds) == 1 and not is_split and is_whole and SourceKind.QUERIES not in kinds):
        return [folder]
    for path in paths:
        if not found[path]:
            skipped.add("files skipped for being unclear; ingest one alone to see why", path.name)
    return clear


def _kind(path: Path, options: IngestOptions) -> SourceKind | None:
    try:
        parts = recognise.survey(path, options, Skipped())
        has_rows = any(part.table is None or any(one.values for one in part.table.profiles) for part in parts)
        return recognise.settled_kind(path, parts, options) if has_rows else None
    except InputError:
        return None


def _is_one_data_set(folder: Path, options: IngestOptions) -> bool:
    """An unpacked feed or registry, some of whose files mean nothing alone."""
    from placedict.ingest import addresses

    try:
        parts = recognise.survey(folder, options, Skipped())
    except InputError:
        return False
    return (folder / "stops.txt").exists() or any(part.table and addresses.is_positions(part.table) for part in parts)
