"""Exact odds, by counting the ways to add the unhit ships to each partial layout.

The unhit ships are tried in every place, the longest first, until three are left. The ways to add
those three are counted without listing them, by inclusion and exclusion. With two ships it is
simple: if A has 10 places and B has 8, and 6 pairs of them overlap, there are 10 * 8 - 6 ways.
Matrix products do such sums for many layouts at once. `count_across` is another method altogether.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from itertools import permutations
from math import factorial, prod

from ..engine import bits, symmetries
from .arrays import Boxes, Floats, Ints, np, unpack
from .boxes import NOWHERE, clear, holds, overlap, stretch
from .evidence import Evidence, covered
from .maps import EvidenceMaps, OddsMaps
from .partials import Partials

_BATCH = 1 << 15  # layouts times places at once: small enough to stay in the processor's cache
_OVERHEAD = 20_000_000  # what a group costs before any arithmetic, in multiplications
_MOST_STEPS_ACROSS = 400_000


def count_layouts(maps: EvidenceMaps, partials: Partials, steps: int) -> OddsMaps | None:
    """Count the exact odds, or return None if that takes over about `steps` multiplications."""
    groups = []
    for left, columns in _group_by_ships_left(partials.left):
        kinds = [kind for kind, ships in enumerate(left) for _ in range(ships)]
        places = [int(maps.place_counts[kind]) for kind in kinds]
        if all(places):
            # An estimate of the work, which only decides whether to count at all.
            last_three = sum(places[-3:])
            each = last_three * (last_three if len(places) > 1 else 1) + 100 * last_three
            steps -= _OVERHEAD + (len(columns) * prod(places[:-3]) + 40) * each
            if steps < 0:
                return None
            groups.append((kinds, columns, prod(map(factorial, left))))
    counter = _Counter(maps)
    weights, unhit = np.zeros(len(partials.weights)), np.zeros(maps.size)
    for kinds, columns, orders in groups:
        boxes = partials.boxes.take(columns, 1)
        if len(kinds) > 3 and maps.evidence.unopened == maps.evidence.grid.water:
            ways, coverage = counter.fill_empty_board(kinds)
        else:
            ways, coverage = counter.complete(boxes[boxes[:, 0] != NOWHERE], kinds)
        weights[columns] = ways / orders  # ships of one length are interchangeable
        unhit += coverage / orders
    total = weights.sum()
    scale = total or 1
    damaged = maps.coverage(partials.boxes, weights)
    return OddsMaps(damaged / scale, unhit / scale, partials.left @ weights / scale, total)


def _group_by_ships_left(left: Ints) -> Iterator[tuple[list[int], Ints]]:
    keys = np.zeros(left.shape[1], np.int64)
    for row in left:
        keys = keys * (int(row.max(initial=0)) + 1) + row
    for key in np.unique(keys):
        columns = np.flatnonzero(keys == key)
        yield left[:, columns[0]].tolist(), columns


class _Counter:
    """Counts in float32, which is quick. The limit on steps keeps them exact, below 2**24."""

    def __init__(self, maps: EvidenceMaps) -> None:
        self.maps = maps
        self.clashes: Callable[[int, int], Floats] = cache(self._clashes)
        self.pieces_held: Callable[[int], Floats] = cache(self._pieces_held)

    def fill_empty_board(self, kinds: list[int]) -> tuple[Floats, Floats]:
        """Like `complete`, but count only one of the first ship's turned and mirrored places."""
        maps, places = self.maps, self.maps.unhit_places[kinds[0]]
        turns = np.array(symmetries(maps.rules))
        ships = [maps.by_cell(maps.coverage(place)) > 0 for place in places[:, None]]
        images = [min(image.tobytes() for image in ship[turns]) for ship in ships]
        ways, coverage = np.zeros(1), np.zeros(maps.size)
        for image, copies in Counter(images).items():
            place = places[images.index(image), None]
            some, others = self.complete(place[:, None], kinds[1:])
            ways += copies * some
            coverage += copies * (others + maps.coverage(place, some))
        return ways, maps.by_bit(maps.by_cell(coverage)[turns].mean(0))

    def complete(self, layouts: Boxes, kinds: list[int]) -> tuple[Floats, Floats]:
        """Count the ways to add these ships to each layout, and map the cells they take."""
        maps, size = self.maps, layouts.shape[1]
        if not kinds:
            return np.ones(size), np.zeros(maps.size)
        if len(kinds) > 3:
            places = maps.unhit_places[kinds[0]]
            parent, choice = clear(layouts, places).nonzero()
            longer = np.vstack([layouts.take(parent, 1), places[choice]])
            ways, coverage = self.complete(longer, kinds[1:])
            coverage += maps.coverage(places, np.bincount(choice, ways, len(places)).astype(float))
            return np.bincount(parent, ways, size).astype(float), coverage
        ways = np.zeros(size)
        uses = {kind: np.zeros(len(maps.unhit_places[kind])) for kind in kinds}
        batch = max(_BATCH // max(map(len, uses.values())), 1)
        for start in range(0, size, batch):
            some = layouts[:, start : start + batch]
            free = {kind: clear(some, maps.unhit_places[kind]).astype(np.float32) for kind in uses}
            for kind, table in self._last_three(free, kinds):
                uses[kind] += table.sum(0, dtype=float) * kinds.count(kind)
            ways[start : start + batch] = table.sum(1, dtype=float)
        places = np.concatenate([maps.unhit_places[kind] for kind in uses])
        return ways, maps.coverage(places, np.concatenate(list(uses.values())))

    def _last_three(
        self, free: dict[int, Floats], kinds: list[int]
    ) -> Iterator[tuple[int, Floats]]:
        """For each kind of the last three ships, count the ways to add the others around it.

        `free[kind]` has a row for each layout and a column for each place, and is 1 where no ship
        is in the way. The tables that are yielded have the same shape.
        """
        total = {kind: places.sum(1, keepdims=True) for kind, places in free.items()}
        # blocked[a, b]: how many free places of kind a are in the way of each place of kind b.
        blocked = {(a, b): free[a] @ self.clashes(a, b) for a, b in set(permutations(kinds, 2))}
        on_piece = {kind: free[kind] @ self.pieces_held(kind) for kind in free if len(kinds) == 3}
        for kind in free:
            others = list(kinds)
            others.remove(kind)
            ways = free[kind]
            if len(others) == 1:
                ways = ways * (total[others[0]] - blocked[others[0], kind])
            elif others:
                a, b = others
                # Count the pairs of places for a and b that both avoid this place.
                pairs = (total[a] - blocked[a, kind]) * (total[b] - blocked[b, kind])
                # Take away every pair in which a and b overlap each other.
                clashing = free[a] * blocked[b, a]
                pairs -= clashing.sum(1, keepdims=True)
                # Those in which a or b is on this place were never counted, so give them back.
                paths = clashing @ self.clashes(a, kind)
                pairs += paths
                pairs += paths if a == b else (free[b] * blocked[a, b]) @ self.clashes(b, kind)
                # Those with both on this place have now been given back twice.
                pairs -= (on_piece[a] * on_piece[b] * self._pieces[1]) @ self.pieces_held(kind).T
                ways = ways * pairs
            yield kind, ways

    def _clashes(self, first: int, second: int) -> Floats:
        places = self.maps.unhit_places
        return overlap(places[first][:, None], places[second]).astype(np.float32)

    def _pieces_held(self, kind: int) -> Floats:
        return holds(self.maps.unhit_places[kind][:, None], self._pieces[0]).astype(np.float32)

    @cached_property
    def _pieces(self) -> tuple[Boxes, Floats]:
        """Single cells, pairs of cells and 2x2 squares, with signs, to count three-way overlaps.

        Three boxes that overlap in pairs share a rectangle, and in any rectangle cells - pairs +
        squares = 1. So a signed sum over the pieces that all three hold counts each such trio once.
        If ships may touch, a box is one cell wide and holds no square, so those are left out.
        """
        maps, evidence = self.maps, self.maps.evidence
        used = evidence.grid.claim(covered(evidence.unhit))  # no box reaches any other cell
        pieces, signs = [], []
        for down, right, sign in [(0, 0, 1), (0, 1, -1), (1, 0, -1), (1, 1, 1)][: 3 + maps.margin]:
            both_ends = unpack([used & used >> down * maps.width + right], len(maps.cells))[0]
            pieces.append(maps.cells[both_ends] - np.uint32(stretch(down, right)))
            signs += [sign] * len(pieces[-1])
        return np.concatenate(pieces), np.array(signs, np.float32)


def can_count_across(evidence: Evidence) -> bool:
    rules, fleet = evidence.rules, evidence.fleet
    states = prod(ships + 1 for ships in fleet.values())
    steps = rules.cells * (states + 20) * len(fleet)
    return (
        rules.horizontal and rules.touching and rules.cells <= 400 and steps <= _MOST_STEPS_ACROSS
    )


def count_across(evidence: Evidence) -> tuple[Floats, int]:
    """Map the odds and count the layouts, where ships lie across and may touch.

    The rows then read as one long line. `before[bit][state]` counts the ways to fill the line up to
    a bit, and `after[bit][state]` the ways to fill the rest. The state is the ships not yet placed,
    as a number with a digit for each length. The layouts with a ship in some place are the ways
    before its bow times the ways after its stern.
    """
    size = evidence.rules.rows * evidence.grid.width
    units, unit = {}, 1
    for length, ships in evidence.fleet.items():
        units[length] = (unit, ships + 1)
        unit *= ships + 1
    starts: list[list[int]] = [[] for _ in range(size)]
    for length, _, bows in evidence.unhit + evidence.damaged:
        for bow in bits(bows):
            starts[bow].append(length)
    for places in evidence.sinkings:
        for place in places:
            starts[place.bow].append(place.length)

    before: list[Counter[int]] = [Counter() for _ in range(size + 1)]
    before[0][unit - 1] = 1
    for bit in range(size):
        if not evidence.hits >> bit & 1:
            before[bit + 1].update(before[bit])
        for length in starts[bit]:
            unit, base = units[length]
            for state, ways in before[bit].items():
                if state // unit % base:
                    before[bit + length][state - unit] += ways

    after: list[Counter[int]] = [Counter() for _ in range(size + 1)]
    after[size][0] = 1
    with_ship = [0] * size
    for bit in reversed(range(size)):
        if not evidence.hits >> bit & 1:
            after[bit].update(after[bit + 1])
        for length in starts[bit]:
            (unit, base), through = units[length], 0
            for state, ways in before[bit].items():
                if state // unit % base and (rest := after[bit + length].get(state - unit)):
                    after[bit][state] += rest
                    through += ways * rest
            for at in range(bit, bit + length):
                with_ship[at] += through
    layouts = before[size][0]
    return np.array([ways / (layouts or 1) for ways in with_ship]).round(12), layouts
