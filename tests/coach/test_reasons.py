"""Each kind of reason is given where it is true, and not where it is false."""

from random import Random

import pytest

from battleship_textual import GAMES, Answer, Shot, View, deal
from battleship_textual.coach.habits import Cause
from battleship_textual.coach.review import review_shots
from battleship_textual.engine.notation import parse_cell
from battleship_textual.players.registry import PLAYERS
from battleship_textual.players.simulation import play


def reason(hits, misses, cell, rules):
    shots = [Shot(parse_cell(rules, name), Answer.HIT) for name in hits.split()]
    shots += [Shot(parse_cell(rules, name), Answer.MISS) for name in f"{misses} {cell}".split()]
    *_, last = review_shots(View(rules, tuple(shots)))
    return last.reason


SMALL = GAMES["classic"].adjust(fleet=(3, 2))
NUMBERS = GAMES["numbers"].adjust(fleet=(3, 2))


@pytest.mark.parametrize(
    ("hits", "misses", "cell", "cause", "words"),
    [
        ("", "A2 B1", "A1", Cause.NO_FIT, "No ship afloat fits at A1."),
        ("E5 F5", "D5", "A9", Cause.OFF_THE_LINE, "E5 and F5 run down, so try the end: G5."),
        ("E5 E6", "E7", "F5", Cause.OFF_THE_LINE, "E5 and E6 run across, so try the end: E4."),
        ("E5", "E6 E4 D5", "B2", Cause.LEFT_HIT, "You left the hit at E5."),
        ("B5", "", "A5", Cause.WEAKER_LEAD, "was likelier than A5"),
        ("", "", "A1", Cause.EDGE, "than the middle: 4 through A1, 10 through"),
        ("", "D5 F5 E6", "E5", Cause.CRAMPED, "2 through E5, 10 through"),
    ],
)
def test_a_reason_is_given_where_it_is_true(hits, misses, cell, cause, words):
    found = reason(hits, misses, cell, SMALL)
    assert (found.cause, words in found.sentence) == (cause, True), found


@pytest.mark.parametrize(
    ("hits", "misses", "cell", "cause"),
    [
        ("", "A2", "A1", Cause.NO_FIT),
        ("E5 F5", "", "D5", Cause.OFF_THE_LINE),
        ("E5", "", "A9", Cause.OFF_THE_LINE),
        ("B5", "", "A5", Cause.LEFT_HIT),
        ("", "", "A1", Cause.WEAKER_LEAD),
        ("", "D5 F5 E6", "E5", Cause.EDGE),
        ("", "", "B2", Cause.EDGE),
        ("", "", "E5", Cause.CRAMPED),
        ("", "", "B2", Cause.OFF_PATTERN),
    ],
)
def test_a_reason_is_not_given_where_it_is_false(hits, misses, cell, cause):
    found = reason(hits, misses, cell, SMALL)
    assert found is None or found.cause is not cause


def test_a_repeat_is_named():
    view = View(NUMBERS, (Shot(44, Answer.HIT), Shot(44, Answer.HIT)))
    assert list(review_shots(view))[1].reason == (Cause.REPEAT, "You had already hit 45.")


def test_every_shot_but_the_best_has_a_reason_that_fits_a_line_and_its_figures():
    causes = set()
    for seed, (game, player) in enumerate(
        [("seven", "easy"), ("admiral", "easy"), ("russian", "hunter")]
    ):
        rules = GAMES[game]
        shots = tuple(play(rules, deal(rules, seed), PLAYERS[player].shot, Random(seed)))
        for review in review_shots(View(rules, shots)):
            assert (review.reason is None) == (review.verdict == "best")
            if review.reason:
                causes.add(review.reason.cause)
                assert len(review.reason.sentence) <= 78
                assert (review.reason.cause is Cause.NO_FIT) == (review.chance == 0)
                assert review.chance < review.expert_chance
    assert {Cause.OFF_PATTERN, Cause.LESS_LIKELY} <= causes
