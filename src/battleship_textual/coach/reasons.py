"""Which habit a shot broke, with a sentence, and the picture that shows each habit.

A mistake is named by the first habit that it breaks. So a shot that leaves a hit is FINISH, even if
no ship fits there either. ROOM comes last, and also takes what only the odds can tell.
"""

from ..engine import Bit, bits, cell_name, mask_of, plural
from ..odds.evidence import covered, run
from ..players.geometry import beside, line_ends, room
from .assessment import Assessment, HitRow
from .habits import Habit, Picture, Reason

_CRAMPED = 0.6  # a shot is cramped if it has under this share of the coach's chance
_ROOMIER = 2  # the open cells by which the coach's room must be larger, for that to be obvious
_LIKELY = 0.5  # a cell beside a hit is marked if it has over this share of the coach's chance


class Mistake:
    """The player's shot, `own`, where it was worse than the coach's."""

    def __init__(self, assessment: Assessment, own: Bit) -> None:
        self.assessment, self.evidence = assessment, assessment.evidence
        self.own, self.better = own, assessment.better
        self.own_name, self.better_name = self._name(own), self._name(self.better)
        self.cramped = assessment.chances[own] < _CRAMPED * assessment.chances[self.better]

    def reason(self, taught: Habit) -> Reason:
        assessment, own, expert = self.assessment, self.own, self.assessment.expert
        if not assessment.allowed >> own & 1:
            words = f"You had already fired at {self.own_name}."
            return Reason(Habit.FIT, words, obvious=False)
        if assessment.row and (reason := self._left_the_hits(assessment.row)):
            return reason
        if self.cramped and (reason := self._not_crossed_off()):
            return reason
        if not assessment.chances[own]:
            return self._no_fit()
        if assessment.row or assessment.pursuing[own]:
            return self._fewer_ways()
        # A cramped shot lacks room above all, except along a row, where the pattern finds the room.
        room_first = taught is Habit.ROOM and self.cramped and not self.evidence.rules.horizontal
        off_pattern = expert.pattern_weight[own] < expert.pattern_weight[self.better]
        if expert.pattern.spacing and off_pattern and not room_first:
            return self._off_pattern()
        return self._less_room() or self._fewer_ways()

    def _left_the_hits(self, row: HitRow) -> Reason | None:
        assessment, own, hits = self.assessment, self.own, self._name_hits(row.hits)
        picture = draw_hit_row(assessment, self.better, row)
        possible = assessment.possible >> own & 1
        obvious = bool(assessment.strays >> own & 1) or not possible
        if assessment.away >> own & 1:
            may = "must" if assessment.chances[self.better] == 1 else "may"
            words = f"You left the {hits}."
            advice = f"That ship {may} run on through {self.better_name}."
            if possible and assessment.pursuing[own]:
                words = f"{self.own_name} is not beside the {hits}."
            elif not obvious:  # the ship may be done, or the salvo works on one already
                words = f"A shot beside the {hits} was worth more."
            elif not possible and self._every_ship_is_hit():
                words = f"Every ship left is already hit, and none of them reaches {self.own_name}."
                advice = f"Go back to the {hits}, and try {self.better_name}."
            return Reason(Habit.FINISH, words, advice, picture, obvious)
        if row.is_line and not line_ends(self.evidence) >> own & 1:
            words = f"The {hits} run {_direction(row.step)}, and {self.own_name} is off that line."
            return Reason(Habit.LINE, words, f"Try the end: {self.better_name}.", picture, obvious)
        beside_one_hit = len(row.hits) == 1 and beside(self.evidence, 1 << row.hits[0]) >> own & 1
        return self._no_fit_beside(row.hits[0]) if beside_one_hit and not possible else None

    def _every_ship_is_hit(self) -> bool:
        """The expert may have sampled, so the full odds must agree."""
        beyond_damaged_ships = self.assessment.possible & ~covered(self.evidence.damaged)
        return not self.assessment.unhit_lengths and not beyond_damaged_ships

    def _not_crossed_off(self) -> Reason | None:
        """Where no sinking is told, find a fault that crossing off the done ships would avoid."""
        evidence = self.assessment.crossed_off
        if not (evidence and evidence.wrecks) or covered(evidence.damaged) >> self.own & 1:
            return None
        for ship in evidence.wrecks:
            if beside(evidence, ship.mask) >> self.own & 1:
                hits = self._name_hits([*bits(ship.mask)])
                words = f"The {hits} look like a whole ship of {ship.length}. Search elsewhere."
                return Reason(Habit.DONE, words, "", draw_done(self.assessment, ship.mask))
        gap = self._short_gap(min(evidence.fleet, default=0))
        return gap and gap._replace(fault=f"Cross off the ships that look done. {gap.fault}")

    def _no_fit(self) -> Reason:
        assessment, evidence, name = self.assessment, self.evidence, self.own_name
        ships = [*(wreck.mask for wreck in evidence.wrecks), evidence.hits]
        for ship in [] if evidence.rules.touching else ships:
            if touched := evidence.grid.around(1 << self.own) & ship:
                near = self._name(next(bits(touched)))
                words = f"Ships never touch, so none can lie at {name}, next to the one at {near}."
                return Reason(Habit.FIT, words, "", draw_margin(assessment, ship))
        words = f"No way of placing all the ships that are left puts one at {name}."
        short_gap = self._short_gap(min(assessment.unhit_lengths, default=0))
        return short_gap or Reason(Habit.FIT, words, obvious=False)

    def _short_gap(self, smallest: int) -> Reason | None:
        evidence, gap = self.assessment.crossed_off or self.evidence, self.assessment.gap(self.own)
        if len(gap) >= smallest:
            return None
        words = (
            f"The gap at {self.own_name} is only {plural(len(gap), 'cell')} long, and the"
            f" smallest ship left to find needs {smallest}."
        )
        obvious = not beside(evidence, evidence.hits) & mask_of(gap)
        picture = draw_gap(self.assessment, gap, smallest)
        return Reason(Habit.FIT, words, "", picture, obvious)

    def _no_fit_beside(self, hit: Bit) -> Reason | None:
        step, smallest = abs(self.own - hit), min(self.evidence.fleet)
        gap = self.assessment.in_line(self.assessment.free | self.evidence.hits, hit, step)
        if len(gap) >= smallest:
            return None
        words = (
            f"The ship at {self._name(hit)} cannot run {_direction(step)}. The gap is only"
            f" {len(gap)} cells long, and the smallest ship afloat needs {smallest}."
        )
        return Reason(Habit.FIT, words, "", draw_gap(self.assessment, gap, smallest))

    def _off_pattern(self) -> Reason:
        spacing, across = self.assessment.expert.pattern.spacing, self.evidence.rules.horizontal
        words = (
            f"{self.own_name} is off the search pattern."
            f" One cell in every {spacing} is enough to find a ship of {spacing}"
        )
        words += ", counted from either end of a gap." if across else "."
        picture = draw_pattern(self.assessment, self.better)
        obvious = self.cramped if across else self.assessment.pattern_shows()
        return Reason(Habit.PATTERN, words, f"{self.better_name} is on it.", picture, obvious)

    def _less_room(self) -> Reason | None:
        picture = draw_room(self.assessment, self.better, self.own)
        more, fewer = len(picture.good), len(picture.own_room)
        if fewer >= more:
            return None
        edge = ", on the edge" if self._on_edge(self.own) and not self._on_edge(self.better) else ""
        count = plural(fewer, "open cell")
        words = f"A ship has little room at {self.own_name}{edge}: {count} in line with it."
        advice = f"{self.better_name} has {more}."
        return Reason(Habit.ROOM, words, advice, picture, obvious=more - fewer >= _ROOMIER)

    def _fewer_ways(self) -> Reason:
        """Say what only the odds can tell, such as the better side of a hit."""
        words = f"The ships that are left fit over {self.own_name} in few ways."
        return Reason(Habit.ROOM, words, f"{self.better_name} is better.", obvious=False)

    def _on_edge(self, bit: Bit) -> bool:
        rules = self.evidence.rules
        row, col = divmod(bit, self.evidence.grid.width)
        return col in (0, rules.cols - 1) or (row in (0, rules.rows - 1) and not rules.horizontal)

    def _name(self, bit: Bit) -> str:
        return cell_name(self.evidence.rules, self.evidence.grid.cell(bit))

    def _name_hits(self, hits: list[Bit]) -> str:
        first, last = self._name(hits[0]), self._name(hits[-1])
        joint = "and" if len(hits) == 2 else "to"
        return f"hit at {first}" if first == last else f"hits at {first} {joint} {last}"


