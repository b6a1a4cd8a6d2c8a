"""The last resort for a fleet that all but fills the board: a search for any way to pack it."""

from collections import Counter
from collections.abc import Callable

from .bitgrid import BitGrid


def pack(grid: BitGrid, draw: Callable[[int], int], steps: int) -> list[int] | None:
    """Search for any legal layout, and return None if there is none or the steps run out.

    The first open cell either begins a ship or stays water, of which there is only so much. Ships
    that keep apart are grown by a cell right and down, on a board grown likewise.
    """

    def grown(mask: int) -> int:
        wide = mask | mask << 1
        return mask if grid.rules.touching else wide | wide << grid.width

    left, dead_ends = Counter(grid.lengths), set()
    choices = [(length, shape) for length in left for _, shape in grid.shapes[length]]

    def fill(free: int, spare: int) -> list[int] | None:
        nonlocal steps
        if not left.total():
            return []
        while spare >= 0 and steps > 0 and (state := (free, *left.values())) not in dead_ends:
            dead_ends.add(state)
            first, turn = free & -free, draw(len(choices))
            for length, shape in choices[turn:] + choices[:turn]:
                steps -= 1
                ship = shape * first
                if left[length] and not (ship & ~grid.water or grown(ship) & ~free):
                    left[length] -= 1
                    if (rest := fill(free & ~grown(ship), spare)) is not None:
                        return [ship, *rest]
                    left[length] += 1
            free, spare = free ^ first, spare - 1
        return None

    free = grown(grid.water)
    needed = sum(grown(grid.shapes[length][0][1]).bit_count() for length in grid.lengths)
    ships = fill(free, free.bit_count() - needed)
    if ships is None:
        return None
    by_length = {length: [s for s in ships if s.bit_count() == length] for length in grid.shapes}
    return [by_length[length].pop() for length in grid.lengths]
