"""Keys and clicks take effect one at a time, in the order they arrived.

Textual sends each event to whichever widget has the focus or the pointer, and goes straight on to
the next. In a burst, the next is then routed before the first has moved the focus, scrolled the
board or opened a screen. Here each waits until the one before it has run its course.
"""

import asyncio
from collections import deque
from itertools import count

from textual import events
from textual.app import App
from textual.message_pump import MessagePump

_SPINS = 40  # turns of the event loop; most events are done well within them
_NAP = 0.001
_MOST_LAYOUT_NAPS = 200  # in a tiny terminal, a scrollbar can come and go for ever
_MOST_NAPS = 10_000  # so that a handler that never ends cannot lock the keyboard


class OrderedApp(App[None]):
    def __init__(self) -> None:
        super().__init__()
        self._waiting: deque[events.Event | None] = deque()  # None: only look at the size
        self._feeder: asyncio.Task[None] | None = None

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and event.key == "ctrl+j":
            event = events.Key("enter", "\r")  # as Enter arrives if typed while the app starts
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self._waiting.append(event)
            self._start_feeding()
            return
        await super().on_event(event)
        if isinstance(event, events.Resize):
            self._waiting.append(None)
            self._start_feeding()

    def simulate_key(self, key: str) -> None:
        # The footer turns a click into a key, which must take the click's place in the line.
        self._waiting.appendleft(events.Key(key, None))
        self._start_feeding()

    def between_events(self) -> bool:
        """Called when nothing else is going on. Returns whether it changed anything."""
        return False

    async def settled(self) -> None:
        """Wait until all input so far has taken effect."""
        await self._rest()
        while self._feeder and not self._feeder.done():
            await asyncio.shield(self._feeder)
            await self._rest()

    def _start_feeding(self) -> None:
        if self._feeder is None or self._feeder.done():
            self._feeder = asyncio.create_task(self._feed())

    async def _feed(self) -> None:
        try:
            while self._waiting and await self._rest():
                if not self.between_events() and (event := self._waiting.popleft()):
                    await super().on_event(event)
        except Exception as error:
            self._handle_exception(error)

    async def _rest(self) -> bool:
        """Wait until no widget has work in hand. False if the app is closing instead."""
        for turn in count():
            await asyncio.sleep(0 if turn < _SPINS else _NAP)
            if self._exit or self._closing or self._closed:
                return False
            if turn > _MOST_NAPS or (
                _idle(self)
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