def _direction(step: int) -> str:
    return "across" if step == 1 else "down"


def draw_habit(assessment: Assessment, habit: Habit, bit: Bit) -> Picture:
    """Draw a lesson's habit, in a position where it points to this bit."""
    evidence = assessment.crossed_off or assessment.evidence
    if habit in (Habit.FINISH, Habit.LINE) and (row := assessment.hit_row(bit)):
        return draw_hit_row(assessment, bit, row)
    # Draw only the clearest wreck or gap, since all of them would fill the board.
    if habit is Habit.DONE or (habit is Habit.FIT and not evidence.rules.touching):
        draw = draw_done if habit is Habit.DONE else draw_margin
        cases = (draw(assessment, wreck.mask) for wreck in evidence.wrecks)
        return max(cases, key=lambda case: len(case.bad), default=Picture())
    if habit is Habit.FIT and (empty := evidence.unopened & ~covered(evidence.unhit)):
        length, long_gap = min(assessment.lengths), assessment.gap(bit)
        start = max(min(long_gap.index(bit), len(long_gap) - length), 0)
        fitting = long_gap[start : start + length] if len(long_gap) >= length else []
        gaps = map(assessment.gap, bits(empty))
        clearest = max(gaps, key=lambda gap: (not mask_of(gap) & ~empty, len(gap)))
        short = draw_gap(assessment, clearest, length)
        return short._replace(fitting=tuple(map(evidence.grid.cell, fitting)))
    return draw_pattern(assessment, bit) if habit is Habit.PATTERN else draw_room(assessment, bit)


