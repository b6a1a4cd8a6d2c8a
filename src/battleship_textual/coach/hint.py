"""The expert's shot, with its chance, a reason and a picture."""

from collections.abc import Collection
from dataclasses import dataclass
from random import Random

from ..engine.errors import ShotError
from ..engine.view import View
from ..odds.arrays import Floats, np
from ..odds.probability import odds
from ..players.expert import Expert
from .habits import Habit, Picture
from .pictures import Sketch, sketch_lead, sketch_pattern, sketch_room
from .position import Position


@dataclass(frozen=True)
class Hint:
    """A Hint advises a cell, with its chance of a ship and a reason to show the player."""

    cell: int
    chance: float
    exact: bool
    reason: str
    picture: Picture | None = None


def hint(view: View, marked: Collection[int] = ()) -> Hint:
    """Advise a shot, the same for a view every time. `marked` cells are already in the salvo."""
    expert, found = Expert(view), odds(view)
    chances = np.array(found.probabilities)
    cell = advise(expert, chances, marked)
    reason, sketch = _explain(Position(expert, chances, marked), cell)
    picture = sketch.picture() if sketch else None
    return Hint(cell, float(chances[cell]), found.exact, reason, picture)


def advise(expert: Expert, chances: Floats, marked: Collection[int] = ()) -> int:
    """Choose the expert's cell, or the next best if the full odds show that no ship is there."""
    merits = expert.merits(marked)
    if merits.max() < 0:
        raise ShotError("There is no cell left to fire at.")
    cell = expert.choose(Random(0), marked)
    useful = (merits >= 0) & (chances > 0)
    return cell if useful[cell] or not useful.any() else int(((merits + 1) * useful).argmax())


def _explain(position: Position, cell: int) -> tuple[str, Sketch | None]:
    """Name the habit that points to a cell, if one does, and draw it."""
    expert, chance = position.expert, position.chances[cell]
    bit = position.evidence.bit(cell)
    if chance == 0:
        return "No cell that is left can hold a ship.", None
    lead = position.lead(bit) if position.pursues(bit) else None
    if chance == 1:
        return "A ship must be here.", sketch_lead(position, bit, lead) if lead else None
    if lead:
        habit = Habit.LINE if lead.is_line else Habit.FINISH
        return f"{habit.label}: that ship may run on here.", sketch_lead(position, bit, lead)
    rivals = position.chances[position.by_cell(position.possible)]
    if rivals.min() > rivals.max() * (1 - 1e-9):
        return "Every cell that can hold a ship is as likely.", None
    may_strike = expert.struck[bit] > 1e-9
    narrows = position.spacing and position.possible & ~position.on_pattern
    likeliest = chance > rivals.max() * (1 - 1e-9)
    if narrows and expert.bias[bit] == 1:
        words = "no cell is likelier" if likeliest else "this cell is on it"
        return f"{Habit.PATTERN.label}: {words}.", sketch_pattern(position, bit)
    if likeliest:
        return f"{Habit.ROOM.label}: no cell is likelier.", sketch_room(position, bit)
    if may_strike:
        return "It may hit a damaged ship, or find a new one.", None
    return "Not the likeliest, but it narrows the search.", sketch_room(position, bit)
