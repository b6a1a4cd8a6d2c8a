"""Numbered jobs shared among processes that never outlive the one that started them.

A job may be stuck in a C call, where no thread or signal handler of its process can run. So the
parent times the workers and kills them. If the parent is killed first, a keeper process kills them.
"""

import atexit
import ctypes
import faulthandler
import os
import signal
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing import get_context, parent_process, resource_tracker
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from ..odds.environment import ONE_THREAD, defaults

T = TypeVar("T")

_TICK = 0.1  # seconds between checks on a worker
_UNTIMED = -1
_STOPS = signal.SIGINT, signal.SIGTERM
_ENVIRONMENT = ONE_THREAD | {"PYTHONHASHSEED": "0"}  # so that every worker orders a set alike
_SPAWN = get_context("spawn")

_step = ctypes.c_int64()  # in a worker, the step of its job, in memory shared with its parent


class WorkerError(ChildProcessError):
    """A worker died or got stuck in job `number`. `step` is negative if no step had begun.

    `dump` is the stack of a stuck worker, as `faulthandler` writes it, or None if the worker died.
    """

    def __init__(self, number: int, step: int, dump: str | None = None) -> None:
        super().__init__("A worker process was killed, perhaps for lack of memory")
        self.number, self.step, self.dump = number, step, dump


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def begin_step(step: int) -> None:
    """Tell the parent, from inside a job, to time a new step. Steps count from 0."""
    _step.value = step


def in_order(
    job: Callable[[int], T], count: int, workers: int, patience: float | None = None
) -> Generator[T, None, None]:
    """Yield `job(0)`, `job(1)` and so on, or raise a job's error. Closing this stops the workers.

    The jobs are dealt out in turn, and a worker runs ahead only until its pipe is full. With
    `patience`, the seconds that a step may take, even a single worker is a process of its own.
    """
    if workers <= 1 and patience is None:
        yield from map(job, range(count))
        return
    pool = [_Worker(job, range(first, count, workers)) for first in range(workers)]
    with _started([worker.process for worker in pool]):
        for number in range(count):
            answer = pool[number % workers].answer(number, patience)
            if isinstance(answer, Exception):
                raise answer
            yield answer


class _Worker:
    """The parent's handle on the process that does the jobs with these numbers."""

    def __init__(self, job: Callable[[int], object], numbers: range) -> None:
        self._answers, answers = _SPAWN.Pipe(duplex=False)
        self._dumps, dumps = _SPAWN.Pipe(duplex=False)
        self._step = _SPAWN.RawValue(ctypes.c_int64, _UNTIMED)
        # Starting it drops these arguments, so that its pipes close when it dies.
        arguments = job, numbers, answers, dumps, self._step
        self.process = _SPAWN.Process(target=_serve, args=arguments)

    def answer(self, number: int, patience: float | None) -> Any:
        """Wait for a job's result. Time is counted in ticks, so a suspended run uses none."""
        step, waited = _UNTIMED, 0.0
        with suppress(EOFError, OSError):
            while not self._answers.poll(_TICK):
                before, step = step, self._step.value
                waited = waited + _TICK if step == before != _UNTIMED else 0
                if patience is not None and waited > patience:
                    return WorkerError(number, step, self._dump())
            return self._answers.recv()
        return WorkerError(number, self._step.value)

    def _dump(self) -> str:
        if sys.platform == "win32" or not self.process.pid:
            return ""
        os.kill(self.process.pid, signal.SIGUSR1)
        self.process.join(1)
        dump = os.read(self._dumps.fileno(), 1 << 16) if self._dumps.poll() else b""
        return dump.decode("unicode_escape", "replace")  # it spells out the accents in a path


@contextmanager
def _started(workers: Sequence[BaseProcess]) -> Iterator[None]:
    """Start the workers and their keeper, and kill them all afterwards."""
    running: list[BaseProcess] = []

    def start(process: BaseProcess) -> None:
        process.start()
        running.append(process)

    def kill() -> None:
        for process in running:
            process.kill()
            process.join()

    atexit.register(kill)  # or a program that ends with a run unfinished would wait for them
    try:
        with _stops_blocked(), defaults(_ENVIRONMENT):
            for worker in workers:
                start(worker)
            start(_SPAWN.Process(target=_keep, args=([w.pid for w in workers],), name="keeper"))
        yield
    finally:
        kill()
        atexit.unregister(kill)


def _serve(job: Callable[[int], T], numbers: range, answers: Any, dumps: Any, step: Any) -> None:
    """A worker's main loop. The pipes are `Any` because their classes differ between systems."""
    global _step
    _step = step
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPS)
        faulthandler.register(signal.SIGUSR1, dumps.fileno(), chain=True)  # dump, and then die
    with suppress(OSError):  # the parent has gone
        for number in numbers:
            try:
                answer: T | Exception = job(number)
            except Exception as error:
                answer = error
            begin_step(_UNTIMED)
            answers.send(answer)


def _keep(pids: list[int]) -> None:
    """Kill the workers if the parent is killed before it can."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if parent := parent_process():
        parent.join()
    for pid in pids:
        with suppress(OSError):  # it has ended by itself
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