def draw_hit_row(assessment: Assessment, bit: Bit, row: HitRow) -> Picture:
    """Draw this bit, and the other likely cells beside the hits: for a line, only its ends."""
    hits, cells = mask_of(row.hits), assessment.evidence.grid.cells
    ends = hits << row.step | hits >> row.step
    near = ends if row.is_line else beside(assessment.evidence, hits)
    good = near & assessment.likelier_than(_LIKELY * assessment.chances[bit]) | 1 << bit
    return Picture(meaning="the ship may run on", good=cells(good))


def draw_done(assessment: Assessment, ship: int) -> Picture:
    evidence = assessment.evidence
    return Picture(meaning="beside a whole ship", bad=evidence.grid.cells(beside(evidence, ship)))


def draw_gap(assessment: Assessment, gap: list[Bit], length: int) -> Picture:
    """Draw a ship of this length over a gap that is too short for it."""
    grid = assessment.evidence.grid
    step = gap[1] - gap[0] if len(gap) > 1 else 1
    after = run(grid.water, gap[0], step, length - 1)
    before = run(grid.water, gap[0], -step, length - 1 - len(after))
    ghost = tuple(map(grid.cell, sorted([*before, gap[0], *after])))
    return Picture(meaning=f"no ship of {length} fits", gap=grid.cells(mask_of(gap)), ghost=ghost)


def draw_margin(assessment: Assessment, ship: int) -> Picture:
    evidence = assessment.evidence
    margin = evidence.grid.around(ship) & assessment.allowed & ~assessment.possible
    return Picture(meaning="too close to a ship", bad=evidence.grid.cells(margin))


def draw_pattern(assessment: Assessment, bit: Bit) -> Picture:
    good = assessment.evidence.grid.cells(assessment.pattern(bit))
    return Picture(meaning="the search pattern", good=good)


def draw_room(assessment: Assessment, better: Bit, own: Bit | None = None) -> Picture:
    """Draw the open cells in line with the better cell, and with the player's."""
    evidence, longest = assessment.evidence, max(assessment.lengths)
    good, own_room = (
        evidence.grid.cells(0 if bit is None else room(evidence, bit, longest, assessment.marked))
        for bit in (better, own)
    )
    return Picture(meaning="room for a ship", good=good, own_room=own_room)
