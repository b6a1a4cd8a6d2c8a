"""What the screens have in common, and the dialogs that any of them can open."""

from collections.abc import Mapping, Sequence
from itertools import starmap
from pathlib import Path
from typing import Any, TypeVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid, HorizontalGroup, Vertical, VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.screen import ModalScreen, Screen
from textual.widgets import Label, OptionList

from . import keymap
from .controls import KeyButton
from .keys import QUIT, listed
from .text import KEY, STATE, Bound, S

T = TypeVar("T")

_PACKAGE = Path(__file__).resolve().parents[2]
# A wheel holds the style sheets inside the package, and a checkout has them at its top.
STYLES = _PACKAGE / "styles" if (_PACKAGE / "styles").is_dir() else _PACKAGE.parents[1] / "styles"

SMALLEST = Size(76, 20)
HEADING = SMALLEST.width - 6
"""The longest heading that the help can always show."""


class Page(Screen[Any], Bound[S]):
    """A screen that owns one `state`, follows the terminal's size, and can explain itself."""

    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-squat"), (24, "-short"), (34, "-tall"), (46, "-towering")]
    WAY_BACK = "setup"  # the app's action for Esc in a game or puzzle that this page has opened

    def __init__(self, state: S) -> None:
        super().__init__()
        self.set_reactive(STATE, state)

    @on(events.ScreenResume)
    def show_unsaved(self) -> None:
        """Put up the badge that the style sheet shows for as long as work cannot be saved."""
        if self.app.has_class("-unsaved") and not self.query("#unsaved"):
            self.mount(Label("NOT SAVED", id="unsaved"))

    def on_compose(self) -> None:
        """Take the classes for this size now. Styling every widget again for them takes 65 ms."""
        both = self.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS
        for breakpoints, space in zip(both, self.app.size, strict=True):
            self.add_class([name for least, name in breakpoints if least <= space][-1])

    @property
    def question(self) -> object:
        """On a page that asks one thing after another, an object that is new for each."""
        return None

    def explanation(self) -> tuple[str, Sequence[str]]:
        """The heading and the sentences that the help shows above the keys."""
        raise NotImplementedError

    def action_back(self) -> None:
        self.dismiss()

    def action_help(self) -> None:
        self.app.push_screen(HelpDialog(self))


class Dialog(ModalScreen[T]):
    """A card over a page. A subclass gives its heading and its contents."""

    BINDINGS = [Binding("escape", "dismiss", show=False), QUIT]

    heading = ""

    def compose(self) -> ComposeResult:
        with Vertical(classes="card") as card:
            card.border_title = Content(self.heading)
            yield from self.contents()

    def contents(self) -> ComposeResult:
        raise NotImplementedError


class HelpDialog(Dialog[None]):
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS = [Binding("question_mark", "dismiss", show=False)]

    def __init__(self, page: Page[Any]) -> None:
        super().__init__()
        self.heading, self._sentences = page.explanation()
        self._keys = listed(page)

    def contents(self) -> ComposeResult:
        yield KeyButton("esc", "Close", "screen.dismiss")
        with VerticalScroll():
            yield Label("\n".join(self._sentences), markup=False)
            with Grid():
                for binding in self._keys:
                    yield Label(Content(self.app.get_key_display(binding)), classes="key")
                    yield Label(binding.tooltip)


class PickDialog(Dialog[int | None]):
    """A question with a few answers, each under its key. Returns the index of the one picked."""

    AUTO_FOCUS = "OptionList"

    def __init__(self, question: str, answers: Mapping[str, Content | str], first: int = 0) -> None:
        super().__init__()
        self.heading, self._keys = question, list(answers)
        self.options = OptionList(*starmap(self.option, answers.items()), compact=True)
        self.options.highlighted = first

    @staticmethod
    def option(key: str, words: Content | str) -> Content:
        return Content.assemble((f" {key} ", KEY), words)

    def contents(self) -> ComposeResult:
        yield self.options
        yield KeyButton("esc", "Cancel", "screen.dismiss", focus=False)

    def on_key(self, event: events.Key) -> None:
        if event.key in self._keys:
            event.stop()
            self.dismiss(self._keys.index(event.key))

    @on(OptionList.OptionSelected)
    def action_pick(self) -> None:
        self.dismiss(self.options.highlighted)


class QuitDialog(Dialog[None]):
    AUTO_FOCUS = ""

    heading = "Quit without saving?"

    def __init__(self, trouble: str) -> None:
        super().__init__()
        self._trouble = trouble

    def contents(self) -> ComposeResult:
        yield Label(f"{self._trouble} If you quit now, what is not saved is lost.", markup=False)
        with HorizontalGroup():
            yield KeyButton("esc", "Stay", "screen.dismiss")
            yield KeyButton(*keymap.QUIT, "app.quit")


class TooSmall(ModalScreen[None]):
    BINDINGS = [QUIT]

    def render(self) -> str:
        width, height = self.size
        loss = "\nQuitting now loses what could not be saved." * self.app.has_class("-unsaved")
        least = f"{SMALLEST.width}x{SMALLEST.height}"
        advice = f"Make it at least {least} to go on, or press q to quit."
        return f"The terminal is too small: {width}x{height}.\n{advice}{loss}"
