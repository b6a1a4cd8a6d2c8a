"""A lesson or a round of drills, one line at a time."""

from contextlib import suppress
from dataclasses import replace

from ..engine import Answer, ShotError
from ..engine.notation import cell_name, other_alphabet, parse_cell
from ..session.narration import describe_doubt, progress
from ..session.state import BoardState
from ..session.train.sitting import Sitting, Stage, save_answer
from .boards import board, board_words, span
from .console import Console


def work_through(console: Console, sitting: Sitting) -> None:
    """Ask for shots until all is done or the player leaves. A drill gets one try."""
    if lesson := sitting.lesson:
        console.say(f"Lesson {lesson.number}: {lesson.habit.label}.", "bold")
        console.say_wrapped(f"{lesson.text} {lesson.promise}")
    with suppress(EOFError):
        while sitting.stage is not Stage.OVER:
            if not sitting.shot or sitting.right or sitting.in_run:
                _show(console, sitting)
            before, sitting = sitting, sitting.tried(_ask(console, sitting))
            save_answer(console.database, before, sitting)
            if sitting.moment:
                sitting = replace(sitting, stage=Stage.ANSWERED)
            _explain(console, sitting)
            sitting = sitting if sitting.asking else sitting.advanced()
        console.say()
        console.say_wrapped(" ".join(sitting.summary))


def _show(console: Console, sitting: Sitting) -> None:
    console.say()
    source = f", from {sitting.moment.source}" if sitting.moment else ""
    console.say(f"{sitting.heading}{source}.", "bold")
    target = sitting.target
    console.say_all(board_words(target) if console.brief else board(target, console.width))
    console.say_all(_fleet(target))


def _fleet(target: BoardState) -> list[str]:
    """A grid without colour does not tell a wreck from a ship that is only hit."""
    rules = target.rules
    if rules.hides_sinking:
        return [f"Lengths: {', '.join(map(str, rules.lengths))}. You have {progress(target)}."]
    afloat = [str(ship.length) for ship, sunk in target.fleet if not sunk]
    wrecks = ", ".join(span(rules, cells) for cells in target.wrecks)
    lines = [f"Wrecks: {wrecks or 'none'}.", f"Lengths not known to be sunk: {', '.join(afloat)}."]
    if sinkings := describe_doubt(target):
        cells = [shot.cell for shot in target.view.shots if shot.answer is Answer.SUNK]
        names = ", ".join(cell_name(rules, cell) for cell in cells)
        lines.append(f"{' '.join(sinkings)}. The shots that sank a ship: {names}.")
    return lines


def _ask(console: Console, sitting: Sitting) -> int | None:
    """Read a cell, or None if the player gives up."""
    console.say(sitting.task)
    while (line := console.ask("Your shot: ")).lower() != "answer":
        if line.lower() in ("", "help", "?"):
            console.say("Name a cell, or type answer to see it, or quit to leave.")
            continue
        try:
            return sitting.check(parse_cell(sitting.target.rules, line))
        except ShotError as refusal:
            console.say(other_alphabet(line) or str(refusal), "yellow")
    return None


def _explain(console: Console, sitting: Sitting) -> None:
    if sitting.outcome:
        console.say(sitting.outcome, "bold green" if sitting.right else "bold")
    if sitting.remark:
        console.say_wrapped(sitting.remark)
    if sitting.answer is not None:
        name = cell_name(sitting.target.rules, sitting.answer)
        console.say(f"The coach's shot is {name}.", "bold")
