"""`battleship odds`: the odds for a game played on paper."""

import json
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from ..coach.hint import Hint, hint
from ..engine.errors import BattleshipError, quoted
from ..engine.notation import cell_name
from ..engine.rules import Rules
from ..odds.probability import ImpossiblePositionError, Odds, odds
from ..plain.boards import heat_map
from .position import ContradictionError, parse_position


def show_odds(rules: Rules, answers: Sequence[str], as_json: bool) -> None:
    """Print each cell's chance of a ship after these answers, and the best shot."""
    if _fault(rules, answers):
        raise BattleshipError(_first_fault(rules, answers))
    view = parse_position(rules, answers)
    found = odds(view)
    afloat = any(found.probabilities[cell] for cell in view.unopened)
    best = hint(view) if afloat else None
    if as_json:
        starts = range(0, rules.cells, rules.cols)
        report = {
            "layouts": found.layouts,
            "exact": found.exact,
            "probabilities": [found.probabilities[at : at + rules.cols] for at in starts],
            "best": cell_name(rules, best.cell) if best else None,
        }
        print(json.dumps(report))
    else:
        print(*heat_map(view, found.probabilities, None), "", *_notes(rules, found, best), sep="\n")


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


def _notes(rules: Rules, found: Odds, best: Hint | None) -> Iterator[str]:
    hit, miss = rules.glyphs.hit, rules.glyphs.miss
    yield f"Chance of a ship in percent. {hit} hit, {miss} miss, . no ship can be here."
    if found.exact:
        yield f"Exact, over {found.layouts:,} layout{'s' * (found.layouts != 1)}."
    else:
        yield f"An estimate, over about {found.layouts:.3g} layouts."
    if best:
        yield f"Best shot: {cell_name(rules, best.cell)} ({best.chance * 100:.3g}%). {best.reason}"
    else:
        yield "No shot is left: every ship is sunk."
