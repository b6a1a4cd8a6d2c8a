"""Turning a finding into a sentence, by filling in the fields of one of its templates.

`{at}` is the first cell of the focus, and `{places}` lists places, as in "C2-C4 or C3-C5".
`{so}` says what was found, as in "C3 and C4 are ship". `{does}` says the same of a ship in any of
the places, as in "covers C3 and C4, which are ship".
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ..engine.describe import in_series
from .deductions import Finding
from .knowledge import Knowledge, each_cell

_MOST_CELLS, _MOST_PLACES = 4, 10  # that a sentence lists


@dataclass(frozen=True)
class Statement:
    """A sentence, with the cells that it settles and the cells that it argues from."""

    sentence: str
    ship: tuple[int, ...]
    water: tuple[int, ...]
    focus: tuple[int, ...]
    lines: frozenset[int]  # those whose letter or number is in the sentence


def in_words(known: Knowledge, finding: Finding, template: str) -> Statement:
    """Word a finding, leaving out any of its cells that are known already."""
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
