"""What the duel's expert expects of a player, before the first shot and from earlier fleets."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ..engine.layout import Layout, symmetries
from ..engine.rules import Rules
from ..odds.arrays import Floats, np
from .fleets import Fleets
from .places import Places, places_for
from .styles import STYLES, Style

MOST_PLACES = 15_000  # with more, as on 50x50, weighing them all would slow the reply

# How likely each way of placing is at first, and its words. The last two need earlier fleets.
# A striking way needs only a sliver: it soon shows itself, and a share costs on uniform fleets.
FIRST_MIX = {
    "uniform": (0.84, ""),
    "people": (0.02, ""),
    "small-on-border": (0.08, "hide small ships at the edge"),
    "border": (0.006, "line the border"),
    "touching-border": (0.005, "keep to the border"),
    "second-ring": (0.002, "stay just off the border"),
    "inland": (0.005, "avoid the border"),
    "corners": (0.003, "favour the corners"),
    "small-in-corner": (0.004, "hide small ships in corners"),
    "one-direction": (0.005, "lay ships one way"),
    "quarter": (0.003, "keep to one quarter"),
    "cluster": (0.004, "cluster your ships"),
    "half": (0.003, "keep to one half"),
    "same-fleet": (0.01, "use a fleet again"),
    "same-cells": (0.01, "favour the same cells"),
}


class Spacing(NamedTuple):
    """How a player spaces ships: its first share, and the weight of a place near another ship."""

    share: float
    at_corner: float
    at_side: float
    words: str


SPACINGS = {
    "anyhow": Spacing(0.87, 1, 1, ""),
    "apart": Spacing(0.08, 1, 0.01, "keep ships apart"),
    "far-apart": Spacing(0.04, 0.01, 0.01, "never let ships touch"),
    "huddled": Spacing(0.01, 1, 8, "put ships side by side"),
}
NEARNESS = np.array([(1, it.at_corner, it.at_side) for it in SPACINGS.values()])
"""For each spacing, the weight of a place that is clear, meets a corner, or lies alongside."""

_SLIPS = 0.02  # the share of ships that a player places out of style
_SLIPS_AGAIN = 0.1  # and that a player moves when using a fleet again
_OPEN_MIND = 0.1  # the share of the first mix that is kept, since leanings change
_FLEETS_AGAIN = 4  # the latest fleets, which may come again


class Expectation(NamedTuple):
    """Styles by row of places, style and bit; the way that each is of; their odds by spacing."""

    styles: Floats
    ways: list[str]
    odds: Floats


@lru_cache(maxsize=4)
def expectation(rules: Rules, fleets: Fleets) -> Expectation:
    """What to expect under these rules of a player who placed these fleets, oldest first."""
    styles, ways = _styles(rules, fleets)
    return Expectation(styles, ways, _spread(learnt_mix(fleets), ways))


@lru_cache(maxsize=64)
def learnt_mix(fleets: Fleets) -> Floats:
    """The odds of each way of placing with each spacing, after these fleets."""
    shares = [share for share, _ in FIRST_MIX.values()]
    first = np.outer(shares, [it.share for it in SPACINGS.values()])
    if not fleets:
        return first
    (rules, layout), mix = fleets[-1], learnt_mix(fleets[:-1])
    if places_for(rules).fits.size > MOST_PLACES:
        return mix
    styles, ways = _styles(rules, fleets[:-1])
    odds = _spread(mix, ways) * _likelihood(places_for(rules), styles, layout)
    seen = np.array([odds[[way == name for way in ways]].sum(0) for name in FIRST_MIX])
    # A way that could not be tried on this fleet keeps its odds.
    untried = np.array([[name not in ways] for name in FIRST_MIX])
    after = np.where(untried, mix, seen / seen.sum() * (mix * ~untried).sum())
    return np.asarray(_OPEN_MIND * first + (1 - _OPEN_MIND) * after)


def leaning(fleets: Fleets) -> str | None:
    """How the player likes to place ships, if likelier than not, in words that follow "you"."""
    mix = learnt_mix(fleets)
    words = [*(words for _, words in FIRST_MIX.values()), *(it.words for it in SPACINGS.values())]
    leanings = zip(words, [*mix.sum(1), *mix.sum(0)], strict=True)
    return next((words for words, odds in leanings if words and odds > 0.5), None)


def nearness(places: Places, ships: int) -> Floats:
    """For each spacing, the weight of each place beside ships on these bits. 0 where they lie."""
    grid = places.grid
    free, off_sides, off_corners = places.avoiding(
        grid.claim(ships), grid.beside(ships), grid.around(ships)
    )
    return np.asarray(NEARNESS.T[2 - off_sides - off_corners] * free[:, :, None])


def _spread(mix: Floats, ways: Sequence[str]) -> Floats:
    """Each way's odds, shared equally among its styles."""
    order = list(FIRST_MIX)
    return np.array([mix[order.index(way)] / ways.count(way) for way in ways])


