"""The expert's shot, with its chance and a reason."""

from collections.abc import Collection
from dataclasses import dataclass
from random import Random

from ..engine.errors import ShotError
from ..engine.view import View
from ..odds.arrays import Floats, np
from ..odds.probability import odds
from ..players.expert import Expert


@dataclass(frozen=True)
class Hint:
    """A Hint advises a cell, with its chance of a ship and a reason to show the player."""

    cell: int
    chance: float
    exact: bool
    reason: str


def hint(view: View, marked: Collection[int] = ()) -> Hint:
    """Advise a shot, the same for a view every time. `marked` cells are already in the salvo."""
    expert, found = Expert(view), odds(view)
    chances = np.array(found.probabilities)
    cell = advise(expert, chances, marked)
    return Hint(cell, float(chances[cell]), found.exact, _reason(expert, chances, cell, marked))


def advise(expert: Expert, chances: Floats, marked: Collection[int] = ()) -> int:
    """Choose the expert's cell, or the next best if the full odds show that no ship is there."""
    merits = expert.merits(marked)
    if merits.max() < 0:
        raise ShotError("There is no cell left to fire at.")
    cell = expert.choose(Random(0), marked)
    useful = (merits >= 0) & (chances > 0)
    return cell if useful[cell] or not useful.any() else int(((merits + 1) * useful).argmax())


def _reason(expert: Expert, chances: Floats, cell: int, marked: Collection[int]) -> str:
    bit, chance = expert.maps.evidence.bit(cell), chances[cell]
    rivals = chances[expert.merits(marked) >= 0]
    if chance == 1:
        return "A ship must be here."
    if chance == 0:
        return "No cell that is left can hold a ship."
    if rivals[rivals > 0].min() > rivals.max() * (1 - 1e-9):
        return "Every cell that can hold a ship is as likely."
    if expert.struck[bit] > expert.unhit[bit]:
        return "A ship you have hit may run through here."
    if chance > rivals.max() * (1 - 1e-9):
        return "No cell is likelier to hold a ship."
    if expert.struck[bit] > 1e-9:
        return "It may hit a damaged ship, or find a new one."
    return "Not the likeliest, but it narrows the search."
