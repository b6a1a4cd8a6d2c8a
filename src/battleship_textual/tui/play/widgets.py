"""The play screen's boards, and the lines under them that tell what the last shots did."""

from collections.abc import Iterator

from textual import on
from textual.content import Content
from textual.widgets import Button

from ...engine import Notation, Side, cell_name
from ...session.narration import progress, sum_up_salvo
from ...session.state import PlayState, Tone, Unranked
from ..board.board import SCROLL_KEYS, Board
from ..board.scene import (
    Battle,
    Layer,
    Mark,
    OwnBattle,
    coach_marks,
    heat_shades,
    incoming,
    marked,
    revealed,
    salvo_targets,
    shot_effects,
    splashes,
    swatch,
)
from ..board.steered import SteeredBoard
from ..common.keys import command
from ..common.prompt import Call, PromptLine
from ..common.text import GOOD, MUTED, TONES, Bound, BoundStatic

_HELP = {"hint": "A hint", "heat_map": "The heat map", "switch_mode": "Open mode"}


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
    BINDINGS = SCROLL_KEYS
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
        yield splashes(state.last_shots(Side.PLAYER))
    if state.ending:
        yield revealed(state.target)
    if state.heat:
        yield heat_shades(state.target.view, state.heat)
    if state.hint:
        yield marked(state.rules, hint_marks(state))
    if state.salvo:
        yield salvo_targets(state.target.marks)


class StatusLine(PromptLine[PlayState]):
    """The game's answer to the player's last action, in its exact words."""

    def blank_call(self, state: PlayState) -> Call | None:
        return None if state.ending else Call(state.rules)

    def warning(self, state: PlayState, action: str, again: str) -> str | None:
        """Ask before the first help, and before leaving a game half played."""
        if action in _HELP and not state.unranked:
            return f"{_HELP[action]} means that this game sets no record. {again} to go ahead."
        if state.under_way and action == "new_game":
            return f"{again} for a new game. This one stays in your history."
        return None

    def is_harmless(self, state: PlayState, action: str) -> bool:
        """One more hint costs nothing."""
        return action == "hint" and Unranked.ASSISTED in state.unranked

    def report(self, state: PlayState) -> Content:
        said = [entry for entry in state.latest if entry.side is Side.PLAYER]
        if state.ending:
            return Content.styled(state.ending.message, GOOD if state.ending.won else "bold")
        if said and not said[0].shot and said[0].tone is not Tone.MARK:
            ring = swatch(self, "coach") if state.hint else ""
            return Content.assemble(ring, (said[0].text, TONES[said[0].tone]))
        turn, marks = state.last_turn(Side.PLAYER), ""
        if state.salvo:
            marks = f"{len(state.target.marks)}/{state.salvo} marked. "
            if turn:
                return Content.assemble(
                    (marks, TONES[Tone.MARK]), _volley(state, Side.PLAYER, "You")
                )
        for entry in reversed(turn):
            if entry.shot:
                name = cell_name(state.rules, entry.shot.cell)
                return Content.assemble((f"{name}  ", MUTED), (entry.text, TONES[entry.tone]))
        if Unranked.SEEN_BEFORE in state.unranked:
            return Content("You have met this board before, so this game sets no record.")
        if marks:
            return Content.assemble((marks, TONES[Tone.MARK]), ("The last mark fires them.", MUTED))
        example = cell_name(state.rules, min(state.rules.cols + 4, state.rules.cells - 1))
        order = ", row first" * (state.rules.notation is Notation.ROW_COLUMN)
        advice = f"Click a cell, move with the arrows or type {example}{order}. Enter fires."
        return Content.styled(advice, MUTED)


class IncomingLine(BoundStatic[PlayState]):
    """The computer's last shots in a duel. A hit turns the whole line into an alarm."""

    def describe(self, state: PlayState) -> Content:
        self.display = not state.ending
        turn, shots = state.last_turn(Side.COMPUTER), state.last_shots(Side.COMPUTER)
        hit = any(shot.hit for shot in shots)
        self.set_class(hit, "-hit")
        if not turn:
            return Content("The computer has not fired yet.")
        told = _volley(state, Side.COMPUTER, "CPU") if len(shots) > 1 else Content(turn[0].text)
        return swatch(self, "shot") + told.plain if hit else told


def _volley(state: PlayState, side: Side, who: str) -> Content:
    """Every shot of a side's last turn with its glyph, and then their sum."""
    shots, glyphs, calls = state.last_shots(side), state.rules.glyphs, []
    for shot in shots:
        name, glyph = cell_name(state.rules, shot.cell), glyphs.hit if shot.hit else glyphs.miss
        calls.append((f"{name}{glyph} ", TONES[Tone(shot.answer.value)]))
    total = sum_up_salvo(shots)
    return Content.assemble((f"{who} ", MUTED), *calls, (f" {total.text}", TONES[total.tone]))
