import pytest

from battleship_textual.coach.habits import Habit
from battleship_textual.coach.hint import hint
from battleship_textual.engine.errors import ShotError
from battleship_textual.engine.presets import GAMES
from battleship_textual.engine.view import Answer, Shot, View
from battleship_textual.odds.probability import odds
from battleship_textual.players.simulation import seeded_game
from battleship_textual.players.strategies import hunter
from tests.positions import positions, small_games

ADMIRAL = GAMES["admiral"]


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
            if "Not the likeliest" in given.reason:
                assert given.chance < max(rivals)


def test_a_hint_is_the_same_each_time():
    shots = tuple(seeded_game(ADMIRAL, hunter, "hint", 0))
    for fired in range(0, len(shots), 9):
        assert hint(View(ADMIRAL, shots[:fired])) == hint(View(ADMIRAL, shots[:fired]))


def test_a_hint_follows_up_a_hit():
    given = hint(View(ADMIRAL, (Shot(44, Answer.HIT),)))
    assert given.cell in (34, 43, 45, 54)
    assert given.reason == "Finish what you hit: that ship may run on here."
    assert (given.picture.hits, given.picture.good) == ((44,), {34, 43, 45, 54})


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


def test_marked_cells_are_avoided_until_none_is_left():
    view = View(ADMIRAL)
    first = hint(view).cell
    assert hint(view, [first]).cell != first
    assert hint(view, range(1, 100)).cell == 0
    with pytest.raises(ShotError):
        hint(view, range(100))
