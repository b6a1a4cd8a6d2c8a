"""The expert's shot, with its chance, a reason and a picture."""

from dataclasses import dataclass

from .habits import Habit, Picture
from .pictures import draw_lead, draw_pattern, draw_room
from .position import Position

_CLEARLY = 1.05  # how much likelier another cell must be for a hint to explain itself


@dataclass(frozen=True)
class Hint:
    """A Hint advises a cell, with its chance of a ship and a reason to show the player."""

    cell: int
    chance: float
    exact: bool
    reason: str
    picture: Picture | None = None


def explain(position: Position) -> Hint:
    """Give the coach's shot with its chance and its reason."""
    cell, chance = position.evidence.cell(position.better), float(position.chances[position.better])
    return Hint(cell, chance, position.exact, *_reason(position, chance))


def _reason(position: Position, chance: float) -> tuple[str, Picture | None]:
    """Name the habit that points to the cell, and say why no likelier cell is taken."""
    expert, bit, lead = position.expert, position.better, position.lead
    if chance == 0:
        return "No cell that is left can hold a ship.", None
    drawn = draw_lead(position, bit, lead) if lead else None
    if chance == 1:
        return "A ship must be here.", drawn
    if lead:
        likelier = position.above(_CLEARLY * chance)
        aside = ": this side helps the search." if likelier & ~position.left else ", then search."
        words = aside if likelier else ": that ship may run on here."
        return (Habit.LINE if lead.is_line else Habit.FINISH).label + words, drawn
    likelier = position.above(chance + 1e-9)
    if not likelier and position.above(chance - 1e-9) == position.possible:
        return "Every cell that can hold a ship is as likely.", None
    narrows = expert.bias[bit] == 1 and position.possible & ~expert.pattern.cells
    drawn = draw_pattern(position, bit) if narrows else draw_room(position, bit)
    if narrows and not likelier & position.pattern(bit):
        words = "higher chances are off it" if likelier else "no cell is likelier"
        return f"{Habit.PATTERN.label}: {words}.", drawn
    if not position.above(_CLEARLY * chance):
        words = "among the likeliest" if likelier else "no cell is likelier"
        return f"{Habit.ROOM.label}: {words}.", drawn
    if expert.struck[bit] > 1e-9:
        return "Not the likeliest, but it tests a hit as well.", None
    return "Not the likeliest, but it narrows the search.", drawn
