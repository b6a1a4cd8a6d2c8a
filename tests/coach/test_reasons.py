"""Each mistake is named by the habit that it breaks, with a true sentence and a true picture."""

from random import Random

import pytest

from battleship_textual import GAMES, Answer, Game, Shot, View, deal
from battleship_textual.coach.adviser import Adviser
from battleship_textual.coach.habits import Habit
from battleship_textual.engine.notation import parse_cell
from battleship_textual.engine.rules import Sinking
from battleship_textual.odds.probability import odds
from battleship_textual.players.strategies import easy, play
from tests.positions import positions, small_games

SMALL = GAMES["classic"].adjust(fleet=(3, 2))
THREES = GAMES["classic"].adjust(fleet=(3, 3))
LAST = GAMES["classic"].adjust(fleet=(3,))
NUMBERS = GAMES["numbers"].adjust(fleet=(3, 2))
BLACK = "B2 B4 B6 D2 D4 D6 F2 F4"


def cells(names):
    return [parse_cell(SMALL, name) for name in names.split()]


def judged(hits, misses, cell, rules=SMALL):
    shots = [Shot(at, Answer.HIT) for at in cells(hits)]
    shots += [Shot(at, Answer.MISS) for at in cells(misses)]
    return Adviser(View(rules, tuple(shots))).judge(*cells(cell))


@pytest.mark.parametrize(
    ("hits", "misses", "cell", "rules", "habit", "words"),
    [
        ("E5", "E6 E4 D5", "B2", SMALL, Habit.FINISH, "You left the hit at E5."),
        ("E5 F5", "D5", "A9", SMALL, Habit.FINISH, "You left the hits at E5 and F5."),
        ("E5", "A2 B1", "A1", SMALL, Habit.FINISH, "You left the hit at E5."),
        ("E5", "", "E7", SMALL, Habit.FINISH, "E7 is not beside the hit at E5."),
        ("E5", "", "J6", LAST, Habit.FINISH, "Every ship left is already hit"),
        (
            "E5 E6",
            "E7",
            "F5",
            SMALL,
            Habit.LINE,
            "E5 and E6 run across, and F5 is off that line. Try the end: E4.",
        ),
        ("", "A2 B1", "A1", SMALL, Habit.FIT, "The gap at A1 is only 1 cell long"),
        ("E5", "E4 E7", "E6", LAST, Habit.FIT, "The ship at E5 cannot run across."),
        ("", BLACK, "H7", SMALL, Habit.PATTERN, "H7 is off the search pattern"),
        (
            "",
            "",
            "A1",
            SMALL,
            Habit.ROOM,
            "A1, on the edge: 4 open cells in line with it. H8 has 8",
        ),
        ("", "D5 F5 E6", "E5", SMALL, Habit.ROOM, "little room at E5: 2 open cells"),
        ("E5", "", "E5", NUMBERS, Habit.FIT, "You had already fired at 45."),
    ],
)
def test_a_mistake_is_named_by_its_habit(hits, misses, cell, rules, habit, words):
    found = judged(hits, misses, cell, rules)
    assert (found.habit, words in found.reason, found.good) == (habit, True, False), found.reason


@pytest.mark.parametrize(
    ("hits", "misses", "cell"),
    [
        ("E5 F5", "", "D5"),
        ("E5", "", "E4"),
        ("", "", "E5"),
        ("", "", "D7"),
        ("", "F6", "D5"),
        ("", BLACK, "H8"),
    ],
)
def test_a_near_tie_draws_no_correction(hits, misses, cell):
    found = judged(hits, misses, cell)
    assert (found.verdict, found.lost, found.good) == ("best", 0, True)
    assert found.habit is found.reason is found.picture is None


def test_the_side_of_a_hit_costs_less_than_poor_searching_and_a_wasted_shot_costs_one():
    side, corner, gap = judged("B5", "", "A5"), judged("", "", "A1"), judged("", "A2 B1", "A1")
    assert side.lost < 0.15 < corner.lost < gap.lost == 1


def test_the_pictures():
    line = judged("E5 E6", "", "F5").picture
    assert line.good == set(cells("E4 E7"))
    left = judged("E5", "E6", "J1").picture
    assert left.good == set(cells("E4 D5 F5"))
    gap = judged("", "A8 B9 B10", "A10", THREES).picture
    assert (gap.gap, gap.ghost) == (set(cells("A9 A10")), tuple(cells("A8 A9 A10")))
    pattern = judged("", BLACK, "H7").picture
    assert pattern.good == {at for at in range(100) if sum(divmod(at, 10)) % 2 == 0} - {
        *cells(BLACK)
    }
    room = judged("", "", "A1")
    assert room.picture.own_room == set(cells("A2 A3 B1 C1"))
    assert "4 open cells" in room.reason
    assert room.reason.endswith(f" has {len(room.picture.good)}.")


def test_a_shot_beside_a_wreck_is_told_that_ships_never_touch():
    rules = SMALL.adjust(touching=False)
    found = Adviser(Game(rules, [(50, 51, 52), (0, 1)], [0, 1]).view()).judge(12)
    assert found.reason == "Ships never touch, so none can lie at B3, next to the one at A2."
    assert found.picture.bad == {2, 10, 11, 12}


