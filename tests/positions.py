"""Brute force on small boards, written without any of the code under test."""

from functools import cache
from itertools import combinations, product
from random import Random

import pytest

from battleship_textual.engine.answers import parse_answers, position
from battleship_textual.engine.game import Game
from battleship_textual.engine.layout import surroundings
from battleship_textual.engine.rules import Rules, Sinking, fleet_of

SMALL_GAMES = [
    # rows, columns, fleet, touching, horizontal
    (3, 4, (4, 3, 2, 1), True, False),
    (3, 3, (2, 2, 2, 1, 1), True, False),
    (5, 5, (3, 2, 1, 1), False, False),
    (4, 5, (3, 2, 2), False, False),
    (3, 6, (3, 2, 2, 1), True, True),
    (5, 5, (3, 2, 2, 1), False, True),
]


@cache
def every_layout(rules):
    def places(length):
        across = product(range(rules.rows), range(rules.cols - length + 1), [1])
        down = product(range(rules.rows - length + 1), range(rules.cols), [rules.cols])
        starts = [*across, *([] if rules.horizontal or length == 1 else down)]
        return [
            tuple(r * rules.cols + c + step * i for i in range(length)) for r, c, step in starts
        ]

    @cache
    def claim(ship):
        return set(ship) if rules.touching else surroundings(rules, ship)

    layouts = [()]
    for length in sorted(set(rules.lengths), reverse=True):
        groups = list(combinations(places(length), rules.lengths.count(length)))
        layouts = [
            layout + group
            for layout in layouts
            for group in groups
            if all(claim(a).isdisjoint(b) for a, b in combinations(layout + group, 2))
        ]
    return layouts


def told(rules, layout, cell, opened):
    """What a shot at a new cell tells: whether it hit, whether it sank, and what length."""
    ship = next((ship for ship in layout if cell in ship), None)
    sunk = ship is not None and rules.sinking is not Sinking.UNTOLD and opened.issuperset(ship)
    return ship is not None, sunk, sunk and rules.sinking is Sinking.NAMED and len(ship)


@cache
def positions(rules, games=3):
    """Each view of some random games, with all the layouts that agree with it."""
    rng, found = Random(1), []
    for _ in range(games):
        layouts = every_layout(rules)
        game, opened = Game(rules, rng.choice(layouts)), set()
        for cell in rng.sample(range(rules.cells), rules.cells):
            if not game.over:
                game.fire(cell)
                opened.add(cell)
                answer = told(rules, game.layout, cell, opened)
                layouts = [each for each in layouts if told(rules, each, cell, opened) == answer]
                found.append((game.view(), layouts))
    return found


small_games = pytest.mark.parametrize(
    "rules",
    [
        pytest.param(
            Rules(
                name="small",
                fleet=fleet_of(*fleet),
                rows=rows,
                cols=cols,
                touching=touching,
                horizontal=horizontal,
                sinking=sinking,
            ),
            id=f"{rows}x{cols}-{fleet}-{sinking.value}",
        )
        for (rows, cols, fleet, touching, horizontal), sinking in product(SMALL_GAMES, Sinking)
    ],
)


def parse_position(rules, words):
    return position(rules, parse_answers(rules, words))
