"""Simulated players. Each picks an unopened cell from a View and a source of chance alone.

Only the expert needs numpy, and loads it on first use.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from importlib import import_module
from random import Random
from types import MappingProxyType

from ..engine.bitgrid import nth_bit
from ..engine.view import Answer, Shot, View
from ..odds.evidence import Evidence

Strategy = Callable[[View, Random], int]


def random(view: View, rng: Random) -> int:
    """Fires anywhere, and learns nothing."""
    evidence = Evidence(view)
    return _pick(evidence, rng)


def easy(view: View, rng: Random) -> int:
    """A beginner: searches at random, and pokes around a hit before seeing which way it runs."""
    evidence = Evidence(view)
    ends, beside = _leads(evidence)
    return _pick(evidence, rng, ends if rng.random() < 0.5 else 0, beside)


def hunter(view: View, rng: Random) -> int:
    """Searches one colour of a checkerboard, skips gaps too small, and follows a line of hits."""
    evidence = Evidence(view)
    room = 0
    for length, step, bows in evidence.unhit[-2:]:  # the shortest ships fit wherever any do
        for at in range(length):
            room |= bows << at * step
    rules = view.rules
    first = sum(divmod(view.shots[0].cell, rules.cols)) if view.shots else rng.randrange(2)
    colour = _checkerboard(rules.rows, rules.cols, first % 2)
    return _pick(evidence, rng, *_leads(evidence), room & colour, room)


def expert(view: View, rng: Random) -> int:
    """Plays by the odds."""
    from .expert import Expert

    return Expert(view).choose(rng)


STRATEGIES: Mapping[str, Strategy] = MappingProxyType(
    {"random": random, "easy": easy, "hunter": hunter, "expert": expert}
)
LEVELS: Mapping[str, Strategy] = MappingProxyType(
    {"easy": easy, "normal": hunter, "expert": expert}
)


def volley(strategy: Strategy, view: View, rng: Random, count: int) -> list[int]:
    """Different unopened cells for a salvo, all chosen before any is answered."""
    count = min(count, view.board.count(None))
    cells: list[int] = []
    if strategy is expert:
        from .expert import Expert

        player = Expert(view)
        for _ in range(count):
            cells.append(player.choose(rng, cells))
        return cells
    for _ in range(count):
        cells.append(strategy(view, rng))
        view = View(view.rules, (*view.shots, Shot(cells[-1], Answer.MISS)))  # the likelier answer
    return cells


def warm_up() -> None:
    """Load numpy now, in a worker, so that the expert's first shot does not wait for it."""
    import_module(".expert", __package__)
    import_module("numpy.random")


def _leads(evidence: Evidence) -> tuple[int, int]:
    """The cells that prolong a line of hits, and all cells beside a hit, on ships maybe afloat."""
    hits = evidence.hits & ~evidence.sunk
    ends = beside = 0
    for step in [1] if evidence.rules.horizontal else [1, evidence.sea.width]:
        ends |= (hits & hits << step) << step | (hits & hits >> step) >> step
        beside |= hits << step | hits >> step
    return ends & ~evidence.barred, beside & ~evidence.barred


def _pick(evidence: Evidence, rng: Random, *wishes: int) -> int:
    """Any unopened cell of the first mask that has one, or else of the board."""
    cells = next(filter(None, (wish & evidence.unopened for wish in wishes)), evidence.unopened)
    return evidence.cell(nth_bit(cells, rng.randrange(cells.bit_count())))


@lru_cache(maxsize=8)
def _checkerboard(rows: int, cols: int, colour: int) -> int:
    stripes = [sum(1 << col for col in range(first, cols, 2)) for first in (0, 1)]
    return sum(stripes[(row + colour) % 2] << row * (cols + 1) for row in range(rows))
