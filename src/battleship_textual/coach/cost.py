"""What a shot costs, in shots lost. docs/coach.md has the formula, and how well it holds."""

from ..odds.arrays import Floats, np
from .position import Position

_SEARCH, _PURSUIT = 0.3, 1.3
NEAR_TIE = 0.05  # shots; the formula is no finer than this


def shots_lost(position: Position, better: int) -> Floats:
    """Price each cell: how much longer the game should last than after a shot at `better`."""
    expert, maps = position.expert, position.expert.maps
    useful = maps.flags([position.possible])[0]
    unhit = expert.unhit
    if position.marked:  # a ship under one of the salvo's other shots needs no second finding
        unhit = 0.9 * expert.unhit_clear_of(position.marked) * (1 - expert.struck) + 0.1 * unhit
    search, pursuit = _shares(expert.bias * unhit * useful), _shares(expert.struck * useful)
    waste = maps.by_cell((1 - search**_SEARCH) * (1 - pursuit**_PURSUIT))
    lost = (waste - waste[better]) / (1 - waste[better] or 1)
    return np.where(lost < NEAR_TIE, 0, lost)


def _shares(values: Floats) -> Floats:
    """Each value as a share of the greatest. Less than a trace is left over from rounding."""
    values = np.where(values > 1e-12, values, 0)
    return np.asarray(values / (values.max() or 1))
