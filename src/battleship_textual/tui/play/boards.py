"""The play screen's boards: each turns the state into a scene, and a new shot into an effect."""

from collections.abc import Iterator

from textual import on
from textual.binding import Binding
from textual.widgets import Button

from ...engine.match import Side
from ...session.narration import progress
from ...session.state import PlayState
from ..board import layers
from ..board.board import SCROLL_KEYS, Board
from ..board.marks import Mark, coach_marks, incoming, marked
from ..board.scene import Battle, Layer, OwnBattle, shot_effects
from ..board.steered import SteeredBoard
from ..common.keys import command
from ..common.text import Bound


class TargetBoard(SteeredBoard[PlayState]):
    BINDINGS = [
        command("enter,space", "choose", "Fire", "Fire at the cursor"),
        command("enter,space", "mark", "Mark", "Mark or unmark a cell for the salvo"),
    ]

    double_click = 0.5  # seconds
    _last_press: tuple[Button | None, float] = (None, 0)

    def watch_state(self, before: PlayState | None, state: PlayState) -> None:
        if state.ending:
            self.cursor = None
        self.scene = Battle(state.target, list(_layers(state)))
        if before and before.target.view != state.target.view:
            effects = shot_effects(state.target, state.just_fired(Side.PLAYER))
            self.play_effects(effects)
            if effects and state.ending and state.ending.won:
                self.celebrate()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.state and action in ("choose", "mark"):
            return not self.state.ending and (action == "mark") == bool(self.state.salvo)
        return True

    def on_button_pressed(self, pressed: Button.Pressed) -> None:
        """Take a double click as one shot, since some rules count a repeat."""
        (button, time), self._last_press = self._last_press, (pressed.button, pressed.time)
        if button is pressed.button and pressed.time - time < self.double_click:
            pressed.stop().prevent_default()

    def action_mark(self) -> None:
        self.action_choose()


class OwnBoard(Board, Bound[PlayState | None], can_focus=True):
    """The player's fleet in a duel, with the computer's last shots pointed out and in sight."""

    BORDER_TITLE = "Your fleet"
    BINDINGS = [*SCROLL_KEYS, Binding("escape", "screen.back", "Back")]
    FOCUS_ON_CLICK = False  # a stray click must not take the arrows from the other board

    def allow_focus(self) -> bool:
        return self.window.scrolls

    @on(Board.Drawn)
    def _bring_last_shot_into_sight(self) -> None:
        shots = self.state.last_shots(Side.COMPUTER) if self.state else []
        if shots and self.window.shown:
            self.window = self.window.showing(max(shots, key=lambda shot: shot.hit).cell)

    def watch_state(self, before: PlayState | None, state: PlayState | None) -> None:
        if state is None or state.own is None:
            return
        shots = state.last_shots(Side.COMPUTER)
        self.scene = OwnBattle(state.own, incoming(state.rules, shots))
        self.border_subtitle = progress(state.own)
        self.set_class(any(shot.hit for shot in shots), "-hit")
        if state.just_fired(Side.COMPUTER):
            self._bring_last_shot_into_sight()
        if before and before.own and before.own.view != state.own.view:
            self.play_effects(shot_effects(state.own, state.just_fired(Side.COMPUTER)))


def hint_marks(state: PlayState) -> list[Mark]:
    """The ring of a hint, and then its picture, unless the heat map colours the cells."""
    if state.hint is None:
        return []
    picture = None if state.heat_on else state.hint.picture
    return coach_marks(state.rules, picture, coach=state.hint.cell)


def _layers(state: PlayState) -> Iterator[Layer]:
    if state.salvo:
        yield layers.splashes(state.last_shots(Side.PLAYER))
    if state.ending:
        yield layers.revealed(state.target)
    if state.heat:
        yield layers.heat(state.target.view, state.heat)
    if state.hint:
        yield marked(state.rules, hint_marks(state))
    if state.salvo:
        yield layers.salvo(state.target.marks)
