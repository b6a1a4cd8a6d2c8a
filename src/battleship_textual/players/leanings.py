"""What the duel's expert expects of a player's fleet, before the first shot.

A player is taken to follow one way of placing (`styles.py`) and one *spacing*, which says how close
ships may lie. The odds of each pair start from a prior, and each earlier fleet updates them by
Bayes' rule. A way or spacing that becomes likelier than not is the player's *leaning*.
"""

from collections.abc import Sequence
from functools import lru_cache

from ..engine import Layout, Rules, symmetries
from ..odds.arrays import Floats, np
from .fleets import Fleets
from .styles import STYLES, PlaceTable, Style, place_table

MOST_PLACES = 15_000  # with more, as on 50x50, weighing them all would slow the reply

# Each way's prior, and the words for a leaning to it. The last two ways need earlier fleets.
# A striking way soon shows itself, and a larger prior would cost shots against uniform fleets.
_WAYS = {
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
# The same for each spacing, and the weights of a place that touches no ship, a corner, or a side.
_SPACINGS = {
    "anyhow": (0.87, "", (1, 1, 1)),
    "apart": (0.08, "keep ships apart", (1, 1, 0.01)),
    "far-apart": (0.04, "never let ships touch", (1, 0.01, 0.01)),
    "huddled": (0.01, "put ships side by side", (1, 1, 8)),
}
NEARNESS = np.array([weights for _, _, weights in _SPACINGS.values()])

_OUT_OF_STYLE = 0.02  # the share of ships that a player places out of style
_MOVED = 0.1  # the share of ships that a player moves when using a fleet again
_PRIOR_KEPT = 0.1  # the share of the prior that is mixed back in, since leanings change
_FLEETS_AGAIN = 4  # how many of the latest fleets may be used again


@lru_cache(maxsize=4)
def expectation(rules: Rules, fleets: Fleets) -> tuple[Floats, list[str], Floats]:
    """The styles (by table row, style and bow), the way of each, and their odds by spacing."""
    styles, ways = _styles(rules, fleets)
    return styles, ways, _odds_by_style(_learnt_mix(fleets), ways)


@lru_cache(maxsize=64)
def _learnt_mix(fleets: Fleets) -> Floats:
    """The odds of each way of placing with each spacing, after these fleets."""
    shares = [share for share, _ in _WAYS.values()]
    prior = np.outer(shares, [share for share, _, _ in _SPACINGS.values()])
    if not fleets:
        return prior
    (rules, layout), mix = fleets[-1], _learnt_mix(fleets[:-1])
    if place_table(rules).fits.size > MOST_PLACES:
        return mix
    styles, ways = _styles(rules, fleets[:-1])
    odds = _odds_by_style(mix, ways) * _likelihood(place_table(rules), styles, layout)
    seen = np.array([odds[[way == name for way in ways]].sum(0) for name in _WAYS])
    # A way that could not be tried on this fleet keeps its odds.
    untried = np.array([[name not in ways] for name in _WAYS])
    after = np.where(untried, mix, seen / seen.sum() * (mix * ~untried).sum())
    return np.asarray(_PRIOR_KEPT * prior + (1 - _PRIOR_KEPT) * after)


def leaning(fleets: Fleets) -> str | None:
    """The player's leaning, if there is one, in words that follow "you"."""
    mix = _learnt_mix(fleets)
    words = [way[1] for way in _WAYS.values()] + [spacing[1] for spacing in _SPACINGS.values()]
    leanings = zip(words, [*mix.sum(1), *mix.sum(0)], strict=True)
    return next((words for words, odds in leanings if words and odds > 0.5), None)


def nearness(places: PlaceTable, ships: int) -> Floats:
    """Each place's weight under each spacing, given ships on these bits. It is 0 if they clash."""
    grid = places.grid
    free, off_sides, off_corners = places.avoiding(
        grid.claim(ships), grid.beside(ships), grid.around(ships)
    )
    return np.asarray(NEARNESS.T[2 - off_sides - off_corners] * free[:, :, None])


def _odds_by_style(mix: Floats, ways: Sequence[str]) -> Floats:
    """Each way's odds, shared equally among its styles."""
    order = list(_WAYS)
    return np.array([mix[order.index(way)] / ways.count(way) for way in ways])


def _likelihood(places: PlaceTable, styles: Floats, layout: Layout) -> Floats:
    """The chance of a fleet under each style and spacing, placed ship after ship."""
    chance, placed = np.ones(1), 0
    for cells in layout:
        (row, bit), near = places.index(cells), nearness(places, placed)
        rows = places.length[:, 0] == len(cells)
        total = (styles[rows] @ near[rows]).sum(0)
        chance = chance * np.outer(styles[row, :, bit], near[row, bit]) / total
        chance /= chance.max()
        placed |= places.grid.mask(cells)
    return chance


def _styles(rules: Rules, fleets: Fleets) -> tuple[Floats, list[str]]:
    """The styles that anyone may follow, and then those made from this player's own fleets."""
    places, (styles, ways) = place_table(rules), _general_styles(rules)
    alike = [
        layout
        for theirs, layout in fleets
        if (theirs.rows, theirs.cols, theirs.lengths) == (rules.rows, rules.cols, rules.lengths)
    ]
    if not alike:
        return styles, ways
    latest = list(dict.fromkeys(reversed(alike)))[:_FLEETS_AGAIN]
    again = [_softened(places, s, _MOVED) for old in latest for s in _turned(places, old)]
    own = np.stack([*again, _softened(places, _favourite_cells(places, alike), _OUT_OF_STYLE)], 1)
    return np.hstack([styles, own]), [*ways, *["same-fleet"] * len(again), "same-cells"]


@lru_cache(maxsize=8)
def _general_styles(rules: Rules) -> tuple[Floats, list[str]]:
    places = place_table(rules)
    named = [(way, style) for way, styles in STYLES.items() for style in styles(places)]
    softened = [_softened(places, style, _OUT_OF_STYLE) for _, style in named]
    return np.stack(softened, 1), [way for way, _ in named]


def _softened(places: PlaceTable, style: Style, exceptions: float) -> Floats:
    """Spread a small share of a style's weight over all places, so that none is ruled out."""
    return places.normalised(places.normalised(style) + exceptions * places.normalised(places.fits))


def _turned(places: PlaceTable, layout: Layout) -> list[Floats]:
    """A fleet as it lay, and in each way that it can be mirrored or turned on this board."""
    rules, styles = places.rules, list[Floats]()
    for moved in symmetries(rules):
        ships = [tuple(sorted(moved[cell] for cell in cells)) for cells in layout]
        if not rules.horizontal or all(cells[-1] - cells[0] < len(cells) for cells in ships):
            styles.append(np.zeros(places.fits.shape))
            for cells in ships:
                styles[-1][places.index(cells)] = 1
    return styles


def _favourite_cells(places: PlaceTable, layouts: Sequence[Layout]) -> Floats:
    """Weigh each place by how often this player has had a ship on their cells."""
    rules = places.rules
    cells = [cell for layout in layouts for ship in layout for cell in ship]
    used = np.bincount(cells, minlength=rules.cells)
    return np.exp(2 * places.mean_over(np.log(used.reshape(rules.rows, rules.cols) + 0.5)))
