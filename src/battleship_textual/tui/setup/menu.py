"""What there is to do, each a key or a click away."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from ...engine import titles
from ...session.daily import day_number, is_finished, today
from ..common import keymap
from ..common.controls import KeyButton
from ..common.text import KEY, STATE, Bound, fitting, lines, spread
from .state import SetupState

Details = Callable[[SetupState], Sequence[str]]
"""What a button would open, in ever fewer words."""


class MenuButton(KeyButton, Bound[SetupState | None]):
    """A key and its name, with what it would open at the other end of the line."""

    def __init__(self, key: keymap.Key, action: str, details: Details = lambda _: ()) -> None:
        super().__init__(*key, action, id=action.partition(".")[2], focus=False)
        self._key, self._details = key, details

    def watch_virtual_size(self) -> None:
        self.watch_state(self.state)

    def watch_state(self, state: SetupState | None) -> None:
        if state and self.size:
            self.label = self.describe(state, self.size.width - 2 * self.styles.line_pad)

    def describe(self, state: SetupState, width: int) -> Content:
        caption = Content.assemble((f"{self._key.key} ", KEY), self._key.name)
        return _line(caption, self._details(state), width)


class MainButton(MenuButton):
    """Says what Enter does: resume what was left unfinished, or start the chosen game."""

    DEFAULT_CLASSES = "-main"

    def __init__(self) -> None:
        super().__init__(keymap.NEW, "screen.main")

    def describe(self, state: SetupState, width: int) -> Content:
        """The action, with what it would open below it where it fits."""
        key, details = (keymap.RESUME, _waiting) if state.resumes else (keymap.NEW, _game)
        caption = self.labelled("enter", key.name)
        if self.size.height == 1:
            return _line(caption, details(state), width)
        return lines([caption, Content.styled(fitting([*details(state), ""], width), "italic")])


class Menu(Vertical, Bound[SetupState | None]):
    BORDER_TITLE = "What to do"
    DEFAULT_CLASSES = "panel"

    def compose(self) -> ComposeResult:
        for button in (
            MainButton(),
            MenuButton(keymap.NEW, "screen.start", _game),
            MenuButton(keymap.RESUME, "screen.resume", _waiting),
            MenuButton(keymap.DAILY, "app.daily", _daily),
            MenuButton(keymap.DUEL, "screen.duel", lambda state: [f"vs {state.values.vs}"]),
            MenuButton(keymap.TRAIN, "screen.train", _training),
            MenuButton(keymap.PUZZLE, "screen.puzzles", lambda _: ["by logic alone"]),
            MenuButton(keymap.PAPER, "screen.paper", lambda _: ["with a friend"]),
            MenuButton(keymap.HISTORY, "app.history"),
        ):
            yield button.data_bind(STATE)

    def watch_state(self, state: SetupState) -> None:
        """Of New and Resume, list the one that the main button does not offer."""
        self.query_one("#start").display = state.resumes
        self.query_one("#resume").display = bool(state.unfinished) and not state.resumes


def _line(caption: Content, details: Sequence[str], width: int) -> Content:
    detail = fitting([*details, ""], width - len(caption) - 2)
    return spread(caption, Content.styled(detail, "italic"), width)


def _game(state: SetupState) -> Sequence[str]:
    return titles(state.rules or state.values.standard)


def _waiting(state: SetupState) -> Sequence[str]:
    return state.unfinished.wordings if state.unfinished else ()


def _training(state: SetupState) -> Sequence[str]:
    wordings = state.syllabus.next_step.wordings
    return [lead + words for words in wordings for lead in ("Next: ", "")]


def _daily(state: SetupState) -> Sequence[str]:
    attempts, number = state.dailies.attempts(today()), day_number(today())
    done, streak = sum(map(is_finished, attempts)), state.dailies.streak
    count = f"{done} of {len(attempts)} done" if any(attempts) else "new"
    if not streak:
        return [f"{number}, {count}", count]
    counts = f"{number}, {count}", count, f"{done}/{len(attempts)}"
    return [*(f"{words}, {streak}-day streak" for words in counts), count]
