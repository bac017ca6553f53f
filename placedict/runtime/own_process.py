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
def hiding(*modules: str) -> Iterator[None]:
    """Inside, those that are not yet loaded seem not to be installed."""
    hidden = [name for name in modules if _is_ours and name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]