def _likelihood(places: Places, styles: Floats, layout: Layout) -> Floats:
    """The chance of a fleet under each style and spacing, placed ship after ship."""
    chance, placed = np.ones(1), 0
    for cells in layout:
        (row, bit), near = places.index(len(cells), cells), nearness(places, placed)
        rows = places.length[:, 0] == len(cells)
        room = (styles[rows] @ near[rows]).sum(0)
        chance = chance * np.outer(styles[row, :, bit], near[row, bit]) / room
        chance /= chance.max()
        placed |= places.grid.mask(cells)
    return chance


def _styles(rules: Rules, fleets: Fleets) -> tuple[Floats, list[str]]:
    places, (styles, ways) = places_for(rules), _general_styles(rules)
    alike = [
        layout
        for theirs, layout in fleets
        if (theirs.rows, theirs.cols, theirs.lengths) == (rules.rows, rules.cols, rules.lengths)
    ]
    if not alike:
        return styles, ways
    latest = list(dict.fromkeys(reversed(alike)))[:_FLEETS_AGAIN]
    again = [_softened(places, s, _SLIPS_AGAIN) for old in latest for s in _turned(places, old)]
    own = np.stack([*again, _softened(places, _favourite_cells(places, alike), _SLIPS)], 1)
    return np.hstack([styles, own]), [*ways, *["same-fleet"] * len(again), "same-cells"]


@lru_cache(maxsize=8)
def _general_styles(rules: Rules) -> tuple[Floats, list[str]]:
    places = places_for(rules)
    named = [(way, style) for way, styles in STYLES.items() for style in styles(places)]
    softened = [_softened(places, style, _SLIPS) for _, style in named]
    return np.stack(softened, 1), [way for way, _ in named]


def _softened(places: Places, style: Style, slips: float) -> Floats:
    return places.normalised(places.normalised(style) + slips * places.normalised(places.fits))


def _turned(places: Places, layout: Layout) -> list[Floats]:
    """A fleet as it lay, and in each way that it can be mirrored or turned on this board."""
    rules, styles = places.rules, list[Floats]()
    for moved in symmetries(rules):
        ships = [tuple(sorted(moved[cell] for cell in cells)) for cells in layout]
        if not rules.horizontal or all(cells[-1] - cells[0] < len(cells) for cells in ships):
            styles.append(np.zeros(places.fits.shape))
            for cells in ships:
                styles[-1][places.index(len(cells), cells)] = 1
    return styles


def _favourite_cells(places: Places, layouts: Sequence[Layout]) -> Floats:
    """Places weighted by how often this player has had a ship on their cells."""
    rules = places.rules
    used = np.bincount(
        [c for layout in layouts for cells in layout for c in cells], None, rules.cells
    )
    return np.exp(2 * places.mean_over(np.log(used.reshape(rules.rows, rules.cols) + 0.5)))
