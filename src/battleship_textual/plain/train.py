"""A lesson or a round of drills, one line at a time."""

from contextlib import suppress
from textwrap import fill

from ..coach.lessons import LESSONS
from ..engine.errors import ShotError
from ..engine.notation import cell_name, other_alphabet, parse_cell
from ..session.state import BoardState
from ..session.train.sitting import Sitting, answer
from ..storage.database import Database
from .boards import board
from .console import Console
from .questions import QUIT
from .words import board_words, span


def work_through(console: Console, database: Database, sitting: Sitting) -> None:
    """Ask for one cell in each position, until all are done or the player leaves."""
    if sitting.habit:
        lesson = LESSONS[sitting.habit]
        console.say(f"Lesson {sitting.habit.number}: {sitting.habit.label}.", "bold")
        _say_wrapped(console, f"{lesson.text} {lesson.worth}")
    with suppress(EOFError):
        while not sitting.over:
            _show(console, sitting)
            sitting = _ask(console, database, sitting)
            _explain(console, sitting)
            sitting = sitting.onward()
        console.say()
        _say_wrapped(console, " ".join(sitting.summary))


def _show(console: Console, sitting: Sitting) -> None:
    console.say()
    source = f", from {sitting.moment.source}" if sitting.moment else ""
    console.say(f"{sitting.heading}{source}.", "bold")
    target = sitting.target
    for line in board_words(target) if console.brief else board(target, console.width):
        console.say(line)
    for line in _fleet(target):
        console.say(line)
    console.say(sitting.task)


def _fleet(target: BoardState) -> list[str]:
    """A grid without colour does not tell a wreck from a ship that is only hit."""
    rules = target.rules
    afloat = [
        str(length) for length, sunk in zip(rules.lengths, target.sunk, strict=True) if not sunk
    ]
    wrecks = ", ".join(span(rules, cells) for cells in target.wrecks)
    return [f"Wrecks: {wrecks or 'none'}.", f"Lengths not known to be sunk: {', '.join(afloat)}."]


def _ask(console: Console, database: Database, sitting: Sitting) -> Sitting:
    while (line := console.ask("Your shot: ")).lower() not in QUIT:
        if line.lower() in ("", "help", "?"):
            console.say("Name a cell, or type answer to see it, or quit to leave.")
            continue
        try:
            cell = None if line.lower() == "answer" else parse_cell(sitting.target.rules, line)
            return answer(database, sitting, cell)
        except ShotError as refusal:
            console.say(other_alphabet(line) or str(refusal), "yellow")
    raise EOFError


def _explain(console: Console, sitting: Sitting) -> None:
    assert sitting.reason
    coach = f"The coach's shot is {cell_name(sitting.target.rules, sitting.exercise.best)}."
    verdict = "Right. " if sitting.right else "" if sitting.given_up else "Wrong. "
    console.say(verdict + coach, "bold green" if sitting.right else "bold")
    _say_wrapped(console, f"{sitting.reason.habit.label}. {sitting.remark}")


def _say_wrapped(console: Console, text: str) -> None:
    console.say(fill(text, console.width or len(text)))
