"""The review screen in a real pseudo-terminal: from a key sent to the answering text received."""

import fcntl
import os
import select
import struct
import subprocess
import termios
import time

from harness import PLACEDICT


class Terminal:
    def __init__(self, store):
        self._end, theirs = os.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 30, 100, 0, 0))
        self._process = subprocess.Popen(
            [PLACEDICT, "review", "--db", store], stdin=theirs, stdout=theirs, stderr=theirs
        )

    def seconds_until(self, text, keys=""):
        seen, start = b"", time.perf_counter()
        os.write(self._end, keys.encode())
        while text.encode() not in seen:
            assert select.select([self._end], [], [], 60)[0], f"{text} never appeared"
            seen += os.read(self._end, 1 << 20)
        return time.perf_counter() - start

    def pause(self, seconds):
        until = time.perf_counter() + seconds
        while (left := until - time.perf_counter()) > 0:
            if select.select([self._end], [], [], left)[0]:
                os.read(self._end, 1 << 20)

    def close(self):
        self._process.kill()
        self._process.wait()


def measure_review(store, keys):
    """The seconds until the first rows, until a key is painted (95th percentile), and for the slowest search.

    Keys come three a second, which is faster than anybody reads.
    """
    terminal = Terminal(store)
    try:
        first_rows = terminal.seconds_until("Listed")
        terminal.pause(1)
        presses = []
        for number in range(keys):
            presses.append(terminal.seconds_until(f" {number + 1}/", "pr"[number % 2]))
            terminal.pause(0.3)
        searches = []
        for text in ("三茶", "栄", "ないはずの名前"):
            terminal.seconds_until("Search names", "/")
            terminal.seconds_until(text[-1], text)
            terminal.pause(0.2)
            searches.append(terminal.seconds_until("Search: ", "\r"))
            terminal.pause(0.3)
    finally:
        terminal.close()
    return first_rows, sorted(presses)[keys * 95 // 100 - 1], max(searches)
