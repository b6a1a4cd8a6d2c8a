"""Slips of the hand that must cost nothing."""

import asyncio

import pytest

from battleship_textual.session.game.choices import Choices
from battleship_textual.session.resume import to_resume
from battleship_textual.tui.common.card import ResultCard
from battleship_textual.tui.play.widgets import TargetBoard
from tests.driver import playing
from tests.games import played, sample
from tests.scenes import SCENES, staged
from tests.stages import ANSWERS, paper


def last_answer(ui):
    shot = ui.state.answers[-1]
    return shot.cell, shot.answer.value


@pytest.mark.parametrize("keys", ["h enter", "h x", "h i t enter", "h escape x"])
@pytest.mark.usefixtures("few_cells")
async def test_on_paper_h_is_a_hit_at_the_cell_that_the_prompt_names(database, keys):
    async with playing(database, paper(database, ANSWERS)) as ui:
        assert "Call I2" in ui.text
        await ui.press(keys)
        assert last_answer(ui) == (81, "hit")


async def test_on_paper_h_is_still_a_row_and_the_prompt_follows_the_cursor(database):
    async with playing(database, paper(database)) as ui:
        await ui.type("h5 miss")
        await ui.press("enter")
        assert last_answer(ui) == (74, "miss")
        await ui.click(ui.place_of(74))
        assert "would correct H5" in ui.text
        await ui.press("left")
        assert "Call H4" in ui.text
        await ui.type("a1 sunk 9")
        await ui.press("enter")
        assert "An answer now goes to A1" in ui.text
        await ui.press("escape")
        assert (ui.screen, ui.state.refusal) == ("PaperScreen", None)


@pytest.mark.usefixtures("few_cells")
async def test_ships_of_one_length_are_offered_together(database):
    async with playing(database, paper(database, "a1=hit a2=hit")) as ui:
        await ui.press("s")
        await ui.click("The destroyer or submarine (3)")
        assert (last_answer(ui), ui.state.answers[-1].ship.length) == ((2, "sunk"), 3)


@pytest.mark.usefixtures("few_cells")
async def test_a_friend_need_not_say_which_ship_sank(database):
    async with playing(database, paper(database, "a1=hit a2=hit")) as ui:
        await ui.press("s")
        await ui.click("My friend did not say")
        assert (last_answer(ui), ui.state.answers[-1].ship) == ((2, "sunk"), None)


@pytest.mark.parametrize("call", ["a 1", "g 7", "c 3", "e 5", "left", "j 1 0"])
@pytest.mark.usefixtures("few_cells")
async def test_a_call_typed_just_after_the_last_shot_leaves_the_card_up(database, call):
    async with playing(database, sample(shots=1)) as ui:
        ResultCard.pause = 60
        await ui.press("enter")
        card = ui.app.screen
        await ui.press(f"{call} enter")
        assert (ui.screen, ui.app.screen) == ("GameOverDialog", card)


@pytest.mark.parametrize(
    ("shot", "screen"), [("a 1 enter", "GameOverDialog"), ("enter", "HistoryScreen")]
)
@pytest.mark.usefixtures("few_cells")
async def test_one_who_types_calls_may_take_any_time_over_the_next(database, shot, screen):
    async with playing(database, sample(shots=1)) as ui:
        ResultCard.pause = 60
        await ui.press(shot)
        ui.app.screen._opened -= 1000
        await ui.press("g 7")
        assert ui.screen == screen


@pytest.mark.usefixtures("few_cells")
async def test_a_rows_letter_alone_acts_on_the_card_and_one_that_began_a_call_never_does(database):
    async with playing(database, sample(shots=1)) as ui:
        ResultCard.pause = 1
        await ui.press("enter c 3 g")
        async with asyncio.timeout(30):
            while ui.screen == "GameOverDialog":
                await asyncio.sleep(0.05)
        await ui.settle()
        assert (ui.screen, ui.app.shared) == ("HistoryScreen", [])


