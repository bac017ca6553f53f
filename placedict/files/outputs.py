"""Writing into a folder that may hold somebody's own files. Only what we wrote, and nobody edited, is replaced."""

import json
import shutil
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from placedict.errors import ExportError
from placedict.files.fingerprints import fingerprint
from placedict.files.staging import refuse_held, staging
from placedict.files.text_files import OUTPUT_RECORD

_KEPT = "earlier-export"


class Written(NamedTuple):
    """What is known of one file that we wrote."""

    digests: list[str]
    """Two while it is being replaced, so that a kill at any moment leaves it known."""
    confirmed: bool = True
    """False when it only looks untouched. A copy of it is then kept."""


Unrecorded = Callable[[Path], Mapping[str, Written]]
"""Recognises our files in a folder that has no record of them."""


def check_room(folder: Path, names: Collection[str], unrecorded: Unrecorded | None = None) -> None:
    """Refuse early, before long work, what `write_outputs` would refuse."""
    _refuse_foreign(folder, names, _record(folder, unrecorded))
    refuse_held(folder / name for name in names)


def write_outputs(folder: Path, files: Collection[Path], unrecorded: Unrecorded | None = None) -> tuple[str, ...]:
    """Copy finished files into the folder, or raise ExportError and change nothing. Returns notes for the user."""
    record, new = _record(folder, unrecorded), {file.name: fingerprint(file) for file in files}
    changing = [name for name in new if not _is_one_of(folder / name, [new[name]])]
    _refuse_foreign(folder, changing, record)
    refuse_held(folder / name for name in changing)
    doubtful = [name for name in changing if (folder / name).exists() and not record[name].confirmed]
    with staging(folder) as staged:
        for file in files:
            if file.name not in changing:
                # It may be open in another program. Its date tells which of two exports is the later.
                with suppress(OSError):
                    (folder / file.name).touch()
                continue
            shutil.copyfile(file, staged / file.name)
            if (folder / file.name).exists():
                # Somebody may have made the earlier one private.
                (staged / file.name).chmod((folder / file.name).stat().st_mode & 0o777 | 0o600)
        notes = _keep_copies(folder, doubtful)
        both = {name: Written([*record.get(name, Written([])).digests, digest]) for name, digest in new.items()}
        _save(folder, record | both)
    _save(folder, record | {name: Written([digest]) for name, digest in new.items()})
    return notes


def _refuse_foreign(folder: Path, names: Iterable[str], record: Mapping[str, Written]) -> None:
    if folder.exists() and not folder.is_dir():
        raise ExportError(f"{folder} is a file. Give a folder to write into.")
    problems = [
        f"{folder / name} {'was edited after placedict wrote it' if name in record else 'is not as placedict wrote it'}"
        for name in sorted(names)
        if (folder / name).exists() and not _is_one_of(folder / name, record.get(name, Written([])).digests)
    ]
    if problems:
        them = "them" if len(problems) > 1 else "it"
        raise ExportError(
            f"{'; '.join(problems)}. Nothing was written. Give another folder, or rename {them} and run this again."
        )


def _is_one_of(file: Path, digests: Collection[str]) -> bool:
    return file.is_file() and fingerprint(file) in digests


def _keep_copies(folder: Path, names: Collection[str]) -> tuple[str, ...]:
    if not names:
        return ()
    places = (folder / (_KEPT + f"-{number}" * (number > 1)) for number in count(1))
    kept = next(place for place in places if not any((place / name).exists() for name in names))
    kept.mkdir(exist_ok=True)
    for name in names:
        shutil.copy2(folder / name, kept / name)
    # So that ingesting the folder leaves them out.
    _save(kept, _record(kept, None) | {name: Written([fingerprint(kept / name)]) for name in names})
    return (f"Nothing records whether the earlier {', '.join(names)} had been edited, so {kept} has a copy.",)


def _record(folder: Path, unrecorded: Unrecorded | None) -> dict[str, Written]:
    with suppress(OSError, ValueError, TypeError, AttributeError):
        return {name: Written(**one) for name, one in json.loads((folder / OUTPUT_RECORD).read_bytes()).items()}
    return dict(unrecorded(folder)) if unrecorded else {}


def _save(folder: Path, record: Mapping[str, Written]) -> None:
    with staging(folder) as staged:
        text = json.dumps({name: one._asdict() for name, one in record.items()}, indent=1, sort_keys=True)
        (staged / OUTPUT_RECORD).write_bytes(f"{text}\n".encode())
