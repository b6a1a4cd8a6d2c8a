"""The result card, sharing, the daily board and progress, on screen."""

import asyncio
import re
import sys
from dataclasses import replace
from unittest.mock import Mock

import pytest

from battleship_textual.coach import adviser
from battleship_textual.session import coaching
from battleship_textual.session.game.choices import Choices
from battleship_textual.session.game.sharing import share_text
from battleship_textual.session.review import head_start
from battleship_textual.session.review.account import Account
from battleship_textual.session.review.grading import grade_older_games
from battleship_textual.session.review.replay import GameReplay
from battleship_textual.storage.history import entries
from battleship_textual.tui.play import early_review
from battleship_textual.tui.play.card_panels import account_bar
from tests.driver import playing
from tests.games import played, sample, ships, water
from tests.session.review.test_account import summary

pytestmark = pytest.mark.usefixtures("few_cells")

DIES_AFTER_TEN_SHOTS = """
import itertools, pickle, sys
from battleship_textual.coach.review import review_shots
*whole, cut = itertools.islice(review_shots(*pickle.load(sys.stdin.buffer)), 11)
sys.stdout.buffer.write(b"".join(map(pickle.dumps, whole)) + pickle.dumps(cut)[:50])
"""


async def fire(ui, cells):
    for cell in cells:
        if ui.screen == "PlayScreen":
            ui.app.screen.fire(cell)
    await ui.settle()


def card(ui):
    return " ".join(ui.text_of(ui.app.screen.query_one(".card")).replace("│", " ").split())


async def test_a_record_win_says_what_it_means_and_its_skill_is_stored(database):
    for seed in range(3):
        earlier = Choices(seed=seed).deal()
        played(database, earlier, water(earlier)[: 15 + 5 * seed] + ships(earlier))
    record = Choices(daily=True).deal()
    async with playing(database, record) as ui:
        await fire(ui, ships(record))
        for words in ("points", "New best!", "1-day streak", "Quit"):
            assert words in card(ui)
        await ui.coach()
        skill = f"{entries(database)[0].skill:.0%}"
        assert re.search(
            rf"Skill \S+ {skill} .*Par 60 for the coach"
            r" . \+ \d+ for mistakes □ - \d+ for good luck = 10",
            card(ui),
        )
        await ui.resize(120, 35)  # at 80x24, the account has taken the place of the standing
        assert "No. 1 of your 4" in card(ui)


async def reviewed_early(ui, shots):
    async with asyncio.timeout(30):
        while len(ui.app.screen.early_review.shots) < shots:
            await asyncio.sleep(0.01)


async def test_each_game_is_reviewed_unseen_while_it_is_played(database, monkeypatch):
    monkeypatch.setattr(early_review, "_PAUSE", 600)  # a resumed game waits for no pause
    record = sample()
    played(database, record, water(record)[:2])
    async with playing(database, record) as ui:
        await reviewed_early(ui, 2)
        monkeypatch.setattr(early_review, "_PAUSE", 0.01)
        await ui.press("n n")
        record = ui.app.screen.session.record
        await fire(ui, water(record)[5:8])
        state = ui.state
        await reviewed_early(ui, 3)
        early = ui.app.screen.early_review.shots[0]
        assert (ui.state, record.assisted) == (state, False)
        await fire(ui, ships(record))
        await ui.coach()
        analysis = ui.app.screen.state.analysis
        assert analysis.shots[0] is early
        assert analysis == [*GameReplay(record).review()][-1]


