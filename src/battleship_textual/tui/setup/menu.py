"""What there is to do, each a key or a click away."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.reactive import var

from ...engine.describe import plural, titles
from ...session.daily import daily_streak, today, until_next
from ...session.train.next_step import next_step
from ...storage.puzzles import puzzle_title
from ..common.controls import KeyButton
from ..common.readout import KEY, fitting, spread
from .state import SetupState

Details = Callable[[SetupState], Sequence[str]]
"""What a button would open, in ever fewer words."""


class MenuButton(KeyButton):
    """A key and its meaning, with what it would open at the other end of the line."""

    state: var[SetupState | None] = var(None)

    def __init__(self, key: str, words: str, action: str, details: Details = lambda _: ()) -> None:
        super().__init__(key, words, action, id=action.partition(".")[2], focus=False)
        self._details = details
        self._caption = Content.assemble((f"{key} ", "bold" if key == "enter" else KEY), words)

    def watch_virtual_size(self) -> None:
        self.watch_state(self.state)

    def watch_state(self, state: SetupState | None) -> None:
        if state and self.size:
            width = self.size.width - 2 * self.styles.line_pad
            detail = fitting([*self._details(state), ""], width - len(self._caption) - 2)
            self.label = spread(self._caption, Content.styled(detail, "italic"), width)


class Menu(Vertical):
    """The ways on from the front screen."""

    BORDER_TITLE = "What to do"
    DEFAULT_CLASSES = "panel"

    state: var[SetupState | None] = var(None)

    def compose(self) -> ComposeResult:
        for button in (
            MenuButton("enter", "Play alone", "screen.start", _game).add_class("-main"),
            MenuButton("v", "Duel", "screen.duel", lambda state: [f"vs {state.values.vs}"]),
            MenuButton("t", "Train", "screen.train", _training),
            MenuButton("p", "Solve a puzzle", "screen.puzzles"),
            MenuButton("a", "Paper game", "screen.paper", lambda _: ["with a friend"]),
            MenuButton("d", "Today's board", "screen.daily", _daily),
            MenuButton("c", "Calendar", "screen.calendar", _streak),
            MenuButton("r", "Resume", "screen.resume", _waiting),
            MenuButton("g", "History", "app.history"),
        ):
            yield button.data_bind(Menu.state)

    def watch_state(self, state: SetupState | None) -> None:
        self.query_one("#resume").disabled = not (state and (state.unfinished or state.puzzle))


def _game(state: SetupState) -> Sequence[str]:
    return titles(state.rules or state.values.standard)


def _training(state: SetupState) -> Sequence[str]:
    wordings = next_step(state.syllabus).wordings
    return [lead + words for words in wordings for lead in ("Next: ", "")]


def _daily(state: SetupState) -> Sequence[str]:
    days = state.days_played
    if today() not in days:
        return ["not played", "new"]
    return ["begun"] if days[today()] is None else [f"done, next in {until_next()}", "done"]


def _streak(state: SetupState) -> Sequence[str]:
    return [f"{days}-day streak"] if (days := daily_streak(state.dailies)) else []


def _waiting(state: SetupState) -> Sequence[str]:
    if state.puzzle:
        return [state.puzzle.title, puzzle_title(state.puzzle.puzzle.size, None)]
    if game := state.unfinished:
        kind = "daily" if game.daily else "duel" if game.rule_set.level else None
        name = (kind or game.rule_set.rules.name).title()
        fired = plural(game.fired, "shot")
        return [f"{name}, {fired} in", f"{name}, {fired}", name]
    return ["nothing waiting"]