@pytest.mark.usefixtures("few_cells")
async def test_enter_on_a_card_that_was_seen_begins_a_new_game(database):
    async with playing(database, sample(shots=1)) as ui:
        await ui.press("enter enter")
        assert (ui.screen, ui.fired) == ("PlayScreen", [])


async def test_a_double_click_is_one_guess_and_a_repeat_on_purpose_is_logged(database):
    async with playing(database, sample("numbers")) as ui:
        TargetBoard.double_click = 60
        for cell in (0, 0, 1):
            await ui.click(ui.place_of(cell))
        assert (ui.fired, "repeat" in ui.text) == ([0, 1], False)
        await ui.click(ui.place_of(0))
        assert (ui.fired, ui.text.count("miss, repeat")) == ([0, 1, 0], 1)


@pytest.mark.usefixtures("few_cells")
async def test_escape_after_a_refused_call_stays_in_the_game(database):
    async with playing(database, sample()) as ui:
        await ui.call("a99")
        assert "not a cell" in ui.text
        await ui.press("escape")
        assert (ui.screen, "not a cell" in ui.text) == ("PlayScreen", False)
        await ui.press("escape")
        assert ui.screen == "SetupScreen"


@pytest.mark.usefixtures("empty_grid")
async def test_seven_says_that_the_row_is_first_and_spells_a_cell_one_way(database):
    async with playing(database, Choices(game="seven", seed=1).deal()) as ui:
        assert "type 2 5, row first" in ui.text
        await ui.call("10,9")
        assert (ui.text.count("10 9"), "10,9" in ui.text) == (2, False)


@pytest.mark.usefixtures("few_cells")
async def test_a_game_lost_on_shots_says_how_rare_a_win_is_and_offers_even_odds(database):
    record = sample()
    async with playing(database, record) as ui:
        for cell in range(60, 93):
            ui.app.screen.fire(cell)
        await ui.coach()
        card = " ".join(ui.text_of(ui.app.screen.query_one("Comparison")).split())
        assert "Even the coach wins only 1 game in 10." in card
        assert "e Even odds: 56 shots" in ui.text
        await ui.press("e")
        assert "56 of 56 shots left" in ui.text


@pytest.mark.usefixtures("few_cells")
async def test_even_odds_are_not_offered_where_the_odds_were_better(database):
    async with playing(database, sample(shots=70)) as ui:
        for cell in range(30, 100):
            ui.app.screen.fire(cell)
        await ui.coach()
        assert ("The coach wins" in ui.text, "Even odds" in ui.text) == (True, False)


async def test_the_arrows_step_the_size_and_the_shots(database):
    async with playing(database) as ui:
        await ui.press("tab right right left down left")
        values = ui.app.screen.state.values
        assert (values.size, values.shots) == ("11", "39")


async def test_a_retry_at_a_cell_that_was_fired_at_is_refused_and_free(database):
    async with staged(SCENES["learn"], database, (80, 24)) as ui:
        await ui.click(ui.place_of(ui.app.screen.state.target.view.shots[0].cell))
        assert "has been fired at. Choose another cell." in ui.text
        assert ui.app.screen.state.attempt.tries == 0


@pytest.mark.usefixtures("few_cells")
async def test_a_key_that_is_held_back_begins_no_call(database):
    async with staged(SCENES["drill"], database, (80, 24)) as ui:
        await ui.press("v")
        assert (ui.screen, ui.app.screen.prompt.typing.call) == ("ExerciseScreen", None)


@pytest.mark.usefixtures("few_cells")
async def test_the_help_on_paper_does_not_say_that_h_moves(database):
    async with staged(SCENES["paper"], database, (80, 24)) as ui:
        await ui.press("?")
        assert ("Move the cursor" in ui.text, "hjkl" in ui.text) == (True, False)


async def test_resume_says_that_practice_is_of_a_duel(database):
    record = sample(vs="easy")
    record.practice = True
    played(database, record, [0])
    assert "Admiral duel practice" in to_resume(database).wordings
