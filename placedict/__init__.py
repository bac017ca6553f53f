"""Japanese place-name dictionaries that help MeCab and do not harm ordinary text."""

from typing import TYPE_CHECKING, Any

from placedict.errors import (
    DownloadError,
    ExportError,
    InputError,
    ModelError,
    NotFoundError,
    PlacedictError,
    StoreError,
)
from placedict.records import Decision, ExportFormat, NameFilter, NameRecord, Profile, SourceKind

if TYPE_CHECKING:
    from placedict.project import Project

__all__ = [
    "Decision",
    "DownloadError",
    "ExportError",
    "ExportFormat",
    "InputError",
    "ModelError",
    "NameFilter",
    "NameRecord",
    "NotFoundError",
    "PlacedictError",
    "Profile",
    "Project",
    "SourceKind",
    "StoreError",
]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `placedict --help` does not wait for SQLite.
    if name == "Project":
        from placedict.project import Project

        return Project
    raise AttributeError(name)
