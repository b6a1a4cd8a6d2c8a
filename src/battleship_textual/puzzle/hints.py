"""Hints: the way to a puzzle's solution, one step at a time, as a person would go.

Each step uses the easiest method that settles a cell. The solution is used to point out mistakes,
and to avoid supposing what is true, which could never lead to a contradiction.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from .chains import shortest_chain
from .deductions import (
    ALL_TECHNIQUES,
    EASY_TECHNIQUES,
    MEDIUM_TECHNIQUES,
    Finding,
    Technique,
    findings,
)
from .elimination import findings_without, rule_out_places
from .knowledge import Knowledge
from .marks import SHIP, Marking
from .model import UNKNOWN, WATER, Puzzle
from .solving import cells_by_importance, only_solution
from .wording import Statement, in_words


@dataclass(frozen=True)
class PuzzleHint:
    pointer: Statement  # where to look
    conclusion: Statement  # what follows there, and why
    chain: Sequence[Statement]  # the proof, if it takes more than one sentence
    marking: Marking  # the marks to make
    ruled_out: frozenset[int] = frozenset()  # places in which the proof shows that no ship lies


def find_hint(puzzle: Puzzle, marks: str) -> PuzzleHint:
    """Point out a mistake if there is one, and otherwise the easiest next step."""
    known, solution = Knowledge.of(puzzle, marks), only_solution(puzzle)
    if wrong := known.ship & ~solution | known.water & solution:
        return _mistake(known, wrong)
    return next(steps(known, solution))


def steps(known: Knowledge, solution: int) -> Iterator[PuzzleHint]:
    """Yield every step from here to the solution. What is known must hold no mistake."""
    while known.unknown:
        step = (
            _by_technique(known, MEDIUM_TECHNIQUES)
            or _by_supposing(known, solution, EASY_TECHNIQUES)  # easier than comparing fillings
            or _by_technique(known, ALL_TECHNIQUES)
            or _by_supposing(known, solution, ALL_TECHNIQUES)
            or _by_elimination(known, solution)
            or _by_search(known, solution)
        )
        yield step
        ship, water = map(known.puzzle.mask, (step.conclusion.ship, step.conclusion.water))
        known = known.adding(ship, water).without(step.ruled_out)


def _mistake(known: Knowledge, wrong: int) -> PuzzleHint:
    blamed = wrong & known.ship or wrong  # wrong water has often just followed from a wrong ship
    first = blamed & -blamed
    row = next(line for line in known.puzzle.lines if line.mask & first)
    pointer = in_words(
        known, Finding(0, 0, row.mask), f"Look at {row.name}. A mark there is wrong."
    )
    others = f" It is one of {wrong.bit_count()} mistakes." if wrong != first else ""
    mark = "water" if first & known.water else "ship"
    reason = f"{{at}} is marked as {mark}, which is wrong.{others}"
    conclusion = in_words(known, Finding(0, 0, first), reason)
    return PuzzleHint(pointer, conclusion, (), dict.fromkeys(conclusion.focus, UNKNOWN))


def _by_technique(known: Knowledge, techniques: list[Technique]) -> PuzzleHint | None:
    found = findings(known, techniques)
    return _hint(known, found[0]) if found else None


def _by_supposing(
    known: Knowledge, solution: int, techniques: list[Technique]
) -> PuzzleHint | None:
    chain = shortest_chain(known, solution, techniques)
    if chain is None:
        return None
    cell, links, why = chain
    ship, water = cell & solution, cell & ~solution
    right, wrong = ("ship", "water") if ship else ("water", "ship")
    ending = f"But then {why}, so {known.name(cell)} is {right}."
    proof = [
        in_words(known, Finding(water, ship, cell), "Suppose {so}."),
        *(in_words(known, link, link.brief or link.reason) for link in links),
        in_words(known, Finding(0, 0, why.focus), ending),
    ]
    subject = f"{{at}}, and suppose that it is {wrong}"
    reason = f"If {{at}} were {wrong}, {why}, so {{so}}."
    return _hint(known, Finding(ship, water, cell, subject, reason), proof)


def _by_elimination(known: Knowledge, solution: int) -> PuzzleHint | None:
    failed = rule_out_places(known, solution)
    if not failed:
        return None
    finding = findings_without(known, list(failed))[0]
    proof = [
        in_words(known, Finding(0, 0, place, places=[place]), f"With a ship at {{places}}, {why}.")
        for place, why in failed.items()
    ]
    proof.append(in_words(known, finding, finding.reason))
    subject = f"{finding.subject}. This takes trial and error"
    reason = "Only trial and error with the ships' places shows that {so}."
    hint = _hint(known, finding._replace(subject=subject, reason=reason), proof)
    return replace(hint, ruled_out=frozenset(failed))


def _by_search(known: Knowledge, solution: int) -> PuzzleHint:
    cell = cells_by_importance(known)[0]
    subject = "{at}. Only a search settles it"
    reason = "No chain of deductions goes on from here, and only a search shows that {so}."
    return _hint(known, Finding(cell & solution, cell & ~solution, cell, subject, reason))


def _hint(known: Knowledge, finding: Finding, proof: Sequence[Statement] = ()) -> PuzzleHint:
    pointer = in_words(known, finding._replace(ship=0, water=0), f"Look at {finding.subject}.")
    conclusion = in_words(known, finding, finding.reason)
    marking = dict.fromkeys(conclusion.ship, SHIP) | dict.fromkeys(conclusion.water, WATER)
    return PuzzleHint(pointer, conclusion, proof, marking)