@pytest.mark.parametrize(
    ("program", "in_the_app"),
    [
        (head_start._COMMAND, 1),
        (["no such program"], 26),
        ([sys.executable, "-c", "print('not a review')"], 26),
        ([sys.executable, "-c", DIES_AFTER_TEN_SHOTS], 16),
    ],
    ids=["works", "missing", "garbled", "dies"],
)
async def test_a_resumed_game_is_reviewed_by_a_process_or_else_by_the_app(
    database, monkeypatch, program, in_the_app
):
    record = Choices(game="classic", seed=1).deal()
    *cells, last = water(record)[:9] + ships(record)
    played(database, record, cells)
    monkeypatch.setattr(head_start, "_COMMAND", program)
    monkeypatch.setattr(early_review, "_LONG_GAME", len(cells))
    monkeypatch.setattr(adviser, "Judgement", judge := Mock(wraps=adviser.Judgement))
    async with playing(database, record) as ui:
        record = ui.app.screen.session.record
        await fire(ui, [last])
        await ui.coach()
        assert judge.call_count == in_the_app
        assert ui.app.screen.state.analysis == [*GameReplay(record).review()][-1]


@pytest.mark.parametrize(
    ("mistakes", "needed", "cells"),
    [
        (7, 61, {"$primary": 17, "$warning": 2, "$error": 4}),
        (5, 45, {"$primary": 20, "$warning": 1, "$success": 2}),
        (1, 46, {"$primary": 21, "$warning": 1, "$error": 1}),
        (40, 83, {"$primary": 12, "$warning": 10, "$success": 1}),
        (5, 40, {"$primary": 19, "$success": 4}),  # good luck has made up for every mistake
        (0, 44, {"$primary": 23}),
    ],
)
def test_the_bar_gives_even_a_small_part_of_the_account_a_cell(mistakes, needed, cells):
    bar = account_bar(Account(44, mistakes, needed, needed), 23)
    assert {
        span.style: span.end - span.start for span in bar.spans if span.end > span.start
    } == cells


async def test_a_player_who_never_pauses_is_reviewed_too(database):
    async with playing(database, sample("numbers")) as ui, asyncio.timeout(30):
        while not ui.app.screen.early_review.shots:
            await ui.press("enter")
        assert ui.app.screen.early_review.shots[0].shot.cell == 0


@pytest.mark.parametrize(("size", "broken"), [(11, False), (10, True)])
async def test_a_large_board_or_a_broken_coach_is_left_to_the_card(
    database, monkeypatch, size, broken
):
    monkeypatch.setattr(early_review, "_PAUSE", 0.01)
    if broken:
        monkeypatch.setattr(coaching, "import_module", Mock(side_effect=MemoryError))
    async with playing(database, Choices(size=size).deal()) as ui:
        await ui.press("enter")
        await asyncio.sleep(0.05)
        await ui.coach()
        assert (ui.app.screen.early_review.shots, "memory" in ui.text) == ([], False)


@pytest.mark.parametrize("vs", [None, "normal"])
async def test_a_loss_has_a_result_too(database, vs):
    record = sample(vs=vs, seed=1 if vs else None)
    async with playing(database, record) as ui:
        await fire(ui, [45, 12, *water(record)])
        await ui.coach()
        for words in ("of 4 sunk", "2 cells hit", "You were on course for", "v Review", "q Quit"):
            assert words in card(ui)
        assert ui.app.screen.query_one("Digits").value == "1"


@pytest.mark.parametrize("earlier", [2, 9])
async def test_a_game_that_cannot_be_lost_shows_shots_and_no_wins(database, earlier):
    for seed in range(earlier):
        before = Choices(game="classic", seed=seed).deal()
        played(database, before, water(before)[:3] + ships(before))
    record = Choices(game="classic", seed=99).deal()
    async with playing(database, record, (120, 35)) as ui:
        await fire(ui, water(record)[: 4 + earlier] + ships(record))
        await ui.coach()
        assert ("Best 20, average 21.0" in card(ui), "in a row" in card(ui)) == (True, False)
        assert ("▇" in card(ui)) == (earlier == 9)  # the histogram
        await ui.press("g right down")
        assert (bool(re.search(r"Average +21.0 shots", ui.text)), "Won" in ui.text) == (True, False)


