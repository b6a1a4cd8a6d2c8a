"""A result to paste to a friend."""

from textwrap import wrap

from ..engine.codes import encode
from ..engine.view import Answer
from .play import Session

_SQUARES = {Answer.MISS: "🟦", Answer.HIT: "🟧", Answer.SUNK: "🟥"}
_MOST_SQUARES = 100


def game_code(session: Session) -> str:
    """The code with which a friend plays this board."""
    return encode(session.record.rules, session.record.layout)


def code_in(text: str) -> str:
    """The code in a shared result, or else the text itself on one line."""
    return " ".join(text.rpartition("--code")[2].split())


def share_text(session: Session) -> str:
    """The answers in the order heard, which says nothing of where the shots fell."""
    state = session.state
    shots = state.target.view.shots
    lines = [" · ".join([f"Battleship: {state.title}", *state.tags])]
    if state.ending:
        lines.append(f"{'Won' if state.ending.won else 'Lost'}. {state.ending.score}")
    if len(shots) <= _MOST_SQUARES:
        lines += wrap("".join(_SQUARES[shot.answer] for shot in shots), 10)
    return "\n".join([*lines, f"battleship play --code {game_code(session)}"])