def check_every_cell(view, marked=()):
    """Judge every open cell, and hold each sentence and picture against the odds."""
    adviser, chances = Adviser(view), odds(view).probabilities
    for cell in set(view.unopened) - set(marked):
        found = adviser.judge(cell, marked)
        assert (found.reason is None) == (found.verdict == "best") == (found.lost == 0)
        assert found.lost == 1 if found.cannot_hit and found.better_chance else 0 <= found.lost <= 1
        if found.reason:
            picture = found.picture
            assert len(found.reason) <= 150
            assert "%" not in found.reason
            assert len(picture.meaning) <= 20
            assert sum(map(bool, (picture.good or picture.own_room, picture.bad, picture.gap))) <= 1
            assert picture.good | picture.own_room | picture.bad <= set(view.unopened)
            assert all(view.board[at] is not Answer.MISS for at in picture.gap)
            assert not picture.ghost or {cell} <= set(picture.gap) < set(picture.ghost)
            if found.habit is Habit.DONE or "look done" in found.reason:  # a guess, by counting
                assert (view.rules.sinking, cell in picture.bad | {*picture.ghost}) == (
                    Sinking.UNTOLD,
                    True,
                )
                assert found.chance < 0.6 * found.better_chance
            elif found.habit is Habit.FIT:
                assert not any(chances[at] for at in {cell, *picture.bad})
            elif found.habit is Habit.ROOM:
                assert 0 < found.chance < found.better_chance
            else:
                assert found.better in picture.good
                assert cell not in picture.good
                assert all(chances[at] for at in picture.good)


@small_games
def test_reasons_and_pictures_are_true_on_small_boards(rules):
    for view, _ in positions(rules)[2:12:3]:
        check_every_cell(view)
        check_every_cell(view, view.unopened[:1])


@pytest.mark.parametrize("game", GAMES)
def test_reasons_and_pictures_are_true_in_every_game(game):
    rules = GAMES[game]
    shots = tuple(play(rules, deal(rules, 1), easy, Random(1)))
    for fired in range(20, len(shots), 12):
        check_every_cell(View(rules, shots[:fired]))


def test_leaving_the_pattern_is_an_obvious_mistake_only_where_the_misses_show_one():
    def off_pattern(view):
        adviser = Adviser(view)
        found = [adviser.judge(cell) for cell in view.unopened]
        return {shot.obvious for shot in found if shot.habit is Habit.PATTERN}

    def missed(game, names):
        return View(GAMES[game], tuple(Shot(cell, Answer.MISS) for cell in cells(names)))

    assert off_pattern(missed("admiral", "C3 D4 E5 F6 C7 G3")) == {True}
    assert off_pattern(missed("admiral", "C3 D4 E5 F6 C7 G4 B5")) == {False}


def test_where_ships_lie_only_across_a_cramped_shot_is_off_the_pattern():
    found = [judged("", "", cell, GAMES["seven"]) for cell in ("A1", "A2")]
    assert [(it.habit, it.obvious) for it in found] == [
        (Habit.PATTERN, True),
        (Habit.PATTERN, False),
    ]


def numbers_game(seed, calls):
    rules = GAMES["numbers"]
    return Game(rules, deal(rules, seed), [int(call) - 1 for call in calls.split()]).view()


def test_only_a_ship_that_is_surely_damaged_is_said_to_be_left():
    view = numbers_game(12, "44 30 71 2 72 61 81 51 41 52 90 64 62 15 82 95 78 85 94 93 92")
    found = Adviser(view).judge(8)
    assert found.verdict == "fair"
    assert found.reason.startswith("A shot beside the hits at 92 to 95 was worth more.")


def test_the_hit_that_was_left_is_not_one_on_a_ship_that_looks_done():
    calls = "30 64 75 50 51 41 71 52 53 65 54 100 42 43 63 62 61 48 47 38 5 33 58 68 78 67 32 69 59"
    found = Adviser(numbers_game(11, calls)).judge(56)
    assert "hit at 59" in found.reason


def test_following_up_a_hit_is_never_scolded_as_poor_searching():
    game = Game(GAMES["russian"], deal(GAMES["russian"], 8), cells("B8 H4 H5"))
    found = Adviser(game.view()).judge(*cells("H3"))
    assert (found.matters, found.habit is Habit.PATTERN) == (False, False)


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize(
    ("hits", "habit", "kept"),
    [("E5", Habit.FINISH, "E4 E6 D5 F5"), ("E5 E6", Habit.LINE, "E4 E7")],
)
def test_breaking_a_first_habit_is_at_best_poor_and_a_low_cost_is_explained(
    rules, hits, habit, kept
):
    view = View(rules, tuple(Shot(cell, Answer.HIT) for cell in cells(hits)))
    adviser = Adviser(view)
    for cell in set(view.unopened) - set(cells(kept)):
        found = adviser.judge(cell)
        assert found.verdict in ("poor", "wasted")
        assert found.habit in (Habit.FINISH, habit, Habit.FIT)
        assert ("It cost little only because" in found.reason) == (found.lost < 0.5)


def test_a_picture_leaves_out_an_unlikely_way_beside_a_likely_one():
    position = "E5", "E4 E7 D5"
    rules = GAMES["classic"].adjust(fleet=(5, 4, 3, 2))
    across, down = (judged(*position, cell, rules).chance for cell in ("E6", "F5"))
    assert 0 < across < down / 3
    assert judged(*position, "A1", rules).picture.good == set(cells("F5"))
