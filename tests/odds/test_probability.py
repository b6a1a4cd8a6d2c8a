from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from battleship_textual.engine.dealing import deal
from battleship_textual.engine.describe import titles
from battleship_textual.engine.game import Game
from battleship_textual.engine.presets import GAMES
from battleship_textual.engine.rules import Rules, fleet_of
from battleship_textual.engine.view import Answer, Shot, View
from battleship_textual.odds import ImpossiblePositionError
from battleship_textual.odds.estimate import estimate
from battleship_textual.odds.evidence import Evidence
from battleship_textual.odds.exact import count_layouts
from battleship_textual.odds.maps import EvidenceMaps
from battleship_textual.odds.partials import all_partials
from battleship_textual.odds.probability import odds, odds_after, odds_after_miss
from battleship_textual.players.strategies import PLAYERS, seeded_game
from tests.positions import every_layout, positions, small_games


@pytest.mark.parametrize(
    ("name", "layouts", "corner", "centre"),
    [
        ("admiral", 294_623_784, 0.051114, 0.122681),
        ("classic", 15_046_987_768, 0.079999, 0.213599),
        ("numbers", 15_046_987_768, 0.079999, 0.213599),
        ("seven", 1_214_648_160, 0.097219, 0.246398),
    ],
)
def test_the_empty_board_has_the_known_counts(name, layouts, corner, centre):
    found = odds(View(GAMES[name]))
    assert (found.layouts, found.exact) == (layouts, True)
    assert found.probabilities[0] == pytest.approx(corner, abs=1e-6)
    assert found.probabilities[44] == pytest.approx(centre, abs=1e-6)


@small_games
def test_odds_match_brute_force(rules):
    for view, layouts in positions(rules):
        found = odds(view)
        ships = Counter(cell for layout in layouts for ship in layout for cell in ship)
        shares = [ships[cell] / len(layouts) for cell in range(view.rules.cells)]
        assert (found.layouts, found.exact) == (len(layouts), True)
        assert found.probabilities == pytest.approx(shares, abs=1e-9)


def test_three_long_ships_that_can_cross_in_one_cell_match_brute_force():
    for touching in (True, False):
        rules = Rules(name="small", fleet=fleet_of(4, 3, 2), rows=5, cols=5, touching=touching)
        assert odds(View(rules)).layouts == len(every_layout(rules))


def test_five_scattered_hits_are_still_counted_exactly():
    shots = tuple(Shot(cell, Answer.HIT) for cell in (33, 44, 55, 66, 77))
    found = odds(View(GAMES["numbers"], shots))
    assert found.exact
    assert sum(found.probabilities) == pytest.approx(17)


def test_a_repeated_cell_changes_nothing():
    hit, miss = Shot(33, Answer.HIT), Shot(34, Answer.MISS)
    rules = GAMES["numbers"]
    assert odds(View(rules, (hit, miss, hit, miss))) == odds(View(rules, (hit, miss)))


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("classic", {0: "hit", 1: "miss", 10: "miss"}),
        ("classic", {0: "sunk"}),
        ("admiral", {0: "sunk", 55: "sunk"}),
        ("admiral", dict.fromkeys(range(100), "miss")),
        ("seven", {0: "hit", 1: "hit", 2: "hit"}),
        ("russian", {0: "hit", 11: "hit"}),
    ],
)
def test_an_impossible_position_is_refused(name, answers):
    shots = tuple(Shot(cell, Answer(answer)) for cell, answer in answers.items())
    with pytest.raises(ImpossiblePositionError):
        odds(View(GAMES[name], shots))


def test_russian_is_a_repeatable_estimate():
    view = View(GAMES["russian"])
    found = odds(view)
    assert not found.exact
    assert found == odds.__wrapped__(view)
    assert found.layouts == pytest.approx(1.86e15, rel=0.05)
    assert found.probabilities[0] == pytest.approx(0.237, abs=0.03)
    assert found.probabilities[44] == pytest.approx(0.183, abs=0.03)


