"""The panels beside the board."""

from collections import Counter
from collections.abc import Sequence
from textwrap import wrap

from ...engine.notation import cell_name
from ...engine.rules import Sinking
from ...engine.view import Answer
from ...session.coaching import percent
from ...session.state import BoardState, PlayState
from .board import Board
from .board.scene import HEAT_LEVELS, heat_scale
from .lines import Readout, Row, Span, heading, span_width, spread

_LOW_ON_SHOTS = 0.2


class ShotCounter(Readout):
    def describe(self, state: PlayState, width: int) -> Sequence[Row]:
        view, limit = state.target.view, state.rules.shots
        if limit is None or view.shots_left is None:
            return [heading("Shots", width, "no limit"), [(f"{len(view.shots):,} made", "")]]
        words = f"{view.shots_left:>{len(str(limit))}} of {limit} left  "
        room = width - len(words)
        full = -(-room * view.shots_left // limit)
        ink = "hit" if view.shots_left <= limit * _LOW_ON_SHOTS else "good"
        gauge = [("━" * full, ink), ("─" * (room - full), "rule")]
        return [heading("Shots", width), [(words, ""), *gauge]]


class TurnHeading(Readout):
    """Over the player's own board in a duel: whose turn it is."""

    def describe(self, state: PlayState, width: int) -> Sequence[Row]:
        if state.ending:
            return [heading("Your fleet", width)]
        turn = "your turn"
        if state.salvo:
            turn += f", {len(state.target.marks)}/{state.salvo} marked"
        return [heading("Your fleet", width, turn, "key")]


class FleetPanel(Readout):
    def describe(self, state: PlayState, width: int) -> Sequence[Row]:
        target = state.target
        if state.own:
            return [
                heading("Fleets", width, _progress(target, "you hit {}", "you sank {}")),
                *_fleet(target, width, "CPU "),
                *_fleet(state.own, width, "You "),
            ]
        title = heading("Fleet", width, _progress(target, "{} hits", "{} sunk"))
        ships = state.rules.fleet
        if self.screen.has_class("-tall") and len(ships) <= 10 and max(state.rules.lengths) <= 10:
            longest = 2 * max(state.rules.lengths)
            return [title] + [
                [
                    _hull(2 * ship.length, sunk),
                    (" " * (longest - 2 * ship.length + 2) + ship.name, "muted" if sunk else ""),
                    (", sunk" if sunk else "", "muted"),
                ]
                for ship, sunk in zip(ships, target.sunk, strict=True)
            ]
        return [title, *_fleet(target, width)]


def _progress(waters: BoardState, hits: str, sinkings: str) -> str:
    rules, board = waters.rules, waters.view.board
    if rules.sinking is Sinking.UNTOLD:
        return hits.format(f"{board.count(Answer.HIT)} of {sum(rules.lengths)}")
    return sinkings.format(f"{waters.sinkings} of {len(rules.fleet)}")


def _hull(length: int, sunk: bool) -> Span:
    return ("×" * length, "sunk") if sunk else ("■" * length, "")


def _fleet(waters: BoardState, width: int, label: str = "") -> list[Row]:
    """Each ship drawn, or where that would take over two lines, those afloat counted."""
    ships = list(zip(waters.rules.lengths, waters.sunk, strict=True))
    rows: list[list[Span]] = [[(label, "muted")]]
    for length, sunk in ships:
        if span_width(rows[-1]) + length > width:
            rows.append([(" " * len(label), "")])
        rows[-1] += [_hull(length, sunk), (" ", "")]
    if len(rows) <= (1 if label else 2):
        return [*rows]
    afloat = Counter(length for length, sunk in ships if not sunk)
    counts = " ".join(f"{length}■×{count}" for length, count in afloat.items()) or "none afloat"
    lines = wrap(counts, width - len(label), max_lines=1 if label else 3, placeholder=" …")
    return [[(label, "muted"), (line, "")] for line in lines]


class HeatLegend(Readout):
    """The heat map's scale, and its figure under the board's cursor."""

    def __init__(self, board: Board) -> None:
        super().__init__()
        self._board = board

    def on_mount(self) -> None:
        self.watch(self._board, "cursor", self.redraw, init=False)

    def watch_state(self) -> None:
        self.display = bool(self.state and self.state.heat)
        self.redraw()

    def describe(self, state: PlayState, width: int) -> Sequence[Row]:
        if not state.heat or self._board.cursor >= state.rules.cells:
            return ()
        chance = percent(state.heat.probabilities[self._board.cursor])
        under_cursor = f"{cell_name(state.rules, self._board.cursor)}: {chance}"
        return [
            heading("Heat map", width, "exact" if state.heat.exact else "estimate"),
            spread(
                legend(*heat_scale(state.target.view, state.heat)), [(under_cursor, "key")], width
            ),
        ]


def legend(low: float, high: float) -> Row:
    swatches = [("█", f"heat-{level + 1}") for level in range(HEAT_LEVELS)]
    return [(f"{percent(low)} ", "muted"), *swatches, (f" {percent(high)}", "muted")]
