"""Strong play on a wide sea, simulated thousands of games at once.

There nearly every shot is a search, and ships are too far apart to matter to each other. So the
simulated player fires along diagonals in an order fixed beforehand, and finishes what it finds.
"""

from ..engine.rules import Rules
from ..odds.arrays import Ints, np

_MISSES = 2  # spent on finishing a ship, unless the search would have fired there anyway
_PLANS = 4


def sweep_lengths(rules: Rules, games: int) -> tuple[int, ...]:
    """Simulate the games, and return the shots that they took, in rising order.

    Which spacing of the diagonals is best depends on the shots allowed, and the player knows
    those. So each place in the order comes from the spacing that does best there.
    """
    rng = np.random.default_rng(0)
    ships = [_cells(rules, length, games, rng) for length in rules.lengths]
    results = []
    for spacing in sorted(set(rules.lengths))[:_PLANS]:
        order = _order(rules, spacing, rng)
        turns = [order[cells] for cells in ships]
        search = np.max([ship.min(0) for ship in turns], 0) + 1
        finishing = sum((ship >= search).sum(0) for ship in turns)
        misses = _MISSES * sum(length > 1 for length in rules.lengths) * (1 - search / rules.cells)
        results.append(np.sort(search + finishing + misses.round().astype(int)))
    return tuple(np.min(results, 0).clip(max=rules.cells).tolist())


def _cells(rules: Rules, length: int, games: int, rng: "np.random.Generator") -> Ints:
    """One ship for each game, as a column of its cells."""
    board = np.arange(rules.cells).reshape(rules.rows, rules.cols)
    across = board[:, : max(rules.cols - length + 1, 0)].ravel()
    down = board[: 0 if rules.horizontal else max(rules.rows - length + 1, 0)].ravel()
    place = rng.integers(len(across) + len(down), size=games)
    step = np.where(place < len(across), 1, rules.cols)
    return np.concatenate([across, down])[place] + step * np.arange(length)[:, None]


def _order(rules: Rules, spacing: int, rng: "np.random.Generator") -> Ints:
    """When each cell is fired at: diagonals `spacing` apart, then those midway, and so on."""
    swept = [0]
    while len(swept) < spacing:
        gaps = [min(min(abs(at - done), spacing - at) for done in swept) for at in range(spacing)]
        swept.append(gaps.index(max(gaps)))
    row, col = np.divmod(np.arange(rules.cells), rules.cols)
    rounds = np.argsort(swept)[(row + col) % spacing]
    # Within a round, every other diagonal comes first: that finds the longer ships sooner.
    later = (row + col) // spacing % 2
    return np.lexsort((rng.random(rules.cells), later, rounds)).argsort()
