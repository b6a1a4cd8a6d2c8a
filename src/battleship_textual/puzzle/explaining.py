"""The way to a puzzle's only solution, one deduction at a time, as a person would go."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from .chains import shortest_chain
from .deductions import EASY_RUNG, TOP_RUNG, Finding, findings
from .places import rule_out_places
from .position import Position
from .solving import telling_cells
from .wording import Statement, in_words

SUPPOSING, TRYING, SEARCHING = 5, 6, 7
"""The rungs above the rules: suppose one cell, try the ships' places, and search."""


@dataclass(frozen=True)
class Deduction:
    """Where to look, what follows there, and the chain that shows it if it is not direct."""

    rung: int
    pointer: Statement
    conclusion: Statement
    chain: Sequence[Statement] = ()
    ruled_out: frozenset[int] = frozenset()  # places in which its chain shows that no ship lies


def steps(now: Position, solution: int) -> Iterator[Deduction]:
    """Each deduction from a position that is right so far to the solution, easiest first.

    The solution only spares the trouble of supposing what is true, which could show nothing.
    """
    while now.unknown:
        step = (
            _by_rules(now, 3)
            or _by_supposing(now, solution, EASY_RUNG)  # easier to follow than the top rule
            or _by_rules(now, TOP_RUNG)
            or _by_supposing(now, solution, TOP_RUNG)
            or _by_trying_places(now, solution)
            or _by_search(now, solution)
        )
        yield step
        found = step.conclusion
        now = now.adding(now.puzzle.mask(found.ship), now.puzzle.mask(found.water))
        now = now.without(step.ruled_out)


def _by_rules(now: Position, top_rung: int) -> Deduction | None:
    rung, found = findings(now, top_rung)
    return _deduction(now, rung, found[0]) if found else None


def _by_supposing(now: Position, solution: int, top_rung: int) -> Deduction | None:
    chain = shortest_chain(now, solution, top_rung)
    if chain is None:
        return None
    cell, links, why = chain
    ship, water = cell & solution, cell & ~solution
    right, wrong = ("ship", "water") if ship else ("water", "ship")
    lines = [
        in_words(now, Finding(water, ship, cell), "Suppose {so}."),
        *(in_words(now, link, link.brief or link.reason) for link in links),
        in_words(now, Finding(0, 0, why.focus), f"But then {why}, so {now.name(cell)} is {right}."),
    ]
    subject = f"{{at}}, and suppose that it is {wrong}"
    reason = f"If {{at}} were {wrong}, {why}, so {{so}}."
    return _deduction(now, SUPPOSING, Finding(ship, water, cell, subject, reason), lines)


def _by_trying_places(now: Position, solution: int) -> Deduction | None:
    failed = rule_out_places(now, solution)
    if not failed:
        return None
    finding = findings(now.without(failed), TOP_RUNG)[1][0]
    lines = [
        in_words(now, Finding(0, 0, place, places=[place]), f"With a ship at {{places}}, {why}.")
        for place, why in failed.items()
    ]
    lines.append(in_words(now, finding, finding.reason))
    subject = f"{finding.subject}. This takes trial and error"
    reason = "Only trial and error with the ships' places shows that {so}."
    step = _deduction(now, TRYING, finding._replace(subject=subject, reason=reason), lines)
    return replace(step, ruled_out=frozenset(failed))


def _by_search(now: Position, solution: int) -> Deduction:
    cell = telling_cells(now)[0]
    subject = "{at}. Only a search settles it"
    reason = "No chain of deductions goes on from here, and only a search shows that {so}."
    finding = Finding(cell & solution, cell & ~solution, cell, subject, reason)
    return _deduction(now, SEARCHING, finding)


def _deduction(
    now: Position, rung: int, finding: Finding, chain: Sequence[Statement] = ()
) -> Deduction:
    pointer = in_words(now, finding._replace(ship=0, water=0), f"Look at {finding.subject}.")
    return Deduction(rung, pointer, in_words(now, finding, finding.reason), chain)
