"""The end of a game, beside the revealed board."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Grid, Vertical
from textual.widgets import Label

from ...session.choices import another
from ...session.play import Session
from ...session.sharing import game_code, share_text
from ...session.state import Ending
from ..commands import key
from ..navigation import Play, Review
from ..widgets.controls import Action
from ..widgets.key_bar import KeyBar
from .base import QUIT, Dialog


class GameOverDialog(Dialog[None]):
    AUTO_FOCUS = ""  # or an Enter held down from the last shot would press a button
    BINDINGS: ClassVar[list[BindingType]] = [
        key("n", "new_game", "New", "New game"),
        key("v", "review", "Review", "Review this game"),
        key("c", "copy", "Copy", "Copy the result, without spoilers"),
        key("s", "app.setup", "Setup", "Back to setup"),
        key("escape", "dismiss", "Board", "Look at the board"),
        QUIT,
    ]

    def __init__(self, session: Session, ending: Ending) -> None:
        super().__init__(classes="-duel" if session.record.duel else None)
        self._session, self._ending = session, ending

    def compose(self) -> ComposeResult:
        ending = self._ending
        with Vertical(classes=f"card {'-won' if ending.won else '-lost'}") as card:
            card.border_title = "Victory" if ending.won else "Game over"
            yield Label(ending.message, id="message", markup=False)
            yield Label(ending.score, id="score")
            yield Label(f"Code {game_code(self._session)}", id="code")
            with Grid():
                yield Action("n", "New game", "screen.new_game")
                yield Action("v", "Review", "screen.review")
                yield Action("c", "Copy result", "screen.copy")
                yield Action("s", "Setup", "app.setup")
                yield Action("esc", "See board", "screen.dismiss")
                yield Action("q", "Exit", "app.quit")
        yield KeyBar()

    def action_new_game(self) -> None:
        self.post_message(Play(another(self._session.record), place=True))

    def action_review(self) -> None:
        self.post_message(Review(self._session.record))

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(share_text(self._session))
        self.query_one(".card").border_subtitle = "Result copied"
