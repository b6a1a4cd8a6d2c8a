"""The coach's work, done off the interface's thread."""

from collections.abc import Callable, Iterable
from threading import Lock
from typing import TypeVar

from textual.widget import Widget
from textual.worker import Worker, get_current_worker

T = TypeVar("T")

_turns: dict[str, Lock] = {}


def stream(
    widget: Widget, job: str, produce: Callable[[], Iterable[T]], receive: Callable[[T], object]
) -> Worker[None]:
    """Run `produce` in a thread, and hand each result to `receive` on the interface's thread.

    Starting a job again, or removing the widget, abandons the earlier run and drops its results.
    """
    turn = _turns.setdefault(job, Lock())

    def deliver(worker: Worker[None], result: T) -> None:
        if not worker.is_cancelled:
            receive(result)

    def work() -> None:
        worker = get_current_worker()
        with turn:  # a thread cannot be stopped, so abandoned runs would pile up side by side
            for result in () if worker.is_cancelled else produce():
                if worker.is_cancelled:
                    return
                widget.call_later(deliver, worker, result)

    return widget.run_worker(work, group=job, thread=True, exclusive=True)
