"""Reading a fleet from a grid's marks."""

from collections import Counter
from collections.abc import Collection, Sequence
from string import ascii_uppercase

from ..errors import quoted
from ..layout import Layout, is_vertical, ship_cells, surroundings
from ..notation import format_fleet
from ..rules import Rules
from .errors import BoardFileError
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
    marked: dict[str, list[int]] = {}
    for cell, mark in grid.marks.items():
        marked.setdefault(mark, []).append(cell)
    if len(marked) > 1:
        ships = [tuple(cells) for cells in marked.values()]
    elif rules.touching:
        ships = _divide(grid, rules)
    else:
        ships = _pieces(grid.marks, rules, down=True)
    _check(ships, grid, rules)
    named = tuple(tuple(marked.get(letter, ())) for letter in letters(rules))
    if tuple(map(len, named)) == rules.lengths:
        return named
    # Ships of one length take their names in reading order.
    of_length = {n: iter(sorted(s for s in ships if len(s) == n)) for n in rules.lengths}
    return tuple(next(of_length[length]) for length in rules.lengths)


def _divide(grid: Grid, rules: Rules) -> list[Cells]:
    """The one way to cut cells that all look alike into the fleet."""
    if len(grid.marks) == sum(rules.lengths):
        try:
            found = tilings(grid.marks, rules)
        except TangledError:
            raise grid.fault(f"the ships lie too close together to tell apart. {_ADVICE}") from None
        if len(found) == 1:
            return list(found[0])
        if found:
            cause = f"the board is ambiguous: the fleet fits here in more than one way. {_ADVICE}"
            raise grid.fault(cause, min(found[0] ^ found[1])[0])
    raise _why_undivided(grid, rules)


def _why_undivided(grid: Grid, rules: Rules) -> BoardFileError:
    sums = {0}
    for length in rules.lengths:
        sums |= {total + length for total in sums}
    fleet = f"the fleet {format_fleet(rules)}"
    pieces = _pieces(grid.marks, rules, down=not rules.horizontal)
    for piece in pieces:
        if len(piece) == 1 and 1 not in sums and piece[0] + rules.cols in grid.marks:
            return grid.fault("a ship is vertical, and in this game ships lie across.", piece[0])
        if len(piece) not in sums:
            kind = "run" if _is_straight(piece, rules) else "block"
            return grid.fault(f"a {kind} of {len(piece)} cannot be made from {fleet}.", piece[0])
    if len(grid.marks) != sum(rules.lengths):
        return grid.fault(
            f"the ships cover {len(grid.marks)} cells, and {fleet} covers {sum(rules.lengths)}."
        )
    for piece in pieces:
        if not _is_straight(piece, rules):
            return grid.fault(f"a ship is bent, or these ships are not of {fleet}.", piece[0])
    return grid.fault(f"the ships are {_lengths(pieces)}, which is not {fleet}.")


def _check(ships: Sequence[Cells], grid: Grid, rules: Rules) -> None:
    wanted = Counter(rules.lengths)
    fleet = format_fleet(rules)
    if len(grid.marks) == rules.cells > sum(rules.lengths):
        raise grid.fault("the board has no water. Write water as O or a dot.")
    for cells in ships:
        name = f"ship {quoted(grid.marks[cells[0]])}"
        if not _is_straight(cells, rules):
            pieces = _pieces(cells, rules, down=True)
            if len(pieces) > 1:
                raise grid.fault(f"{name} is in more than one piece. {_ADVICE}", pieces[1][0])
            raise grid.fault(
                f"{name} is bent{'' if rules.touching else ', or two touch'}.", cells[0]
            )
        if rules.horizontal and is_vertical(rules, cells):
            raise grid.fault(f"{name} is vertical, and in this game ships lie across.", cells[0])
        if not wanted[len(cells)]:
            room = "no room for another" if len(cells) in wanted else "no such ship"
            cause = f"{name} has length {len(cells)}, and the fleet {fleet} has {room}."
            raise grid.fault(cause, cells[0])
        wanted[len(cells)] -= 1
        if not rules.touching and (
            met := surroundings(rules, cells) & grid.marks.keys() - {*cells}
        ):
            raise grid.fault(f"{name} touches another, and ships may not touch.", min(met))
    if wanted.total():
        raise grid.fault(f"the ships are {_lengths(ships)}, and the fleet is {fleet}.")


def _is_straight(cells: Cells, rules: Rules) -> bool:
    return cells == ship_cells(rules, cells[0], len(cells), is_vertical(rules, cells))


def _lengths(ships: Sequence[Cells]) -> str:
    return ",".join(map(str, sorted(map(len, ships), reverse=True))) or "missing"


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
