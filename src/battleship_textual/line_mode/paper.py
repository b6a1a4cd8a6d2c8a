"""Following a game on paper, one line at a time."""

from contextlib import suppress

from ..engine import BattleshipError, cell_name, plural
from ..engine.answers import parse_paper_cell
from ..session.coaching import hint_for, percent
from ..session.narration import progress
from ..session.paper.play import ADVICE, PaperSession, PaperState, describe_answer
from ..session.review.account import report
from ..session.review.replay import Replay
from ..session.state import BoardState
from ..storage.database import Database
from ..storage.papers import PaperRecord
from .boards import fleet, heat_lines
from .console import Console

_WORDS = {
    "undo": "take back the last change",
    "redo": "make it again",
    "erase CELL": "remove an answer",
    "answers": "every answer so far",
    "fleet": "which ships are sunk",
    "heat": "each cell's chance of a ship",
    "review": "your skill and luck",
    "quit": "leave; `battleship paper` continues the game",
}


class LinePaper:
    def __init__(self, database: Database, record: PaperRecord, *, brief: bool) -> None:
        self.console = Console(database, brief=brief)
        self.session = PaperSession(record, database)
        self.rules = record.rules
        self._corner = cell_name(self.rules, 0)  # the cell in every example
        self._drawn: BoardState | None = None

    def follow(self) -> None:
        """Take answers and advise shots until the player leaves or the input ends."""
        record, state, say = self.session.record, self.session.state, self.console.say
        say(f"{record.title}. Enter each answer, such as {self._corner} miss, or help.", "bold")
        say(ADVICE)
        if record.edits:
            say(f"Resumed after {plural(len(state.answers), 'answer')}. {progress(state.target)}.")
        with suppress(EOFError):
            while True:
                self._advise()
                line = self.console.ask("Answer: ")  # this flushes the advice too
                try:
                    self._obey(line)
                except BattleshipError as error:
                    say(str(error), "yellow")

    def _obey(self, line: str) -> None:
        session, before, say = self.session, self.session.state, self.console.say
        match line.lower().split():
            case []:
                pass
            case ["y" | "yes"] if before.instead:
                self._answer(describe_answer(self.rules, before.instead))
            case ["undo"]:
                self._report(before, session.step(-1))
            case ["redo"]:
                self._report(before, session.step(1))
            case ["erase"]:
                say(f"Name the cell to erase, such as erase {self._corner}.", "yellow")
            case ["erase", *call]:
                cell = parse_paper_cell(self.rules, " ".join(call))
                self._report(before, session.accept(session.consider_erasing(cell)))
            case ["answers"]:
                answers = [describe_answer(self.rules, shot) for shot in before.answers]
                say(f"Answers: {', '.join(answers) or 'none'}.")
            case ["fleet"]:
                say("\n".join(fleet(before.target)))
            case ["heat"]:
                if not before.finished:
                    self.console.say_all(heat_lines(self.console, before.target))
            case ["review"]:
                self._review()
            case ["help"]:
                self._help()
            case _:
                self._answer(line)

    def _answer(self, line: str) -> None:
        before, checked = self.session.state, self.session.consider_text(line)
        self._report(before, self.session.accept(checked))
        if checked.choices and checked.edit:
            name = cell_name(self.rules, checked.edit.cell)
            lines = " or ".join(f"{name} sunk {ship.length}" for ship in checked.choices)
            self.console.say(f"For sharper odds, name the ship or give its length: {lines}.")

    def _report(self, before: PaperState, state: PaperState) -> None:
        """Say what a line has changed, or why it changed nothing."""
        say = self.console.say
        if state.refusal:
            say(f"{state.refusal} {state.describe_suspects()}".rstrip(), "yellow")
            if state.instead:
                say(f"Type y to enter {describe_answer(self.rules, state.instead)}.", "yellow")
            return
        noted = (shot for shot in state.answers if shot not in before.answers)
        if state.correction:
            say(state.correction)
        elif shot := next(noted, None):
            say(f"Noted {describe_answer(self.rules, shot)}. {progress(state.target)}.")

    def _advise(self) -> None:
        state, say = self.session.state, self.console.say
        if state.finished:
            shots = plural(len(state.answers), "shot")
            say(f"Every ship is sunk, in {shots}. Type review, undo or quit.", "bold")
            return
        try:
            hint = hint_for(state.target)
        except BattleshipError as error:  # the answers can still be entered and corrected
            self.console.warn(str(error))
            return
        if self.console.redraws and state.target is not self._drawn:
            self._drawn = state.target
            self.console.say_all(heat_lines(self.console, state.target))
        chance = percent(hint.chance, "" if hint.exact else "about ")
        say(f"Best shot: {cell_name(self.rules, hint.cell)} ({chance}). {hint.reason}", "bold")

    def _review(self) -> None:
        view = self.session.state.target.view
        *_, analysis = Replay(view).review()
        if not analysis.summary:
            raise BattleshipError("There is no shot to review yet.")
        self.console.say_all(report(self.rules, analysis.summary, over=self.session.state.finished))

    def _help(self) -> None:
        answers = ["miss", "hit"]
        if not self.rules.hides_sinking:
            answers += ["sunk", f"sunk {self.rules.fleet[0].name}"]
        examples = ", ".join(f"{self._corner} {answer}" for answer in answers)
        self.console.say_wrapped(
            f"Enter a cell and your friend's answer: {examples}. "
            "To correct an answer, enter its cell again. Or type a word:"
        )
        for word, meaning in _WORDS.items():
            self.console.say(f"  {word:<12}{meaning}")
