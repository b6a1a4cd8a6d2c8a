"""Exact odds: every cover is completed with the unhit ships, the last three in closed form."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from itertools import permutations
from math import factorial, prod

from ...engine.layout import symmetries
from ..arrays import Boxes, Floats, Ints, np
from ..boxes import NOWHERE, clear, holds, overlap, stretch
from ..covers import Covers
from ..maps import EvidenceMaps, HeatMaps

_BATCH = 1 << 15  # layouts times places at once: small enough to stay in the processor's cache
_OVERHEAD = 20_000_000  # what a group of covers costs before any arithmetic, in multiplications


def count_layouts(maps: EvidenceMaps, covers: Covers, steps: int) -> HeatMaps | None:
    """Count the exact odds, or return None if that takes over about `steps` multiplications."""
    groups = []
    for left, columns in _groups(covers.left):
        kinds = [kind for kind, ships in enumerate(left) for _ in range(ships)]
        room = [int(maps.room[kind]) for kind in kinds]
        if all(room):
            last = sum(room[-3:])
            each = last * (last if len(room) > 1 else 1) + 100 * last
            steps -= _OVERHEAD + (len(columns) * prod(room[:-3]) + 40) * each
            if steps < 0:
                return None
            groups.append((kinds, columns, prod(map(factorial, left))))
    counter = _Counter(maps)
    weights, unhit = np.zeros(len(covers.weights)), np.zeros(maps.size)
    for kinds, columns, orders in groups:
        boxes = covers.boxes.take(columns, 1)
        if len(kinds) > 3 and maps.evidence.unopened == maps.evidence.grid.water:
            ways, coverage = counter.fill_empty_board(kinds)
        else:
            ways, coverage = counter.complete(boxes[boxes[:, 0] != NOWHERE], kinds)
        weights[columns] = ways / orders  # ships of one length are interchangeable
        unhit += coverage / orders
    total = weights.sum()
    scale = total or 1
    return HeatMaps(maps.coverage(covers.boxes, weights) / scale, unhit / scale, total, exact=True)


def _groups(left: Ints) -> Iterator[tuple[list[int], Ints]]:
    """The columns that have the same ships left."""
    keys = np.zeros(left.shape[1], np.int64)
    for row in left:
        keys = keys * (int(row.max(initial=0)) + 1) + row
    for key in np.unique(keys):
        columns = np.flatnonzero(keys == key)
        yield left[:, columns[0]].tolist(), columns


class _Counter:
    """Counts in float32 for the sake of BLAS. The budgets keep them below 2**24, so exact."""

    def __init__(self, maps: EvidenceMaps) -> None:
        self.maps = maps
        self.clashes: Callable[[int, int], Floats] = cache(self._clashes)
        self.parts: Callable[[int], Floats] = cache(self._parts)

    def fill_empty_board(self, kinds: list[int]) -> tuple[Floats, Floats]:
        """Do as `complete` does, but count only one of the first ship's mirror images."""
        maps, places = self.maps, self.maps.unhit[kinds[0]]
        turns = np.array(symmetries(maps.rules))
        ships = [maps.by_cell(maps.coverage(place, np.ones(1))) > 0 for place in places[:, None]]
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
            places = maps.unhit[kinds[0]]
            parent, choice = clear(layouts, places).nonzero()
            longer = np.vstack([layouts.take(parent, 1), places[choice]])
            ways, coverage = self.complete(longer, kinds[1:])
            coverage += maps.coverage(places, np.bincount(choice, ways, len(places)).astype(float))
            return np.bincount(parent, ways, size).astype(float), coverage
        ways = np.zeros(size)
        uses = {kind: np.zeros(len(maps.unhit[kind])) for kind in kinds}
        batch = max(_BATCH // max(map(len, uses.values())), 1)
        for start in range(0, size, batch):
            some = layouts[:, start : start + batch]
            free = {kind: clear(some, maps.unhit[kind]).astype(np.float32) for kind in uses}
            for kind, table in self._tables(free, kinds):
                uses[kind] += table.sum(0, dtype=float) * kinds.count(kind)
            ways[start : start + batch] = table.sum(1, dtype=float)
        places = np.concatenate([maps.unhit[kind] for kind in uses])
        return ways, maps.coverage(places, np.concatenate(list(uses.values())))

    def _tables(self, free: dict[int, Floats], kinds: list[int]) -> Iterator[tuple[int, Floats]]:
        """For each kind, layout and place: the ways to add the other ships, at most two."""
        room = {kind: places.sum(1, keepdims=True) for kind, places in free.items()}
        # blocked[a, b]: how many free places of kind a are in the way of each place of kind b.
        blocked = {(a, b): free[a] @ self.clashes(a, b) for a, b in set(permutations(kinds, 2))}
        on_part = {kind: free[kind] @ self.parts(kind) for kind in free if len(kinds) == 3}
        for kind in free:
            others = list(kinds)
            others.remove(kind)
            ways = free[kind]
            if len(others) == 1:
                ways = ways * (room[others[0]] - blocked[others[0], kind])
            elif others:
                a, b = others
                # The pairs that avoid this place, less those of them that clash with each other:
                # all that clash, less those with a in the way or b, plus those with both.
                pairs = (room[a] - blocked[a, kind]) * (room[b] - blocked[b, kind])
                clashing = free[a] * blocked[b, a]
                pairs -= clashing.sum(1, keepdims=True)
                paths = clashing @ self.clashes(a, kind)
                pairs += paths
                pairs += paths if a == b else (free[b] * blocked[a, b]) @ self.clashes(b, kind)
                pairs -= (on_part[a] * on_part[b] * self._pieces[1]) @ self.parts(kind).T
                ways = ways * pairs
            yield kind, ways

    def _clashes(self, first: int, second: int) -> Floats:
        places = self.maps.unhit
        return overlap(places[first][:, None], places[second]).astype(np.float32)

    def _parts(self, kind: int) -> Floats:
        return holds(self.maps.unhit[kind][:, None], self._pieces[0]).astype(np.float32)

    @cached_property
    def _pieces(self) -> tuple[Boxes, Floats]:
        """Small boxes and signs that sum to 1 over any rectangle: cells - pairs + squares.

        Three boxes that overlap in pairs share a rectangle, so this counts each such trio once.
        """
        maps = self.maps
        reach = maps.density(maps.room).reshape(-1, maps.width) > 0
        used = np.zeros((len(reach) + 1, maps.width), bool)
        used[:-1] = reach
        if maps.margin:
            used |= np.roll(used, 1, 0)
            used |= np.roll(used, 1, 1)
        pieces, signs = [], []
        for down, right, sign in [(0, 0, 1), (0, 1, -1), (1, 0, -1), (1, 1, 1)][: 3 + maps.margin]:
            both_ends = used & np.roll(used, (-down, -right), (0, 1))
            pieces.append(maps.cells[both_ends.ravel()] - np.uint32(stretch(down, right)))
            signs += [sign] * len(pieces[-1])
        return np.concatenate(pieces), np.array(signs, np.float32)
