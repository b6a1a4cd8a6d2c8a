"""Tells which method each step of a solution uses, for the tests and the benchmarks."""

from battleship_textual.puzzle.deductions import EASY_TECHNIQUES, MEDIUM_TECHNIQUES, findings
from battleship_textual.puzzle.hints import steps
from battleship_textual.puzzle.knowledge import Knowledge

EASY, MEDIUM, FILLING, SUPPOSING, ELIMINATING, SEARCHING = range(6)


def steps_with_methods(puzzle, solution):
    """Yield each step with its method. A harder method has a higher number."""
    known = Knowledge.of(puzzle)
    for step in steps(known, solution):
        yield step, method_of(known, step)
        known = after(known, step)


def after(known, step):
    ship, water = map(known.puzzle.mask, (step.conclusion.ship, step.conclusion.water))
    return known.adding(ship, water).without(step.ruled_out)


def method_of(known, step):
    if step.chain:
        return ELIMINATING if step.ruled_out else SUPPOSING
    if "Only a search" in step.pointer.sentence:
        return SEARCHING
    if findings(known, EASY_TECHNIQUES):
        return EASY
    return MEDIUM if findings(known, MEDIUM_TECHNIQUES) else FILLING
