"""The result card that ends a game or a puzzle, and the dialog that shares it."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import (
    Grid,
    Horizontal,
    HorizontalGroup,
    Vertical,
    VerticalGroup,
    VerticalScroll,
)
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Digits, Label

from ..board.board import Board
from .controls import KeyButton, KeyFooter
from .navigation import Shared
from .readout import GOOD, frame, lines
from .screens import Dialog, Page

_SHARE_WIDTH = 74


class ResultCard(Page[None], ModalScreen[None]):
    """A card beside the finished board. A subclass gives its contents and its keys."""

    AUTO_FOCUS = ""  # or an Enter held down from the last move would press a button

    def __init__(
        self, board: Board, heading: str, tags: Sequence[str], *, won: bool, message: str
    ) -> None:
        super().__init__()
        self._board, self._heading, self._tags = board, heading, tags
        self._won, self._message = won, message

    def compose(self) -> ComposeResult:
        card = VerticalGroup(classes="card").set_class(self._won, "-won")
        with Horizontal(id="body"), Vertical(classes="side"), card:
            yield from self.contents()
            with Grid(id="ways-on"):
                for key, words, action in self.buttons():
                    yield KeyButton(key, words, action).set_class(key == "n", "-main")
        yield Label(Content.styled(self._message, GOOD if self._won else "bold"), id="message")
        yield KeyFooter()

    def on_resize(self) -> None:
        self.call_after_refresh(frame, self.query_one(".card"), [self._heading], self._tags)

    def contents(self) -> ComposeResult:
        """The widgets above the buttons."""
        raise NotImplementedError

    def buttons(self) -> Sequence[tuple[str, str, str]]:
        """The key, words and action of each button."""
        raise NotImplementedError

    def action_scroll_cells(self, cols: int, rows: int) -> None:
        """Scroll the board that lies under the card."""
        self._board.scroll_cells(cols, rows)


def headline(figure: str, notes: Sequence[Content | str]) -> HorizontalGroup:
    """A large figure, with up to three lines beside it on what it means."""
    return HorizontalGroup(Digits(figure), Label(lines(notes[:3])), id="headline")


class ShareDialog(Dialog[None]):
    """Shows a result, and sends it to the clipboard. Whether that worked cannot be known."""

    AUTO_FOCUS = "VerticalScroll"
    BINDINGS = [Binding("c,enter", "dismiss", show=False)]

    def __init__(self, text: str, heading: str = "Share your result") -> None:
        super().__init__()
        self._text, self._heading = text, heading

    def compose(self) -> ComposeResult:
        with Vertical(classes="card") as card:
            card.border_title = self._heading
            # An address that is wrapped cannot be selected whole.
            card.styles.width = max(_SHARE_WIDTH, *(len(word) + 6 for word in self._text.split()))
            with VerticalScroll():
                yield Label(self._text, markup=False)
            advice = "This was sent to the clipboard. It is also printed when you quit."
            yield Label(advice, classes="muted")
            yield KeyButton("esc", "Close", "screen.dismiss")

    def on_mount(self) -> None:
        self.app.copy_to_clipboard(self._text)
        self.post_message(Shared(self._text))
