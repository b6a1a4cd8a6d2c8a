"""Which habit a shot broke, with a sentence and a picture drawn from the position."""

from typing import NamedTuple

from ..engine.describe import plural
from ..engine.notation import cell_name
from ..odds.evidence import each_bit
from ..players.glance import beside, covered, line_ends
from .habits import Habit
from .pictures import (
    Sketch,
    sketch_choice,
    sketch_empty,
    sketch_gap,
    sketch_lead,
    sketch_margin,
    sketch_pattern,
    sketch_room,
)
from .position import Lead, Position

_CRAMPED = 0.6  # with less than this share of the better cell's chance, room is the greater fault
_ROOMIER = 2  # open cells by which two rooms must differ for the eye to tell them apart


class Reason(NamedTuple):
    """What was wrong with a shot. It is `plain` if its picture is proof enough."""

    habit: Habit
    sentence: str
    sketch: Sketch
    plain: bool = True


def why_not(position: Position, cell: int, better_cell: int, taught: Habit) -> Reason:
    """Say why `cell` was a worse shot than `better_cell`, for one who has been `taught` so far."""
    evidence, expert = position.evidence, position.expert
    own, better = evidence.bit(cell), evidence.bit(better_cell)
    if not (evidence.unopened & ~position.marked) >> own & 1:
        words = f"You had already fired at {_name(position, own)}."
        return Reason(Habit.FIT, words, sketch_empty(position, own), plain=False)
    lead = position.lead(better) if position.pursues(better) else None
    if lead and (reason := _against_lead(position, own, better, lead)):
        return reason
    if not position.chances[cell]:
        return _no_fit(position, own)
    cramped = position.chances[cell] < _CRAMPED * position.chances[better_cell]
    room_first = cramped and taught is Habit.ROOM
    if not (lead or room_first) and position.spacing and expert.bias[own] < expert.bias[better]:
        return _off_pattern(position, own, better, position.spacing)
    reason = None if lead or position.pursues(own) else _less_room(position, own, better)
    return reason or _fewer_ways(position, own, better)


def _against_lead(position: Position, own: int, better: int, lead: Lead) -> Reason | None:
    """What was wrong with a shot that left these hits, or strayed from their line."""
    evidence, sketch = position.evidence, sketch_lead(position, better, lead)
    target, wounds = _name(position, better), evidence.hits & ~evidence.sunk
    first, last = _name(position, lead.hits[0]), _name(position, lead.hits[-1])
    joint = "and" if len(lead.hits) == 2 else "to"
    hits = f"hit at {first}" if first == last else f"hits at {first} {joint} {last}"
    at_these = beside(evidence, lead.mask) >> own & 1
    at_others = beside(evidence, wounds) >> own & 1 and position.pursues(own)
    if not (at_these or at_others):
        if _all_hit(position) and not position.possible >> own & 1:
            words = (
                f"Every ship left is already hit, and none of them reaches {_name(position, own)}."
                f" Go back to the {hits}, and try {target}."
            )
        else:
            words = f"You left the {hits}. That ship may run on through {target}."
        return Reason(Habit.FINISH, words, sketch)
    if lead.is_line and not line_ends(evidence, wounds) >> own & 1:
        words = f"The {hits} run {_way(lead.step)}, so try the end: {target}."
        return Reason(Habit.LINE, words, sketch)
    if at_these and first == last and not position.possible >> own & 1:
        return _no_fit_beside(position, own, lead.hits[0])
    return None


def _all_hit(position: Position) -> bool:
    """Whether no ship is left to find. The odds must agree, as the expert may have sampled."""
    return not position.unfound and not position.possible & ~covered(position.evidence.wounded)


def _no_fit(position: Position, own: int) -> Reason:
    """Why no ship can be at this bit."""
    evidence, name = position.evidence, _name(position, own)
    if not evidence.rules.touching:
        for ship in [*(wreck.mask for wreck in evidence.wrecks), evidence.hits]:
            if touched := evidence.grid.around(1 << own) & ship:
                near = _name(position, next(each_bit(touched)))
                words = f"Ships never touch, so none can lie at {name}, next to the one at {near}."
                return Reason(Habit.FIT, words, sketch_margin(position, ship))
    gap, smallest = position.gap(own), min(position.unfound, default=0)
    if len(gap) < smallest:
        words = (
            f"The gap at {name} is only {plural(len(gap), 'cell')} long, and the smallest ship"
            f" left to find needs {smallest}."
        )
        alone = not beside(evidence, evidence.hits) & sum(1 << bit for bit in gap)
        return Reason(Habit.FIT, words, sketch_gap(position, gap, smallest), plain=alone)
    words = f"No way of placing all the ships that are left puts one at {name}."
    return Reason(Habit.FIT, words, sketch_empty(position, own), plain=False)


def _no_fit_beside(position: Position, own: int, hit: int) -> Reason | None:
    """Say so if the ship on a hit has too little room to lie the way that the shot tried."""
    evidence, step = position.evidence, abs(own - hit)
    gap, smallest = position.row(position.free | evidence.hits, hit, step), min(evidence.fleet)
    if len(gap) >= smallest:
        return None
    words = (
        f"The ship at {_name(position, hit)} cannot run {_way(step)}. The gap is only"
        f" {len(gap)} cells long, and the smallest ship afloat needs {smallest}."
    )
    return Reason(Habit.FIT, words, sketch_gap(position, gap, smallest))


def _off_pattern(position: Position, own: int, better: int, spacing: int) -> Reason:
    """Show the pattern. It is plain only if the player's own misses show it."""
    sketch = sketch_pattern(position, better)
    if position.pursues(own):  # as the first habit says to, so this is only a finer point
        words = f"That hit can wait, and {_name(position, better)} does more for the search."
        return Reason(Habit.PATTERN, words, sketch, plain=False)
    words = (
        f"{_name(position, own)} is off the search pattern, and {_name(position, better)} is on it."
        f" One cell in every {spacing} is enough to find a ship of {spacing}"
    )
    words += ", counted from either end of a gap." if position.evidence.rules.horizontal else "."
    return Reason(Habit.PATTERN, words, sketch, position.pattern_shows(better))


def _less_room(position: Position, own: int, better: int) -> Reason | None:
    """Compare the room at two cells, if counting it shows the difference."""
    sketch = sketch_room(position, better, own)
    (_, more), (_, fewer) = sketch.figures
    if fewer >= more:
        return None
    edge = ", on the edge" if _on_edge(position, own) and not _on_edge(position, better) else ""
    words = (
        f"A ship has less room at {_name(position, own)}{edge}: {plural(fewer, 'open cell')} in"
        f" line with it, against {more} at {_name(position, better)}."
    )
    return Reason(Habit.ROOM, words, sketch, plain=more - fewer >= _ROOMIER)


def _fewer_ways(position: Position, own: int, better: int) -> Reason:
    """Say what only the odds can tell, such as the better side of a hit."""
    name, target = _name(position, own), _name(position, better)
    words = f"The ships that are left fit over {target} in more ways than over {name}."
    return Reason(Habit.ROOM, words, sketch_choice(position, better, own), plain=False)


def _on_edge(position: Position, bit: int) -> bool:
    rules = position.evidence.rules
    row, col = divmod(bit, position.evidence.grid.width)
    return col in (0, rules.cols - 1) or (row in (0, rules.rows - 1) and not rules.horizontal)


def _way(step: int) -> str:
    return "across" if step == 1 else "down"


def _name(position: Position, bit: int) -> str:
    return cell_name(position.evidence.rules, position.evidence.cell(bit))
