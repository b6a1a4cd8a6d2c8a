"""Where ships can be, worked out from a View alone. Start reading at `probability.py`.

These words are used here, and by the players and the coach:

- A *place* is one way for one ship to lie, such as B2 to B4. Its first cell is its *bow*.
- A ship is *unhit* until a shot finds it, and then *damaged*. It is a *wreck* once it is sunk and
  its place is certain. A sunk ship whose place is in doubt still counts among the damaged ones.
- An *open* cell has not been fired at. An *open hit* sank nothing, and lies on no wreck.
- Ships of one length are one *kind*. Kinds are numbered from 0, the longest first.
- A *mask* is a set of cells as the bits of an integer (see `BitGrid`). A *map* is a numpy array
  with a number for each of those bits.
"""

from typing import NamedTuple

from ..engine import BattleshipError


class ImpossiblePositionError(BattleshipError):
    def __init__(self) -> None:
        super().__init__("That position is impossible: no layout of the fleet gives those answers.")


class Odds(NamedTuple):
    """Each cell's chance of a ship, row after row. A 0 or a 1 is certain even if estimated."""

    probabilities: tuple[float, ...]
    layouts: int
    exact: bool
