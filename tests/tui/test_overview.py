"""Train's overview, and the next step on every screen that offers it."""

import asyncio
from datetime import timedelta

import pytest

from battleship_textual.session import daily
from battleship_textual.session.train.syllabus import read_syllabus, reschedule
from battleship_textual.storage.training import LessonRecord
from battleship_textual.tui.train import overview
from tests.driver import playing
from tests.games import graded
from tests.stages import careless_game, shots

pytestmark = pytest.mark.usefixtures("few_cells")


def lesson(ui):
    taken = ui.app.screen.state.lesson
    return taken.rules.name, taken.habit


async def test_train_opens_on_the_usual_game_and_shows_each_games_own_list(database):
    graded(database, "seven", finish=0.2, fit=4.4, line=9)
    database.saver.save(LessonRecord("seven", "finish", (True,) * 6, True, daily.today()))
    async with playing(database, size=(76, 20)) as ui:
        assert "Seven lesson 3" in ui.text
        await ui.press("t 2")
        assert (ui.screen, "Lesson 2 is left out of Seven" in ui.text) == ("TrainScreen", True)
        ui.app.clear_notifications()
        await ui.press("enter")
        assert lesson(ui) == ("seven", "fit")
        await ui.press("escape")
        for words in (
            "✓ Finish",
            "wins 53 games in 100",
            "lie only across",
            "costs you 4.4 shots a game",
        ):
            assert words in ui.text
        await ui.click("Numbers")
        assert not {"✓", "costs", "▁"} & set(ui.text.split())
        assert ("Play a fresh game" in ui.text, "0 of 6 lessons passed" in ui.text) == (True, True)
        await ui.press("left enter")
        assert (ui.screen, ui.state.target.rules.name) == ("PlayScreen", "admiral")


async def test_the_card_offers_its_games_drills_and_then_its_lesson(database):
    graded(database, "seven")
    graded(database, "seven")
    async with playing(database, shots(database, "c5 c6 d5")) as ui:
        await ui.coach()
        await ui.click("Next: 1 drill due")
        assert ui.app.screen.state.progress.rules.name == "classic"
        await ui.press("enter")
        assert "Drill 1 of 1" in ui.text
        await ui.press("w escape escape")
        assert "Next: Classic lesson" in ui.text
        await ui.press("t")
        assert lesson(ui) == ("classic", "line")


async def test_statistics_follows_the_selected_game(database):
    graded(database, "russian")
    graded(database, "admiral", finish=2)
    graded(database, "numbers", done=7)
    async with playing(database, "history") as ui:
        await ui.press("right")
        assert "Costs most in Numbers: Know when a ship is done, 7.0 shots" in ui.text
        await ui.click("Russian")
        assert ("Example" in ui.text, "Next: a fresh game of Russian" in ui.text) == (False, True)
        await ui.press("up")
        assert "Costs most in Admiral: Finish what you hit, 2.0 shots" in ui.text
        await ui.press("t")
        assert lesson(ui) == ("admiral", "finish")


@pytest.mark.parametrize("looked", [True, False], ids=["shown", "before it is shown"])
async def test_midnight_brings_the_new_round_to_an_open_train(database, monkeypatch, looked):
    careless_game(database)
    for drill in read_syllabus(database).due:
        reschedule(database, drill, right=False)
    monkeypatch.setattr(overview, "_CLOCK_SECONDS", 0.01 if looked else 600)
    async with playing(database, "train") as ui:
        await ui.press("0")
        assert "Today's round is done" in ui.text
        tomorrow = daily.now() + timedelta(days=1)
        monkeypatch.setattr(daily, "now", lambda: tomorrow)
        async with asyncio.timeout(30):
            while looked and "3 drills due today" not in ui.text:
                await asyncio.sleep(0.01)
        await ui.press("0")
        assert "Drill 1 of 3" in ui.text
