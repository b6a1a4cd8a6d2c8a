"""What a finished game means: its standing, its grade, and beside a friend's."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from battleship_textual import GAMES
from battleship_textual.engine.match import Side
from battleship_textual.engine.rules import Scoring
from battleship_textual.session.game.choices import Choices
from battleship_textual.session.game.result import Result, rival_in, standing_of
from battleship_textual.session.game.sharing import share_text
from battleship_textual.session.review.grading import grade_older_games
from battleship_textual.storage.database import Database
from battleship_textual.storage.games import load
from battleship_textual.storage.history import entries
from battleship_textual.storage.schema import MIGRATIONS
from tests.games import FIXTURES, played, run, sample, ships, water
from tests.session.review.test_account import summary

CODE = "112A3-WNWNX-6A0RM-9F47"


def finish(database, misses, seed, **choices):
    record = Choices(seed=seed, **choices).deal()
    return played(database, record, water(record)[:misses] + ships(record))


def test_a_game_stands_among_those_of_its_rules(database):
    finish(database, 0, 9, shots=50)
    found = [standing_of(database, finish(database, n, n).record) for n in (20, 33, 30, 15, 3, 10)]
    assert [it.place for it in found] == [1, 2, 2, 1, 1, 2]
    assert [it.new_best for it in found] == [False, False, False, True, True, False]
    assert [it.win_streak for it in found] == [1, 0, 0, 1, 2, 3]
    assert (found[-1].best, found[-1].average, found[-1].bands) == (20, None, ())
    *_, tenth = (standing_of(database, finish(database, 12, seed).record) for seed in range(40, 44))
    assert tenth.bands == (
        ("12-20 pts", 2, False),
        ("3-11 pts", 6, True),
        ("2-3 hit", 1, False),
        ("0-1 hit", 1, False),
    )
    assert standing_of(database, finish(database, 0, 1, open=True).record) is None


def test_the_games_of_the_first_release_get_their_skill_and_keep_their_order(database, home):
    home.mkdir()
    shutil.copy(FIXTURES / "saves" / "version-1.db", database.path)
    before = entries(database)
    assert {game.skill for game in before} == {None}
    assert any(list(grade_older_games(database)))
    after = entries(database)
    assert [game._replace(skill=None, luck=None) for game in after] == before
    for game in after:
        assert (game.skill is not None) == (game.won is not None and not game.practice)
    assert list(grade_older_games(database)) == []


def test_grades_of_the_older_pricing_are_worked_out_again(database, home):
    home.mkdir()
    shutil.copy(FIXTURES / "saves" / "version-3.db", database.path)
    with closing(sqlite3.connect(database.path)) as file, file:
        file.execute("UPDATE games SET skill = 0.123, luck = 0 WHERE won NOT NULL")
    assert {(game.skill, game.luck) for game in entries(database)} == {(0.123, None), (None, None)}
    list(grade_older_games(database))
    assert {game.skill for game in entries(database)} - {None, 0.123}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("misses", [3, 36])
def test_a_shared_result_comes_back_whole_and_is_kept_with_the_game(database, game, misses):
    session = finish(database, misses, 1, game=game, shots=40)
    friend = Choices(
        code=share_text(session, summary(lost=3.1, random_lost=25)) + "\nBeat that!"
    ).deal()
    friend = load(database, played(database, friend, [0]).record.key)
    rival, result = (
        rival_in(friend.rival, friend.rules),
        Result.of(session.match.games[Side.PLAYER]),
    )
    assert (friend.layout, rival.skill) == (session.record.layout, 0.88)
    assert (str(rival), result.compared_with(rival)) == (str(result), 0)


@pytest.mark.parametrize(
    ("line", "words", "lead"),
    [
        ("Won. Score: 13 points", "13 points", 1),
        ("Won. Score: 21 points", "21 points", -1),
        ("Lost. Score: none (2 of 4 sunk)", "2 of 4 sunk", 1),
        ("Won. Score: 41 shots", "41 shots", None),
    ],
)
def test_a_result_shared_by_the_first_release_still_pastes(database, line, words, lead):
    record = Choices(
        code=f"Battleship: Admiral 10x10\n{line}\n🟦🟧\nbattleship play --code {CODE}"
    ).deal()
    rival = rival_in(record.rival, record.rules)
    mine = Result.of(finish(database, 3, 1).match.games[Side.PLAYER])
    assert (str(rival), rival.skill, mine.compared_with(rival)) == (words, None, lead)


@pytest.mark.parametrize(
    ("stored", "facts"),
    [
        ("Won. Score: 13 points · Skill 88%", (True, 13, Scoring.SHOTS_LEFT, None, 0.88)),
        ("Lost. 2 of 4 sunk, 7 cells hit", (False, 2, Scoring.SHIPS_SUNK, 7, None)),
        (
            '{"won": true, "figure": 41, "counts": "shots made", "hits": null, "skill": 0}',
            (True, 41, Scoring.SHOTS_MADE, None, 0),
        ),
        ('{"won": true, "figure": "x", "counts": "shots made", "hits": 1, "skill": 1}', None),
        ('{"won": tr', None),
        (b"\xff", None),
    ],
)
def test_a_game_opens_whichever_way_its_friends_result_was_stored(database, stored, facts):
    with closing(Database(migrations=MIGRATIONS[:5])) as older:
        key = played(older, sample(), [0]).record.key
        older.write(lambda file: file.execute("UPDATE games SET rival = ?", (stored,)))
    record = load(database, key)
    assert (record.cells, record.rival) == ([0], facts)


def test_the_review_and_the_statistics_at_the_shell(database):
    assert (run("review").returncode, run("review", "--json").stdout) == (2, b"")
    played(database, sample(shots=3), [13, 99, 14])
    played(database, Choices(seed=1).deal(), [0])
    (figures,) = json.loads(run("stats", "--json", "--grade").stdout)["rule_sets"]
    review = json.loads(run("review", "--json").stdout)
    assert 0 < review["skill"] < 1
    assert figures["skill"] == pytest.approx(review["skill"])
    assert (figures["skill_trend"], review["par"] > 10, review["needed"] > 3) == (
        [figures["skill"]],
        True,
        True,
    )
    assert [shot["cell"] for shot in review["shots"]] == ["B4", "J10", "B5"]
    assert review["lost"] == pytest.approx(sum(shot["lost"] for shot in review["shots"]))
    assert review["moments"] == [{"shot": 2, "habit": "finish"}]
    assert review["takeaway"].endswith('"Finish what you hit".')
    second = review["shots"][1]
    assert f"{second['better']} (" in run("review").stdout.decode().splitlines()[-2]
