"""The end of a game, beside the revealed board."""

import re
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Grid, Vertical
from textual.widgets import Label

from ...session.play import Session
from ...session.sharing import game_code, share_text
from ...session.state import Ending
from ..commands import key
from ..navigation import PlayAnother, Review
from ..widgets.bars import is_on_back
from ..widgets.board import SCROLL_KEYS, Board
from ..widgets.controls import Action
from ..widgets.key_bar import KeyBar
from .base import HELP, QUIT, Dialog

_CODE_LINE = re.compile(r".{1,30}$|.{1,29}-")  # Textual would break a code inside a group


class GameOverDialog(Dialog[None]):
    AUTO_FOCUS = ""  # or an Enter held down from the last shot would press a button
    BINDINGS: ClassVar[list[BindingType]] = [
        key("n", "new_game", "New", "New game"),
        key("v", "review", "Review", "Review this game"),
        key("c", "copy", "Copy", "Copy the result"),
        key("s", "app.setup", "Setup", "Back to setup"),
        key("escape", "dismiss", "Board", "Look at the board"),
        key("g", "app.history", "History", "History and statistics", show=False),
        *SCROLL_KEYS,  # nor may arrows, typed ahead, lead it to one
        HELP,
        QUIT,
    ]

    def __init__(self, session: Session, ending: Ending, board: Board) -> None:
        super().__init__(classes="-duel" if session.record.duel else None)
        self._session, self._ending, self._board = session, ending, board

    def compose(self) -> ComposeResult:
        ending = self._ending
        with Vertical(classes=f"card {'-won' if ending.won else '-lost'}") as card:
            card.border_title = "Victory" if ending.won else "Game over"
            if unranked := self._session.state.unranked:
                card.border_subtitle = f"No record: {unranked[0]}"
            yield Label(ending.message, id="message", markup=False)
            yield Label(ending.score, id="score")
            lines = _CODE_LINE.findall(f"Code {game_code(self._session)}")
            yield Label("\n".join(lines), id="code")
            with Grid():
                yield Action("n", "New game", "screen.new_game")
                yield Action("v", "Review", "screen.review")
                yield Action("c", "Copy result", "screen.copy")
                yield Action("s", "Setup", "app.setup")
                yield Action("esc", "See board", "screen.dismiss")
                yield Action("q", "Quit", "app.quit")
        yield KeyBar()

    def explanation(self) -> tuple[str, list[str]]:
        return "Game over", [
            "The board shows every ship, and the arrows scroll a large one.",
            "A friend who enters the code plays this very sea.",
            "The copied result holds the code, and gives no ship away.",
        ]

    def on_click(self, click: events.Click) -> None:
        if is_on_back(click):
            self.dismiss()

    def action_scroll_by(self, cols: int, rows: int) -> None:
        self._board.scroll_by(cols, rows)

    def action_new_game(self) -> None:
        self.post_message(PlayAnother(self._session.record))

    def action_review(self) -> None:
        self.post_message(Review(self._session.record))

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(share_text(self._session))
        self.query_one(".card").border_subtitle = "Result copied"
