"""A result to paste to a friend, and reading one that a friend has sent."""

import re
from dataclasses import dataclass
from textwrap import wrap

from ..engine.codes import encode
from ..engine.describe import plural
from ..engine.match import Side
from ..engine.rules import Rules, Scoring
from ..engine.view import Answer
from .play import Session
from .result import Result

_SQUARES = {Answer.MISS: "🟦", Answer.HIT: "🟧", Answer.SUNK: "🟥"}
_MOST_SQUARES = 100
_LONGEST = 5000
_CODE = re.compile(r"\s*(?:\w+-\s*)+\w+")
# The first release wrote "Score: none (2 of 4 sunk)" and "Score: 5 of 7 ships sunk", and no skill.
_RESULT_LINE = re.compile(
    r"(?P<end>Won|Lost)\. (?:Score: )?(?:none \()?(?P<figure>\d[\d,]{0,5})"
    r" (?P<unit>point|shot|of \d+(?: ships)? sunk)s?\)?"
    r"(?:, (?P<hits>\d{1,3}) cells? hit)?(?: · Skill (?P<skill>\d{1,3})%)?"
)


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


def shared_result(text: str) -> str | None:
    """The line of a shared result that tells how the game came out, if the text has one."""
    found = _RESULT_LINE.search(" ".join(text[:_LONGEST].split()))
    return found[0] if found else None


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


def rival_in(text: str | None, rules: Rules) -> Rival | None:
    """The result in a line that `shared_result` found, if there is one."""
    found = _RESULT_LINE.search(text or "")
    if found is None:
        return None
    won, figure, ships = (
        found["end"] == "Won",
        int(found["figure"].replace(",", "")),
        len(rules.fleet),
    )
    scoring = {"point": Scoring.SHOTS_LEFT, "shot": Scoring.SHOTS_MADE}.get(found["unit"])
    scored = scoring is not None or rules.scoring is Scoring.SHIPS_SUNK
    result = Result(
        won=won,
        scoring=scoring or rules.scoring,
        score=figure if scored else None,
        sunk=ships if won else figure,
        ships=ships,
        hits=int(found["hits"]) if found["hits"] else None,
    )
    return Rival(result, int(found["skill"]) / 100 if found["skill"] else None)
