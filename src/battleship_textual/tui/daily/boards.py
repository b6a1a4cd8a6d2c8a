"""The day's number and the streak, and the list of the day's boards with their results."""

from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size
from textual.reactive import var
from textual.widgets import OptionList

from ...engine.describe import plural
from ...engine.presets import GAMES
from ...engine.rules import Rules, Scoring
from ...session.daily import DAILY_PUZZLE, Attempt, day_number, is_finished
from ...session.puzzle.history import clock
from ...session.state import Unranked
from ...storage.puzzles import PuzzleEntry
from ..common.fleet import fleet_picture
from ..common.readout import GOOD, KEY, MUTED, Readout, frame, lines, spread
from .state import DailyState

BOARDS: list[Rules | None] = [*GAMES.values(), None]
"""The rules of each line of the list. None stands for the puzzle."""

_INDENT = 5
_WIDEST_FLEET = 50  # with more room, some fleets would be drawn in another style than the rest


class Heading(Readout[DailyState]):
    """The day's number and date, the streak, and the time until the next day's boards."""

    def describe(self, state: DailyState) -> Content:
        """Two lines, with the picked day on the left and the streak on the right."""
        day, streak, width = state.day, state.dailies.streak, self.size.width
        name = Content.styled(f"Daily {day_number(day)}", KEY)
        when = f"{day:%A} {day.day} {day:%B}" + (", today" if day == state.today else "")
        run = Content.styled(f"{streak}-day streak", GOOD) if streak else Content("No streak yet")
        wait = Content.styled(f"Next boards in {state.until_next}", MUTED)
        return lines([spread(name, run, width), spread(Content(when), wait, width)])


class BoardList(OptionList, inherit_bindings=False):  # the page takes PgUp and PgDn
    """Each game's board and the puzzle, with how the player fared."""

    DEFAULT_CLASSES = "panel"
    BINDINGS = [
        Binding("down,j", "cursor_down", show=False),
        Binding("up,k", "cursor_up", show=False),
    ]

    state: var[DailyState | None] = var(None)

    def __init__(self, state: DailyState) -> None:
        """Begin on the first board that is still to be finished."""
        super().__init__(*[""] * len(BOARDS))
        to_do = (at for at, attempt in enumerate(state.attempts) if not is_finished(attempt))
        self.highlighted = next(to_do, 0)

    def watch_state(self) -> None:
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def on_option_list_option_highlighted(self) -> None:
        self._draw()

    def _draw(self) -> None:
        if not ((state := self.state) and self.size):
            return
        attempts = state.attempts
        missed = state.day < state.today and state.day not in state.dailies.counted
        done = f"{sum(map(is_finished, attempts))} of {len(attempts)} done"
        frame(self, [done], ["too late for the streak"] if missed else [])
        room = Size(self.size.width - 1, self.size.height // len(BOARDS))
        for at, attempt in enumerate(attempts):
            card = _card(at, attempt, room, chosen=at == self.highlighted)
            self.replace_option_prompt_at_index(at, card)


def _card(at: int, attempt: Attempt | None, room: Size, *, chosen: bool) -> Content:
    rules = BOARDS[at]
    name = Content.assemble(
        "▸ " if chosen else "  ",
        (f"{at + 1}  ", KEY),
        (rules.name.title() if rules else "Puzzle", "bold"),
    )
    if attempt and (unranked := Unranked.of(assisted=attempt.assisted, seen=attempt.seen)):
        below = Content.styled(f"{unranked[0]}, sets no record", MUTED)
    elif rules:
        width = min(room.width - _INDENT, _WIDEST_FLEET)
        below = fleet_picture([(ship, False) for ship in rules.fleet], Size(width, 1))
    else:
        size, level = DAILY_PUZZLE
        below = Content.styled(f"{size}x{size}, {level}", MUTED)
    rows = [spread(name, _result(attempt), room.width), below.pad_left(_INDENT)]
    spare = max(0, room.height - len(rows))
    return lines([*[" "] * (spare // 2), *rows, *[" "] * (spare - spare // 2)])


def _result(attempt: Attempt | None) -> Content:
    if attempt is None:
        return Content.styled("not played", MUTED)
    if not is_finished(attempt):
        return Content.styled("unfinished", "$text-primary")
    if isinstance(attempt, PuzzleEntry):
        return Content.styled(f"solved in {clock(attempt.seconds)}", GOOD)
    if attempt.score is None:
        return Content(f"lost, {plural(attempt.hits, 'cell')} hit")
    unit = "shot" if attempt.rule_set.rules.scoring is Scoring.SHOTS_MADE else "point"
    score = plural(attempt.score, unit)
    return Content.styled(f"won, {score}", GOOD) if attempt.won else Content(f"lost, {score}")
