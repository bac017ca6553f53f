"""Japanese paths for a library that hands UTF-8 to C's own file functions, as Annoy does."""

import locale
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def utf8_paths() -> Iterator[None]:
    """Windows would read those bytes in its code page, and find no file."""
    if sys.platform != "win32":
        yield
        return
    before = locale.setlocale(locale.LC_CTYPE)
    locale.setlocale(locale.LC_CTYPE, ".UTF-8")
    try:
        yield
    finally:
        locale.setlocale(locale.LC_CTYPE, before)
