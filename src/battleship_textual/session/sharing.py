"""A result to paste to a friend, and reading one that a friend has sent."""

import re
from dataclasses import dataclass
from textwrap import wrap

from ..engine.codes import encode
from ..engine.describe import plural
from ..engine.match import Side
from ..engine.rules import Rules, Scoring
from ..engine.shared_result import SharedResult
from ..engine.view import Answer
from .play import Session
from .result import Result

_SQUARES = {Answer.MISS: "🟦", Answer.HIT: "🟧", Answer.SUNK: "🟥"}
_MOST_SQUARES = 100
_CODE = re.compile(r"\s*(?:\w+-\s*)+\w+")


@dataclass(frozen=True)
class Rival:
    """A friend's result on the same board, and their skill if they shared it."""

    result: Result
    skill: float | None


def game_code(session: Session) -> str:
    """The code with which a friend plays this board."""
    return encode(session.record.rules, session.record.layout)


def code_in(text: str) -> str:
    """The code in a shared result, or else the text itself on one line."""
    _, flag, rest = text.rpartition("--code")
    # A chat may have broken the code over two lines, or have more words after it.
    found = _CODE.match(rest) if flag else None
    return " ".join((found[0] if found else rest).split())


def share_text(session: Session, skill: float | None = None) -> str:
    """The result, and the answers in the order heard, which say nothing of where the shots fell."""
    state, result = session.state, Result.of(session.match.games[Side.PLAYER])
    shots = state.target.view.shots
    outcome = f"Won. Score: {result}"
    if not result.won:
        outcome = f"Lost. {result}, {plural(result.hits or 0, 'cell')} hit"
    lines = [
        " · ".join([f"Battleship: {state.title}", *state.tags]),
        outcome + ("" if skill is None else f" · Skill {skill:.0%}"),
    ]
    if len(shots) <= _MOST_SQUARES:
        lines += wrap("".join(_SQUARES[shot.answer] for shot in shots), 10)
    return "\n".join([*lines, f"battleship play --code {game_code(session)}"])


def rival_in(shared: SharedResult | None, rules: Rules) -> Rival | None:
    """What a shared result, if there is one, comes to under these rules."""
    if shared is None:
        return None
    # The ships sunk are a score in some games. In the others, they stand for a loss without one.
    scoring = rules.scoring if shared.counts is Scoring.SHIPS_SUNK else shared.counts
    ships = len(rules.fleet)
    result = Result(
        won=shared.won,
        scoring=scoring,
        score=shared.figure if scoring is shared.counts else None,
        sunk=ships if shared.won else shared.figure,
        ships=ships,
        hits=shared.hits,
    )
    return Rival(result, shared.skill)
