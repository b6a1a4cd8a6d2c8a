"""The lines under the board: what the last shots were told."""

from textual.content import Content

from ...engine.match import Side
from ...engine.notation import cell_name
from ...engine.rules import Notation
from ...session.narration import sum_up_salvo
from ...session.state import PlayState, Tone, Unranked
from ..board.marks import swatch
from ..common.calls import Call
from ..common.prompt import PromptLine
from ..common.text import GOOD, MUTED, TONES, BoundStatic

_HELP = {"hint": "A hint", "heat_map": "The heat map", "switch_mode": "Open mode"}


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
