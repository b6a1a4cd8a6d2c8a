"""Reading ships from a grid's marks."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import partial
from string import ascii_uppercase

from ..engine.errors import quoted
from ..engine.layout import Layout
from ..engine.notation import format_fleet
from ..engine.rules import Rules
from .errors import BoardFileError, fault
from .fleet import Found, as_fleet, coverage, is_straight
from .grid import Grid
from .tiling import TangledError, tilings

Cells = tuple[int, ...]

_ALPHABET = ascii_uppercase.replace("O", "") + "123456789"
_ADVICE = "Give each ship a character of its own."


def letters(rules: Rules) -> list[str]:
    """Each ship's character in a file: its own letter, unless those would not read back."""
    own = [ship.letter for ship in rules.fleet]
    return own if len(set(own) & set(_ALPHABET)) == len(own) else list(_ALPHABET[: len(own)])


def read_ships(grid: Grid, rules: Rules) -> Layout:
    """The grid's ships in the order of the fleet. Raises BoardFileError."""
    marked: dict[str, Cells] = {}
    for cell, mark in grid.marks.items():
        marked[mark] = (*marked.get(mark, ()), cell)
    ships = [tuple(grid.marks)] if _is_puzzle(Counter(grid.marks.values())) else [*marked.values()]
    if len(ships) < len(rules.fleet):  # some ships share a mark
        ships = _divide(ships, grid, rules)
    # Letters name the ships only if they are the fleet's own throughout.
    named = [marked.get(letter, ()) for letter in letters(rules)]
    own = tuple(map(len, named)) == rules.lengths
    meant = {cells: ship.letter for cells, ship in zip(named, rules.fleet, strict=True) if own}
    names = {cells: f"ship {quoted(mark)}" for mark, cells in marked.items() if len(marked) > 1}
    found = []
    for cells in sorted(ships):
        line, blame = grid.line(cells[0]), partial(grid.fault, cell=cells[0])
        found.append(Found(cells, meant.get(cells, ""), names.get(cells, ""), line, blame))
    return as_fleet(found, rules, grid.place, grid.spell)


def _is_puzzle(marks: Counter[str]) -> bool:
    """Whether the marks are the parts of ships, as in `<##>`, rather than their names."""
    bows, sterns = (marks["<"], marks["^"]), (marks[">"], marks["V"])
    return any(bows) and bows == sterns and marks.keys() <= set("<>^V#O")


def _divide(groups: Sequence[Cells], grid: Grid, rules: Rules) -> list[Cells]:
    """The one way to cut cells that look alike into the fleet."""
    down = not (rules.touching and rules.horizontal)
    pieces = sorted(piece for cells in groups for piece in _pieces(cells, rules, down=down))
    if not rules.touching:
        return pieces
    try:
        found = tilings(groups, rules) if len(grid.marks) == sum(rules.lengths) else []
    except TangledError:
        cause = f"the ships lie too close together to tell apart. {_ADVICE}"
        raise fault(cause, *grid.place) from None
    if len(found) > 1:
        cause = f"the board is ambiguous: the fleet fits here in more than one way. {_ADVICE}"
        raise grid.fault(cause, min(found[0] ^ found[1])[0])
    if not found and (error := _why_undivided(pieces, grid, rules)):
        raise error
    return list(found[0]) if found else pieces


def _why_undivided(pieces: Sequence[Cells], grid: Grid, rules: Rules) -> BoardFileError | None:
    """A cause that holds however many ships each piece may be."""
    sums = {0}
    for length in rules.lengths:
        sums |= {total + length for total in sums}
    for piece in pieces:
        lone = len(piece) == 1 and 1 not in sums
        if lone and rules.horizontal and piece[0] + rules.cols in grid.marks:
            return grid.fault("a ship is vertical, and in this game ships lie across.", piece[0])
        if len(piece) not in sums:
            kind = "run" if is_straight(piece, rules) else "block"
            cause = f"a {kind} of {len(piece)} cannot be made from the fleet {format_fleet(rules)}."
            return grid.fault(cause, piece[0])
    if len(grid.marks) != sum(rules.lengths):
        return fault(f"{coverage(len(grid.marks), rules)}.", *grid.place)
    return None


def _pieces(cells: Collection[int], rules: Rules, *, down: bool) -> list[Cells]:
    """The cells in groups that are joined side by side, and if `down`, one above another."""
    left, pieces = set(cells), []
    for start in cells:
        if start in left:
            left.remove(start)
            piece = [start]
            for cell in piece:  # grows as it is read
                row, col = divmod(cell, rules.cols)
                beside = {
                    row * rules.cols + at for at in (col - 1, col + 1) if 0 <= at < rules.cols
                }
                joined = left & (
                    beside | {cell - rules.cols, cell + rules.cols} if down else beside
                )
                left -= joined
                piece += joined
            pieces.append(tuple(sorted(piece)))
    return pieces
