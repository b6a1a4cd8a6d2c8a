"""A lesson or a round of drills, one line at a time."""

from contextlib import suppress
from dataclasses import replace
from textwrap import fill

from ..engine.errors import ShotError
from ..engine.notation import cell_name, other_alphabet, parse_cell
from ..engine.view import Answer
from ..session.narration import doubt, progress
from ..session.state import BoardState
from ..session.train.sitting import Sitting, Stage, save_answer
from ..storage.database import Database
from .boards import board
from .console import Console
from .questions import QUIT
from .words import board_words, span


def work_through(console: Console, database: Database, sitting: Sitting) -> None:
    """Ask for shots until all is done or the player leaves. A drill gets one try."""
    if lesson := sitting.lesson:
        console.say(f"Lesson {lesson.number}: {lesson.habit.label}.", "bold")
        _say_wrapped(console, f"{lesson.text} {lesson.promise}")
    with suppress(EOFError):
        while sitting.stage is not Stage.OVER:
            if not sitting.shot or sitting.right or sitting.in_run:
                _show(console, sitting)
            before, sitting = sitting, sitting.tried(_ask(console, sitting))
            save_answer(database, before, sitting)
            if sitting.moment:
                sitting = replace(sitting, stage=Stage.ANSWERED)
            _explain(console, sitting)
            sitting = sitting if sitting.asking else sitting.onward()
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


def _fleet(target: BoardState) -> list[str]:
    """A grid without colour does not tell a wreck from a ship that is only hit."""
    rules = target.rules
    if rules.hides_sinking:
        return [f"Lengths: {', '.join(map(str, rules.lengths))}. You have {progress(target)}."]
    afloat = [
        str(length) for length, sunk in zip(rules.lengths, target.sunk, strict=True) if not sunk
    ]
    wrecks = ", ".join(span(rules, cells) for cells in target.wrecks)
    lines = [f"Wrecks: {wrecks or 'none'}.", f"Lengths not known to be sunk: {', '.join(afloat)}."]
    if sinkings := doubt(target):
        cells = [shot.cell for shot in target.view.shots if shot.answer is Answer.SUNK]
        names = ", ".join(cell_name(rules, cell) for cell in cells)
        lines.append(f"{' '.join(sinkings)}. The shots that sank a ship: {names}.")
    return lines


def _ask(console: Console, sitting: Sitting) -> int | None:
    """Read a cell, or None if the player gives up."""
    console.say(sitting.task)
    while (line := console.ask("Your shot: ")).lower() not in QUIT:
        if line.lower() in ("", "help", "?"):
            console.say("Name a cell, or type answer to see it, or quit to leave.")
            continue
        try:
            if line.lower() == "answer":
                return None
            return sitting.check(parse_cell(sitting.target.rules, line))
        except ShotError as refusal:
            console.say(other_alphabet(line) or str(refusal), "yellow")
    raise EOFError


def _explain(console: Console, sitting: Sitting) -> None:
    if sitting.outcome:
        console.say(sitting.outcome, "bold green" if sitting.right else "bold")
    if sitting.remark:
        _say_wrapped(console, sitting.remark)
    if sitting.answer is not None:
        console.say(
            f"The coach's shot is {cell_name(sitting.target.rules, sitting.answer)}.", "bold"
        )


def _say_wrapped(console: Console, text: str) -> None:
    console.say(fill(text, console.width or len(text)))
