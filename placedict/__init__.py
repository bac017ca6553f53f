"""The places in Japanese text, and place-name dictionaries that help MeCab and do not harm ordinary text."""

from importlib import import_module
from types import ModuleType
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
    from placedict.shortcuts import count, tag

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
    "count",
    "tag",
]


class _Verb(ModuleType):
    """`tag` and `count` are subpackages, and Python binds those names to them. So the subpackages can be called."""

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        from placedict import shortcuts

        return getattr(shortcuts, self.__name__.rpartition(".")[2])(*arguments, **options)

    def __reduce__(self) -> tuple[Any, ...]:
        return import_module, (self.__name__,)


import_module("placedict.tag").__class__ = import_module("placedict.count").__class__ = _Verb


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `placedict --help` does not wait for SQLite.
    if name == "Project":
        from placedict.project import Project

        return Project
    raise AttributeError(name)
