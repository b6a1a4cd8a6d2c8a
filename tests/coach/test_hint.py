import re

import pytest

from battleship_textual.coach.adviser import Adviser
from battleship_textual.coach.habits import Habit
from battleship_textual.coach.review import review_shots
from battleship_textual.engine.errors import ShotError
from battleship_textual.engine.game import Game
from battleship_textual.engine.presets import GAMES
from battleship_textual.engine.view import Answer, Shot, View
from battleship_textual.odds.probability import odds
from battleship_textual.players.fleets import place_fleet
from battleship_textual.players.strategies import hunter, seeded_game
from battleship_textual.session.coaching import hint_for, odds_for
from battleship_textual.session.state import BoardState
from tests.positions import positions, small_games

ADMIRAL = GAMES["admiral"]


def hint(view, marked=()):
    return Adviser(view).hint(marked)


@small_games
def test_a_hint_can_hit_and_its_reason_is_true(rules):
    for view, _ in positions(rules)[:12]:
        chances = odds(view).probabilities
        rivals = [chances[cell] for cell in view.unopened]
        if any(rivals):
            given = hint(view)
            assert given.cell in view.unopened
            assert given.chance == chances[given.cell] > 0
            assert len(given.reason) <= 48
            assert ("must be" in given.reason) == (given.chance == 1)
            if "likelier" in given.reason or "as likely" in given.reason:
                assert given.chance == pytest.approx(max(rivals))
            if "among the likeliest" in given.reason:
                assert given.chance < max(rivals) <= 1.05 * given.chance
            if "Not the likeliest" in given.reason or "higher chances" in given.reason:
                assert given.chance < max(rivals)


def test_a_hint_is_the_same_each_time():
    shots = tuple(seeded_game(ADMIRAL, hunter, "hint", 0))
    for fired in range(0, len(shots), 9):
        assert hint(View(ADMIRAL, shots[:fired])) == hint(View(ADMIRAL, shots[:fired]))


def test_a_hint_follows_up_a_hit():
    given = hint(View(ADMIRAL, (Shot(44, Answer.HIT),)))
    assert given.cell in (34, 43, 45, 54)
    assert given.reason == "Finish what you hit: that ship may run on here."
    assert given.picture.good == {34, 43, 45, 54}


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_a_hint_never_leaves_a_damaged_ship(rules):
    for hit in (0, 17, 43, 55):
        given = hint(View(rules, (Shot(hit, Answer.HIT),)))
        assert abs(given.cell - hit) in (1, 10)


def test_a_hint_names_and_draws_the_habit_behind_it():
    line = hint(View(ADMIRAL, (Shot(44, Answer.HIT), Shot(45, Answer.HIT))))
    assert (line.reason.startswith(Habit.LINE.label), line.picture.good) == (True, {43, 46})
    search = hint(View(ADMIRAL, (Shot(44, Answer.MISS),)))
    assert search.reason.startswith(Habit.PATTERN.label)
    assert (len(search.picture.good), search.cell in search.picture.good) == (49, True)
    first = hint(View(ADMIRAL))
    assert (first.reason.startswith(Habit.ROOM.label), len(first.picture.good)) == (True, 12)


def test_a_salvo_works_on_a_damaged_ship_and_then_is_free_to_search():
    view = View(GAMES["russian"], (Shot(55, Answer.HIT),))
    near = {45, 54, 56, 65}
    assert hint(view, [0]).cell in near
    assert hint(view, [45]).cell not in near


@pytest.mark.parametrize(("misses", "spacing"), [((), 2), ((1, 10, 13, 31), 4)])
def test_the_pattern_is_for_the_smallest_ship_that_may_well_be_unhit(misses, spacing):
    # The ship on the hit is the shorter one about a third of the time, until misses hem it in.
    shots = (Shot(11, Answer.HIT), *(Shot(cell, Answer.MISS) for cell in misses))
    view = View(GAMES["classic"].adjust(fleet=(4, 2)), shots)
    assert Adviser(view).expert.pattern.spacing == spacing


def test_on_paper_a_border_of_wrecks_raises_the_chances_along_the_border():
    rules = GAMES["classic"]
    layout = place_fleet(rules, "border", "paper", 0)
    view = Game(rules, layout, [cell for ship in layout[:3] for cell in ship]).view()
    cell = layout[3][0]
    paper, dealt = odds_for(view, on_paper=True), odds_for(view)
    assert paper.probabilities[cell] > 1.5 * dealt.probabilities[cell]
    assert (paper.exact, dealt.exact) == (False, True)
    given = hint_for(BoardState(view, on_paper=True))
    assert given.chance == paper.probabilities[given.cell] != dealt.probabilities[given.cell]


def test_on_paper_a_search_is_never_far_below_the_best_chance_on_the_screen():
    for fired in range(4):
        view = View(GAMES["russian"], tuple(Shot(11 * at, Answer.MISS) for at in range(fired)))
        adviser = Adviser(view, on_paper=True)
        assert adviser.hint().chance > 0.8 * max(adviser.odds().probabilities)


def test_a_cell_that_is_as_likely_to_the_eye_is_not_called_less_likely():
    assert "Not the" not in Adviser(View(GAMES["classic"]), on_paper=True).hint().reason


def test_on_paper_the_chances_are_the_advisers_own_and_its_advice_reviews_as_clean():
    rules = GAMES["classic"]
    played, shown = Game(rules, place_fleet(rules, "border", "paper", 0)), []
    adviser = None
    while not played.over:
        adviser = Adviser(played.view(), adviser, on_paper=True)
        given, chances = adviser.hint(), adviser.odds().probabilities
        assert given.chance == chances[given.cell]
        assert sum(chances) == pytest.approx(sum(rules.lengths), rel=0.1)
        if max(chances[cell] for cell in played.view().unopened) > 1.05 * given.chance:
            assert re.search(
                "Not the likeliest|higher chances|the search|then search", given.reason
            )
        shown.append(given.chance)
        played.fire(given.cell)
    shots = list(review_shots(played.view(), on_paper=True))
    assert {shot.verdict for shot in shots} == {"best"}
    assert [shot.chance for shot in shots] == pytest.approx(shown)


def test_marked_cells_are_avoided_until_none_is_left():
    view = View(ADMIRAL)
    first = hint(view).cell
    assert hint(view, [first]).cell != first
    assert hint(view, range(1, 100)).cell == 0
    with pytest.raises(ShotError):
        hint(view, range(100))
