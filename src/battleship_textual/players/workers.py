"""Numbered jobs shared among processes that never outlive the one that started them."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from multiprocessing.connection import wait
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")

_MOST_ON_WINDOWS = 61
_AHEAD = 4  # batches for each worker: a slow one idles nobody, and memory stays flat
_STOPS = signal.SIGINT, signal.SIGTERM


def worker_count(wanted: int | None = None) -> int:
    """Count the workers to use: as many as wanted or one for each core, if the system allows."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    count = wanted or cores or 1
    return min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count


def in_order(
    job: Callable[[int], T], count: int, workers: int, batch: int, *, apart: bool = False
) -> Generator[T, None, None]:
    """Yield `job(0)`, `job(1)` and so on. Closing this stops the workers at once.

    With `apart`, even a single worker is a process of its own. Raise what a job raises, or
    ChildProcessError if a worker dies.
    """
    if workers <= 1 and not apart:
        yield from map(job, range(count))
        return
    context = get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, context, _begin, (lifeline,))
    running: deque[Future[list[T]]] = deque()
    try:
        # Left from right to left: the workers end first, so the pool has none to wait for.
        with pool, lifeline, held:
            for start in range(0, count, batch):
                with _stops_blocked():  # this may start a worker, which inherits the block
                    running.append(pool.submit(_run, job, range(count)[start : start + batch]))
                if len(running) >= _AHEAD * workers:
                    yield from running.popleft().result()
            while running:
                yield from running.popleft().result()
    except BrokenExecutor:
        raise ChildProcessError("A worker process was killed, perhaps for lack of memory") from None


def _run(job: Callable[[int], T], numbers: range) -> list[T]:
    return [job(number) for number in numbers]


def _begin(lifeline: Any) -> None:  # a pipe's class differs from one system to another
    """Leave Ctrl+C to the parent, and end when it lets go of the lifeline or dies."""

    def watch() -> None:
        wait([lifeline])
        signal.raise_signal(signal.SIGTERM)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPS)
    Thread(target=watch, daemon=True).start()


@contextmanager
def _stops_blocked() -> Iterator[None]:
    """Hold back Ctrl+C and SIGTERM, which would give a half-started worker a traceback."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
