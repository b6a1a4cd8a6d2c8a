"""A result to paste to a friend."""

from textwrap import wrap

from ...coach.review import Summary
from ...engine import Answer, Side, encode, plural
from ..daily import share_heading
from ..review.account import Account
from .play import Session
from .result import Result

_SQUARES = {Answer.MISS: "🟦", Answer.HIT: "🟧", Answer.SUNK: "🟥"}
_MOST_SQUARES = 100


def share_text(session: Session, summary: Summary | None = None) -> str:
    """The result, with a square for each answer. That does not show where the shots fell."""
    state, result = session.state, Result.of(session.match.games[Side.PLAYER])
    shots = state.target.view.shots
    outcome = f"Won. Score: {result}"
    if not result.won:
        outcome = f"Lost. {result}, {plural(result.hits or 0, 'cell')} hit"
    lines = [
        share_heading(state.title, state.daily, state.unranked),
        outcome + (f" · Skill {summary.skill:.0%}" if summary else ""),
    ]
    if summary:
        account = Account.of(summary)
        lines.append(
            f"{account} needed, had {account.fired:,}" if account.cut_short else str(account)
        )
    if len(shots) <= _MOST_SQUARES:
        lines += wrap("".join(_SQUARES[shot.answer] for shot in shots), 10)
    code = encode(state.rules, session.record.layout)
    return "\n".join([*lines, f"battleship play --code {code}"])
