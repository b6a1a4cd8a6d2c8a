"""From a finding to its sentence, with the cells and lines that the sentence speaks of."""

from collections.abc import Sequence
from dataclasses import dataclass

from .deductions import Finding
from .position import Position, each_cell, lines_of

_MOST_CELLS, _MOST_PLACES = 4, 10  # that a sentence lists


@dataclass(frozen=True)
class Statement:
    """A sentence, the cells that it settles, and those that it argues from."""

    sentence: str
    ship: tuple[int, ...] = ()
    water: tuple[int, ...] = ()
    focus: tuple[int, ...] = ()
    lines: frozenset[int] = frozenset()  # those whose letter or number it uses, rows first


def in_words(now: Position, finding: Finding, words: str) -> Statement:
    """Fill in one of a finding's wordings, for the cells that are still unknown."""
    puzzle = now.puzzle
    ship, water = finding.ship & now.unknown, finding.water & now.unknown
    places = [_place_name(now, place) for place in finding.places]
    found = _verdicts(now, ship, water)
    sentence = words.format(
        at=now.name(finding.focus or 1),
        so=", and ".join(f"{cells} {verdict}" for _, cells, verdict in found),
        does=", and ".join(f"{verb} {cells}, which {verdict}" for verb, cells, verdict in found),
        places=_listed(places, "or", _MOST_PLACES) if places else "",
    )
    named = finding.focus & -finding.focus if "{at}" in words else 0
    if "{places}" in words:
        for place in finding.places[:_MOST_PLACES]:
            named |= place
    if "{so}" in words or "{does}" in words:
        named |= sum(cell for mask in (ship, water) for cell in [*each_cell(mask)][:_MOST_CELLS])
    lines = frozenset(
        at
        for at, line in enumerate(lines_of(puzzle))
        if line.mask & named or line.mask == finding.focus
    )
    sentence = sentence[0].upper() + sentence[1:]
    return Statement(
        sentence, puzzle.cells(ship), puzzle.cells(water), puzzle.cells(finding.focus), lines
    )


def _place_name(now: Position, place: int) -> str:
    """A ship's place by its ends, such as `C2-C4`."""
    first, last = now.name(place), now.name(1 << place.bit_length() - 1)
    return first if first == last else f"{first}-{last}"


def _verdicts(now: Position, ship: int, water: int) -> list[tuple[str, str, str]]:
    """For the ship cells and the water, parts such as `touches`, `B1 and B2` and `are water`."""
    parts = []
    for mask, verb, what in ((ship, "covers", "ship"), (water, "touches", "water")):
        if names := [now.name(cell) for cell in each_cell(mask)]:
            verdict = f"are {what}" if len(names) > 1 else f"is {what}"
            parts.append((verb, _listed(names, "and", _MOST_CELLS), verdict))
    return parts


def _listed(names: Sequence[str], joint: str, most: int) -> str:
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} more"]
    *first, last = names
    return f"{', '.join(first)} {joint} {last}" if first else last
