"""No second click or repeated key acts on a question that was not yet showing."""

from contextlib import asynccontextmanager
from math import inf

import pytest
from textual import events

from battleship_textual.tui.patches.ordering import RepeatGuard
from tests.driver import playing
from tests.games import sample, ships, water
from tests.stages import careless, careless_game, paper


@asynccontextmanager
async def hurrying(database, record=None):
    """The app, to which every repeat is a quick one."""
    async with playing(database, record) as ui:
        ui.app.repeats.seconds = inf
        yield ui


def test_a_held_key_stays_dropped_until_there_is_a_pause():
    guard, first, second = RepeatGuard(), object(), object()

    def admitted(screen, time):
        key = events.Key("enter", None)
        key.time = time
        return guard.admits(key, screen)

    assert admitted(first, 0)
    assert [admitted(second, time) for time in (0.3, 0.6, 0.9, 1.5, 1.6)] == [0, 0, 0, 1, 1]


@pytest.mark.usefixtures("few_cells")
async def test_drills_and_their_summary_each_wait_for_a_key_or_click_of_their_own(database):
    careless_game(database)
    async with hurrying(database) as ui:
        await ui.press("t enter enter enter")
        drills = ui.app.screen
        assert (drills.state.at, "been fired at" in ui.text) == (0, False)
        await ui.press("w enter w")  # different keys may be typed ahead
        assert drills.state.firsts == (False, False)
        next_in_footer = (ui.text.splitlines()[-1].index("Next"), 23)
        await ui.click(next_in_footer)
        await ui.click(next_in_footer)  # where Answer now is
        assert (drills.state.at, drills.state.asking) == (2, True)
        await ui.press("w")
        button = ui.find("enter Next")
        await ui.click(button)
        await ui.click(button + (1, 0))  # noqa: RUF005 (an offset)
        assert "Summary" in ui.text


@pytest.mark.usefixtures("few_cells")
async def test_a_key_moment_is_not_skipped_but_stepping_is_as_quick_as_ever(database):
    async with hurrying(database, careless(database)) as ui:
        await ui.coach()
        await ui.press("v w enter enter")
        state = ui.app.screen.state
        assert state.step == state.moments[1]
        assert state.attempt.tries == 0
        await ui.press("tab home l l l")
        assert ui.app.screen.state.step == 3


async def test_fast_play_goes_on_and_a_dialog_is_not_closed_unseen(database):
    record = sample(shots=3)
    async with hurrying(database, record) as ui:
        before = ui.board.cursor
        await ui.press("right right right")
        assert ui.board.cursor == before + 3
        cells = [*water(record)[:2], ships(record)[0]]
        for cell in cells:
            await ui.click(ui.place_of(cell))
        await ui.coach()
        assert (ui.fired, ui.screen) == (cells, "GameOverDialog")
        await ui.press("? ?")  # the second would close the dialog
        assert ui.screen == "HelpDialog"


@pytest.mark.usefixtures("few_cells")
async def test_a_key_that_the_palette_presses_is_no_repeat(database):
    async with hurrying(database, paper(database)) as ui:
        await ui.press("?")
        ui.app.simulate_key("question_mark")
        await ui.settle()
        assert ui.screen == "PaperScreen"


@pytest.mark.usefixtures("few_cells")
async def test_a_call_on_paper_gets_one_answer_but_undoing_is_as_quick_as_ever(database):
    async with hurrying(database, paper(database)) as ui:
        await ui.coach()
        await ui.press("m m enter enter")
        assert len(ui.state.answers) == 2
        await ui.click("m Miss")
        await ui.click("m Miss")
        assert len(ui.state.answers) == 3
        await ui.press("u u u")
        assert not ui.state.answers
