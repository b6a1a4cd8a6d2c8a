"""Why the answers of a game on paper cannot all be true."""

from bisect import bisect_left
from collections.abc import Sequence

from ..engine.answers import ContradictionError, parse_position
from ..engine.errors import BattleshipError, quoted
from ..engine.rules import Rules
from ..engine.view import View
from ..odds.probability import ImpossiblePositionError, odds


def checked_position(rules: Rules, answers: Sequence[str]) -> View:
    """Read `CELL=ANSWER` words, or raise an error that names the first impossible one."""
    if _fault(rules, answers):
        raise BattleshipError(_first_fault(rules, answers))
    return parse_position(rules, answers)


def _fault(rules: Rules, answers: Sequence[str]) -> str | None:
    try:
        odds(parse_position(rules, answers))
    except ContradictionError as error:
        return str(error)
    except ImpossiblePositionError:
        return (
            "No layout of the fleet gives it" + " after those before it" * (len(answers) > 1) + "."
        )
    return None


def _first_fault(rules: Rules, answers: Sequence[str]) -> str:
    """Find by halving the answer that made the position impossible, as no later one can undo it."""
    count = bisect_left(range(len(answers)), True, key=lambda n: bool(_fault(rules, answers[:n])))
    if not count:
        return (
            f"That position is impossible: the fleet cannot fit a {rules.rows}x{rules.cols} board."
        )
    culprit = f"answer {count}, {quoted(answers[count - 1])}"
    return f"That position is impossible from {culprit}. {_fault(rules, answers[:count])}"
