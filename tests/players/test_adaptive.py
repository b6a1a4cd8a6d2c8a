"""The duel's expert: it adapts, it learns, and it stays honest."""

from random import Random
from statistics import mean

import pytest

from battleship_textual import GAMES, Game, deal
from battleship_textual.engine.layout import checked_layout, surroundings
from battleship_textual.players import leanings
from battleship_textual.players.adaptive import AdaptiveExpert
from battleship_textual.players.expert import Expert
from battleship_textual.players.fleets import WAYS, place_fleet
from battleship_textual.players.strategies import PLAYERS, play

CLASSIC = GAMES["classic"]


def earlier(way, rules=CLASSIC, count=5):
    return tuple((rules, place_fleet(rules, way, "earlier", number)) for number in range(count))


def shots(player, layout, rules=CLASSIC):
    return len(list(play(rules, layout, player.shot, Random(1))))


def test_the_border_no_longer_hides_a_fleet():
    fleets = [place_fleet(CLASSIC, "border", "test", number) for number in range(30)]
    # `benchmarks.opponent` measures 34.4, over 2,000 games.
    assert mean(shots(PLAYERS["duel-expert"], fleet) for fleet in fleets) < 35.5
    assert mean(shots(PLAYERS["expert"], fleet) for fleet in fleets[:8]) > 44


def test_a_fleet_used_again_is_found_even_when_turned():
    fleet = deal(CLASSIC, 1)
    turned = [[cell % 10 * 10 + 9 - cell // 10 for cell in cells] for cells in fleet]
    assert shots(PLAYERS["expert"].taught(((CLASSIC, fleet),) * 2), turned) < 24


@pytest.mark.parametrize(
    ("way", "words"),
    [
        ("border", "line the border"),
        ("quarter", "keep to one quarter"),
        ("one-direction", "lay ships one way"),
        ("small-on-border", "hide small ships at the edge"),
        ("apart", "keep ships apart"),
        ("same", "use a fleet again"),
        ("uniform", None),
    ],
)
def test_it_notices_a_leaning_and_invents_none(way, words):
    assert leanings.leaning(earlier(way, count=8)) == words


def test_a_leaning_carries_over_to_another_game_but_a_rule_is_no_leaning():
    assert (
        leanings.leaning(earlier("border", GAMES["admiral"].adjust(size=12))) == "line the border"
    )
    assert leanings.leaning(earlier("uniform", GAMES["russian"])) is None
    assert leanings.leaning(earlier("uniform", GAMES["seven"])) is None


def test_with_uniform_fleets_alone_expected_its_odds_are_the_experts(monkeypatch):
    styles, ways, odds = leanings.expectation(CLASSIC, ())
    only = odds * 0 + 1e-30
    only[ways.index("uniform"), 0] = 1
    monkeypatch.setattr(
        "battleship_textual.players.adaptive.expectation", lambda *_: (styles, ways, only)
    )
    game = Game(CLASSIC, deal(CLASSIC, 3))
    while not game.over:
        dealt, adaptive = Expert(game.view()), AdaptiveExpert(game.view())
        assert adaptive.merits() == pytest.approx(dealt.merits(), abs=1e-6)
        game.fire(dealt.choose(Random(0)))


@pytest.mark.parametrize(
    "rules", [*GAMES.values(), GAMES["admiral"].adjust(fleet=(1,), size=50)], ids=lambda r: r.name
)
def test_it_plays_every_game_by_salvos(rules):
    player = PLAYERS["expert"].taught(earlier("corners", rules, 2) + earlier("uniform", count=1))
    game = Game(rules.adjust(shots=10_000), deal(rules, 1))
    for _ in range(12):
        cells = [] if game.over else player.volley(game.view(), Random(0), 5)
        assert len(set(cells)) == len(cells)
        assert game.opened.isdisjoint(cells)
        for cell in cells:
            if not game.over:
                game.fire(cell)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("game", ["classic", "seven", "russian"])
def test_each_way_places_a_legal_fleet_and_repeats(game, way):
    layout = place_fleet(GAMES[game], way, 1, 2)
    assert layout == checked_layout(GAMES[game], layout) == place_fleet(GAMES[game], way, 1, 2)


def test_the_ways_do_what_they_say():
    def cells(way, number):
        return [cell for ship in place_fleet(CLASSIC, way, 1, number) for cell in ship]

    border = set(range(100)) - surroundings(
        CLASSIC, [r * 10 + c for r in range(2, 8) for c in range(2, 8)]
    )
    for number in range(20):
        assert set(cells("border", number)) <= border
        assert set(cells("small-on-border", number)[-2:]) <= border
        assert len({(cell // 50, cell % 10 // 5) for cell in cells("quarter", number)}) == 1
    on_border = mean(cell in border for number in range(600) for cell in cells("people", number))
    assert on_border == pytest.approx(0.396, abs=0.02)  # as in the published rates; uniform is 0.28
