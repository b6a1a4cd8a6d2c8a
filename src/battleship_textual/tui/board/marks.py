"""Marks: the tints, outlines and rings that are laid on a board, and the legend that names them.

A screen draws its board and its legend from one list of marks, so the two cannot disagree.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from textual.content import Content
from textual.widget import Widget

from ...coach.habits import Picture
from ...engine.notation import cell_name
from ...engine.rules import Rules
from ...engine.view import Shot
from .art import PAINTS, RINGS, SIGNS
from .layers import splashes
from .scene import Layer, hull_pieces
from .tiles import Look


class Mark(NamedTuple):
    """Some cells in one paint. A paint of `art.RINGS` also draws a ring in each of them."""

    paint: str
    cells: Collection[int]
    meaning: str = ""
    ship: Sequence[int] = ()  # is outlined, as far as it lies on the cells


def coach_marks(
    rules: Rules,
    picture: Picture | None,
    *,
    coach: int | None = None,
    own: int | None = None,
    whose: str = "Your shot",
) -> list[Mark]:
    """At most three marks: a ring for the coach's shot, one for the player's, and the picture."""
    rings = ("coach", coach, "The coach"), ("shot", None if own == coach else own, whose)
    marks = [
        Mark(paint, [cell], f"{name}: {cell_name(rules, cell)}")
        for paint, cell, name in rings
        if cell is not None
    ]
    if picture:
        paint = "ghost" if picture.gap else "bad" if picture.bad else "good"
        if cells := {*picture.good, *picture.own_room, *picture.bad, *picture.gap} - {coach, own}:
            marks.append(Mark(paint, cells, picture.meaning, picture.ghost))
    return marks


def marked(rules: Rules, marks: Sequence[Mark]) -> Layer:
    drawn: dict[int, tuple[str, str]] = {}
    for mark in marks:
        pieces = hull_pieces(rules, mark.ship) if mark.ship else {}
        ring = "single" if mark.paint in RINGS else ""
        drawn |= {cell: (mark.paint, pieces.get(cell, ring)) for cell in mark.cells}

    def lay(cell: int, look: Look) -> Look:
        if cell not in drawn:
            return look
        paint, outline = drawn[cell]
        return look._replace(water=paint, outline=outline, sign=SIGNS[paint])

    return lay


def incoming(rules: Rules, shots: Sequence[Shot]) -> list[Layer]:
    """The computer's last shots at the player's fleet: a splash for a miss, a ring for a hit."""
    hits = Mark("shot", [shot.cell for shot in shots if shot.hit])
    return [splashes(shots), marked(rules, [hits])]


def swatch(panel: Widget, paint: str, *, outlined: bool = False) -> Content:
    """A sample of a mark, to stand before the words that explain it."""
    sample = "()" if outlined or paint in RINGS else ""
    if panel.app.no_color:
        sample = SIGNS.get(paint, "")
    style = f"bold ${PAINTS[paint].ink} on ${paint}"
    return Content.assemble((sample.ljust(2), style), " ")


def legend(panel: Widget, marks: Sequence[Mark]) -> Content:
    return Content("\n").join(
        swatch(panel, mark.paint, outlined=bool(mark.ship)) + mark.meaning for mark in marks
    )
