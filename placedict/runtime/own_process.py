"""Savings that suit the command line and its workers, and would be rude inside somebody else's program."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_is_ours = False


def claim_process() -> None:
    global _is_ours
    _is_ours = True
    # Every stage makes millions of small tuples and no cycles, so most collections would be wasted.
    gc.set_threshold(50_000, 20, 100)


@contextmanager
def without_pandas() -> Iterator[None]:
    """sqlite-utils imports pandas wherever it is installed, for the sake of one type. That is slow and large."""
    if hidden := _is_ours and "pandas" not in sys.modules:
        sys.modules["pandas"] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        if hidden:
            del sys.modules["pandas"]
