"""The day's number and the streak, and the list of the day's boards with their results."""

from textual.content import Content
from textual.geometry import Size

from ...engine.describe import plural, score_words
from ...engine.presets import GAMES
from ...engine.rules import Rules
from ...session.daily import DAILY_PUZZLE, DailyEntry, day_number, is_finished
from ...session.puzzle.history import clock
from ...session.state import Unranked
from ...storage.puzzles import PuzzleEntry
from ..common.controls import CardList
from ..common.fleet import fleet_picture
from ..common.text import GOOD, KEY, MUTED, Bound, BoundStatic, lines, spread
from .state import DailyState

BOARDS: list[Rules | None] = [*GAMES.values(), None]
"""The rules of each line of the list. None stands for the puzzle."""

_INDENT = 5
_WIDEST_FLEET = 50  # with more space, some fleets would be drawn in another style than the rest


class Heading(BoundStatic[DailyState]):
    def describe(self, state: DailyState) -> Content:
        day, streak, width = state.day, state.dailies.streak, self.size.width
        name = Content.styled(f"Daily {day_number(day)}", KEY)
        when = f"{day:%A} {day.day} {day:%B}" + (", today" if day == state.today else "")
        run = Content.styled(f"{streak}-day streak", GOOD) if streak else Content("No streak yet")
        wait = Content.styled(f"Next boards in {state.until_next}", MUTED)
        return lines([spread(name, run, width), spread(Content(when), wait, width)])


class BoardList(CardList, Bound[DailyState | None]):
    def __init__(self, state: DailyState) -> None:
        """Begin on the first board that is still to be finished."""
        super().__init__(*[""] * len(BOARDS))
        to_do = (at for at, attempt in enumerate(state.attempts) if not is_finished(attempt))
        self.highlighted = next(to_do, 0)

    def watch_state(self, state: DailyState) -> None:
        missed = state.day < state.today and state.day not in state.dailies.counted
        self.border_title = f"{sum(map(is_finished, state.attempts))} of {len(BOARDS)} done"
        self.border_subtitle = "too late for the streak" if missed else ""
        self.draw_cards()

    def card(self, index: int, space: Size) -> list[Content]:
        rules, attempt = BOARDS[index], self.state.attempts[index] if self.state else None
        pointer = "▸ " if index == self.highlighted else "  "
        title = rules.name.title() if rules else "Puzzle"
        name = Content.assemble(pointer, (f"{index + 1}  ", KEY), (title, "bold"))
        if attempt and (unranked := Unranked.of(assisted=attempt.assisted, seen=attempt.seen)):
            below = Content.styled(f"{unranked[0]}, sets no record", MUTED)
        elif rules:
            width = min(space.width - _INDENT, _WIDEST_FLEET)
            below = fleet_picture([(ship, False) for ship in rules.fleet], Size(width, 1))
        else:
            size, level = DAILY_PUZZLE
            below = Content.styled(f"{size}x{size}, {level}", MUTED)
        return [spread(name, _result(attempt), space.width), below.pad_left(_INDENT)]


def _result(attempt: DailyEntry | None) -> Content:
    if attempt is None:
        return Content.styled("not played", MUTED)
    if not is_finished(attempt):
        return Content.styled("unfinished", "$text-primary")
    if isinstance(attempt, PuzzleEntry):
        return Content.styled(f"solved in {clock(attempt.seconds)}", GOOD)
    if attempt.score is None:
        return Content(f"lost, {plural(attempt.hits, 'cell')} hit")
    score = score_words(attempt.rule_set.rules.scoring, attempt.score)
    return Content.styled(f"won, {score}", GOOD) if attempt.won else Content(f"lost, {score}")
