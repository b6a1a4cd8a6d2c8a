"""What a board shows: its scene, the layers and marks over that, and the marks' legend."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from math import ceil
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from ...coach.habits import Picture
from ...engine import Answer, Rules, Shot, View, cell_name
from ...engine.layout import is_vertical, surroundings
from ...odds import Odds
from ...session.state import BoardState
from .art import HEAT_LEVELS, PAINTS, RINGS, SIGNS
from .tiles import Look

_AT_REST = {"splash": "calm", "certain": "sea"}  # waters that matter only while choosing a shot

Layer = Callable[[int, Look], Look]
"""Something laid over a board. Given a cell and its look so far, it returns the look with it."""


class Scene:
    """What a `Board` needs to know of the game that it shows."""

    def __init__(self, rules: Rules, narrowest: int = 1) -> None:
        self.rules, self.size = rules, Size(rules.cols, rules.rows)
        self.narrowest = narrowest  # the characters that the widest glyph needs

    def look(self, cell: int) -> Look:
        """How a cell looks without the cursor or the pointer."""
        raise NotImplementedError


def hull_pieces(rules: Rules, cells: Sequence[int]) -> dict[int, str]:
    vertical = is_vertical(rules, cells)
    first, middle, last = ("top", "down", "bottom") if vertical else ("left", "across", "right")
    pieces = [first, *[middle] * (len(cells) - 2), last] if len(cells) > 1 else ["single"]
    return dict(zip(cells, pieces, strict=True))


class Battle(Scene):
    """The scene of a fleet under fire, drawn from no more than the player may know."""

    def __init__(self, board: BoardState, layers: Sequence[Layer] = ()) -> None:
        rules = board.rules
        super().__init__(rules, 1 if rules.glyphs.unopened else len(str(rules.cells)))
        self.board, self.layers = board, layers  # from the bottom up

    @cached_property
    def landmarks(self) -> Mapping[int, str]:
        """The paint of each cell that a map of the whole sea marks. Later ones cover earlier."""
        shots = self.board.view.shots
        return {
            **{shot.cell: "splash" for shot in shots if not shot.hit},
            **dict.fromkeys(self.board.ships, "steel"),
            **{shot.cell: "flame" for shot in shots if shot.hit},
            **dict.fromkeys(self._wrecked, "wreck-on-map"),
        }

    def look(self, cell: int) -> Look:
        look = self._as_known(cell)
        for layer in self.layers:
            look = layer(cell, look)
        return look

    def _as_known(self, cell: int) -> Look:
        view, glyph, hull = self.board.view, self.board.glyph(cell), self._hulls.get(cell, "")
        match view.board[cell]:
            case None:
                water = "certain" if cell in self._certain_water and not hull else "sea"
                return Look(glyph, water, hull=hull)
            case Answer.MISS:
                return Look(glyph, "splash" if cell == view.shots[-1].cell else "calm")
            case _ if cell in self._wrecked:
                return Look(glyph, hull=hull, finish="wreck")
            case Answer.SUNK:  # it is not yet certain which ship that was
                return Look(glyph, finish="wreck", overlay="sinking")
        return Look(glyph, hull=hull, overlay="fire")

    @cached_property
    def _wrecked(self) -> frozenset[int]:
        return frozenset(cell for cells in self.board.wrecks for cell in cells)

    @cached_property
    def _hulls(self) -> Mapping[int, str]:
        pieces: dict[int, str] = {}
        for cells in self.board.layout or self.board.wrecks:
            pieces |= hull_pieces(self.rules, cells)
        return pieces

    @cached_property
    def _certain_water(self) -> set[int]:
        """Where ships may not touch: the ring round each wreck, and the corners of each hit."""
        rules = self.rules
        if rules.touching:
            return set()
        corners = {
            cell
            for shot in self.board.view.shots
            if shot.hit
            for cell in surroundings(rules, [shot.cell])
            if cell // rules.cols != shot.cell // rules.cols and (cell - shot.cell) % rules.cols
        }
        return corners | surroundings(rules, self._wrecked)


class OwnBattle(Battle):
    """The scene of the player's own fleet, where open water is blank, since it is no question."""

    def __init__(self, board: BoardState, layers: Sequence[Layer] = ()) -> None:
        super().__init__(board, layers)
        self.narrowest = 1  # no cell shows its number

    def _as_known(self, cell: int) -> Look:
        look = super()._as_known(cell)
        return look if look.hull or self.board.view.board[cell] else look._replace(glyph=" ")


