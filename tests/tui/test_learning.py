"""Trying a game's key moments again, and the coach's pictures."""

import re

import pytest
from textual.geometry import Offset

from battleship_textual.session.game.choices import Choices
from battleship_textual.storage.history import entries, latest_unfinished
from tests.driver import playing
from tests.games import played, sample, water
from tests.stages import shots

OFF_THE_LINE = "c5 c6 d5 f1"  # the carrier lies from C4 to C8


def painted(ui, paint):
    return [cell for cell in range(100) if ui.board.scene.look(cell).water == paint]


async def test_a_key_moment_hides_the_answer_until_a_good_shot_is_found(database):
    async with playing(database, shots(database, OFF_THE_LINE)) as ui:
        await ui.coach()
        assert "Next: 1 drill due" in ui.text
        await ui.press("v")
        await ui.coach()
        assert ("Learn from your mistakes" in ui.text, "Key moment 1 of" in ui.text) == (True, True)
        assert not set("%S") & set(ui.text_of(ui.board))
        assert (painted(ui, "good"), painted(ui, "coach")) == ([], [])
        await ui.call("d6")
        assert ("Not D6" in ui.text, "Follow the line" in ui.text) == (True, True)
        assert (painted(ui, "good"), "Try the end" in ui.text) == ([], False)
        await ui.call("b6")
        assert (painted(ui, "good"), painted(ui, "coach"), "Try the end" in ui.text) == (
            [23, 26],
            [],
            True,
        )
        (other_end,) = {23, 26} - {ui.app.screen.state.review.better}
        await ui.click(ui.place_of(other_end))
        assert ("is right!" in ui.text, len(painted(ui, "coach"))) == (True, 1)
        await ui.press("tab")
        assert (ui.screen, "Chance of winning" in ui.text) == ("ReviewScreen", True)
    assert len(entries(database)) == 1


@pytest.mark.usefixtures("empty_grid")
async def test_the_fleet_is_drawn_as_before_after_a_look_at_the_whole_game(database):
    async with playing(database, shots(database, OFF_THE_LINE)) as ui:
        await ui.coach()
        await ui.press("v")
        await ui.coach()
        panel = ui.app.screen.query_one("FleetPanel")
        before = ui.text_of(panel)
        await ui.press("tab")
        await ui.press("tab")
        assert (ui.text_of(panel), "carrier (5)" in before) == (before, True)


async def test_any_shot_can_be_tried_again_or_given_up(database):
    async with playing(database, shots(database, "a2 b1 a1")) as ui:
        await ui.coach()
        await ui.press("v tab end left enter")
        assert painted(ui, "coach") == []
        await ui.click("w Answer")
        assert ("only 1 cell long" in ui.text, "In the game: A1" in ui.text) == (True, True)
        assert (painted(ui, "shot"), len(painted(ui, "coach"))) == ([0], 1)
        await ui.press("escape left")
        await ui.click(ui.place_of(55))
        assert ("Shot 2 of 3" in ui.text, ui.board.cursor) == (True, 10)


@pytest.mark.usefixtures("few_cells")
async def test_firing_your_own_shot_again_is_told_as_that(database):
    async with playing(database, shots(database, "e5")) as ui:
        await ui.press("v")
        await ui.coach()
        await ui.press("enter enter")
        assert ("E5 is your own shot." in ui.text, "is right" in ui.text) == (True, False)


@pytest.mark.usefixtures("few_cells")
async def test_a_clean_game_is_told_so_and_has_nothing_to_try(database):
    async with playing(database, shots(database, "e5")) as ui:
        await ui.press("v")
        await ui.coach()
        assert ("A clean game" in ui.text, "Shot 1 of 1" in ui.text) == (True, True)


@pytest.mark.usefixtures("empty_grid")
async def test_a_hint_draws_its_habit_until_the_next_shot(database):
    async with playing(database, Choices(game="classic", seed=4).deal()) as ui:
        await ui.call("c5", "c6")
        await ui.press("i i")
        assert sorted(painted(ui, "good") + painted(ui, "coach")) == [23, 26]
        assert (painted(ui, "coach"), "the ship may run on" in ui.text) == ([ui.board.cursor], True)
        await ui.press("enter")
        assert (painted(ui, "good"), "the ship may run on" in ui.text) == ([], False)


def test_practice_never_takes_resume_from_a_real_game(database):
    real = played(database, Choices(daily=True).deal(), [0]).record
    practice = sample()
    practice.practice = True
    played(database, practice, [0])
    assert latest_unfinished(database).key == real.key


@pytest.mark.usefixtures("empty_grid")
async def test_the_graph_marks_the_game_and_a_click_on_a_mark_goes_there(database):
    record = Choices(game="classic", seed=1).deal()
    first, *others = sorted(record.layout, key=len)
    cells = [first[0], *water(record)[:3], first[1], *(cell for ship in others for cell in ship)]
    async with playing(database, played(database, record, cells).record) as ui:
        await ui.coach()
        await ui.press("v tab end")
        graph = ui.app.screen.query_one("TotalGraph")
        *rows, axis, _legend = ui.text_of(graph).splitlines()
        assert (sum("par" in row for row in rows), axis.count("#")) == (1, 5)
        await ui.click(graph.region.offset + Offset(axis.index("#"), len(rows)))
        assert "Shot 5 of 20" in ui.text
        await ui.press("home")
        assert re.search(r"Choice cost \d\.\d shots.*Luck saved \d\.\d shots", ui.text, re.S)
