"""Hints: the way to a puzzle's solution, one step at a time, as a person would go.

Each step uses the easiest method that settles a cell. The solution is used to point out mistakes,
and to avoid supposing what is true, which could never lead to a contradiction.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..engine.describe import in_series
from .chains import findings_without, rule_out_places, shortest_chain
from .deductions import (
    ALL_TECHNIQUES,
    EASY_TECHNIQUES,
    MEDIUM_TECHNIQUES,
    Finding,
    Technique,
    findings,
)
from .knowledge import Knowledge, each_cell
from .marks import SHIP, Marking
from .model import UNKNOWN, WATER, Puzzle
from .solving import cells_by_importance, only_solution

_MOST_CELLS, _MOST_PLACES = 4, 10  # that a sentence lists


@dataclass(frozen=True)
class Statement:
    """A sentence, with the cells that it settles and the cells that it argues from."""

    sentence: str
    ship: tuple[int, ...]
    water: tuple[int, ...]
    focus: tuple[int, ...]
    lines: frozenset[int]  # those whose letter or number is in the sentence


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


def in_words(known: Knowledge, finding: Finding, template: str) -> Statement:
    """Word a finding by a template, leaving out any of its cells that are known already.

    `{at}` is the first cell of the focus, and `{places}` lists places, as in "C2-C4 or C3-C5".
    `{so}` says what was found, as in "C3 and C4 are ship". `{does}` says the same of a ship in any
    of the places, as in "covers C3 and C4, which are ship".
    """
    puzzle = known.puzzle
    ship, water = finding.ship & known.unknown, finding.water & known.unknown
    named = finding.focus & -finding.focus if "{at}" in template else 0
    so, does = [], []
    for mask, verb, what in ((ship, "covers", "ship"), (water, "touches", "water")):
        if cells := list(each_cell(mask)):
            names = _listed([known.name(cell) for cell in cells], "and", _MOST_CELLS)
            verdict = f"are {what}" if len(cells) > 1 else f"is {what}"
            so.append(f"{names} {verdict}")
            does.append(f"{verb} {names}, which {verdict}")
            if "{so}" in template or "{does}" in template:
                named |= sum(cells[:_MOST_CELLS])
    if "{places}" in template:
        for place in finding.places[:_MOST_PLACES]:
            named |= place
    text = template.format(
        at=known.name(finding.focus or 1),
        so=", and ".join(so),
        does=", and ".join(does),
        places=_listed([_place_name(known, place) for place in finding.places], "or", _MOST_PLACES),
    )
    masks = enumerate(line.mask for line in puzzle.lines)
    lines = frozenset(at for at, mask in masks if mask & named or mask == finding.focus)
    sentence, focus = text[0].upper() + text[1:], puzzle.cells(finding.focus)
    return Statement(sentence, puzzle.cells(ship), puzzle.cells(water), focus, lines)


def _place_name(known: Knowledge, place: int) -> str:
    first, last = known.name(place), known.name(1 << place.bit_length() - 1)
    return first if first == last else f"{first}-{last}"


def _listed(names: Sequence[str], conjunction: str, most: int) -> str:
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} more"]
    return in_series(names, conjunction)
