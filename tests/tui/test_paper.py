"""A game on paper, followed on screen against a simulated friend."""

import re

import pytest

from battleship_textual import GAMES, Answer, Game, deal
from battleship_textual.storage.history import entries
from tests.driver import playing
from tests.stages import ANSWERS, paper

KEYS = {Answer.MISS: "m", Answer.HIT: "x", Answer.SUNK: "s"}


async def tell(ui, shot, by_mouse):
    """Enter a shot's answer at the cursor."""
    key = KEYS[shot.answer]
    await (ui.click(f"{key} {shot.answer.value.title()}") if by_mouse else ui.press(key))
    if ui.screen == "PickDialog":
        length = shot.ship.length
        await (ui.click(f"({length})  ") if by_mouse else ui.press(str(length)))


@pytest.mark.parametrize(("game", "by_mouse"), [("classic", False), ("russian", True)])
@pytest.mark.usefixtures("few_cells")
async def test_a_whole_game_by_the_advice_ends_in_its_review(database, game, by_mouse):
    rules = GAMES[game].adjust(fleet=(5, 4, 3))
    friend = Game(rules, deal(rules, 2))
    async with playing(database, paper(database, game=game, fleet=(5, 4, 3))) as ui:
        while not friend.over:
            await tell(ui, friend.fire(ui.board.cursor), by_mouse)
        await ui.press("m enter")  # keys that were still meant for the game open nothing
        assert (ui.screen, ui.state.finished) == ("PaperScreen", True)
        await ui.press("v")
        await ui.coach()
        await ui.press("end")
        assert ("Skill 100%" in ui.text, "A clean game" in ui.text) == (True, True)
        assert ui.screen == "ReviewScreen"
        assert ui.app.screen.replay.view.board == friend.view().board
        assert "+ 0 for mistakes" in ui.text
    assert entries(database) == []


@pytest.mark.usefixtures("empty_grid")
async def test_advice_that_passes_over_a_likelier_cell_says_why(database):
    async with playing(database, paper(database, game="russian")) as ui:
        await ui.coach()
        state, panel = ui.state, ui.text_of(ui.app.screen.query_one("BestShot"))
        assert state.best.chance < max(state.heat.probabilities)
        words = " ".join(panel.replace("│", " ").split())
        assert "Go where there is room: among the likeliest." in words


async def test_an_impossible_answer_points_to_the_wrong_one_which_is_mended_in_place(database):
    async with playing(database, paper(database, ANSWERS)) as ui:
        await ui.press("m")
        assert ("I2 miss is impossible" in ui.text, len(ui.fired)) == (True, 10)
        suspects = [cell for cell in range(100) if ui.board.scene.look(cell).water == "fault"]
        assert suspects == [61, 70, 71, 72]
        await ui.click(ui.place_of(72))
        await ui.click("x Hit")
        assert "Changed H3 miss to H3 hit." in ui.text
        await ui.type("i2 miss")
        await ui.press("enter")
        answers = {shot.cell: shot.answer for shot in ui.state.target.view.shots}
        assert (answers[72], ui.fired[6], ui.fired[-1]) == (Answer.HIT, 72, 81)
        await ui.press("u u")
        assert ui.state.target.view.board[72] is Answer.MISS
        await ui.press("y")
        assert (ui.state.target.view.board[72], len(ui.fired)) == (Answer.HIT, 10)


@pytest.mark.usefixtures("few_cells")
async def test_a_forgotten_sinking_is_entered_with_one_key(database):
    async with playing(database, paper(database, "c3=hit c4=hit c5=hit", "russian")) as ui:
        await ui.type("c6 hit")
        await ui.press("enter")
        assert "the ship must have sunk" in ui.text
        assert ("Press s to enter C6 sunk." in ui.text, "was wrong" in ui.text) == (True, False)
        await ui.press("down")
        assert "Press s" not in ui.text
        await ui.press("up s")
        assert ui.state.target.wrecks == ((22, 23, 24, 25),)


@pytest.mark.usefixtures("few_cells")
async def test_a_finished_game_is_reopened_from_history_to_review_or_undo(database):
    paper(database, "a1=hit a2=sunk", fleet=(2,))
    async with playing(database, "history") as ui:
        assert re.search("Classic 10x10 on paper +all sunk +2 shots", ui.text)
        await ui.press("enter v")
        assert ui.screen == "ReviewScreen"
        while ui.screen == "ReviewScreen":
            await ui.press("escape")
        await ui.press("u")
        assert (ui.fired, ui.state.finished) == ([0], False)


@pytest.mark.usefixtures("few_cells")
async def test_a_ship_that_cannot_have_sunk_can_be_named_to_find_the_slip(database):
    async with playing(database, paper(database, "a1=hit a2=miss a3=hit a4=hit")) as ui:
        await ui.press("a 5 enter s")
        assert "carrier (5), if an earlier answer was wrong" in ui.text
        await ui.press("5")
        assert ("is impossible" in ui.text, ui.board.scene.look(1).water) == (True, "fault")


@pytest.mark.usefixtures("few_cells")
async def test_a_typed_cell_moves_the_cursor_and_its_answer_is_entered(database):
    async with playing(database, paper(database, game="seven")) as ui:
        await ui.type("3 7")
        await ui.press("enter")
        assert (ui.board.cursor, ui.fired) == (26, [])
        await ui.type("h5 hit")
        assert ui.board.cursor == 74
        await ui.press("enter")
        assert ui.fired == [74]
        await ui.press("h 5 enter delete")
        assert (ui.fired, "Removed 8 5 hit." in ui.text) == ([], True)


@pytest.mark.usefixtures("empty_grid")
async def test_a_board_too_small_for_the_standard_fleet_has_a_name(database):
    async with playing(database, paper(database, game="russian", size=5, fleet=(2,))) as ui:
        assert "Russian" in ui.text


@pytest.mark.usefixtures("empty_grid")
async def test_a_long_refusal_leaves_the_board_its_size(database):
    async with playing(database, paper(database)) as ui:
        pitch = ui.board.window.pitch
        await ui.type("a1 sunk")
        await ui.press("enter")
        assert ("is impossible" in ui.text, ui.board.window.pitch) == (True, pitch)


@pytest.mark.usefixtures("empty_grid")
async def test_numbers_offers_neither_a_lettered_row_nor_a_sinking(database):
    async with playing(database, paper(database, game="numbers")) as ui:
        await ui.press("h")
        assert ("Enter gives" in ui.text, "row H" in ui.text) == (True, False)
        await ui.press("escape 5 5")
        assert "Add miss or hit, then Enter." in ui.text
