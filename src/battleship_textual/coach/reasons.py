"""Which habit a shot broke, with a sentence and a picture drawn from the position."""

from typing import NamedTuple

from ..engine.bitgrid import Bit, bits, mask_of
from ..engine.describe import plural
from ..engine.notation import cell_name
from ..odds.evidence import Evidence, each_bit
from ..players.glance import beside, covered, line_ends
from . import pictures
from .habits import Habit, Picture
from .position import Lead, Position

_CRAMPED = 0.6  # with less than this share of the better cell's chance, room is the greater fault
_ROOMIER = 2  # open cells by which two rooms must differ for the eye to tell them apart


class Reason(NamedTuple):
    """What was wrong with a shot. It is `plain` if its picture is proof enough."""

    habit: Habit
    fault: str  # which names no better cell
    advice: str  # which does
    picture: Picture
    plain: bool = True

    @property
    def sentence(self) -> str:
        """Give the fault and the advice together."""
        return f"{self.fault} {self.advice}".strip()


def why_not(position: Position, own: Bit, taught: Habit) -> Reason:
    """Say why a shot was worse than the coach's, for one who has been `taught` so far."""
    better, chances, bias = position.better, position.chances, position.expert.bias
    if not (position.evidence.unopened & ~position.marked) >> own & 1:
        words = f"You had already fired at {_name(position, own)}."
        return Reason(Habit.FIT, words, "", Picture(), plain=False)
    if position.lead and (reason := _against_lead(position, own, position.lead)):
        return reason
    cramped = chances[own] < _CRAMPED * chances[better]
    if cramped and position.counted and (reason := _against_count(position, own, position.counted)):
        return reason
    if not chances[own]:
        return _no_fit(position, own)
    if position.lead or position.pursues(own):
        return _fewer_ways(position, own)
    # Where ships lie only across, the pattern is what finds the room.
    room_first = taught is Habit.ROOM and cramped and not position.evidence.rules.horizontal
    if position.spacing and bias[own] < bias[better] and not room_first:
        return _off_pattern(position, own, cramped)
    return _less_room(position, own) or _fewer_ways(position, own)


def _against_lead(position: Position, own: Bit, lead: Lead) -> Reason | None:
    """What was wrong with a shot that left these hits, or strayed from their line."""
    evidence, picture = position.evidence, pictures.draw_lead(position, position.better, lead)
    target, possible = _name(position, position.better), position.possible >> own & 1
    hits = _hits(position, lead.hits)
    plain = bool(position.strays >> own & 1) or not possible
    if position.left >> own & 1:
        may = "must" if position.chances[position.better] == 1 else "may"
        words, advice = f"You left the {hits}.", f"That ship {may} run on through {target}."
        if possible and position.pursues(own):
            words = f"{_name(position, own)} is not beside the {hits}."
        elif not plain:  # the ship may be done, or the salvo works on one already
            words = f"A shot beside the {hits} was worth more."
        elif not possible and _all_hit(position):
            words = (
                f"Every ship left is already hit, and none of them reaches {_name(position, own)}."
            )
            advice = f"Go back to the {hits}, and try {target}."
        return Reason(Habit.FINISH, words, advice, picture, plain)
    if lead.is_line and not line_ends(evidence) >> own & 1:
        words = f"The {hits} run {_way(lead.step)}, and {_name(position, own)} is off that line."
        return Reason(Habit.LINE, words, f"Try the end: {target}.", picture, plain)
    if len(lead.hits) == 1 and not possible and beside(evidence, 1 << lead.hits[0]) >> own & 1:
        return _no_fit_beside(position, own, lead.hits[0])
    return None


def _against_count(position: Position, own: Bit, counted: Evidence) -> Reason | None:
    """What was wrong with a shot, for a player who crosses off the ships that are done."""
    if not counted.wrecks or covered(counted.wounded) >> own & 1:
        return None
    for ship in counted.wrecks:
        if beside(counted, ship.mask) >> own & 1:
            hits = _hits(position, bits(ship.mask))
            words = f"The {hits} look like a whole ship of {ship.length}. Search elsewhere."
            return Reason(Habit.DONE, words, "", pictures.draw_done(position, ship.mask))
    gap = _short_gap(position, own, min(counted.fleet, default=0))
    return gap and gap._replace(fault=f"Cross off the ships that look done. {gap.fault}")


def _all_hit(position: Position) -> bool:
    """Whether no ship is left to find. The odds must agree, as the expert may have sampled."""
    return not position.unfound and not position.possible & ~covered(position.evidence.wounded)


