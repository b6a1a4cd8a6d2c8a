"""From a finding to its sentence, with the cells and lines that the sentence speaks of."""

from collections.abc import Sequence
from dataclasses import dataclass

from .deductions import Finding
from .position import Position, each_cell, lines_of

_MOST_NAMED = 4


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
    sentence = words.format(
        at=now.name(finding.focus or 1),
        so=_verdict(now, ship, water),
        places=_listed(places, "or") if places else "",
    )
    named = finding.focus & -finding.focus if "{at}" in words else 0
    if "{places}" in words:
        for place in finding.places[:_MOST_NAMED]:
            named |= place
    if "{so}" in words:
        named |= sum(cell for mask in (ship, water) for cell in [*each_cell(mask)][:_MOST_NAMED])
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


def _verdict(now: Position, ship: int, water: int) -> str:
    """Such as `C1 is ship, and B1 and B2 are water`."""
    parts = []
    for mask, what in ((ship, "ship"), (water, "water")):
        if names := [now.name(cell) for cell in each_cell(mask)]:
            parts.append(f"{_listed(names, 'and')} {'are' if names[1:] else 'is'} {what}")
    return ", and ".join(parts)


def _listed(names: Sequence[str], joint: str) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} more"]
    *most, last = names
    return f"{', '.join(most)} {joint} {last}" if most else last
