"""Simulating how often strong play wins. See docs/internals/coach.md."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from math import comb
from random import Random

from ..engine.dealing import deal
from ..engine.rules import Rules
from ..engine.view import View
from ..players.simulation import play
from ..players.strategies import expert
from .sweeps import sweep_lengths
from .win_rates import Difficulty

_STEPS = 28_000  # shots times ships, over all games: a few seconds
_FIRST_GAMES = 5  # fewer say too little to show
_MOST_GAMES = 250
_OUTCOMES = 100  # drawn from each game, one for each hundredth of the luck with one-cell ships
_SWEPT_GAMES = (400, 4000)


def estimates(rules: Rules) -> Iterator[Difficulty]:
    """Yield ever better estimates, the same every time. The shot limit plays no part."""
    if rules.cells > 900 or rules.cells > max(225, 20 * sum(rules.lengths)):
        for games in _SWEPT_GAMES:
            yield Difficulty(games, sweep_lengths(rules, games))
        return
    lengths: list[int] = []
    steps = games = 0
    while steps < _STEPS and games < _MOST_GAMES:
        hits, singles = _expert_game(rules, games)
        lengths += _outcomes(rules, hits, singles)
        games += 1
        steps += len(hits) * (len(rules.fleet) + rules.cells // 100 - 1)
        if games >= _FIRST_GAMES or steps > _STEPS // 20:
            yield Difficulty(games, tuple(sorted(lengths)))


def percentiles(rules: Rules, games: int) -> tuple[int, ...]:
    """Simulate this many games, and return the shots taken at the middle of each hundredth."""
    lengths = (n for game in range(games) for n in _outcomes(rules, *_expert_game(rules, game)))
    return tuple(sorted(lengths)[games // 2 :: games])


def _expert_game(rules: Rules, number: int) -> tuple[list[bool], int]:
    """Whether each shot hit, and how many one-cell ships were left out of the game.

    Such a ship is equally likely on any free cell. Its luck can therefore be worked out, which
    is far less noisy than playing it out.
    """
    layout = deal(rules, f"difficulty {number}")
    kept = [at for at, length in enumerate(rules.lengths) if length > 1 or not rules.touching]
    hits = []
    if kept:
        shots = play(
            replace(rules, fleet=tuple(rules.fleet[at] for at in kept)),
            tuple(layout[at] for at in kept),
            lambda view, rng: expert(View(rules, view.shots), rng),
            Random(number),
        )
        hits = [shot.hit for shot in shots]
    return hits, len(rules.fleet) - len(kept)


def _outcomes(rules: Rules, hits: list[bool], singles: int) -> Iterator[int]:
    """The game's length, from the best luck with the one-cell ships to the worst."""
    # The shots at which such a ship could be found: each miss, then each cell that was left.
    chances = [at + 1 for at in range(rules.cells) if at >= len(hits) or not hits[at]]
    ways = [comb(tried, singles) for tried in range(len(chances) + 1)]
    for luck in range(_OUTCOMES):
        tried = bisect_left(ways, ways[-1] * (luck + 0.5) / _OUTCOMES)
        yield max(len(hits), chances[tried - 1] if tried else 0)
