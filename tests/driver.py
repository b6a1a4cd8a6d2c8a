"""The real app under Textual's Pilot, with input sent the way a terminal sends it."""

import asyncio
import unicodedata
from contextlib import asynccontextmanager, suppress

from rich.cells import cell_len
from textual import events
from textual.errors import NoWidget
from textual.geometry import Offset, Size
from textual.keys import KEY_NAME_REPLACEMENTS, key_to_character
from textual.renderables.tint import Tint
from textual.strip import Strip
from textual.worker import WorkerCancelled

from battleship_textual.tui.app import BattleshipApp
from battleship_textual.tui.common.card import ResultCard
from battleship_textual.tui.common.navigation import Open, Review, Train
from battleship_textual.tui.play.widgets import TargetBoard


def app_on(database, opening, place=False):
    """The app, about to open the front screen (None), a page by name, a review or an activity."""
    match opening:
        case None | Review():
            message = opening
        case "train":
            message = Train()
        case "daily" | "history":
            message = events.Callback(lambda: app.run_action(opening))
        case _:
            message = Open(opening, place)
    app = BattleshipApp(database, message)
    return app


@asynccontextmanager
async def playing(database, opening=None, size=(80, 24), place=False, animation="none"):
    app = app_on(database, opening, place)
    app.animation_level = animation
    app.repeats.seconds = 0  # a test means every key, however quickly it comes
    ResultCard.pause = TargetBoard.double_click = 0
    # From Python 3.12, `App.run` starts tasks at once, which changes the order of things.
    asyncio.get_running_loop().set_task_factory(getattr(asyncio, "eager_task_factory", None))
    async with app.run_test(size=size, notifications=True) as pilot:
        driver = Driver(pilot)
        await driver.settle()
        yield driver


def placed(screen, with_self):
    """The widgets that show on a screen, each with its geometry, from back to front."""
    found, waiting = [], [screen]
    while waiting:
        widget = waiting.pop()
        if widget.display:
            waiting += widget.children[::-1]
            if widget.visible and (with_self or widget is not screen):
                with suppress(NoWidget):
                    found.append((widget, screen.find_widget(widget)))
    return sorted(found, key=lambda pair: pair[1].order)


def strips_on(screen, with_self):
    for widget, geometry in placed(screen, with_self):
        if shown := geometry.visible_region:
            strips = widget.render_lines(shown.translate(-geometry.region.offset))
            for y, strip in enumerate(strips, shown.y):
                yield shown.x, y, strip.adjust_cell_length(shown.width)


def columns(strip):
    """The text in each column. The second column of a wide character has none."""
    if len(strip.text) == strip.cell_length:
        return strip.text
    return [column for char in strip.text for column in (char, "")[: cell_len(char)]]


def key_name(character):
    if character.isalnum():
        return character
    name = unicodedata.name(character).lower().replace("-", "_").replace(" ", "_")
    return KEY_NAME_REPLACEMENTS.get(name, name)


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self):
        return type(self.app.screen).__name__

    @property
    def state(self):
        return next(s.state for s in self.app.screen_stack if hasattr(s, "session"))

    @property
    def board(self):
        return next(s.board for s in self.app.screen_stack[::-1] if hasattr(s, "board"))

    @property
    def fired(self):
        return [shot.cell for shot in self.state.target.view.shots]

    def layers(self):
        """Each screen that shows, from the back, with the place and the strip of all it draws."""
        stack = self.app.screen_stack
        lowest = max(at for at, screen in enumerate(stack) if screen.styles.background.a == 1)
        return [(screen, strips_on(screen, screen is stack[lowest])) for screen in stack[lowest:]]

    @property
    def picture(self):
        """What the terminal would show, as strips of styled text."""
        width, height = self.app.size
        lines = [Strip.blank(width)] * height
        for screen, strips in self.layers():
            if 0 < (veil := screen.styles.background).a < 1:
                theme = self.app.ansi_theme
                lines = [Strip(Tint.process_segments(line, veil, theme)) for line in lines]
            for x, y, strip in strips:
                left, right = lines[y].crop(0, x), lines[y].crop(x + strip.cell_length, width)
                lines[y] = Strip.join([left, strip, right])
        return lines

    @property
    def text(self):
        """The same without its styles, which is much quicker."""
        lines = [[" "] * self.app.size.width for _ in range(self.app.size.height)]
        for _, strips in self.layers():
            for x, y, strip in strips:
                lines[y][x : x + strip.cell_length] = columns(strip)
        return "\n".join(map("".join, lines))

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
        return self.board.buttons[self.board.window.slots[cell]].region.offset

    def post_key(self, name):
        character = name if len(name) == 1 else key_to_character(name)
        key = key_name(name) if len(name) == 1 else name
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
        await self.press(" ".join(f"{' '.join(cell)} enter" for cell in cells))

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
        """Wait for the work in the background. Workers of no group only wait for a dialog."""
        for worker in [each for each in self.app.workers if each.group != "default"]:
            with suppress(WorkerCancelled):
                await worker.wait()
        await self.settle()
