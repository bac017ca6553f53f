"""Fetching official files into the folder beside the store, once they are known to be what they should be."""

from collections.abc import Sequence
from pathlib import Path

from placedict.errors import InputError
from placedict.files.outputs import check_room, write_outputs
from placedict.files.tables.skipped import Skipped
from placedict.ingest import download, recognise
from placedict.records import Download, IngestOptions, SourceKind
from placedict.runtime.progress import Progress, counted
from placedict.runtime.scratch import scratch_folder

FOLDER = "downloads"


def fetch_all(names: Sequence[str], store: Path, mirror: str | None, progress: Progress) -> list[Path]:
    wanted, folder = list(dict.fromkeys(map(download.named, names))), store.parent / FOLDER
    check_room(folder, [one.url.rpartition("/")[2] for one in wanted])
    with scratch_folder() as scratch:
        files = [_checked(one, download.fetch(one, scratch, mirror, progress), progress) for one in wanted]
        write_outputs(folder, files)
    return [folder / file.name for file in files]


def _checked(wanted: Download, file: Path, progress: Progress) -> Path:
    """A proxy or a moved page may answer with something else."""
    options, skipped = IngestOptions(), Skipped()
    try:
        parts = recognise.survey(file, options, skipped)
        read = recognise.read_names(file, parts, SourceKind.GAZETTEER, options, skipped)
        size = sum(1 for _ in counted(read.entries, f"Checking {file.name}", progress, every=2_000))
    except InputError as error:
        raise download.failure(wanted, error.problem) from None
    if read.format != wanted.format or not size:
        raise download.failure(wanted, "it is not the file that was expected")
    return file