@pytest.mark.parametrize(
    "rules",
    [GAMES["numbers"], GAMES["classic"].adjust(touching=False), GAMES["admiral"].adjust(size=14)],
    ids=lambda rules: titles(rules)[0],
)
def test_estimates_lie_close_to_exact_counts(rules):
    shots = tuple(seeded_game(rules, PLAYERS["random"].shot, "estimates", 0))
    for fired in range(len(shots) // 4, len(shots), len(shots) // 4):
        maps = EvidenceMaps(Evidence(View(rules, shots[:fired])))
        partials = all_partials(maps, 10**9)
        exact = count_layouts(maps, partials, 10**12)
        for listed in (partials, None):
            guess = estimate(maps, listed)
            assert guess.damaged + guess.unhit == pytest.approx(
                exact.damaged + exact.unhit, abs=0.05
            )


@pytest.mark.parametrize(
    "rules",
    [
        GAMES["classic"].adjust(fleet=[5] * 20),
        GAMES["numbers"].adjust(fleet=[4, 3, 2] * 10),
        GAMES["admiral"].adjust(size=100, fleet=range(1, 21), touching=False),
    ],
    ids=["full", "dense and untold", "wide"],
)
def test_a_real_game_is_never_impossible_and_no_ship_is_ruled_out(rules):
    game = Game(rules, deal(rules, 1))
    cells = Random(1).sample(range(rules.cells), rules.cells)
    for tenths in (3, 7):
        for cell in cells[len(game.view().shots) : min(rules.cells * tenths // 10, 3000)]:
            game.fire(cell)
        found = odds(game.view()).probabilities
        assert all(0 < found[cell] <= 1 for ship in game.layout for cell in ship)
        assert sum(found[cell] == 1 for ship in game.layout for cell in ship) == found.count(1)
        assert all(found[shot.cell] == shot.hit for shot in game.view().shots)


def test_threads_get_the_same_answers():
    rules = GAMES["russian"]
    shots = tuple(seeded_game(rules, PLAYERS["hunter"].shot, "threads", 0))
    views = [View(rules, shots[:fired]) for fired in range(10, len(shots), 6)]
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(odds.__wrapped__, views)) == list(map(odds, views))


SMALL = Rules(name="small", fleet=fleet_of(3, 2, 2), rows=5, cols=5)


@pytest.mark.parametrize("touching", [True, False])
@pytest.mark.parametrize("hits", [(), (Shot(24, Answer.HIT),)])
def test_a_miss_is_counted_from_the_position_before_while_one_hit_at_most_is_open(touching, hits):
    view = View(SMALL.adjust(touching=touching), hits)
    found = odds(view)
    for cell in (1, 5, 0, 12, 18, 12):  # the first two shut A1 in
        was, view = Evidence(view), View(view.rules, (*view.shots, Shot(cell, Answer.MISS)))
        found = odds_after_miss(was, found, Evidence(view))
        assert found == odds(view)


def test_a_miss_that_rules_nothing_out_keeps_the_estimate():
    view = View(GAMES["russian"], (Shot(0, Answer.SUNK),))
    found = odds(view)
    was, view = Evidence(view), View(view.rules, (*view.shots, Shot(1, Answer.MISS)))
    assert not found.exact
    assert odds_after_miss(was, found, Evidence(view)) is found


@pytest.mark.parametrize(
    ("rules", "games"),
    [
        (SMALL, 12),
        (SMALL.adjust(touching=False), 12),
        (GAMES["numbers"].adjust(fleet=[4, 3, 2]), 2),
        (SMALL.adjust(fleet=[3, 2, 1]), 4),
        (GAMES["russian"], 1),
    ],
)
def test_odds_worked_out_from_the_shot_before_are_the_very_same(rules, games):
    for number in range(games):
        shots, earlier = tuple(seeded_game(rules, PLAYERS["random"].shot, "after", number)), None
        for view in (View(rules, shots[:fired]) for fired in range(len(shots))):
            found = odds_after(*earlier, EvidenceMaps(Evidence(view))) if earlier else odds(view)
            assert found == odds(view)
            earlier = Evidence(view), found


def test_an_estimate_is_certain_where_the_hits_leave_no_doubt():
    shots = *(Shot(cell, Answer.HIT) for cell in (22, 23, 24)), Shot(25, Answer.MISS)
    found = odds(View(GAMES["russian"], shots))  # a ship of four must run on to C2
    assert not found.exact
    assert [found.probabilities[cell] for cell in (21, 10, 20, 30, 11)] == [1, 0, 0, 0, 0]
    assert 0 < found.probabilities[0] < 1
