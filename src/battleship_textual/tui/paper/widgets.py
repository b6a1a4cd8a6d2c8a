"""The paper game's board, advice and status line."""

import re
from collections.abc import Iterator

from textual.content import Content
from textual.reactive import var

from ...engine.describe import titles
from ...engine.notation import cell_name
from ...engine.view import Answer
from ...session.coaching import percent
from ...session.paper.play import describe_answer, describe_suspects
from ...session.state import Tone
from ..board import layers
from ..board.marks import Mark, marked, swatch
from ..board.scene import Battle, Layer
from ..board.steered import SteeredBoard
from ..common.calls import Call
from ..common.prompt import PromptLine
from ..common.readout import GOOD, KEY, MUTED, TONES, Readout, frame, lines, spread
from .state import AdvisedPaper

ANSWER_KEYS = {Answer.MISS: "m", Answer.HIT: "x", Answer.SUNK: "s"}


class PaperBoard(SteeredBoard):
    """The friend's sea under the heat map, with the best shot and any suspect answers marked."""

    state: var[AdvisedPaper | None] = var(None)

    def watch_state(self, state: AdvisedPaper | None) -> None:
        if state:
            self.scene = Battle(state.target, list(_layers(state)))


def _layers(state: AdvisedPaper) -> Iterator[Layer]:
    if state.paper.finished:
        yield layers.revealed(state.target)
    if state.heat:
        yield layers.heat(state.target.view, state.heat)
    best = [state.best.cell] if state.best and not state.paper.suspects else []
    yield marked(state.target.rules, [Mark("coach", best), Mark("fault", state.paper.suspects)])


class BestShot(Readout[AdvisedPaper]):
    """The advice and whose it is, or else the earlier answers that may have been wrong."""

    DEFAULT_CLASSES = "panel"

    def describe(self, state: AdvisedPaper) -> Content:
        """The best shot and its chance, or the suspect answers."""
        rules, suspects = state.target.rules, describe_suspects(state.paper)
        names = [f"{name} on paper" for name in titles(rules)]
        frame(self, names)
        self.set_class(bool(suspects), "-suspects")
        if suspects:
            advice = Content.styled("Move there to correct it.", MUTED)
            return lines([suspects, swatch(self, "fault") + advice])
        if state.paper.finished:
            return Content.styled("The whole fleet is sunk.", GOOD)
        best = swatch(self, "coach") + "Best shot"
        if state.best:
            best += Content.styled(f" {cell_name(rules, state.best.cell)}", GOOD)
            chance = ("" if state.best.exact else "~") + percent(state.best.chance)
            best = spread(best, Content.styled(chance, "bold"), self.size.width)
        return lines([best, Content.styled("The coach allows for how people place ships.", MUTED)])


class AnswerCall(Call):
    """A cell's name and then its answer, as far as they have been typed."""

    on_enter = "Add miss, hit or sunk, then Enter."

    @property
    def cell(self) -> int | None:
        """The cell that the first two words name, or else the first."""
        words = re.split(r"[ =]+", self.text)
        cells = (Call(self.rules, " ".join(words[:count])).cell for count in (2, 1))
        return next((cell for cell in cells if cell is not None), None)


class AnswerLine(PromptLine[AdvisedPaper]):
    """The last answer and how to give the next, or why one cannot be."""

    def blank_call(self, state: AdvisedPaper) -> Call:
        """Even in a finished game, an answer can be corrected."""
        return AnswerCall(state.target.rules)

    def warning(self, state: AdvisedPaper, action: str, again: str) -> str | None:
        """Ask before leaving a game half played."""
        under_way = state.paper.answers and not state.paper.finished
        if under_way and action == "new_game":
            return f"{again} to begin another game. This one stays in your history."
        return None

    def report(self, state: AdvisedPaper) -> Content:
        """A refusal, or the last answer over what to do next."""
        paper, rules = state.paper, state.target.rules
        if paper.refusal:
            refusal = Content.styled(paper.refusal, TONES[Tone.REFUSED])
            if not (paper.instead and paper.instead.cell == self._board.cursor):
                return refusal
            key, answer = ANSWER_KEYS[paper.instead.answer], describe_answer(rules, paper.instead)
            return lines([refusal, Content.assemble("Press ", (key, KEY), f" to enter {answer}.")])
        said = [
            (f"{describe_answer(rules, shot)}. ", TONES[Tone(shot.answer.value)])
            for shot in paper.answers[-1:]
        ]
        if paper.mend:
            said = [(f"{paper.mend} ", "bold")]
        if paper.finished:
            return Content.assemble(*said, "Press ", ("v", KEY), " to review the game.")
        best = cell_name(rules, state.best.cell) if state.best else "the best shot"
        other = f"Or click another cell, or type one with its answer: {cell_name(rules, 0)} hit."
        call = Content.assemble(*said, "Call ", (best, GOOD), ", and enter your friend's answer.")
        return lines([call, Content.styled(other, MUTED)])
