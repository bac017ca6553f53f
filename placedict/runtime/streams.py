"""What standard input and output are connected to."""

import errno
import os
import select
import stat
import sys
import time
from typing import IO


def is_file(stream: IO[bytes]) -> bool:
    """`seekable` is true of a pipe too, on Windows."""
    return stream.seekable() and (sys.platform != "win32" or stat.S_ISREG(os.fstat(stream.fileno()).st_mode))


def has_more(stream: IO[bytes], seconds: float) -> bool:
    """Whether there is something to read, now or within that time."""
    if is_file(stream):
        return True
    if sys.platform == "win32":
        deadline = time.monotonic() + seconds
        while not (is_ready := _has_bytes(stream)) and time.monotonic() < deadline:
            time.sleep(0.002)
        return is_ready
    return bool(select.select([stream], [], [], seconds)[0])


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls writing to one an invalid argument."""
    is_invalid_write = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or is_invalid_write


if sys.platform == "win32":
    import _winapi
    import msvcrt

    def _has_bytes(pipe: IO[bytes]) -> bool:
        """False too for a console, and for a pipe that has ended."""
        try:
            return bool(_winapi.PeekNamedPipe(msvcrt.get_osfhandle(pipe.fileno()))[0])
        except OSError:
            return False
