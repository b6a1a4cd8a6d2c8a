"""The end of a game, beside the revealed board."""

import re
from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Grid, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Footer, Label

from ...session.play import Session
from ...session.sharing import game_code, share_text
from ..board.board import SCROLL_KEYS, Board
from ..common.controls import KeyButton
from ..common.keys import HELP, QUIT, command
from ..common.navigation import PlayAnother, Review
from ..common.screens import Page

_CODE_LINE = re.compile(r".{1,23}$|.{1,22}-")  # Textual would break a code inside a group


class GameOverDialog(Page[None], ModalScreen[None]):
    """The result, and the ways on from it."""

    AUTO_FOCUS = ""  # or an Enter held down from the last shot would press a button
    BINDINGS = [
        command("n", "new_game", "New", "New game"),
        command("v", "review", "Review", "Review this game"),
        command("c", "copy", "Copy", "Copy the result"),
        command("s", "app.setup", "Setup", "Back to setup"),
        command("escape", "dismiss", "Board", "Look at the board"),
        command("g", "app.history", "History", "History and statistics", show=False),
        *SCROLL_KEYS,
        HELP,
        QUIT,
    ]

    def __init__(self, session: Session, board: Board) -> None:
        super().__init__(classes="-duel" if session.record.duel else None)
        self._session, self._board = session, board

    def compose(self) -> ComposeResult:
        state = self._session.state
        assert state.ending
        with VerticalScroll(
            classes="card -won" if state.ending.won else "card", can_focus=False
        ) as card:
            card.border_title = "Victory" if state.ending.won else "Game over"
            if state.unranked:
                card.border_subtitle = state.unranked[0].capitalize()
            yield Label(state.ending.message, id="message", markup=False)
            yield Label(state.ending.score, id="score")
            yield Label("\n".join(_CODE_LINE.findall(game_code(self._session))), id="code")
            with Grid():
                yield KeyButton("n", "New", "screen.new_game")
                yield KeyButton("v", "Review", "screen.review")
                yield KeyButton("c", "Copy", "screen.copy")
                yield KeyButton("s", "Setup", "app.setup")
                yield KeyButton("esc", "Board", "screen.dismiss")
                yield KeyButton("q", "Quit", "app.quit")
        yield Footer(compact=True)

    def explanation(self) -> tuple[str, Sequence[str]]:
        """What the card offers."""
        return "Game over", [
            "The board shows every ship, and the arrows scroll a large one.",
            "A friend who enters the code plays this very sea.",
            "The copied result holds the code, and gives no ship away.",
        ]

    def action_scroll_cells(self, cols: int, rows: int) -> None:
        self._board.scroll_cells(cols, rows)

    def action_new_game(self) -> None:
        self.post_message(PlayAnother(self._session.record))

    def action_review(self) -> None:
        self.post_message(Review(self._session.record))

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(share_text(self._session))
        self.notify("Sent to the clipboard, if your terminal lets programs set it.")