def shot_effects(board: BoardState, shots: Iterable[Shot]) -> dict[int, str]:
    """The effect on each cell of some new shots. A sinking takes in the whole wreck."""
    effects: dict[int, str] = {}
    for shot in shots:
        wrecks = board.wrecks if shot.answer is Answer.SUNK else ()
        wreck = (cells for cells in wrecks if shot.cell in cells)
        effects |= dict.fromkeys(next(wreck, [shot.cell]), shot.answer.value)
    return effects


def revealed(board: BoardState) -> Layer:
    """The end of a game: a sunk fleet turns to prizes, and ships that have letters show them."""
    rules, won = board.rules, all(board.sunk)

    def lay(cell: int, look: Look) -> Look:
        if cell in board.ships and rules.glyphs.ship is None:
            look = look._replace(glyph=rules.fleet[board.ships[cell]].letter)
        finish = "prize" if won and look.hull else look.finish
        return look._replace(water=_AT_REST.get(look.water, look.water), finish=finish)

    return lay


def heat_shades(view: View, odds: Odds) -> Layer:
    """Each open cell shaded by its chance of a ship, which is written in place of its glyph."""
    low, high = heat_scale(view, odds)

    def lay(cell: int, look: Look) -> Look:
        if view.board[cell] or look.hull:
            return look._replace(water=_AT_REST.get(look.water, look.water))
        if not (chance := odds.probabilities[cell]):
            return look._replace(water="heat-0", figure="0%")
        share = (chance - low) / (high - low) if high - low > 1e-9 else 1
        level = max(1, min(ceil(HEAT_LEVELS * share), HEAT_LEVELS))
        return look._replace(water=f"heat-{level}", figure=_brief(chance))

    return lay


def heat_scale(view: View, odds: Odds) -> tuple[float, float]:
    """The lowest and the highest chance among the cells that have any."""
    chances = [chance for cell in view.unopened if (chance := odds.probabilities[cell])]
    return min(chances, default=0), max(chances, default=0)


def _brief(chance: float) -> str:
    """A chance in few characters. Its % keeps it from being read as a cell's number."""
    if chance >= 0.995:
        return "100%" if chance > 1 - 1e-9 else "99%"
    if chance >= 0.0095:
        return f"{chance:.0%}"
    return f"{chance:.1%}"[1:] if chance >= 0.00095 else "<.1%"


def salvo_targets(marks: Collection[int]) -> Layer:

    def lay(cell: int, look: Look) -> Look:
        if cell in marks:
            return Look(look.glyph, hull=look.hull, overlay="target", sign=SIGNS["mark"])
        return look

    return lay


def splashes(shots: Sequence[Shot]) -> Layer:
    """Each miss among these shots is as bright as the last one."""
    misses = {shot.cell for shot in shots if not shot.hit}
    return lambda cell, look: look._replace(water="splash") if cell in misses else look


def in_hand(rules: Rules, cells: Sequence[int], *, fits: bool) -> Layer:
    """A ship that is being placed."""
    pieces = hull_pieces(rules, cells)
    finish, sign = ("prize", "") if fits else ("fault", SIGNS["fault"])

    def lay(cell: int, look: Look) -> Look:
        if cell in pieces:
            return look._replace(hull=pieces[cell], finish=finish, sign=sign)
        return look

    return lay


class Mark(NamedTuple):
    """Some cells in one paint, with a ring in each if that is one of `art.RINGS`.

    A screen draws its board and its legend from one list of marks, so the two cannot disagree.
    """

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
