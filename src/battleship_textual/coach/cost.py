"""What a shot costs, as in docs/internals/coach.md. benchmarks/coach.py tests its truth."""

from ..odds.arrays import Floats, np
from .position import Position

# Fitted, so that a simulated player's costs add up to that player's real gap to the expert.
_SEARCH, _PURSUIT = 0.35, 0.4  # low powers, as a weaker cell would often need a shot later anyway
_HIT_WAITING = 0.92  # what searching is still worth while the coach would follow up a hit
_OFF_PATTERN = 3  # the power to which the expert's bias against such a cell is raised
_WASTE = (0, 0.25, 0.5, 0.6, 1)
_LOSS = (0, 0.2, 0.5, 0.8, 1)  # the shots lost by each such waste, with straight lines between
_SINGLE = 3  # how much each hidden ship of one cell lessens a loss

_NEAR_TIE = 0.05  # the formula is no finer than this
_TRACE = 1e-12  # less than this is left over from rounding


class Costs:
    """Costs map a position's `waste`, from 0 for a best shot to 1, and the shots `lost` by it."""

    def __init__(self, position: Position) -> None:
        self.position, expert = position, position.expert
        self.allowed, useful, self.strays = expert.maps.flags(
            [position.evidence.unopened & ~position.marked, position.possible, position.strays]
        )
        chances, better, struck = position.chances, position.better, expert.struck
        unhit, pursuing = expert.unhit_in_salvo(position.marked), position.pursues(better)

        finds = expert.bias**_OFF_PATTERN * unhit * useful
        search = _share(finds, finds.max(), _SEARCH) * min(float(expert.expected.sum()), 1)
        search *= _HIT_WAITING if pursuing else 1
        pursuit = _share(struck * useful, (np.maximum(struck, unhit) * useful).max(), _PURSUIT)
        worth = 1 - (1 - search) * (1 - pursuit)
        self.waste: Floats = 1 - _share(worth, worth[better])

        as_likely = useful & (chances >= (1 - _NEAR_TIE) * chances[better])
        if not pursuing and position.pattern_begun():
            as_likely &= (expert.bias >= expert.bias[better]) | (chances == 1) | position.pursuing
        tied = (self.waste < _NEAR_TIE) | as_likely | (not useful.any())
        self.waste[tied] = self.waste[better] = 0
        self.waste[tied & self.strays] = _NEAR_TIE
        self.waste[~self.allowed] = 1

        # While a ship of one cell hides, any cell that could hold it must be tried sooner or later.
        hiding = useful & (expert.unhit > _TRACE)
        loss = np.interp(self.waste, _WASTE, _LOSS)
        self.lost: Floats = loss / (1 + _SINGLE * expert.unhit_ships.get(1, 0) * hiding)


def _share(values: Floats, whole: "float | np.floating", power: float = 1) -> Floats:
    """Each value as a share of the whole, to a power. Skipping zeros saves time on a wide sea."""
    return np.asarray(
        np.power(values / (whole or 1), power, np.zeros(len(values)), where=values > _TRACE)
    )