def _no_fit(position: Position, own: Bit) -> Reason:
    """Why no ship can be at this bit."""
    evidence, name = position.evidence, _name(position, own)
    if not evidence.rules.touching:
        for ship in [*(wreck.mask for wreck in evidence.wrecks), evidence.hits]:
            if touched := evidence.grid.around(1 << own) & ship:
                near = _name(position, next(each_bit(touched)))
                words = f"Ships never touch, so none can lie at {name}, next to the one at {near}."
                return Reason(Habit.FIT, words, "", pictures.draw_margin(position, ship))
    words = f"No way of placing all the ships that are left puts one at {name}."
    unseen = Reason(Habit.FIT, words, "", Picture(), plain=False)
    return _short_gap(position, own, min(position.unfound, default=0)) or unseen


def _short_gap(position: Position, own: Bit, smallest: int) -> Reason | None:
    """Say so if the gap at this bit is shorter than the smallest ship."""
    evidence, gap = position.counted or position.evidence, position.gap(own)
    if len(gap) >= smallest:
        return None
    words = (
        f"The gap at {_name(position, own)} is only {plural(len(gap), 'cell')} long, and the"
        f" smallest ship left to find needs {smallest}."
    )
    alone = not beside(evidence, evidence.hits) & mask_of(gap)
    return Reason(Habit.FIT, words, "", pictures.draw_gap(position, gap, smallest), plain=alone)


def _no_fit_beside(position: Position, own: Bit, hit: Bit) -> Reason | None:
    """Say so if the ship on a hit has too little room to lie the way that the shot tried."""
    evidence, step = position.evidence, abs(own - hit)
    gap, smallest = position.row(position.free | evidence.hits, hit, step), min(evidence.fleet)
    if len(gap) >= smallest:
        return None
    words = (
        f"The ship at {_name(position, hit)} cannot run {_way(step)}. The gap is only"
        f" {len(gap)} cells long, and the smallest ship afloat needs {smallest}."
    )
    return Reason(Habit.FIT, words, "", pictures.draw_gap(position, gap, smallest))


def _off_pattern(position: Position, own: Bit, cramped: bool) -> Reason:
    """Show the pattern. It is plain if the misses show it or, along a row, if room was short."""
    better, spacing, across = position.better, position.spacing, position.evidence.rules.horizontal
    words = (
        f"{_name(position, own)} is off the search pattern."
        f" One cell in every {spacing} is enough to find a ship of {spacing}"
    )
    words += ", counted from either end of a gap." if across else "."
    advice = f"{_name(position, better)} is on it."
    shows = cramped if across else position.pattern_shows()
    return Reason(Habit.PATTERN, words, advice, pictures.draw_pattern(position, better), shows)


def _less_room(position: Position, own: Bit) -> Reason | None:
    """Compare the room at two cells, if counting it shows the difference."""
    better, picture = position.better, pictures.draw_room(position, position.better, own)
    more, fewer = len(picture.good), len(picture.own_room)
    if fewer >= more:
        return None
    edge = ", on the edge" if _on_edge(position, own) and not _on_edge(position, better) else ""
    count = plural(fewer, "open cell")
    words = f"A ship has little room at {_name(position, own)}{edge}: {count} in line with it."
    advice = f"{_name(position, better)} has {more}."
    return Reason(Habit.ROOM, words, advice, picture, plain=more - fewer >= _ROOMIER)


def _fewer_ways(position: Position, own: Bit) -> Reason:
    """Say what only the odds can tell, such as the better side of a hit."""
    name, target = _name(position, own), _name(position, position.better)
    words = f"The ships that are left fit over {name} in few ways."
    return Reason(Habit.ROOM, words, f"{target} is better.", Picture(), plain=False)


def _hits(position: Position, hits: list[Bit]) -> str:
    first, last = _name(position, hits[0]), _name(position, hits[-1])
    joint = "and" if len(hits) == 2 else "to"
    return f"hit at {first}" if first == last else f"hits at {first} {joint} {last}"


def _on_edge(position: Position, bit: Bit) -> bool:
    rules = position.evidence.rules
    row, col = divmod(bit, position.evidence.grid.width)
    return col in (0, rules.cols - 1) or (row in (0, rules.rows - 1) and not rules.horizontal)


def _way(step: int) -> str:
    return "across" if step == 1 else "down"


def _name(position: Position, bit: Bit) -> str:
    return cell_name(position.evidence.rules, position.evidence.cell(bit))
