import subprocess
import sys
from itertools import islice
from random import Random
from statistics import mean

import pytest

from battleship_textual.engine.dealing import deal
from battleship_textual.engine.game import Game
from battleship_textual.engine.match import LEVELS
from battleship_textual.engine.presets import GAMES
from battleship_textual.engine.view import Answer, Shot, View
from battleship_textual.odds.arrays import np
from battleship_textual.players.bench import run_games
from battleship_textual.players.expert import Expert
from battleship_textual.players.strategies import PLAYERS, play

CLASSIC = GAMES["classic"]
RULES = {
    **GAMES,
    "dense": GAMES["numbers"].adjust(fleet=[5, 4, 3, 2, 1] * 3),
    "single": CLASSIC.adjust(fleet=[1]),
    "apart and across": GAMES["admiral"].adjust(size=13, touching=False, horizontal=True),
}
DISTINCT = {name: player for name, player in PLAYERS.items() if name != "normal"}
every_player = pytest.mark.parametrize("player", DISTINCT.values(), ids=DISTINCT)


def test_every_level_of_a_duel_is_a_player():
    assert set(LEVELS) <= set(PLAYERS)
    assert PLAYERS["normal"].shot is PLAYERS["hunter"].shot


@every_player
@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_a_player_sinks_everything_and_names_no_cell_twice(player, rules):
    layout = deal(rules, 1)
    cells = [shot.cell for shot in islice(play(rules, layout, player.shot, Random(1)), rules.cells)]
    assert len(set(cells)) == len(cells)
    assert set(cells) >= {cell for ship in layout for cell in ship}


@every_player
@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_openings_vary(player, rules):
    assert len({player.shot(View(rules), Random(seed)) for seed in range(20)}) >= 4


@every_player
@pytest.mark.parametrize("name", ["classic", "numbers", "russian"])
def test_a_volley_is_of_different_unopened_cells_to_the_last(player, name):
    game, rng = Game(GAMES[name], deal(GAMES[name], 2)), Random(2)
    while not game.over:
        unopened = game.view().unopened
        cells = player.volley(game.view(), rng, 30)
        assert len(set(cells)) == len(cells) == min(30, len(unopened))
        assert set(cells) <= set(unopened)
        for cell in cells:
            if not game.over:
                game.fire(cell)


def test_the_expert_spreads_a_searching_volley():
    cells = PLAYERS["expert"].volley(View(CLASSIC), Random(0), 5)
    assert not any(cell + step in cells for cell in cells for step in (1, 10))


@pytest.mark.parametrize(
    ("level", "games", "low", "high"),
    [("easy", 150, 59, 66), ("normal", 150, 48, 53), ("expert", 30, 39, 48)],
)
def test_each_level_has_its_strength(level, games, low, high):
    assert low < mean(map(len, run_games(CLASSIC, level, games, "test", workers=1))) < high


def test_a_search_is_costed_by_the_misses_it_expects():
    # A patrol boat has three places in four cells. Firing at the end misses two of them, and
    # then the boat may lie either way from the next hit: 3 misses in all. One cell in, it is 2.
    rules = CLASSIC.adjust(fleet=[2])
    view = View(rules, tuple(Shot(cell, Answer.MISS) for cell in range(4, 100)))
    expert = Expert(view)
    expert.pattern_weight = np.ones(expert.maps.size)
    costs = expert.search_costs(2, np.array([0, 1]))
    assert costs == pytest.approx([1, 2 / 3])


def test_only_the_expert_loads_numpy():
    script = """
import sys
from random import Random
from battleship_textual.engine.presets import CLASSIC
from battleship_textual.engine.view import View
from battleship_textual.odds import wrecks
from battleship_textual.players.strategies import PLAYERS
for name in PLAYERS.keys() - {"expert", "duel-expert"}:
    PLAYERS[name].volley(View(CLASSIC), Random(0), 2)
assert "numpy" not in sys.modules
PLAYERS["expert"].shot(View(CLASSIC), Random(0))
assert "numpy" in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
