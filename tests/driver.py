"""The real app under Textual's Pilot, with input sent the way a terminal sends it."""

import asyncio
from contextlib import asynccontextmanager, suppress

from textual import events
from textual.geometry import Offset, Size
from textual.keys import _character_to_key, key_to_character
from textual.worker import WorkerCancelled

from battleship_textual.tui.app import BattleshipApp


@asynccontextmanager
async def playing(database, record=None, size=(80, 24), place=False, animation="none"):
    app = BattleshipApp(database, record, place=place)
    app.animation_level = animation
    async with app.run_test(size=size, notifications=True) as pilot:
        driver = Driver(pilot)
        await driver.settle()
        yield driver


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self):
        return type(self.app.screen).__name__

    @property
    def state(self):
        return next(s.state for s in self.app.screen_stack if hasattr(s, "state"))

    @property
    def board(self):
        return self.app.screen.board

    @property
    def fired(self):
        return [shot.cell for shot in self.state.target.view.shots]

    @property
    def picture(self):
        """What the terminal would show, as strips of styled text."""
        app = self.app
        update = app.screen._compositor.render_update(True, app._background_screens)
        return [type(line[0]).join(line) for line in map(list, update.strips)]

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.picture)

    def text_of(self, widget):
        x, y, width, height = widget.region
        return "\n".join(
            line[x : x + width].rstrip() for line in self.text.splitlines()[y : y + height]
        )

    def find(self, text):
        """Where this text is on the screen."""
        for y, line in enumerate(self.text.splitlines()):
            if text in line:
                return Offset(line.index(text), y)
        raise AssertionError(f"{text!r} is not on the screen:\n{self.text}")

    def place_of(self, cell):
        return self.board.buttons[self.board.window.slot(cell)].region.offset

    def post_key(self, name):
        character = name if len(name) == 1 else key_to_character(name)
        key = _character_to_key(name) if len(name) == 1 else name
        self.app.post_message(events.Key(key, character))

    def post_mouse(self, kind, at, button=0):
        self.app.post_message(kind(None, *at, 0, 0, button, False, False, False, *at))

    def post_click(self, at, button=1):
        self.post_mouse(events.MouseDown, at, button)
        self.post_mouse(events.MouseUp, at, button)

    def post_resize(self, width, height):
        self.app.post_message(events.Resize(Size(width, height), Size(width, height)))

    async def settle(self):
        await self.app.settled()
        for _ in range(2):  # a repaint, and what was waiting for it
            painted = asyncio.Event()
            if self.app.is_running and self.app.screen.call_after_refresh(painted.set):
                with suppress(TimeoutError):
                    await asyncio.wait_for(painted.wait(), 1)
            await self.app.settled()

    async def press(self, keys):
        """Keys by name, all in one burst."""
        for name in keys.split():
            self.post_key(name)
        await self.settle()

    async def type(self, text):
        for character in text:
            self.post_key(character)
        await self.settle()

    async def call(self, *cells):
        await self.press(" ".join(f"/ {' '.join(cell)} enter" for cell in cells))

    async def click(self, target, button=1):
        """On some text, or at a position."""
        self.post_click(self.find(target) if isinstance(target, str) else target, button)
        await self.settle()

    async def point(self, kind, at):
        self.post_mouse(kind, at)
        await self.settle()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def resize(self, width, height):
        self.post_resize(width, height)
        await self.settle()

    async def coach(self):
        """Wait for the work in the background."""
        for worker in list(self.app.workers):
            with suppress(WorkerCancelled):
                await worker.wait()
        await self.settle()