async def test_the_account_is_the_same_on_the_card_and_in_the_review(database):
    async with playing(database, sample(shots=5)) as ui:
        await fire(ui, range(5))
        await ui.coach()
        terms = re.findall(r"Par \d+|[+-] \d+ for [a-z ]*?(?:mistakes|luck)|= \d+ shots", card(ui))
        assert f"course for {terms[-1][2:]}, and had 5." in card(ui)
        assert (len(terms), "Admiral is mostly luck" in card(ui)) == (4, True)
        await ui.press("v")
        await ui.coach()
        await ui.press("tab" if "Key moment" in ui.text else "")
        assert all(term in ui.text for term in terms)
        assert ("xpert" in ui.text, "Key shots" in ui.text) == (False, False)


async def test_a_friends_result_is_the_one_to_beat(database, tmp_path):
    theirs = sample()
    shared = share_text(
        played(type(database)(tmp_path / "theirs.db"), theirs, [0, *ships(theirs)]),
        summary(lost=5, random_lost=10),
    )
    async with playing(database) as ui:
        await ui.paste(shared)
        await ui.press("enter")
        assert "To beat: 22 points" in ui.text
        await fire(ui, ships(theirs))
        assert "Friend 22 points, 50% You beat your friend!" in card(ui)
        await ui.press("c")
        assert re.search(r"Won. Score: 23 points · Skill \d+%", ui.app.clipboard)
        assert ui.app.clipboard.splitlines()[1] in ui.text


async def test_the_daily_board_is_resumed_at_its_last_shot_and_then_shows_its_result(database):
    record = Choices(daily=True).deal()
    played(database, record, water(record)[40:42])
    async with playing(database) as ui:
        assert "Daily Admiral, at shot 3" in ui.text
        await ui.press("r")
        assert (ui.board.cursor, "daily" in ui.text) == (water(record)[41], True)
        await fire(ui, water(record)[:31])
        await ui.press("s d 1")
        assert (ui.screen, len(ui.fired)) == ("GameOverDialog", 33)
        await ui.press("z")
        assert (ui.screen, ui.fired, ui.state.unranked) == ("PlayScreen", [], ("practice",))


async def test_the_statistics_of_graded_games_lead_to_an_example(database):
    played(database, sample(shots=5), [13, 57, 75, 66, 77])
    list(grade_older_games(database))
    async with playing(database, "history") as ui:
        await ui.press("right")
        assert re.search(rf"Skill +{entries(database)[0].skill:.0%}", ui.text)
        for words in ("Skill over time", "●", "Overall record", "in Admiral: Finish what you hit"):
            assert words in ui.text
        await ui.press("enter")
        await ui.coach()
        assert "You left the hit at B4." in ui.text


async def test_a_coach_out_of_memory_costs_the_hint_and_not_the_game(database, monkeypatch):
    def fail(*_):
        raise MemoryError

    monkeypatch.setattr(coaching, "import_module", fail)
    async with playing(database, sample()) as ui:
        await ui.press("i i")
        await ui.coach()
        assert "ran out of memory" in ui.text
        await ui.press("enter")
        assert ui.fired == [0]


@pytest.mark.parametrize(("vs", "size"), [(None, (80, 24)), ("expert", (120, 35))])
async def test_no_button_moves_as_the_coach_fills_the_card_in(database, vs, size):
    record = sample(vs=vs, seed=1 if vs else None)
    async with playing(database, record, size) as ui:
        await fire(ui, water(record))
        await ui.coach()
        filled = ui.find("v Review")
        ui.app.screen.state = replace(ui.app.screen.state, analysis=None, noticed="")
        await ui.settle()
        assert ("coach is reviewing" in card(ui), ui.find("v Review")) == (True, filled)


async def test_large_figures_keep_to_their_lines(database):
    async with playing(database, Choices(size=100, shots=1, seed=2).deal()) as ui:
        await ui.press("enter")
        await ui.coach()
        assert re.search(r"■ Par 5,601 +│\n.*■ \+ 0 for mistakes", ui.text)
