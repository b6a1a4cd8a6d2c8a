"""Cutting a set of cells into the ships of a fleet."""

from collections.abc import Iterable
from functools import cache
from itertools import islice

from ..engine.bitgrid import BitGrid
from ..engine.rules import Rules

# The problem is NP-hard, so the search has a limit: in steps, to be the same on every machine.
_STEPS = 14_000


class TangledError(Exception):
    """The search ran out of steps."""


def tilings(groups: Iterable[Iterable[int]], rules: Rules) -> list[frozenset[tuple[int, ...]]]:
    """Up to two ways for the fleet to cover as many cells as it has, each ship in one group."""
    grid = BitGrid(rules)
    masks = [grid.mask(cells) for cells in groups]
    steps = _STEPS // (1 + rules.cells // 2000)

    @cache
    def cover(free: int, lengths: tuple[int, ...]) -> list[frozenset[int]]:
        nonlocal steps
        if not lengths:
            return [frozenset()]
        steps -= 1
        if steps < 0:
            raise TangledError
        found: dict[frozenset[int], None] = {}
        for ship in _choices(grid, free, lengths):
            if all(ship & ~mask for mask in masks):
                continue
            at = lengths.index(ship.bit_count())
            for rest in cover(free ^ ship, lengths[:at] + lengths[at + 1 :]):
                found[rest | {ship}] = None
            if len(found) > 1:
                break
        return list(islice(found, 2))

    found = cover(sum(masks), tuple(sorted(rules.lengths, reverse=True)))
    return [frozenset(grid.layout(list(ships))) for ships in found]


def _choices(grid: BitGrid, free: int, lengths: tuple[int, ...]) -> list[int]:
    """Ships of which every tiling has at least one. The fewer, the shorter the search."""
    berths = grid.berths(lengths[0], grid.water ^ free)
    spare = sum(bows.bit_count() for _, bows in berths) - lengths.count(lengths[0])
    if spare < 0:
        return []
    # Some ship starts at the first free cell.
    bow = (free & -free).bit_length() - 1
    ahead = free >> bow
    starting = [
        shape << bow
        for length in dict.fromkeys(lengths)
        for _, shape in grid.shapes[length]
        if ahead & shape == shape
    ]
    if len(starting) <= spare + 1:
        return starting
    # The longest ships can leave only their spare places unused.
    longest: list[int] = []
    for shape, bows in berths:
        while bows and len(longest) <= spare:
            longest.append(shape << (bows & -bows).bit_length() - 1)
            bows &= bows - 1
    return longest
