"""The cell that the coach advises, with its chance, a reason and a picture."""

from .assessment import Assessment
from .habits import Habit, Hint, Picture
from .pictures import draw_hit_row, draw_pattern, draw_room

_CLEARLY = 1.05  # if another cell is this much likelier, the hint says why it does not take it


def hint_from(assessment: Assessment) -> Hint:
    cell = assessment.evidence.grid.cell(assessment.better)
    chance = float(assessment.chances[assessment.better])
    return Hint(cell, chance, assessment.exact, *_reason(assessment, chance))


def _reason(assessment: Assessment, chance: float) -> tuple[str, Picture | None]:
    expert, bit, row = assessment.expert, assessment.better, assessment.row
    if chance == 0:
        return "No cell that is left can hold a ship.", None
    picture = draw_hit_row(assessment, bit, row) if row else None
    if chance == 1:
        return "A ship must be here.", picture
    clearly_likelier = assessment.likelier_than(_CLEARLY * chance)
    if row:
        label = (Habit.LINE if row.is_line else Habit.FINISH).label
        if clearly_likelier & ~assessment.away:
            return f"{label}: this side helps the search.", picture
        words = ", then search." if clearly_likelier else ": that ship may run on here."
        return label + words, picture
    likelier = assessment.likelier_than(chance + 1e-9)
    if not likelier and assessment.likelier_than(chance - 1e-9) == assessment.possible:
        return "Every cell that can hold a ship is as likely.", None
    pattern_helps = expert.pattern_weight[bit] == 1 and assessment.possible & ~expert.pattern.cells
    picture = draw_pattern(assessment, bit) if pattern_helps else draw_room(assessment, bit)
    if pattern_helps and not likelier & assessment.pattern(bit):
        words = "higher chances are off it" if likelier else "no cell is likelier"
        return f"{Habit.PATTERN.label}: {words}.", picture
    if not clearly_likelier:
        words = "among the likeliest" if likelier else "no cell is likelier"
        return f"{Habit.ROOM.label}: {words}.", picture
    if expert.damaged[bit] > 1e-9:
        return "Not the likeliest, but it tests a hit as well.", None
    return "Not the likeliest, but it narrows the search.", picture
