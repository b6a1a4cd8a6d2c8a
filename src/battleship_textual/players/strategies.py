"""Every simulated player, and the games they play. Only the expert loads numpy, on first use."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from ..engine import Answer, Game, Layout, Rules, Shot, View, unlimited
from ..engine.bitgrid import nth_bit
from ..odds.evidence import Evidence, covered
from .fleets import Fleets, place_fleet
from .geometry import beside, checkerboard, line_ends

if TYPE_CHECKING:
    from .expert import Expert

Strategy = Callable[[View, Random], int]  # chooses an unopened cell


class Player(NamedTuple):
    shot: Strategy
    volley: Callable[[View, Random, int], list[int]]  # chooses a salvo of up to so many cells
    taught: Callable[[Fleets], "Player"] | None = None  # if it can learn from an opponent's fleets


def random(view: View, rng: Random) -> int:
    return _pick(Evidence(view), rng)


def easy(view: View, rng: Random) -> int:
    """Search at random and fire around hits, half the time overlooking which way they run."""
    evidence = Evidence(view)
    ends, near = line_ends(evidence), beside(evidence, evidence.open_hits)
    return _pick(evidence, rng, ends if rng.random() < 0.5 else 0, near)


def hunter(view: View, rng: Random) -> int:
    """Search one colour of a checkerboard, skip gaps too small, and follow a line of hits."""
    evidence = Evidence(view)
    fitting = covered(evidence.unhit[-2:])  # the shortest ships fit wherever any do
    colour = checkerboard(view.rules, view.shots[0].cell if view.shots else rng.randrange(2))
    near = beside(evidence, evidence.open_hits)
    return _pick(evidence, rng, line_ends(evidence), near, fitting & colour, fitting)


def expert_for(view: View, fleets: Fleets | None) -> "Expert":
    """The expert for a person who placed these `fleets` before, or with None for a dealt fleet."""
    from .adaptive import AdaptiveExpert
    from .expert import Expert

    return Expert(view) if fleets is None else AdaptiveExpert(view, fleets)


def volley_assuming_misses(strategy: Strategy, view: View, rng: Random, count: int) -> list[int]:
    cells: list[int] = []
    for _ in range(min(count, view.board.count(None))):
        cells.append(strategy(view, rng))
        view = View(view.rules, (*view.shots, Shot(cells[-1], Answer.MISS)))
    return cells


def _pick(evidence: Evidence, rng: Random, *masks: int) -> int:
    """Any unopened cell of the first mask that has one, or else of the whole board."""
    cells = next(filter(None, (mask & evidence.unopened for mask in masks)), evidence.unopened)
    return evidence.grid.cell(nth_bit(cells, rng.randrange(cells.bit_count())))


def _expert(fleets: Fleets | None) -> Player:
    return Player(
        shot=lambda view, rng: expert_for(view, fleets).choose(rng),
        volley=lambda view, rng, count: expert_for(view, fleets).volley(rng, count),
        taught=_expert if fleets is None else None,
    )


PLAYERS: Mapping[str, Player] = {
    "random": Player(random, partial(volley_assuming_misses, random)),
    "easy": Player(easy, partial(volley_assuming_misses, easy)),
    "hunter": Player(hunter, partial(volley_assuming_misses, hunter)),
    # This is a duel's name for the hunter.
    "normal": Player(hunter, partial(volley_assuming_misses, hunter)),
    "expert": _expert(None),
    "duel-expert": _expert(()),
}


def play(rules: Rules, layout: Layout, strategy: Strategy, rng: Random) -> Iterator[Shot]:
    """Yield the strategy's shots until every ship is sunk, whatever the shot limit."""
    game = Game(unlimited(rules), layout)
    while not game.over:
        yield game.fire(strategy(game.view(), rng))


def seeded_game(
    rules: Rules, strategy: Strategy, seed: int | str, number: int, way: str = "uniform"
) -> Iterator[Shot]:
    """Play one game of a simulation, seeded so that any process would play it alike."""
    layout = place_fleet(rules, way, seed, number)
    return play(rules, layout, strategy, Random(f"player {seed} {number}"))
