"""Work on all cores. Processes, because MeCab holds Python's lock while it parses."""

import atexit
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import TypeVar

from placedict.runtime.own_process import claim_process
from placedict.runtime.parent import wait_for_end

Item = TypeVar("Item")
Result = TypeVar("Result")

_IDLE_SECONDS = 120
# With psutil installed, loky would take a worker that has loaded a model for one that leaks, and restart it.
_WORKER_SETTINGS = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e12"}
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def parallel_map(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Results in order, with only a few items in flight. A small job is done here, to save starting workers."""
    rest = iter(items)
    first = list(islice(rest, 3))
    if len(first) < 3 or CORES == 1:
        yield from map(work, chain(first, rest))
        return
    # Unlike multiprocessing, loky does not import the caller's script again in each worker.
    from loky import get_reusable_executor

    with _interrupts_ignored():
        pool = get_reusable_executor(
            CORES, timeout=_IDLE_SECONDS, initializer=_start_worker, initargs=(os.getpid(),), env=_WORKER_SETTINGS
        )
        running = deque(pool.submit(work, item) for item in first)
    try:
        for item in rest:
            running.append(pool.submit(work, item))
            if len(running) > 2 * CORES:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    except BaseException:
        pool.shutdown(kill_workers=True)
        raise


@contextmanager
def _interrupts_ignored() -> Iterator[None]:
    """Workers that start now inherit this, so Ctrl-C reaches only the parent, which stops them."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _start_worker(parent: int) -> None:
    """It ends with its parent."""

    def watch() -> None:
        wait_for_end(parent)
        os._exit(1)

    claim_process()
    # The parent waits for its workers, and taking their tables apart would be a tenth of a short job.
    atexit.register(os._exit, 0)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
