"""Numbered jobs shared among processes that never outlive the one that started them.

A job may be stuck in a C call, where no thread or signal handler of its process can run. So all
that times a worker or ends it is done from outside.
"""

import atexit
import ctypes
import faulthandler
import os
import signal
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import get_context, parent_process, resource_tracker
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from time import monotonic
from typing import Any, Generic, TypeVar

from ..odds.environment import ONE_THREAD, defaults

T = TypeVar("T")

_MOST_ON_WINDOWS = 61
_AHEAD = 4  # batches for each worker: a slow one idles nobody, and memory stays flat
_TICK = 0.1  # seconds between looks at the workers
_UNTIMED = -1
_STOPS = signal.SIGINT, signal.SIGTERM
_ENVIRONMENT = ONE_THREAD | {"PYTHONHASHSEED": "0"}  # a set of texts has one order in every worker
_SPAWN = get_context("spawn")


class Progress(ctypes.Structure):
    """The job that a worker is at, and the step of that job, in memory shared with its parent."""

    _fields_ = (("number", ctypes.c_int64), ("step", ctypes.c_int64))


_progress = Progress()  # in a worker, its own


class WorkerDiedError(ChildProcessError):
    """A worker died at this job and step. The step is negative if none had begun."""

    def __init__(self, progress: Progress) -> None:
        super().__init__("A worker process was killed, perhaps for lack of memory")
        self.number: int = progress.number
        self.step: int = progress.step


class WorkerStuckError(WorkerDiedError):
    """A worker took too long over one step. `dump` is its stack, as `faulthandler` writes one."""

    def __init__(self, progress: Progress, dump: str) -> None:
        super().__init__(progress)
        self.dump = dump


def worker_count(wanted: int | None = None) -> int:
    """Count the workers to use: as many as wanted or one for each core, if the system allows."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    count = wanted or cores or 1
    return min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count


def begin_step(step: int) -> None:
    """Tell the parent, from inside a job, to time a new step. Steps count from 0."""
    _progress.step = step


def in_order(
    job: Callable[[int], T], count: int, workers: int, batch: int, patience: float | None = None
) -> Generator[T, None, None]:
    """Yield `job(0)`, `job(1)` and so on. Closing this stops the workers at once.

    With `patience`, the seconds that a step may take, even a single worker is a process of its
    own. Raise what a job raises, WorkerDiedError or WorkerStuckError.
    """
    if workers <= 1 and patience is None:
        yield from map(job, range(count))
        return
    unsent = 0
    answers: dict[int, list[T] | Exception] = {}  # by the first number of their batch
    with _started([_Worker(job, patience) for _ in range(workers)]) as crew:
        for first in range(0, count, batch):
            horizon = min(count, first + _AHEAD * workers * batch)
            while first not in answers:
                for worker in crew:
                    if not worker.numbers and unsent < horizon:
                        worker.give(range(count)[unsent : unsent + batch])
                        unsent += batch
                ready = wait([worker.pipe for worker in crew], _TICK)
                for worker in crew:
                    if worker.pipe in ready:
                        answers |= worker.take()
                    worker.check()
            answer = answers.pop(first)
            if isinstance(answer, Exception):
                raise answer
            yield from answer


class _Worker(Generic[T]):
    """The parent's hold on one process, which does a batch of jobs at a time."""

    def __init__(self, job: Callable[[int], T], patience: float | None) -> None:
        self.numbers = range(0)  # the batch in hand
        self.pipe, pipe = _SPAWN.Pipe()
        self._dumps, dumps = _SPAWN.Pipe(duplex=False)
        self._progress = _SPAWN.RawValue(Progress, 0, _UNTIMED)
        self._patience = patience
        self._seen, self._looked, self._waited = (0, _UNTIMED), monotonic(), 0.0
        # Starting it drops these arguments, so that its pipes close when it dies.
        self.process = _SPAWN.Process(target=_serve, args=(job, pipe, dumps, self._progress))

    def give(self, numbers: range) -> None:
        self.numbers = numbers
        with suppress(OSError):  # it has died, which `take` will tell
            self.pipe.send(numbers)

    def take(self) -> dict[int, list[T] | Exception]:
        numbers, self.numbers = self.numbers, range(0)
        try:
            return {numbers.start: self.pipe.recv()}
        except (EOFError, OSError):
            raise WorkerDiedError(self._progress) from None

    def check(self) -> None:
        now, place = monotonic(), (self._progress.number, self._progress.step)
        if place != self._seen or self._progress.step == _UNTIMED:
            self._waited = 0
        else:
            # A long gap between looks means that we were suspended, which is not the job's fault.
            self._waited += min(now - self._looked, 2 * _TICK)
        self._seen, self._looked = place, now
        if self._patience is not None and self._waited > self._patience:
            raise WorkerStuckError(self._progress, self._dump())

    def _dump(self) -> str:
        if sys.platform == "win32" or not self.process.pid:
            return ""
        os.kill(self.process.pid, signal.SIGUSR1)
        self.process.join(1)
        dump = os.read(self._dumps.fileno(), 1 << 16) if self._dumps.poll() else b""
        return dump.decode("unicode_escape", "replace")  # it spells out the accents in a path


@contextmanager
def _started(crew: list[_Worker[T]]) -> Iterator[list[_Worker[T]]]:
    """Start the workers and their keeper, and kill them all afterwards."""
    processes: list[BaseProcess] = []

    def kill() -> None:
        for process in processes:
            process.kill()
        for process in processes:
            process.join()

    atexit.register(kill)  # or a program that ends with a run unfinished would wait for them
    try:
        with _stops_blocked(), defaults(_ENVIRONMENT):
            for worker in crew:
                worker.process.start()
                processes.append(worker.process)
            pids = [process.pid for process in processes]
            keeper = _SPAWN.Process(target=_keep, args=(pids,), name="keeper")
            keeper.start()
            processes.append(keeper)
        yield crew
    finally:
        kill()
        atexit.unregister(kill)


def _serve(job: Callable[[int], object], pipe: Any, dumps: Any, progress: Progress) -> None:
    """Answer each batch with its results or its error. Pipes' classes differ between systems."""
    global _progress
    _progress = progress
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPS)
        faulthandler.register(signal.SIGUSR1, dumps.fileno(), chain=True)  # dump, and then die
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            pipe.send(_run(job, pipe.recv()))


def _run(job: Callable[[int], T], numbers: range) -> list[T] | Exception:
    results = []
    for number in numbers:
        _progress.number = number
        try:
            results.append(job(number))
        except Exception as error:
            return error
        finally:
            begin_step(_UNTIMED)
    return results


def _keep(pids: list[int]) -> None:
    """Kill the workers if the parent is killed before it can."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if parent := parent_process():
        parent.join()
    for pid in pids:
        with suppress(OSError):  # an idle worker ends by itself
            os.kill(pid, signal.SIGTERM if sys.platform == "win32" else signal.SIGKILL)


@contextmanager
def _stops_blocked() -> Iterator[None]:
    """Hold back Ctrl+C and SIGTERM, which would give a half-started worker a traceback."""
    if sys.platform == "win32":
        yield
    else:
        resource_tracker.ensure_running()  # left to the first worker's start, it lifts the block
        before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
