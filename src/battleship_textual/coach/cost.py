"""What a shot costs, as in docs/internals/coach.md. benchmarks/coach.py tests its truth."""

from ..odds.arrays import Floats, np
from .position import Position

# Fitted, so that a simulated player's costs add up to that player's real gap to the expert.
_SEARCH, _PURSUIT = 0.35, 0.4  # low powers, as a weaker cell would often need a shot later anyway
_HIT_WAITING = 0.92  # what searching is still worth while the coach would follow up a hit
_OFF_PATTERN = 3  # the power to which the expert's bias against such a cell is raised
_SINGLE = 3  # how much each hidden ship of one cell lessens a loss

_NEAR_TIE = 0.05  # the formula is no finer than this
_TWICE_FOUND = 0.1  # what it is worth to hit a ship that another shot of the salvo finds too
_TRACE = 1e-12  # less than this is left over from rounding


def waste(position: Position, better: int) -> Floats:
    """Rate each cell by how much of a shot it wastes: 0 if as good as `better`, 1 if useless."""
    expert, chances = position.expert, position.chances
    useful = position.by_cell(position.possible)
    struck, unhit, bias = map(expert.maps.by_cell, (expert.struck, _unhit(position), expert.bias))
    bit = position.evidence.bit(better)
    pursuing = position.pursues(bit)

    finds = bias**_OFF_PATTERN * unhit * useful
    search = _share(finds, finds.max(), _SEARCH) * min(float(expert.expected.sum()), 1)
    search *= _HIT_WAITING if pursuing else 1
    pursuit = _share(struck * useful, (np.maximum(struck, unhit) * useful).max(), _PURSUIT)
    worth = 1 - (1 - search) * (1 - pursuit)
    wasted = 1 - _share(worth, worth[better])

    as_likely = useful & (chances >= (1 - _NEAR_TIE) * chances[better])
    if not pursuing and position.pattern_begun(bit):
        as_likely &= (bias >= bias[better]) | (chances == 1)
    tied = (wasted < _NEAR_TIE) | as_likely | (not useful.any())
    wasted[tied] = wasted[better] = 0
    return wasted


def shots_lost(position: Position, wasted: Floats) -> Floats:
    """Turn waste into how much longer the game should last.

    While a ship of one cell hides, any cell that could hold it has to be tried sooner or later.
    """
    expert, kinds = position.expert, position.expert.maps.kinds
    singles = float(expert.expected[kinds[1]]) if 1 in kinds else 0
    hiding = position.by_cell(position.possible) & (expert.maps.by_cell(expert.unhit) > _TRACE)
    return np.asarray(wasted / (1 + _SINGLE * singles * hiding))


def _unhit(position: Position) -> Floats:
    """Map the ships that are yet to be found, less those under the salvo's other shots."""
    expert = position.expert
    if not position.marked:
        return expert.unhit
    fresh = expert.unhit_clear_of(position.marked) * (1 - expert.struck)
    return fresh + _TWICE_FOUND * (expert.unhit - fresh)


def _share(values: Floats, whole: "float | np.floating", power: float = 1) -> Floats:
    """Each value as a share of the whole, to a power. Skipping zeros saves time on a wide sea."""
    return np.asarray(
        np.power(values / (whole or 1), power, np.zeros(len(values)), where=values > _TRACE)
    )
