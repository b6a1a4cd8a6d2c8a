"""The history, and the review that opens from it."""

import re

import pytest
from textual import events

from battleship_textual.session.game.choices import Choices
from battleship_textual.storage.training import Grade
from tests.driver import playing
from tests.games import played, sample, ships
from tests.stages import stored


async def test_empty_pages_say_what_will_appear(database):
    async with playing(database) as ui:
        await ui.press("g enter r")
        assert "Each game appears here" in ui.text
        await ui.click("Statistics")
        assert "Finish a game" in ui.text
        await ui.click("Back")
        assert ui.screen == "SetupScreen"


async def test_games_and_their_statistics(database):
    record = sample()
    played(database, record, [0, *ships(record)])
    played(database, sample("seven", open=True, shots=3), [3, 4, 5])
    async with playing(database, "history") as ui:
        assert re.search(r"Seven 10x10, 3 shots · assisted +lost, 1 point", ui.text)
        assert re.search(r"\d\d \w+ \d\d:\d\d +Admiral 10x10 +won, 22 points", ui.text)
        await ui.press("right down down")
        assert re.search(r"Best +22 points", ui.text)
        assert "91% of shots" in ui.text


async def test_the_list_has_each_games_skill_and_the_chart_a_point_for_each(database):
    for number, skill in enumerate([0.3, 0.9, 0.6, 0.7]):
        record = Choices(
            shots=1, **{"seed": number} if number else {"daily": True, "open": True}
        ).deal()
        played(database, record, [0])
        database.saver.save(Grade(record.key, skill, 0, {}))
    async with playing(database, "history") as ui:
        assert re.search(r"· daily · assisted +lost +30%", ui.text)
        await ui.press("right")
        *rows, axis, _ = ui.text_of(ui.app.screen.query_one("SkillChart")).splitlines()[1:]
        points = sorted((row.index("●"), y) for y, row in enumerate(rows) if "●" in row)
        top, bottom, between = (y for _, y in points)
        assert ("90%" in rows[top], "60%" in rows[bottom], top < between < bottom) == (True,) * 3
        assert ("3 games, to" in axis, "╰" in "".join(rows)) == (True, True)
        assert "73% over 3 games" in ui.text


async def test_an_unfinished_game_is_stepped_through_without_help_and_resumed(database):
    played(database, sample(), [0, 12])
    for seed in range(40):
        played(database, Choices(seed=seed).deal(), [99])
    async with playing(database, "history") as ui:
        await ui.press("end enter right")
        await ui.coach()
        assert "Shot 2 of 2" in ui.text
        await ui.press("right enter tab")
        assert "%" not in ui.text
        assert ui.board.scene.board.layout is None
        await ui.press("r")
        assert (ui.screen, ui.fired) == ("PlayScreen", [0, 12])


@pytest.mark.parametrize(("game", "resume"), [(None, "g r"), ("seven", "g g r")])
@pytest.mark.usefixtures("few_cells")
async def test_escape_leads_back_from_what_was_resumed(database, game, resume):
    played(database, sample(), [0])
    async with playing(database, game and sample(game)) as ui:
        screens = []
        for keys in resume, "escape", "escape":
            await ui.press(keys)
            screens.append(ui.screen)
        assert screens == ["PlayScreen", "HistoryScreen", "SetupScreen"]


async def test_the_review_of_a_finished_game(database):
    record = sample(shots=4)
    played(database, record, [44, 12, 99, 13])
    async with playing(database, "history") as ui:
        await ui.click("Admiral")
        await ui.coach()
        await ui.press("tab home")
        await ui.coach()
        assert re.search(r"You +E5 +12\.3%", ui.text)
        assert ("• find" in ui.text, "12%" in ui.text_of(ui.board)) == (True, True)
        await ui.press("right right")
        await ui.coach()
        assert ("Shot 3 of 4" in ui.text, ui.board.cursor) == (True, 99)
        assert sum(ui.board.scene.look(cell).water == "coach" for cell in (2, 11, 13, 22)) == 1
        assert ui.app.screen.state.heat.probabilities[12] == 1
        retry = ui.app.screen.query_one("#try_again")
        assert not retry.disabled
        await ui.press("end")
        assert (retry.disabled, "Retry" in ui.text.splitlines()[-1]) == (True, False)


@pytest.mark.usefixtures("few_cells")
async def test_a_long_review_shows_progress_and_can_be_left(database):
    stored(database, Choices(size=100, shots=2000, seed=1).deal(), [*range(2000)])
    async with playing(database, "history") as ui:
        await ui.press("enter")
        assert re.search(r"\d+/2000", ui.text)
        await ui.press("tab")
        assert re.search(r"Reviewing \d+ of 2,000", ui.text)
        await ui.point(events.MouseScrollDown, ui.place_of(0))
        assert ui.board.cursor == 0
        await ui.press("escape")
        assert ui.screen == "HistoryScreen"
        assert all(worker.is_cancelled for worker in ui.app.workers if worker.group == "review")
