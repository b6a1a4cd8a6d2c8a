"""Ways to measure how even dealing is, for the tests and the benchmark."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product
from math import sqrt
from unittest.mock import patch

from battleship_textual.engine import dealing
from battleship_textual.engine.bitgrid import BitGrid
from battleship_textual.engine.layout import Layout, surroundings
from battleship_textual.engine.rules import Rules


def places(rules: Rules, length: int) -> list[tuple[int, ...]]:
    """Every place for one ship, worked out without the dealer's code."""
    found = set()
    for row, col in product(range(rules.rows), range(rules.cols)):
        if col + length <= rules.cols:
            found.add(tuple(row * rules.cols + col + at for at in range(length)))
        if row + length <= rules.rows and not rules.horizontal:
            found.add(tuple((row + at) * rules.cols + col for at in range(length)))
    return sorted(found)


def free_places(rules: Rules, placed: Layout) -> list[tuple[int, ...]]:
    """Where the next ship of the fleet may go."""
    taken = {cell for ship in placed for cell in ship}
    denied = taken if rules.touching else surroundings(rules, taken)
    return [ship for ship in places(rules, rules.lengths[len(placed)]) if denied.isdisjoint(ship)]


def all_layouts(rules: Rules) -> list[Layout]:
    layouts: list[Layout] = [()]
    for _ in rules.fleet:
        layouts = [(*placed, ship) for placed in layouts for ship in free_places(rules, placed)]
    return layouts


def chi_square(dealt: Iterable[Layout], layouts: Sequence[Layout]) -> tuple[float, float]:
    """Pearson's statistic against an even spread, and how many deviations it is over its mean."""
    counts = Counter(dealt)
    assert counts.keys() <= set(layouts), "an illegal layout was dealt"
    expected, freedom = counts.total() / len(layouts), len(layouts) - 1
    statistic = sum((counts[layout] - expected) ** 2 / expected for layout in layouts)
    return statistic, (statistic - freedom) / sqrt(2 * freedom)


def stirred(rules: Rules, count: int, steps: int) -> list[Layout]:
    """Deals by `stir`, cut short. More steps can only bring it nearer to even."""
    grid, draw = BitGrid(rules), dealing.drawing(1)
    with patch.object(dealing, "_STIR_STEPS", steps):
        return [grid.layout(dealing.stir(grid, draw)) for _ in range(count)]
