"""Slow work, done in threads so that the screen stays alive."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from threading import Lock
from typing import Any, TypeVar

from textual.app import App, ComposeResult
from textual.containers import Vertical
from textual.dom import DOMNode
from textual.events import Callback
from textual.screen import ModalScreen
from textual.widgets import Label, LoadingIndicator
from textual.worker import get_current_worker

from ...engine import BattleshipError

T = TypeVar("T")

HOLDS_INPUT = "holds-input"
"""The group of workers that the next key or click waits for, since it may depend on the result."""

_UNNOTICED = 0.12  # seconds
_locks: defaultdict[str, Lock] = defaultdict(Lock)


@contextmanager
def errors_shown(node: DOMNode) -> Iterator[None]:
    """Show a BattleshipError as a toast, and go on after the block."""
    try:
        yield
    except BattleshipError as error:
        node.app.notify(str(error), severity="error", markup=False, timeout=15)


def in_background(
    node: DOMNode, group: str, job: Callable[[], Iterable[T | None]], take: Callable[[T], None]
) -> None:
    """Run `job` in a thread, and pass each of its results but None to `take` on the event loop.

    This cancels the group's earlier job, which stops at its next result. The new job waits for
    that, so that threads cannot pile up.
    """

    def run() -> None:
        worker = get_current_worker()
        with _locks[group], errors_shown(node):
            for result in () if worker.is_cancelled else job():
                if worker.is_cancelled:
                    return
                if result is not None:
                    node.post_message(Callback(partial(take, result)))

    node.run_worker(run, group=group, thread=True, exclusive=True)


class BusyDialog(ModalScreen[None]):
    def __init__(self, words: str) -> None:
        super().__init__()
        self._words = words

    def compose(self) -> ComposeResult:
        yield Vertical(Label(self._words), LoadingIndicator(), classes="card")


async def while_busy(app: App[Any], words: str, job: Callable[[], T]) -> T:
    """In an async worker: do `job` in a thread, showing `words` if the wait is noticeable."""
    task = asyncio.ensure_future(asyncio.to_thread(job))
    await asyncio.wait([task], timeout=_UNNOTICED)
    if not task.done():
        await app.push_screen(BusyDialog(words))
        await asyncio.wait([task])
        await app.pop_screen()
    return task.result()
