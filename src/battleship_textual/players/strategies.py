"""How the simulated players choose an unopened cell, from a View and a source of chance alone.

Only the expert needs numpy, and loads it on first use.
"""

from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING

from ..engine.bitgrid import nth_bit
from ..engine.view import Answer, Shot, View
from ..odds.evidence import Evidence
from .fleets import Fleets
from .glance import beside, covered, line_ends
from .pattern import checkerboard

if TYPE_CHECKING:
    from .expert import Expert

Strategy = Callable[[View, Random], int]


def random(view: View, rng: Random) -> int:
    """Fire at any unopened cell, and learn nothing from the answers."""
    return _pick(Evidence(view), rng)


def easy(view: View, rng: Random) -> int:
    """Search at random and fire around hits, half the time overlooking which way they run."""
    evidence = Evidence(view)
    ends, near = line_ends(evidence), beside(evidence, evidence.wounds)
    return _pick(evidence, rng, ends if rng.random() < 0.5 else 0, near)


def hunter(view: View, rng: Random) -> int:
    """Search one colour of a checkerboard, skip gaps too small, and follow a line of hits."""
    evidence = Evidence(view)
    room = covered(evidence.unhit[-2:])  # the shortest ships fit wherever any do
    colour = checkerboard(view.rules, view.shots[0].cell if view.shots else rng.randrange(2))
    near = beside(evidence, evidence.wounds)
    return _pick(evidence, rng, line_ends(evidence), near, room & colour, room)


def expert_for(view: View, fleets: Fleets | None) -> "Expert":
    """Weigh a view, for a dealt fleet, or for a person who has placed these `fleets` before."""
    from .adaptive import AdaptiveExpert
    from .expert import Expert

    return Expert(view) if fleets is None else AdaptiveExpert(view, fleets)


def volley_assuming_misses(strategy: Strategy, view: View, rng: Random, count: int) -> list[int]:
    """Choose a salvo shot by shot, as if each had missed, which is the likelier answer."""
    cells: list[int] = []
    for _ in range(min(count, view.board.count(None))):
        cells.append(strategy(view, rng))
        view = View(view.rules, (*view.shots, Shot(cells[-1], Answer.MISS)))
    return cells


def _pick(evidence: Evidence, rng: Random, *wishes: int) -> int:
    """Any unopened cell of the first mask that has one, or else of the board."""
    cells = next(filter(None, (wish & evidence.unopened for wish in wishes)), evidence.unopened)
    return evidence.cell(nth_bit(cells, rng.randrange(cells.bit_count())))
