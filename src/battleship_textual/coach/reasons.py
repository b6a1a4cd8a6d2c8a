"""Why a shot was not the best, in a sentence drawn from the position."""

from collections.abc import Iterator
from itertools import count, takewhile
from typing import NamedTuple

from ..engine.notation import cell_name
from ..odds.arrays import Floats
from ..players.expert import Expert
from .habits import Cause

_CRAMPED = 0.75  # of the places that cross the better cell


class Reason(NamedTuple):
    """What was wrong with a shot."""

    cause: Cause
    sentence: str


def why_not(expert: Expert, chances: Floats, cell: int, better: int) -> Reason:
    """Why `cell` was a worse shot than `better`, in the position that the expert has studied."""
    evidence = expert.maps.evidence
    own, other = (cell_name(evidence.rules, at) for at in (cell, better))
    if chances[cell] == 1 and not expert.unopened[evidence.bit(cell)]:
        return Reason(Cause.REPEAT, f"You had already hit {own}.")
    if not chances[cell]:
        return Reason(Cause.NO_FIT, f"No ship afloat fits at {own}.")
    pursuit = expert.struck[evidence.bit(better)] > expert.unhit[evidence.bit(better)]
    reasons = _while_pursuing if pursuit else _while_searching
    odds = f"{chances[better]:.1%} against {chances[cell]:.1%}"
    cause = Cause.WEAKER_LEAD if pursuit else Cause.LESS_LIKELY
    plain = Reason(cause, f"{other} was likelier than {own} to hold a ship: {odds}.")
    return next(reasons(expert, cell, better), plain)


def _while_pursuing(expert: Expert, cell: int, better: int) -> Iterator[Reason]:
    evidence = expert.maps.evidence
    rules, width = evidence.rules, expert.maps.width
    wounds = evidence.hits & ~evidence.sunk

    def run(start: int, step: int) -> list[int]:
        """The unfinished hits in a row that begin next to a cell."""
        bits = count(evidence.bit(start) + step, step)
        return list(takewhile(lambda bit: bit >= 0 and wounds >> bit & 1, bits))

    def name(bit: int) -> str:
        return cell_name(rules, evidence.cell(bit))

    steps = (1, -1) if rules.horizontal else (1, -1, width, -width)
    step = max(steps, key=lambda step: len(run(better, step)))
    hits, target = run(better, step), cell_name(rules, better)
    if len(hits) > 1 and evidence.bit(cell) != hits[-1] + step:
        ends = f"{name(min(hits))} {'and' if len(hits) == 2 else 'to'} {name(max(hits))}"
        way = "across" if abs(step) == 1 else "down"
        yield Reason(Cause.OFF_THE_LINE, f"The hits at {ends} run {way}, so try the end: {target}.")
    if hits and not any(run(cell, step) for step in steps):
        words = f"You left the hit at {name(hits[0])}. Its ship may run on through {target}."
        yield Reason(Cause.LEFT_HIT, words)


def _while_searching(expert: Expert, cell: int, better: int) -> Iterator[Reason]:
    maps = expert.maps
    rules, bits = maps.rules, [maps.evidence.bit(at) for at in (cell, better)]
    own, other = (cell_name(rules, at) for at in (cell, better))
    fewer, more = (round(places) for places in maps.density(maps.room * maps.ships)[bits])

    def on_edge(at: int) -> bool:
        row, col = divmod(at, rules.cols)
        return col in (0, rules.cols - 1) or (row in (0, rules.rows - 1) and not rules.horizontal)

    counts = f"{fewer} through {own}, {more} through {other}"
    if fewer < more and on_edge(cell) and not on_edge(better):
        yield Reason(Cause.EDGE, f"The edge holds fewer places than the middle: {counts}.")
    if fewer < _CRAMPED * more:
        yield Reason(Cause.CRAMPED, f"Ships have fewer places to lie there: {counts}.")
    if expert.bias[bits[0]] < expert.bias[bits[1]]:
        words = f"{own} is off the search pattern that needs the fewest shots. {other} is on it."
        yield Reason(Cause.OFF_PATTERN, words)
