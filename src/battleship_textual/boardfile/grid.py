"""Rows that may be the board, how far they are from fitting the rules, and the ships in them.

A mark that only one ship has is that ship. Where ships share a mark, their cells must be tiled
with the fleet in exactly one way: with ships of length 3, `S S S S S S` can only be two of them.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import islice
from string import ascii_uppercase

from ..engine import BitGrid, Rules, RulesError, bits, format_fleet, quoted
from ..engine.layout import Layout, is_straight
from .fleet import FoundShip, as_layout, wrong_cell_count
from .text import BLANK, BoardFileError, Row, error_at

Water = frozenset[str]  # the marks that are taken for water
Cells = tuple[int, ...]

_ALPHABET = ascii_uppercase.replace("O", "") + "123456789"
_ADVICE = "Give each ship a character of its own."
_MAX_STEPS = 14_000  # tiling is NP-hard, and a limit in steps is the same on every machine


@dataclass(frozen=True)
class Grid:
    rows: list[Row]
    water: Water
    bad_label_line: int | None = None  # where the row labels stop counting up

    @cached_property
    def width(self) -> int:
        """The length that most of the rows have."""
        return Counter(len(row.marks) for row in self.rows).most_common(1)[0][0]

    @cached_property
    def ship_marks(self) -> dict[int, str]:
        """The mark of each cell that is not water."""
        marks = [mark for row in self.rows for mark in row.marks]
        used, water = set(marks), self.water
        if "".join(used - water).isdigit() and used & water - {"0"}:
            water -= {"0"}  # the ships are numbered from 0, and water is written some other way
        return {cell: mark for cell, mark in enumerate(marks) if mark not in water}

    @property
    def line_span(self) -> tuple[int, int]:
        return self.rows[0].number, self.rows[-1].number

    def distance(self, rules: Rules) -> int:
        """Count the cells to add, remove or change to give the rules' size and ship cells."""
        height, width = rules.rows, rules.cols
        if rules.sizes:
            height = width = min(max(self.width, rules.sizes[0]), rules.sizes[-1])
        ragged = sum(abs(len(row.marks) - width) for row in self.rows)
        surplus = len(self.ship_marks) - sum(rules.lengths)
        if self.bad_label_line:  # the rows are cut short there, so none can be called missing
            return 1 + ragged * width + max(surplus, 0)
        return ragged + abs(len(self.rows) - height) * width + abs(surplus)

    def looks_like_board(self, rules: Rules) -> bool:
        water = sum(len(row.marks) for row in self.rows) - len(self.ship_marks)
        return self.width * 2 >= rules.cols and water > max(len(self.ship_marks), 30)

    def sized(self, rules: Rules) -> Rules:
        """Return the rules at this grid's size, or raise BoardFileError for a bad shape."""
        if line := self.bad_label_line:
            raise error_at("the row's label does not follow from the one above.", line)
        height, width = len(self.rows), self.width
        advice = ""
        if any(BLANK.intersection(row.marks) for row in self.rows):
            advice = " Empty cells do not show where it ends: write its water as dots."
        for number, marks in self.rows:
            if len(marks) != width:
                cause = f"the row has {len(marks)} cells, and the others have {width}."
                raise error_at(cause + advice, number)
        if (height, width) == (rules.rows, rules.cols):
            return rules
        shape = f"the board has {height} row{'s' * (height != 1)} of {width}"
        if height != width:
            wanted = "square" if rules.sizes else f"{rules.rows}x{rules.cols}"
            raise error_at(f"{shape}, and must be {wanted}.{advice}", *self.line_span)
        try:
            return rules.adjust(size=height)
        except RulesError as error:
            raise error_at(f"{shape}. {error}", *self.line_span) from None

    def error(self, cause: str, cell: int) -> BoardFileError:
        return BoardFileError(f"line {self.line_of(cell)} ({self.cell_name(cell)}): {cause}")

    def line_of(self, cell: int) -> int:
        return self.rows[cell // self.width].number

    def cell_name(self, cell: int) -> str:
        row, col = divmod(cell, self.width)
        return f"row {row + 1}, column {col + 1}"  # true whatever the grid's own labels are


def letters(rules: Rules) -> list[str]:
    """Choose each ship's mark in a file: its own letter, unless those would not read back."""
    own = [ship.letter for ship in rules.fleet]
    return own if len(set(own) & set(_ALPHABET)) == len(own) else list(_ALPHABET[: len(own)])


def read_ships(grid: Grid, rules: Rules) -> Layout:
    by_mark: dict[str, Cells] = {}
    for cell, mark in grid.ship_marks.items():
        by_mark[mark] = (*by_mark.get(mark, ()), cell)
    ships = [tuple(grid.ship_marks)] if _is_solved_puzzle(grid) else [*by_mark.values()]
    if len(ships) < len(rules.fleet):  # some ships share a mark
        ships = _divide(ships, grid, rules)
    # Letters name the ships only if they are the fleet's own throughout.
    named = [by_mark.get(letter, ()) for letter in letters(rules)]
    own = tuple(map(len, named)) == rules.lengths
    letter_of = {cells: ship.letter for cells, ship in zip(named, rules.fleet, strict=True) if own}
    names = {cells: f"ship {quoted(mark)}" for mark, cells in by_mark.items() if len(by_mark) > 1}
    found = []
    for cells in sorted(ships):
        line, error = grid.line_of(cells[0]), partial(grid.error, cell=cells[0])
        found.append(FoundShip(cells, letter_of.get(cells, ""), names.get(cells, ""), line, error))
    return as_layout(found, rules, grid.line_span, grid.cell_name)


def _is_solved_puzzle(grid: Grid) -> bool:
    """Say whether the marks draw the parts of ships, as in `<##>`, rather than name them."""
    marks = Counter(grid.ship_marks.values())
    bows, sterns = (marks["<"], marks["^"]), (marks[">"], marks["V"])
    return any(bows) and bows == sterns and marks.keys() <= set("<>^V#O")


def _divide(groups: Sequence[Cells], grid: Grid, rules: Rules) -> list[Cells]:
    """Divide the cells of each mark into ships."""
    board = BitGrid(rules)
    masks = [board.mask(cells) for cells in groups]
    pieces = sorted(board.layout([run for mask in masks for run in board.runs(mask)]))
    if not rules.touching:
        return pieces
    tilings = _tilings(masks, grid, board) if len(grid.ship_marks) == sum(rules.lengths) else []
    if len(tilings) > 1:
        cause = f"the board is ambiguous: the fleet fits here in more than one way. {_ADVICE}"
        raise grid.error(cause, min(tilings[0] ^ tilings[1])[0])
    if tilings:
        return list(tilings[0])
    _refuse_impossible(pieces, grid, rules)
    return pieces  # `as_layout` will say what is wrong with these


def _refuse_impossible(pieces: Sequence[Cells], grid: Grid, rules: Rules) -> None:
    """Raise any error that is true however many ships each piece was meant to be."""
    sums = {0}
    for length in rules.lengths:
        sums |= {total + length for total in sums}
    for piece in pieces:
        lone = len(piece) == 1 and 1 not in sums
        if lone and rules.horizontal and piece[0] + rules.cols in grid.ship_marks:
            raise grid.error("a ship is vertical, and in this game ships lie across.", piece[0])
        if len(piece) not in sums:
            noun = "run" if is_straight(rules, piece) else "block"
            cause = f"a {noun} of {len(piece)} cannot be made from the fleet {format_fleet(rules)}."
            raise grid.error(cause, piece[0])
    if len(grid.ship_marks) != sum(rules.lengths):
        raise error_at(f"{wrong_cell_count(len(grid.ship_marks), rules)}.", *grid.line_span)


def _tilings(masks: Sequence[int], grid: Grid, board: BitGrid) -> list[frozenset[Cells]]:
    """Find up to two ways to tile the cells with the fleet, each ship within one mask."""
    steps_left = _MAX_STEPS // (1 + board.rules.cells // 2000)

    @cache
    def tile(free: int, lengths: tuple[int, ...]) -> list[frozenset[int]]:
        nonlocal steps_left
        if not lengths:
            return [frozenset()]
        steps_left -= 1
        if steps_left < 0:
            cause = f"the ships lie too close together to tell apart. {_ADVICE}"
            raise error_at(cause, *grid.line_span)
        found: dict[frozenset[int], None] = {}
        for ship in _ships_to_try(board, free, lengths):
            if all(ship & ~mask for mask in masks):
                continue
            at = lengths.index(ship.bit_count())
            for rest in tile(free ^ ship, lengths[:at] + lengths[at + 1 :]):
                found[rest | {ship}] = None
            if len(found) > 1:
                break
        return list(found)[:2]

    found = tile(sum(masks), tuple(sorted(board.lengths, reverse=True)))
    return [frozenset(board.layout(list(ships))) for ships in found]


def _ships_to_try(board: BitGrid, free: int, lengths: tuple[int, ...]) -> list[int]:
    """List ships of which every tiling has at least one. Of two such lists, take the shorter."""
    berths = board.berths(lengths[0], board.water ^ free)
    spare = sum(bows.bit_count() for _, bows in berths) - lengths.count(lengths[0])
    if spare < 0:
        return []
    # Some ship must start at the first free cell.
    bow = (free & -free).bit_length() - 1
    ahead = free >> bow
    starting = [
        shape << bow
        for length in dict.fromkeys(lengths)
        for _, shape in board.shapes[length]
        if ahead & shape == shape
    ]
    if len(starting) <= spare + 1:
        return starting
    # The longest ships leave only `spare` of their places unused, so they use one of any spare + 1.
    longest = (shape << bow for shape, bows in berths for bow in bits(bows))
    return list(islice(longest, spare + 1))
