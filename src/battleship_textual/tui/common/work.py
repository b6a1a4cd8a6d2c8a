"""Slow work, done in threads so that the screen stays alive."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from threading import Lock
from typing import Any, TypeVar

from textual.app import App, ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Label, LoadingIndicator
from textual.worker import get_current_worker

from ...session.coaching import CoachError

T = TypeVar("T")

_UNNOTICED = 0.12  # seconds
_turns: defaultdict[str, Lock] = defaultdict(Lock)


def in_turn(produce: Callable[[], Iterable[T]]) -> Iterator[T]:
    """In a thread worker: the results of `produce`, until the worker is cancelled.

    A thread cannot be stopped, so the workers of a group take turns, lest cancelled ones pile up.
    """
    worker = get_current_worker()
    with _turns[worker.group]:
        try:
            for result in () if worker.is_cancelled else produce():
                if worker.is_cancelled:
                    return
                yield result
        except CoachError as error:  # it costs this answer, and not the game
            worker.node.app.notify(str(error), severity="error", markup=False)


class BusyDialog(ModalScreen[None]):
    """Says what the player is waiting for."""

    def __init__(self, words: str) -> None:
        super().__init__()
        self._words = words

    def compose(self) -> ComposeResult:
        with Vertical(classes="card"):
            yield Label(self._words)
            yield LoadingIndicator()


async def while_busy(app: App[Any], words: str, job: Callable[[], T]) -> T:
    """In an async worker: do `job` in a thread, showing `words` if the wait is noticeable."""
    task = asyncio.ensure_future(asyncio.to_thread(job))
    await asyncio.wait([task], timeout=_UNNOTICED)
    if not task.done():
        await app.push_screen(BusyDialog(words))
        await asyncio.wait([task])
        await app.pop_screen()
    return task.result()
