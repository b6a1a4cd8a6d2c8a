"""The result card that ends a game or a puzzle, and the dialog that shares it."""

import time
from collections.abc import Sequence
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid, Horizontal, HorizontalGroup, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Digits, Label

from .controls import KeyButton, KeyFooter
from .screens import Dialog, Page
from .text import GOOD, KEY, S, lines, set_titles


class ResultCard(Page[S], ModalScreen[Any]):
    """A card beside the finished board. A subclass gives its contents and its keys."""

    AUTO_FOCUS = ""  # or an Enter held down from the last move would press a button

    pause = 0.8  # seconds without a key that show that the player has stopped typing

    def __init__(
        self, state: S, heading: str, tags: Sequence[str], *, won: bool, message: str
    ) -> None:
        super().__init__(state)
        self._heading, self._tags = heading, tags
        self._won, self._message = won, message
        self._last_key = time.monotonic()

    def compose(self) -> ComposeResult:
        card = Vertical(classes="card").set_class(self._won, "-won")
        with Horizontal(id="body"), Vertical(classes="side"), card:
            yield from self.contents()
            with Grid(id="ways-on"):
                for at, (key, words, action) in enumerate(self.buttons()):
                    button = KeyButton(key, words, action, id=action.partition(".")[2])
                    yield button.set_class(at == 0, "-main")
        yield Label(Content.styled(self._message, GOOD if self._won else "bold"), id="message")
        yield KeyFooter(at_once=True)

    def on_resize(self) -> None:
        self.call_after_refresh(set_titles, self.query_one(".card"), [self._heading], self._tags)

    def on_key(self, event: events.Key) -> None:
        """The card comes unasked, so keep from it an Enter that was still meant for the board."""
        typing, self._last_key = abs(event.time - self._last_key) < self.pause, event.time
        if event.key == "enter" and typing and not self.focused:
            event.stop()

    def contents(self) -> ComposeResult:
        """The widgets above the buttons."""
        raise NotImplementedError

    def buttons(self) -> Sequence[tuple[str, str, str]]:
        """The key, words and action of each button. Enter stands for the first."""
        raise NotImplementedError


def headline(figure: str, notes: Sequence[Content | str]) -> HorizontalGroup:
    """A large figure, with up to three lines beside it on what it means."""
    if figure == "0":  # alone, a large zero looks like an empty box
        first = Content.assemble(("0 ", KEY), notes[0])
        return HorizontalGroup(Label(lines([first, *notes[1:3]])), id="headline")
    return HorizontalGroup(Digits(figure), Label(lines(notes[:3])), id="headline")


class ShareDialog(Dialog[None]):
    """Shows what was sent to the clipboard, since the app cannot know whether that worked."""

    AUTO_FOCUS = "VerticalScroll"
    BINDINGS = [Binding("enter", "dismiss", show=False)]

    def __init__(self, text: str, heading: str) -> None:
        super().__init__()
        self._text, self.heading = text, heading

    def contents(self) -> ComposeResult:
        with VerticalScroll():
            yield Label(self._text, markup=False)
        advice = "This was sent to the clipboard. It is also printed when you quit."
        yield Label(advice, classes="muted")
        yield KeyButton("esc", "Close", "screen.dismiss")

    def on_mount(self) -> None:
        # An address that is wrapped cannot be selected whole.
        longest = max(map(len, self._text.split()))
        self.query_one(".card").styles.width = longest + 6
