"""Keys and clicks take effect one at a time, in the order they arrived.

Textual sends each event to whichever widget has the focus or the pointer, and goes straight on to
the next. In a burst, the next is then routed before the first has moved the focus, scrolled the
board or opened a screen. Here each waits until the one before it has run its course.
"""

import asyncio
from collections import deque
from itertools import count
from typing import Any

from textual import events
from textual._context import active_message_pump
from textual.app import App
from textual.await_complete import AwaitComplete
from textual.command import CommandPalette
from textual.message_pump import MessagePump
from textual.screen import Screen

from ..common.screens import Page
from ..common.work import HOLDS_INPUT

_DRIFT = 2  # cells by which the pointer may move between the two clicks of a double click
_SPINS = 40  # turns of the event loop; most events are done well within them
_NAP = 0.001
_MOST_LAYOUT_NAPS = 200  # in a tiny terminal, a scrollbar can come and go for ever
_MOST_NAPS = 10_000  # so that a handler that never ends cannot lock the keyboard


class RepeatGuard:
    """Drops a double click or a held key's repeat, if another question has come up in between."""

    seconds = 0.4

    def __init__(self) -> None:
        self._last: events.Key | events.MouseDown | None = None
        self._screen: Screen[Any] | None = None  # where the last to be admitted acted
        self._question: object = None
        self._dropped = False

    def admits(self, event: events.Event, screen: Screen[Any]) -> bool:
        """Say whether the event may act on this screen, which all earlier input has reached."""
        if isinstance(event, events.MouseUp):  # it shares the fate of its press
            return not (self._dropped and isinstance(self._last, events.MouseDown))
        if not isinstance(event, events.Key | events.MouseDown):
            return True
        question = screen.question if isinstance(screen, Page) else None
        moved_on = screen is not self._screen or question is not self._question
        self._dropped = moved_on and self._repeats(event)
        self._last = event  # even if it is dropped, so that a held key stays dropped
        if not self._dropped:
            self._screen, self._question = screen, question
        return not self._dropped

    def _repeats(self, event: events.Key | events.MouseDown) -> bool:
        last = self._last
        if last is None or abs(event.time - last.time) >= self.seconds:
            return False
        if isinstance(event, events.Key):
            return isinstance(last, events.Key) and event.key == last.key
        return (
            isinstance(last, events.MouseDown)
            and event.screen_offset.get_distance_to(last.screen_offset) <= _DRIFT
        )


class OrderedApp(App[None]):
    """An app that feeds its input to its widgets one event at a time, less unmeant repeats."""

    def __init__(self) -> None:
        super().__init__()
        self.repeats = RepeatGuard()
        self._waiting: deque[events.Event | None] = deque()  # None: only look at the size
        self._feeder: asyncio.Task[None] | None = None
        self._simulated: events.Key | None = None

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self._waiting.append(event)
            self._start_feeding()
        elif isinstance(event, events.AppBlur | events.AppFocus) and self._feeding:
            self._waiting.append(event)  # it moves the focus, so it must not overtake a key
        else:
            await super().on_event(event)

    def on_resize(self) -> None:
        self._waiting.append(None)
        self._start_feeding()

    def simulate_key(self, key: str) -> None:
        """Press a key before any waiting event, as a click on the footer does."""
        self._simulated = events.Key(key, None)
        self._waiting.appendleft(self._simulated)
        self._start_feeding()

    def pop_screen(self) -> AwaitComplete:
        """One click can close the palette twice, and the second must not close the page below."""
        asker = active_message_pump.get(None)
        is_stale = isinstance(asker, CommandPalette) and asker not in self.screen_stack
        return AwaitComplete() if is_stale else super().pop_screen()

    def between_events(self) -> bool:
        """Called when nothing else is going on. Returns whether it changed anything."""
        return False

    async def settled(self) -> None:
        """Wait until all input so far has taken effect."""
        while await self._rest() and self._feeder and self._feeding:
            await asyncio.shield(self._feeder)

    @property
    def _feeding(self) -> bool:
        return self._feeder is not None and not self._feeder.done()

    def _start_feeding(self) -> None:
        if not self._feeding:
            self._feeder = asyncio.create_task(self._feed())

    async def _feed(self) -> None:
        try:
            while self._waiting and await self._rest():
                event = None if self.between_events() else self._waiting.popleft()
                if event and (event is self._simulated or self.repeats.admits(event, self.screen)):
                    await super().on_event(event)
        except Exception as error:
            self._handle_exception(error)

    async def _rest(self) -> bool:
        """Wait until no widget is busy. False if the app is closing instead."""
        for turn in count():
            await asyncio.sleep(0 if turn < _SPINS else _NAP)
            if self._exit or self._closing or self._closed:
                return False
            if turn > _MOST_NAPS or (
                _idle(self)
                and not any(w.group == HOLDS_INPUT and not w.is_finished for w in self.workers)
                and (turn > _MOST_LAYOUT_NAPS or self._laid_out())
                and all(map(_idle, self._registry))
            ):
                break
        return True

    def _laid_out(self) -> bool:
        screen = self.screen
        return not (self._resize_timer or screen._layout_required or screen._scroll_required)


def _idle(node: MessagePump) -> bool:
    """Whether the node is asleep on an empty queue, which Textual has no public way to tell."""
    return node._message_queue.empty() and bool(node._message_queue.ready_event._waiters)
