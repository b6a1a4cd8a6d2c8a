"""The paper game's board, advice and status line."""

import re

from textual.content import Content

from ...engine import Answer, Notation, Shot, cell_name, titles
from ...engine.answers import ANSWERS
from ...session.coaching import percent
from ...session.paper.play import PaperState, describe_answer
from ...session.state import Tone
from ..board.scene import Battle, Mark, heat_shades, marked, revealed, swatch
from ..board.steered import SteeredBoard
from ..common import keymap
from ..common.keys import movement
from ..common.prompt import Call, PromptLine, Typing
from ..common.text import GOOD, KEY, MUTED, TONES, Panel, lines, set_titles, spread

ANSWER_KEYS = {Answer.MISS: "m", Answer.HIT: "x", Answer.SUNK: "s"}


class PaperBoard(SteeredBoard[PaperState]):
    """The friend's sea under the heat map, with the best shot and any suspect answers marked."""

    BINDINGS = [movement("up,k", "move(0, -1)", "Move the cursor", "↑↓←→")]  # here h is a hit

    def watch_state(self, state: PaperState) -> None:
        target = state.target
        shown = [revealed(target)] if state.finished else []
        if state.heat:
            shown.append(heat_shades(target.view, state.heat))
        best = [state.best.cell] if state.best and not state.suspects else []
        shown.append(marked(target.rules, [Mark("coach", best), Mark("fault", state.suspects)]))
        self.scene = Battle(target, shown)


class BestShot(Panel[PaperState]):
    """The advice and its reason, or else the earlier answers that may have been wrong."""

    def describe(self, state: PaperState) -> Content:
        rules, suspects = state.target.rules, state.describe_suspects()
        names = [f"{name} on paper" for name in titles(rules)]
        set_titles(self, names, [] if suspects or state.finished else ["for a person's fleet"])
        self.set_class(bool(suspects), "-suspects")
        if suspects:
            advice = Content.styled("Move there to correct it.", MUTED)
            return lines([suspects, swatch(self, "fault") + advice])
        if state.finished:
            return Content.styled("The whole fleet is sunk.", GOOD)
        best = swatch(self, "coach") + "Best shot"
        if not state.best:
            return best
        best += Content.styled(f" {cell_name(rules, state.best.cell)}", GOOD)
        chance = percent(state.best.chance, "" if state.best.exact else "~")
        advice = spread(best, Content.styled(chance, "bold"), self.size.width)
        return lines([advice, Content.styled(state.best.reason, MUTED)])


class AnswerCall(Call):
    """A cell's name and then its answer, as far as they have been typed."""

    @property
    def how_to_finish(self) -> str:
        answers = "miss or hit" if self.rules.hides_sinking else "miss, hit or sunk"
        return f"Add {answers}, then Enter."

    @property
    def cell(self) -> int | None:
        """The cell that the first two words name, or else the first."""
        words = re.split(r"[ =]+", self.text)
        cells = (Call(self.rules, " ".join(words[:count])).cell for count in (2, 1))
        return next((cell for cell in cells if cell is not None), None)

    def aim(self, cursor: int) -> int:
        """Only a whole name moves the cursor, since `h` may be a hit as well as a row."""
        return cursor if self.cell is None else self.cell


class AnswerLine(PromptLine[PaperState]):
    """The last answer and how to give the next, or why one cannot be."""

    def blank_call(self, state: PaperState) -> Call:
        """Even in a finished game, an answer can be corrected."""
        return AnswerCall(state.target.rules)

    def takes(self, key: str, char: str | None) -> bool:
        """An answer's own key takes the place of a lone `h`."""
        if key == "h" and char:  # it is typed, and never moves the cursor: people mean a hit by it
            self.add(char)
            return True
        call = self.typing.call
        if call and call.text.lower() == "h" and key in ANSWER_KEYS.values():
            self.typing = Typing()
        return super().takes(key, char)

    def describe(self, state: PaperState) -> Content:
        """While an answer is typed without its cell, say which cell it would go to."""
        call = self.typing.call
        if not (call and (answer := ANSWERS.get(call.text.strip().lower()))):
            return super().describe(state)
        shot = describe_answer(call.rules, Shot(self._board.cursor or 0, answer))
        shows_row = call.rules.notation is Notation.LETTER_NUMBER and call.names_row(call.text)
        row = f" Or go on, for a cell in row {call.text.upper()}." * shows_row
        return Content.styled(f"{call.text}█  Enter gives {shot}.{row}", TONES[Tone.REFUSED])

    def warning(self, state: PaperState, action: str, again: str) -> str | None:
        under_way = state.answers and not state.finished
        if under_way and action == "new_game":
            return f"{again} to begin another game. This one stays in your history."
        return None

    def report(self, state: PaperState) -> Content:
        """A refusal or the last answer, and always the cell that the next answer would go to."""
        rules, cursor = state.target.rules, self._board.cursor or 0
        here = cell_name(rules, cursor), GOOD
        answered = bool(state.target.view.board[cursor])
        verb = "would correct" if answered else "goes to"
        aim = Content.assemble(f"An answer now {verb} ", here, ".")
        if state.refusal:
            if state.instead and state.instead.cell == cursor:
                key = ANSWER_KEYS[state.instead.answer]
                answer = describe_answer(rules, state.instead)
                aim = Content.assemble("Press ", (key, KEY), f" to enter {answer}.")
            # A third line would shrink the board, so a long refusal shares its second.
            gap = "\n" if len(state.refusal) <= self.size.width else " "
            return Content.assemble((state.refusal, TONES[Tone.REFUSED]), gap, aim)
        said = [
            (f"{describe_answer(rules, shot)}. ", TONES[Tone(shot.answer.value)])
            for shot in state.answers[-1:]
        ]
        if state.correction:
            said = [(f"{state.correction} ", "bold")]
        if state.finished:
            key = keymap.REVIEW.key
            review = Content.assemble(*said, "Press ", (key, KEY), " to review the game.")
            return lines([review, aim.stylize(MUTED) if answered else ""])
        if not answered:
            aim = Content.assemble("Call ", here, ", and enter your friend's answer.")
        other = f"Or click another cell, or type one with its answer: {cell_name(rules, 0)} hit."
        return lines([Content.assemble(*said, aim), Content.styled(other, MUTED)])
