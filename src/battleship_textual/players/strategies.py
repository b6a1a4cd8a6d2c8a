"""How the simulated players choose an unopened cell, from a View and a source of chance alone.

Only the expert needs numpy, and loads it on first use.
"""

from collections.abc import Callable
from functools import lru_cache
from random import Random

from ..engine.bitgrid import nth_bit
from ..engine.view import Answer, Shot, View
from ..odds.evidence import Evidence
from .fleets import Fleets
from .glance import beside, covered, line_ends

Strategy = Callable[[View, Random], int]


def random(view: View, rng: Random) -> int:
    """Fire at any unopened cell, and learn nothing from the answers."""
    evidence = Evidence(view)
    return _pick(evidence, rng)


def easy(view: View, rng: Random) -> int:
    """Search at random and fire around hits, half the time overlooking which way they run."""
    evidence = Evidence(view)
    ends, near = _leads(evidence)
    return _pick(evidence, rng, ends if rng.random() < 0.5 else 0, near)


def hunter(view: View, rng: Random) -> int:
    """Search one colour of a checkerboard, skip gaps too small, and follow a line of hits."""
    evidence = Evidence(view)
    room = covered(evidence.unhit[-2:])  # the shortest ships fit wherever any do
    rules = view.rules
    first = sum(divmod(view.shots[0].cell, rules.cols)) if view.shots else rng.randrange(2)
    colour = _checkerboard(rules.rows, rules.cols, first % 2)
    return _pick(evidence, rng, *_leads(evidence), room & colour, room)


def expert(view: View, rng: Random) -> int:
    """Fire where the odds say that a shot is worth most."""
    from .expert import Expert

    return Expert(view).choose(rng)


def volley_assuming_misses(strategy: Strategy, view: View, rng: Random, count: int) -> list[int]:
    """Choose a salvo shot by shot, as if each had missed, which is the likelier answer."""
    cells: list[int] = []
    for _ in range(min(count, view.board.count(None))):
        cells.append(strategy(view, rng))
        view = View(view.rules, (*view.shots, Shot(cells[-1], Answer.MISS)))
    return cells


def duel_expert(fleets: Fleets, view: View, rng: Random) -> int:
    """Fire as the expert does, but expect the leanings that people have, and those of `fleets`."""
    return duel_expert_volley(fleets, view, rng, 1)[0]


def expert_volley(view: View, rng: Random, count: int) -> list[int]:
    """Choose a salvo by the odds."""
    from .expert import Expert

    return Expert(view).volley(rng, count)


def duel_expert_volley(fleets: Fleets, view: View, rng: Random, count: int) -> list[int]:
    """Choose a salvo as `duel_expert` chooses a shot."""
    from .adaptive import AdaptiveExpert

    return AdaptiveExpert(view, fleets).volley(rng, count)


def _leads(evidence: Evidence) -> tuple[int, int]:
    """The cells that prolong a line of hits, and all cells beside a hit, on ships maybe afloat."""
    hits = evidence.hits & ~evidence.sunk
    return line_ends(evidence, hits), beside(evidence, hits)


def _pick(evidence: Evidence, rng: Random, *wishes: int) -> int:
    """Any unopened cell of the first mask that has one, or else of the board."""
    cells = next(filter(None, (wish & evidence.unopened for wish in wishes)), evidence.unopened)
    return evidence.cell(nth_bit(cells, rng.randrange(cells.bit_count())))


@lru_cache(maxsize=8)
def _checkerboard(rows: int, cols: int, colour: int) -> int:
    stripes = [sum(1 << col for col in range(first, cols, 2)) for first in (0, 1)]
    return sum(stripes[(row + colour) % 2] << row * (cols + 1) for row in range(rows))
