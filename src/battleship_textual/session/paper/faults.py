"""Why the answers of a game on paper cannot all be true, and which of them may be wrong.

People mishear and forget. When no layout of the fleet gives all the answers, each answer is changed
in turn to see whether that makes them possible. Those for which it does are the suspects.
"""

import time
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from operator import or_

from ...engine import Answer, BattleshipError, Rules, Shot, View, bits, cell_name, quoted
from ...engine.answers import ImpossibleAnswerError, parse_answers, position
from ...engine.describe import placing_rule
from ...odds import ImpossiblePositionError
from ...odds.evidence import Evidence, covered
from ...odds.wrecks import has_layout
from ..coaching import odds_for

_NEAREST = 100  # earlier answers that are always tried, which on 10x10 is all of them
_PATIENCE = 1.0  # seconds after which no others are


def possible(rules: Rules, answers: Sequence[Shot]) -> bool:
    """Whether some layout may give these answers. It is False only when that is proved."""
    verdict = _quick_verdict(rules, answers)
    if verdict is None:
        try:
            odds_for(position(rules, answers))
        except ImpossiblePositionError:
            return False
    return verdict is not False


def nearest_possible(rules: Rules, answers: Sequence[Shot], wrong: Shot) -> Shot | None:
    """Find the answer that is most like the impossible one, and can be true in its place."""
    for other in _others(rules, wrong):
        if possible(rules, [other if shot.cell == wrong.cell else shot for shot in answers]):
            return other
    return None


def why_impossible(rules: Rules, answers: Sequence[Shot], cell: int) -> str:
    """Say what is wrong with answers that no layout gives. `cell` has the newest."""
    return " ".join([_reason(rules, answers, cell), *_name_lengths(rules, answers, cell)])


def suspects(rules: Rules, answers: Sequence[Shot], cell: int) -> tuple[int, ...]:
    """List the cells where another answer makes all possible, the nearest to `cell` first.

    The answer at `cell` is taken as true. On a large board, time runs out before the farthest.
    """
    if _must_have_sunk(rules, answers, cell):
        return ()

    def distance(at: int) -> int:
        (row, col), (its_row, its_col) = (divmod(c, rules.cols) for c in (cell, answers[at].cell))
        return abs(row - its_row) + abs(col - its_col)

    found, deadline = [], time.thread_time() + _PATIENCE
    others = [at for at, shot in enumerate(answers) if shot.cell != cell]
    for tried, at in enumerate(sorted(others, key=distance)):
        if tried >= _NEAREST and time.thread_time() > deadline:
            break
        changes = ([*answers[:at], new, *answers[at + 1 :]] for new in _others(rules, answers[at]))
        if any(_quick_verdict(rules, changed) for changed in changes):
            found.append(answers[at].cell)
    return tuple(found)


def _must_have_sunk(rules: Rules, answers: Sequence[Shot], cell: int) -> bool:
    """Say whether an impossible hit at `cell` would be possible as a sinking."""
    hit = Shot(cell, Answer.HIT)
    return hit in answers and nearest_possible(rules, answers, hit) == Shot(cell, Answer.SUNK)


def _name_lengths(rules: Rules, answers: Sequence[Shot], cell: int) -> list[str]:
    """Give the length of the ship named at `cell`, and of any whose name makes it impossible."""
    sentences = []
    for at, shot in enumerate(answers):
        if shot.ship and shot.ship.name:
            unnamed = [*answers[:at], replace(shot, ship=None), *answers[at + 1 :]]
            if shot.cell == cell or _quick_verdict(rules, unnamed):
                sentences.append(f"The {shot.ship.name} is {shot.ship.length} long here.")
    return list(dict.fromkeys(sentences))


def checked_position(rules: Rules, words: Sequence[str]) -> View:
    """Read `CELL=ANSWER` words, or raise an error that names the first impossible one."""
    if not _fault(rules, words):
        return position(rules, parse_answers(rules, words))
    # Halving finds the answer, as no later one can make the position possible again.
    count = bisect_left(range(len(words)), True, key=lambda n: bool(_fault(rules, words[:n])))
    fault = _fault(rules, words[:count])
    if not count:
        raise BattleshipError(f"That position is impossible: {fault}")
    culprit = f"answer {count}, {quoted(words[count - 1])}"
    raise BattleshipError(f"That position is impossible from {culprit}. {fault}")


def _fault(rules: Rules, words: Sequence[str]) -> str | None:
    try:
        answers = parse_answers(rules, words)
    except ImpossibleAnswerError as error:
        return str(error)
    if possible(rules, answers):
        return None
    if not answers:
        return f"the fleet cannot fit the {rules.rows}x{rules.cols} board."
    return why_impossible(rules, answers, answers[-1].cell)


def _quick_verdict(rules: Rules, answers: Sequence[Shot]) -> bool | None:
    """Whether some layout gives these answers, or None if a short search cannot tell."""
    try:
        return has_layout(position(rules, answers))
    except ImpossibleAnswerError:
        return False


def _others(rules: Rules, shot: Shot) -> list[Shot]:
    """The other answers that a cell could have had, the most alike first."""
    told = [answer for answer in Answer if not (answer is Answer.SUNK and rules.hides_sinking)]
    told = told if shot.answer is Answer.MISS else told[::-1]
    return [other for answer in told if (other := Shot(shot.cell, answer)) != shot]


def _reason(rules: Rules, answers: Sequence[Shot], cell: int) -> str:
    """Name the first fault that can be seen by looking at one ship alone, if there is one."""
    if _must_have_sunk(rules, answers, cell):
        return "If that was a hit, the ship must have sunk."
    try:
        view = position(rules, answers)
    except ImpossibleAnswerError as error:
        return str(error)
    evidence = Evidence(view)
    if view.board.count(Answer.SUNK) > len(rules.fleet):
        return "That is more sinkings than there are ships."
    placing = "" if rules.touching and not rules.horizontal else f" {placing_rule(rules)}"
    sinkings = [place for places in evidence.sinkings for place in places]
    explained = reduce(or_, (place.mask for place in sinkings), 0)
    for bit in bits(evidence.sunk & evidence.hits & ~explained):
        name = cell_name(rules, evidence.grid.cell(bit))
        return f"The hits before {name} do not make a whole ship that could sink there.{placing}"
    explained |= covered(evidence.damaged)
    for bit in bits(evidence.hits & ~explained):
        name = cell_name(rules, evidence.grid.cell(bit))
        return f"No ship afloat would fit the hit at {name}.{placing}"
    fitting = {it.length for it in (*evidence.damaged, *evidence.unhit) if it.mask}
    fitting |= {place.length for place in sinkings}
    for length in evidence.fleet.keys() - fitting:
        return f"No room would be left for a ship of length {length}."
    return "No layout of the fleet gives it together with the other answers."
