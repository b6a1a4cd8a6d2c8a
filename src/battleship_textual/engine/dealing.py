"""Dealing a fleet so that every legal layout is equally likely.

A seed must give the same deal for good. So the only source of chance is `Random.random`, whose
sequence Python guarantees, and every budget counts steps, never time.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date
from functools import cache
from random import Random

from .bitgrid import Berths, BitGrid, nth_bit
from .errors import RulesError
from .layout import Layout
from .notation import format_fleet
from .presets import GAMES
from .rules import Rules

# Ships to place, before `_budget` allows for the board's size.
_REDRAW_STEPS = 400_000  # russian needs about 17,000, and so runs out once in 10**10 deals
_BUILD_STEPS = 20_000
_PACK_STEPS = 150_000
_STIR_STEPS = 12_000

Draw = Callable[[int], int]
"""A number below the one given, each equally likely."""


def daily_seed(rules: Rules, day: date) -> str:
    """Return the seed that deals everyone the same board on this day.

    Changed rules get a board of their own, which gives away nothing of the standard one.
    """
    seed = f"daily {rules.name} {day.isoformat()}"
    if rules == GAMES.get(rules.name):
        return seed
    changes = rules.rows, rules.shots, format_fleet(rules), rules.touching, rules.horizontal
    return " ".join(map(str, (seed, *changes)))


def deal(rules: Rules, seed: int | str | None = None) -> Layout:
    """Deal a random legal layout, or raise RulesError if the fleet is too dense."""
    grid, draw = BitGrid(rules), drawing(seed)
    return grid.layout(redraw(grid, draw) or stir(grid, draw))


def drawing(seed: int | str | None) -> Draw:
    """Make a source of random numbers that repeats for a seed on every version of Python."""
    generator = Random()
    if seed is not None:
        generator.seed(f"battleship {seed}", version=2)  # as text, since 1 and -1 would seed alike
    chance = generator.random
    return lambda bound: int(chance() * bound)


def redraw(grid: BitGrid, draw: Draw) -> list[int] | None:
    """Draw every ship freely and start again at any clash, which is exactly uniform."""
    berths = {length: grid.berths(length, 0) for length in grid.shapes}
    places = {length: _count(berths[length]) for length in berths}
    ship_at = cache(lambda length, nth: _nth_ship(berths[length], nth))
    steps = _budget(grid, _REDRAW_STEPS)
    while steps > 0:
        ships, claimed = [], 0
        for length in grid.lengths:
            steps -= 1
            ship = ship_at(length, draw(places[length]))
            if ship & claimed:
                break
            ships.append(ship)
            claimed |= grid.claim(ship)
        else:
            return ships
    return None


def stir(grid: BitGrid, draw: Draw) -> list[int]:
    """Build any legal layout, then move a few ships at a time until its start is forgotten.

    A move is kept with the chance that makes all layouts equally likely in the long run: the
    choices the ships had in their new places over those in their old (configurational bias).
    """
    ships = _build(grid, draw)
    steps = _budget(grid, _STIR_STEPS)
    while steps > 0:
        lifted = sorted({draw(len(ships)) for _ in range(1 + draw(4))})
        steps -= len(lifted)
        claimed = grid.claim(sum(ships) - sum(ships[index] for index in lifted))
        lengths = [grid.lengths[index] for index in lifted]
        moved, choices = _place(grid, lengths, claimed, draw)
        before = 1
        for index in lifted:
            before *= _count(grid.berths(grid.lengths[index], claimed))
            claimed |= grid.claim(ships[index])
        if draw(before) < choices:
            for index, ship in zip(lifted, moved, strict=True):
                ships[index] = ship
    return ships


def pack(grid: BitGrid, draw: Draw, steps: int) -> list[int] | None:
    """Search for any legal layout, and return None if there is none or the steps run out.

    The first open cell either begins a ship or stays water, of which there is only so much. Ships
    that keep apart are grown by a cell right and down, on a board grown likewise.
    """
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
                if left[length] and not (ship & ~grid.water or grid.grown(ship) & ~free):
                    left[length] -= 1
                    if (rest := fill(free & ~grid.grown(ship), spare)) is not None:
                        return [ship, *rest]
                    left[length] += 1
            free, spare = free ^ first, spare - 1
        return None

    free = grid.grown(grid.water)
    needed = sum(grid.grown(grid.shapes[length][0][1]).bit_count() for length in grid.lengths)
    ships = fill(free, free.bit_count() - needed)
    if ships is None:
        return None
    by_length = {length: [s for s in ships if s.bit_count() == length] for length in grid.shapes}
    return [by_length[length].pop() for length in grid.lengths]


def _build(grid: BitGrid, draw: Draw) -> list[int]:
    """Place ships one by one, each try packing them more tightly into the first free places."""
    tries = _budget(grid, _BUILD_STEPS) // len(grid.lengths)
    for attempt in range(tries):

        def pick(bound: int, packed: int = attempt) -> int:
            return 0 if draw(tries * 3 // 4) < packed else draw(bound)

        ships, choices = _place(grid, grid.lengths, 0, pick)
        if choices:
            return ships
    if tight := pack(grid, draw, _budget(grid, _PACK_STEPS)):
        return tight
    raise RulesError(
        "The fleet is too dense to deal: no way to fit it on the board was found. "
        "Try fewer or shorter ships."
    )


def _place(
    grid: BitGrid, lengths: Sequence[int], claimed: int, pick: Draw
) -> tuple[list[int], int]:
    """Put ships in free places, and multiply the choices they had: 0 if one had none."""
    ships, choices = [], 1
    for length in lengths:
        berths = grid.berths(length, claimed)
        count = _count(berths)
        if not count:
            return [], 0
        choices *= count
        ships.append(_nth_ship(berths, pick(count)))
        claimed |= grid.claim(ships[-1])
    return ships, choices


def _count(berths: Berths) -> int:
    return sum(bows.bit_count() for _, bows in berths)


def _nth_ship(berths: Berths, nth: int) -> int:
    """The ship in one of these places, which are counted across first and then down."""
    (shape, bows), *others = berths
    if nth < bows.bit_count():
        return shape << nth_bit(bows, nth)
    return _nth_ship(others, nth - bows.bit_count())


def _budget(grid: BitGrid, steps: int) -> int:
    """Allow fewer steps on a larger board, where each costs more, to keep a deal under 2 s."""
    return steps // (1 + grid.rules.cells // 1500)
