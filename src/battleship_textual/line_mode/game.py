"""Playing games one line at a time."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from rich.text import Text

from ..boardfile import format_board
from ..engine import DEFAULT_GAME, GAMES, BattleshipError, Notation, Side, encode, explain
from ..engine.notation import cell_name, other_alphabet, parse_row, whole_number
from ..session.coaching import CoachError, describe_hint, hint_for
from ..session.game.choices import Choices, another
from ..session.game.play import Session
from ..session.narration import sum_up_salvo
from ..session.review.account import report
from ..session.review.grading import grade_if_quick, keep_grade
from ..session.review.replay import GameReplay
from ..session.state import LogEntry, PlayState, Tone, Unranked
from ..storage.database import Database
from ..storage.games import Record
from ..storage.history import forget_fleets
from .boards import board, describe, fleet, heat_lines, no_record, span, together
from .console import Console

_WORDS = {
    "open": "show the ships",
    "hidden": "hide them again",
    "hint": "the expert's shot",
    "heat": "each cell's chance of a ship",
    "help": "these rules",
    "quit": "leave; `battleship resume` continues the game",
    "board": "every row that has been fired at, in words",
    "row C": "one row, by its letter or number",
    "fleet": "which ships are sunk",
    "status": "the shots made and left, and the last answer",
}
_STYLES = {
    Tone.HIT: "bold red",
    Tone.SUNK: "bold magenta",
    Tone.REFUSED: "yellow",
    Tone.END: "bold",
}


def play_games(database: Database, record: Record | None, *, brief: bool = False) -> None:
    """Play until the player leaves or the input ends. Without a record, ask what to play."""
    console = Console(database, brief=brief)
    with suppress(EOFError):
        record = record or ask_choices(console).deal()
        while True:
            LineGame(console, Session(record, database)).play()
            record = another(record)


class LineGame:
    def __init__(self, console: Console, session: Session) -> None:
        self.console = console
        self.session = session
        self.rules = session.record.rules
        self.terse = self.rules.terse and not session.record.duel
        self._unranked: tuple[Unranked, ...] = ()  # as the player was last told

    def play(self) -> None:
        """Returns when a new game is wanted. Raises EOFError when the player leaves."""
        self._show(self.session.state, opening=True)
        while not (ending := self.session.state.ending):
            self._obey(self._read_call())
        self._finish(ending.score)
        sys.stdout.flush()  # the result need not wait for its grade
        grade_if_quick(self.session.database, self.session.record)
        question = "Type new for a new game, review, or exit: "
        while (word := self.console.ask(question).lower()) not in ("new", "n", "yes", "y"):
            try:
                self._obey_after_the_game(word)
            except BattleshipError as error:
                self.console.warn(str(error))

    def _obey_after_the_game(self, word: str) -> None:
        database, record = self.session.database, self.session.record
        match word:
            case "review":
                self.console.say("Reviewing...", "dim")
                *_, analysis = GameReplay(record).review()
                keep_grade(database, record.key, analysis)
                if analysis.summary:
                    self.console.say_all(report(self.rules, analysis.summary))
            case "forget":
                forget_fleets(database)
                self.console.say("The expert has forgotten your fleets.")
            case "no":
                raise EOFError
            case _:
                self.console.say_all(describe(self.session.state, word))

    def _read_call(self) -> str:
        call = self.console.ask(self.rules.wording.prompt, own_line=not self.terse)
        if self.rules.notation is Notation.ROW_COLUMN and parse_row(self.rules, call) is not None:
            column = self.console.ask("Column: ")
            is_word = column.lower() in _WORDS or describe(self.session.state, column)
            return column if is_word else f"{call} {column}"
        return call

    def _obey(self, call: str) -> None:
        match call.lower():
            case "open" | "hidden" as mode:
                self._show(self.session.show_ships(mode == "open"), asked=True)
            case "help":
                self._help()
            case "hint" | "heat" as word:
                self._coach(word)
            case word if lines := describe(self.session.state, word):
                trouble = self.session.database.saver.trouble if word == "status" else None
                self.console.say_all([*lines, trouble] if trouble else lines)
            case _:
                self._show(self.session.fire(call))
                if cause := other_alphabet(call):
                    self.console.warn(cause)

    def _coach(self, word: str) -> None:
        target = self.session.state.target
        try:
            if word == "heat":
                lines = heat_lines(self.console, target)
            else:
                lines = [describe_hint(self.rules, hint_for(target))]
        except CoachError as error:  # no help was given, so the game is not assisted
            self.console.warn(str(error))
            return
        state = self.session.assist()
        self.console.say_all(lines)
        self._warn_of_no_record(state)

    def _warn_of_no_record(self, state: PlayState) -> None:
        in_title = self.console.redraws and not self.terse
        if state.unranked and state.unranked != self._unranked and not in_title:
            self.console.warn(no_record(state.unranked))
        self._unranked = state.unranked

    def _help(self) -> None:
        for sentence in explain(self.rules, self.session.record.rule_set.turns):
            self.console.say_wrapped(sentence)
        self.console.say(f"Call a cell, such as {self.rules.notation.value}, or type a word:")
        for word, meaning in _WORDS.items():
            self.console.say(f"  {word:<8}{meaning}")

    def _show(self, state: PlayState, *, opening: bool = False, asked: bool = False) -> None:
        console = self.console
        fired = any(entry.shot for entry in state.latest)
        if self.terse:
            draws = asked or (opening and (state.open or bool(state.target.view.shots)))
        else:
            draws = opening or asked or fired or console.redraws
            console.clear()
            if opening or console.redraws:
                # In a pipe, the same seed and calls must give the same transcript each time.
                tags = ", ".join(state.tags) if console.redraws or state.daily else ""
                title = f"{state.title} ({tags})" if tags else state.title
                console.say(f"{title}. Type help for the rules.", "bold")
        if draws and not console.brief:
            self._draw(state)
        entries = state.latest
        if console.redraws and self.session.match.salvo:  # in full, it scrolls the board away
            entries = (*_salvos(state), *(entry for entry in entries if not entry.shot))
        for entry in entries:
            self._tell(entry)
        if console.brief and (state.ending or (state.open and (opening or asked))):
            self.console.say_all(fleet(state.target))
        if console.brief and state.own and opening:
            self.console.say_all(["Your fleet:", *fleet(state.own)])
        if not self.terse:
            self._count(state)
        self._warn_of_no_record(state)

    def _tell(self, entry: LogEntry) -> None:
        messages = entry.messages
        if self.session.record.duel and entry.shot and entry.side is Side.PLAYER:
            name = cell_name(self.rules, entry.shot.cell)
            if not self.console.brief:
                self.console.say(f"You fire at {name}.")
            elif self.session.match.salvo:  # several answers come together
                messages = (f"{entry.text} That was {name}.",)
        for message in messages:
            self.console.say(message, _STYLES.get(entry.tone, ""))

    def _draw(self, state: PlayState) -> None:
        width = self.console.width
        lines = board(state.target, width)
        if state.own:
            own = [Text("Your fleet"), *board(state.own, width, own=True)]
            lines = together([Text("The computer's fleet"), *lines], own, width)
        self.console.say_all(lines)

    def _count(self, state: PlayState) -> None:
        view, say = state.target.view, self.console.say
        if not self.console.brief and (wrecks := state.target.wrecks):
            say(f"Wrecks: {', '.join(span(self.rules, cells) for cells in wrecks)}")
        if view.shots_left is None:
            say(f"Shots made: {len(view.shots)}")
        else:
            say(f"Shots left: {view.shots_left}")
        if state.salvo and not state.target.marks:
            say(f"Your salvo has {state.salvo}: call each cell, or call it again to unmark it.")

    def _finish(self, score: str) -> None:
        if self.terse and not self.console.brief:
            self.console.say(format_board(self.rules, self.session.record.layout))
        self.console.say(score, "bold")
        if not self.terse:
            self.console.say(f"Game code: {encode(self.rules, self.session.record.layout)}")


def _salvos(state: PlayState) -> Iterator[LogEntry]:
    """The last salvo of each side, in two lines apiece."""
    for side, words in ((Side.PLAYER, "You fire"), (Side.COMPUTER, "The computer fires")):
        if shots := state.just_fired(side):
            cells = ", ".join(cell_name(state.rules, shot.cell) for shot in shots)
            yield LogEntry(Tone.NOTE, (f"{words} at {cells}:",))
            yield sum_up_salvo(shots)


def ask_choices(console: Console) -> Choices:
    """Raises EOFError if the player leaves instead."""
    console.say("Battleship", "bold")
    for rules in GAMES.values():
        console.say(f"  {rules.name:<9}{rules.summary}")
    choices = _ask(console, "Game", DEFAULT_GAME.name, lambda game: Choices(game=game))
    rules = choices.rules()
    if rules.sizes:
        question = f"Size, {rules.sizes[0]} to {rules.sizes[-1]}"
        choices = _ask(console, question, str(rules.rows), partial(_with_size, choices))
    return _ask(console, "Mode, hidden or open", "hidden", partial(_with_mode, choices))


def _ask(console: Console, question: str, default: str, read: Callable[[str], Choices]) -> Choices:
    while True:
        answer = console.ask(f"{question} [{default}]: ").lower()
        if answer == "help":
            console.say(f"Type your answer, or only Enter for {default}, or quit to leave.")
            continue
        try:
            choices = read(answer or default)
            choices.rules()
        except BattleshipError as error:
            console.say(str(error), "yellow")
        else:
            return choices


def _with_size(choices: Choices, size: str) -> Choices:
    return replace(choices, size=whole_number(size) or 0)


def _with_mode(choices: Choices, mode: str) -> Choices:
    if mode not in ("hidden", "h", "open", "o"):
        raise BattleshipError("The mode is hidden or open.")
    return replace(choices, open=mode.startswith("o"))
