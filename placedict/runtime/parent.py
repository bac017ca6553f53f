"""Noticing that the program which started this one has ended, even by a kill."""

import os
import sys
import time
from contextlib import suppress


def wait_for_end(parent: int) -> None:
    if sys.platform == "win32":
        import _winapi

        # An orphan keeps its parent's id here. Opening a process fails once it is gone.
        with suppress(OSError):
            _winapi.WaitForSingleObject(_winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent), _winapi.INFINITE)
    else:
        while os.getppid() == parent:
            time.sleep(0.2)
