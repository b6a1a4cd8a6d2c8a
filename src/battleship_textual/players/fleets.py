"""Fleets for simulated games, placed in one of the `WAYS`. Dealing them needs no numpy."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from random import Random

from ..engine import BitGrid, Layout, Rules, RulesError, bits, deal

Fleets = tuple[tuple[Rules, Layout], ...]  # those placed in a player's earlier duels, oldest first

WAYS = {
    "uniform": "every legal layout equally often",
    "people": "as often on each cell as people place them",
    "border": "every ship along the border",
    "touching-border": "every ship touching the border",
    "second-ring": "every ship along the second ring of cells",
    "inland": "no ship touching the border",
    "corners": "ships near the corners",
    "small-on-border": "the smallest ships along the border",
    "small-in-corner": "the smallest ships in corners",
    "one-direction": "all ships across, or all down",
    "quarter": "all ships in one quarter",
    "cluster": "all ships in one patch of the board",
    "half": "all ships in one half",
    "apart": "no two ships side by side",
    "same": "the same fleet each time",
}

_REDRAWS = 5000
_LAST_RESORT = 1e-9  # the weight of a place out of style, for a fleet that cannot all keep to it
_REBUILDS = 200

# For each length, its places as masks, and the running sum of their weights.
Choices = dict[int, tuple[list[int], list[float]]]


def place_fleet(rules: Rules, way: str, seed: int | str, number: int) -> Layout:
    """The fleet for one game of a seeded run. Raises RulesError if it cannot be placed so."""
    if way in ("uniform", "same"):
        return deal(rules, f"simulation {seed} {number if way == 'uniform' else 0}")
    rng = Random(f"{way} {seed} {number}")
    styles = _choices(rules, "uniform" if way == "apart" else way)
    return draw_fleet(rules, rng.choice(styles), rng, apart=way == "apart")


def draw_fleet(rules: Rules, choices: Choices, rng: Random, *, apart: bool = False) -> Layout:
    """Draw the whole fleet again at any clash. If that keeps failing, build it ship by ship."""
    grid = BitGrid(rules)
    claim = grid.beside if apart and rules.touching else grid.claim
    for attempt in range(_REDRAWS + _REBUILDS):
        ships, claimed = [], 0
        for length in rules.lengths:
            masks, sums = choices[length]
            if attempt >= _REDRAWS:
                masks, sums = _clear_of(masks, sums, claimed)
            if not masks or (ship := rng.choices(masks, cum_weights=sums)[0]) & claimed:
                break
            ships.append(ship)
            claimed |= claim(ship)
        else:
            return grid.layout(ships)
    raise RulesError("The fleet is too dense to be placed in that way.")


def _clear_of(
    masks: Sequence[int], sums: Sequence[float], claimed: int
) -> tuple[list[int], list[float]]:
    weights = zip(masks, sums, [0, *sums], strict=False)
    free = {mask: total - before for mask, total, before in weights if not mask & claimed}
    return list(free), list(accumulate(free.values()))


@lru_cache(maxsize=8)
def _choices(rules: Rules, way: str) -> list[Choices]:
    from .styles import STYLES, place_table

    places = place_table(rules)
    return [choices_in(rules, places.normalised(style).tolist()) for style in STYLES[way](places)]


def choices_in(rules: Rules, style: Sequence[Sequence[float]]) -> Choices:
    """Turn a style into the choices that `draw_fleet` takes."""
    grid, rows, choices = BitGrid(rules), iter(style), {}
    for length in sorted(grid.shapes, reverse=True):
        weights = {
            shape << bow: row[bow] + _LAST_RESORT
            for (shape, bows), row in zip(grid.berths(length, 0), rows, strict=False)
            for bow in bits(bows)
        }
        choices[length] = list(weights), list(accumulate(weights.values()))
    return choices
