import pytest

from battleship_textual import GAMES
from battleship_textual.engine.codes import encode
from battleship_textual.session.game.choices import Choices
from battleship_textual.session.review.replay import GameReplay
from battleship_textual.storage.history import entries, games_like
from battleship_textual.storage.rule_sets import RuleSet
from battleship_textual.storage.statistics import statistics
from tests.games import played, ships, water


def finish(database, misses, **choices):
    record = Choices(**choices).deal()
    return played(database, record, water(record)[:misses] + ships(record)).record


def test_wins_streaks_best_scores_and_accuracy(database):
    for seed, misses in enumerate([5, 0, 10, 33, 20]):
        finish(database, misses, seed=seed)
    (figures,) = statistics(entries(database))
    assert (figures.played, figures.won, figures.streak, figures.best_streak) == (5, 4, 1, 3)
    assert figures.best_scores == (23, 18, 13)
    assert figures.accuracy == pytest.approx(40 / 108)
    assert figures.trend == pytest.approx((10 / 15, 1, 10 / 20, 0, 10 / 30))


def test_where_low_is_good_the_best_score_is_the_lowest(database):
    for seed, misses in enumerate([9, 3]):
        finish(database, misses, game="classic", seed=seed)
    assert statistics(entries(database))[0].best_scores == (20, 26)


def test_assisted_games_seen_boards_and_practice_set_no_records(database):
    record = finish(database, 20, seed=1)
    finish(database, 0, seed=1)
    finish(database, 0, seed=2, open=True)
    played(database, GameReplay(record).practice(), ships(record))
    (figures,) = statistics(entries(database))
    assert (figures.played, figures.won, figures.ranked) == (3, 3, 1)
    assert (figures.best_scores, figures.best_streak) == ((3,), 1)


def test_the_same_rules_are_counted_together_however_they_were_chosen(database):
    code = encode(GAMES["admiral"].adjust(shots=50), Choices(seed=1).deal().layout)
    for choices in [{}, {"shots": 33, "fleet": (1, 2, 3, 4)}, {"vs": "easy"}]:
        finish(database, 0, **choices)
    duel = finish(database, 0, vs="easy", code=code)  # a duel does not obey the code's limit
    assert [figures.played for figures in statistics(entries(database))] == [2, 2]
    assert len(games_like(database, RuleSet(duel.rules, "easy", duel.duel.turns))) == 2


def test_each_rule_set_and_level_is_counted_apart(database):
    for choices in [{}, {"shots": 50}, {"touching": False}, {"vs": "easy"}, {"vs": "normal"}]:
        finish(database, 0, **choices)
    played(database, Choices(game="seven").deal(), [0])
    assert [figures.rule_set.title for figures in statistics(entries(database))] == [
        "Admiral 10x10 vs normal",
        "Admiral 10x10 vs easy",
        "Admiral 10x10, no touching",
        "Admiral 10x10, 50 shots",
        "Admiral 10x10",
    ]
