"""The errors that placedict raises. Each message names the cause and what to do about it."""

from os import PathLike


class PlacedictError(Exception):
    """Base of every error that a user can put right."""


class InputError(PlacedictError):
    """A file that cannot be read as what it was taken to be."""

    def __init__(self, file: str | PathLike[str], line: int | None, problem: str, remedy: str) -> None:
        super().__init__(str(file), line, problem, remedy)
        self.file, self.line, self.problem, self.remedy = str(file), line, problem, remedy

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}, line {self.line}"
        return f"{place}: {self.problem}. {self.remedy}."


class StoreError(PlacedictError):
    """The store is missing, damaged, busy, unwritable or from a newer release."""


class NotFoundError(PlacedictError):
    """The store has no such name or source."""


class DownloadError(PlacedictError):
    """A file could not be fetched, and nothing was changed."""


class ModelError(PlacedictError):
    """A model cannot be found, loaded or trained."""


class ExportError(PlacedictError):
    """No dictionary was written."""


class TooLittleTextError(PlacedictError):
    """Discovery has too little to learn from."""
