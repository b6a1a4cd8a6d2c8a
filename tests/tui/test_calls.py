"""Typing a cell's name fires at that cell, and does nothing else."""

import pytest
from textual import events

from battleship_textual.engine.notation import row_letters
from battleship_textual.session.game.choices import Choices
from battleship_textual.storage.history import entries
from tests.driver import playing
from tests.games import sample


@pytest.mark.parametrize("case", [str.lower, str.upper])
@pytest.mark.usefixtures("empty_grid")
async def test_every_row_of_the_largest_board(database, case):
    rows = range(100 if case is str.lower else 26)
    async with playing(database, Choices(size=100, seed=1).deal()) as ui:
        await ui.call(*(case(f"{row_letters(row)}{row + 1}") for row in rows))
        assert (ui.screen, ui.fired) == ("PlayScreen", [101 * row for row in rows])
        assert (ui.state.tags, ui.state.open, ui.state.heat_on) == ((), False, False)
        assert len(entries(database)) == 1


@pytest.mark.usefixtures("few_cells")
async def test_rows_named_by_the_keys_for_help_stay_rows_in_an_assisted_game(database):
    async with playing(database, Choices(size=20, seed=1).deal()) as ui:
        await ui.press("i i")
        await ui.call("i5", "m5", "o5", "n5", "q5", "s5")
        assert ui.fired == [20 * row + 4 for row in (8, 12, 14, 13, 16, 18)]
        assert (ui.state.open, ui.state.heat_on) == (False, False)


NOTATIONS = {
    "admiral": {26: "c7|c 7|7c|C-7|3 7|3,7|/c7", 84: "i5|i 5|I-5|5i", 74: "h5|h-5|jjh5|j5h"},
    "numbers": {26: "27|c7|jl27|jj27", 99: "100"},
    "seven": {26: "3 7|3,7|j3 7"},
}


@pytest.mark.parametrize("game", NOTATIONS)
@pytest.mark.usefixtures("few_cells")
async def test_every_notation(database, game):
    async with playing(database, sample(game)) as ui:
        for cell, calls in NOTATIONS[game].items():
            for typed in calls.split("|"):
                await ui.type(typed)
                assert (ui.board.cursor, ui.fired) == (cell, []), typed
                await ui.press("enter")
                assert (ui.fired, ui.state.tags) == ([cell], ()), typed
                await ui.press("n n")


async def test_a_call_shows_as_it_is_typed_and_can_be_mended_or_dropped(database):
    async with playing(database, sample()) as ui:
        await ui.press("e")
        assert ("Call a cell: e█" in ui.text, ui.board.cursor) == (True, 40)
        await ui.press("9 backspace 2 enter b 5 escape")
        assert (ui.screen, ui.fired, "Call a cell" in ui.text) == ("PlayScreen", [41], False)
        await ui.press("a 3 down enter / q n o enter")
        assert (ui.fired, ui.state.open) == ([41, 12], False)
        assert "Call one from A1 to J10" in ui.text
        await ui.paste("[/]\x1b[2J")
        assert r"[/]\x1b[2J" in ui.text
        await ui.click(ui.place_of(99))
        await ui.paste(" c7\n")
        await ui.press("enter")
        assert ui.fired[2:] == [99, 26]


@pytest.mark.usefixtures("few_cells")
async def test_a_call_outlasts_a_visit_to_another_window(database):
    async with playing(database, sample()) as ui:
        await ui.press("/ c")
        for event in (events.AppBlur(), events.AppFocus()):
            ui.app.post_message(event)
            await ui.settle()
        await ui.press("7 enter")
        assert ui.fired == [26]


@pytest.mark.parametrize("key", "imo")
@pytest.mark.usefixtures("few_cells")
async def test_the_first_help_asks_and_only_the_same_key_confirms(database, key):
    async with playing(database, sample()) as ui:
        await ui.press(key)
        assert ui.find(f"sets no record. Press {key} again").y == 22
        await ui.press(f"enter {key} space {key} escape {key} right")
        assert (ui.screen, ui.fired, ui.state.tags) == ("PlayScreen", [], ())
        await ui.press(f"{key} {key.upper()}")
        assert ui.state.tags == ("assisted",)
        await ui.press("o")
        assert ui.state.open == (key != "o")


@pytest.mark.parametrize("game", ["admiral", "numbers"])
@pytest.mark.usefixtures("few_cells")
async def test_a_letter_of_another_alphabet_is_named(database, game):
    cause = "'А' is not a letter from A to Z"
    async with playing(database, sample(game)) as ui:
        await ui.press("А")
        assert cause in ui.text
        await ui.press("1 enter")
        assert (cause in ui.text, ui.fired) == (True, [])
        await ui.press("escape escape А")
        assert (ui.screen, cause in ui.text) == ("SetupScreen", True)
