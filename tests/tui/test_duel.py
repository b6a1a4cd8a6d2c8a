import re
from dataclasses import replace

import pytest
from textual import events

from battleship_textual.engine.match import Side, Turns
from battleship_textual.engine.notation import cell_name
from battleship_textual.session.game.choices import Choices
from battleship_textual.storage.history import placed_fleets
from tests.driver import playing
from tests.games import board_file, sample, ships, water


def duel(**choices):
    """The player's fleet is the sample: the battleship on B3 to B6, a destroyer down from E10."""
    record = sample(vs="normal", fleet_file=board_file("admiral"), seed=1, **choices)
    return replace(record, duel=replace(record.duel, first=Side.PLAYER))


@pytest.mark.usefixtures("few_cells")
async def test_a_duel_is_three_keys_from_the_chosen_game_and_its_terms_are_remembered(database):
    async with playing(database) as ui:
        await ui.press("j j j")
        await ui.press("b 3 enter")
        assert ui.state.title == "Classic 10x10 vs expert"
        await ui.press("enter l enter l enter")
        assert len(ui.state.own.view.shots) == 3 + ui.state.duel.first
        await ui.press("escape b up right")
        assert "A hit earns another shot." in ui.text
        await ui.press("enter escape b enter enter")
        assert ui.state.title == "Classic 10x10 vs normal, streak"


@pytest.mark.usefixtures("few_cells")
async def test_a_duel_is_chosen_by_mouse_and_ignores_the_shot_limit(database):
    async with playing(database) as ui:
        await ui.press("tab tab 5 0")
        for words in ("Duel", "salvo", "Normal", "enter Start"):
            await ui.click(words)
        assert ui.state.title == "Admiral 10x10 vs normal, salvo"


@pytest.mark.usefixtures("few_cells")
async def test_enter_carries_a_ship_and_on_open_water_starts_the_duel(database):
    async with playing(database, duel(), place=True) as ui:
        assert "enter Start" in ui.text.splitlines()[-1]
        await ui.press("j l l enter k")
        assert ("Put down" in ui.text, "Pick up" in ui.text) == (True, False)
        await ui.press("enter")
        assert ("Pick up" in ui.text, ui.app.screen.state.fleet[0]) == (True, (2, 3, 4, 5))
        await ui.press("h enter")
        assert ui.state.own.layout[0] == (2, 3, 4, 5)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.usefixtures("few_cells")
async def test_enter_starts_the_duel_with_the_fleet_as_it_is_offered(database, seed):
    record = Choices(game="russian", vs="easy", seed=seed).deal()
    async with playing(database, record, place=True) as ui:
        await ui.press("x " * seed + "enter")
        assert ui.screen == "PlayScreen"


@pytest.mark.usefixtures("few_cells")
async def test_ships_are_moved_and_turned_by_keyboard(database):
    async with playing(database, duel(), place=True) as ui:
        await ui.press("j l l enter j j j l l l enter")
        assert "The battleship overlaps the dinghy." in ui.text
        await ui.press("escape k k k h h h enter h h space enter k enter")
        assert ui.state.own.layout == ((10, 20, 30, 40), *sample().layout[1:])


async def test_ships_are_moved_and_turned_by_mouse(database):
    async with playing(database, duel(), place=True) as ui:
        await ui.click(ui.place_of(12))
        await ui.point(events.MouseMove, ui.place_of(90))
        assert [ui.board.scene.look(cell).finish for cell in (90, 93, 94)] == [
            "prize",
            "prize",
            "steel",
        ]
        await ui.click(ui.place_of(20))
        await ui.click("space Turn")
        await ui.click("enter Start")
        assert ui.state.own.layout[0] == (20, 30, 40, 50)


@pytest.mark.usefixtures("few_cells")
async def test_shuffling_and_going_back(database):
    async with playing(database, duel(), place=True) as ui:
        await ui.press("x")
        assert ui.app.screen.state.fleet != sample().layout
        await ui.press("escape")
        assert ui.screen == "SetupScreen"


@pytest.mark.parametrize("game", ["numbers", "russian"])
async def test_both_boards_and_fleets_the_turn_and_the_log_fit_80x24(database, game):
    async with playing(database, Choices(game=game, vs="easy", seed=2).deal()) as ui:
        await ui.press("enter l enter")
        for board in ui.app.screen.query("Board"):
            assert board.window.shown == (10, 10)
        for expected in ("Your fleet", "The computer fires at", "2: You", "Log"):
            assert expected in ui.text
        assert (
            ui.find("The computer fires at").y == ui.app.screen.query_one("#status").region.bottom
        )
        own = ui.app.screen.query_one("OwnBoard")
        bright = [cell for cell in range(100) if own.scene.look(cell).water in ("splash", "shot")]
        assert bright == [ui.state.own.view.shots[-1].cell]


@pytest.mark.usefixtures("empty_grid")
async def test_a_salvo_is_marked_then_fired(database):
    record = duel(turns=Turns.SALVO)
    async with playing(database, record) as ui:
        await ui.press("enter l enter l enter enter")
        assert (ui.fired, "2/4 marked" in ui.text) == ([], True)
        await ui.call("b3", "e6")
        assert ui.fired == [0, 1, 12, 45]
        assert "2 hits, 2 misses, 1 ship sunk." in ui.text
        assert ("enter Mark" in ui.text, "1 of 4 sunk" in ui.text) == (True, True)


async def test_the_status_line_names_what_a_salvo_sank_where_the_rules_do(database):
    record = Choices(game="classic", vs="easy", turns=Turns.SALVO, seed=1).deal()
    async with playing(database, record) as ui:
        for cell in [*record.layout[-1], *water(record)[:3]]:
            await ui.click(ui.place_of(cell))
        assert "2 hits, 3 misses. Sunk: patrol boat (2)." in ui.text


@pytest.mark.usefixtures("empty_grid")
async def test_the_status_line_tells_of_a_ship_lost(database):
    record = duel()
    async with playing(database, record) as ui:
        for cell in water(record):
            ui.app.screen.fire(cell)
            if ui.state.own.sinkings:
                break
        await ui.settle()
        line = ui.app.screen.query_one("IncomingLine.-hit")
        assert "and sinks a ship." in ui.text_of(line)
        assert ui.text_of(ui.app.screen.query_one("OwnBoard")).startswith("┏")


@pytest.mark.usefixtures("empty_grid")
async def test_a_lost_duel_shows_both_counts_and_a_rematch_keeps_the_fleet(database):
    record = duel()
    async with playing(database, record) as ui:
        for cell in water(record):
            if ui.screen == "PlayScreen":
                ui.app.screen.fire(cell)
        await ui.settle()
        assert "The computer sank your fleet. You lost." in ui.text
        assert ui.state.target.layout == record.layout
        theirs = len(ui.state.own.view.shots)
        for row in (f"You +{len(ui.fired)} shots, sank 0", f"Normal {theirs} shots, sank 4"):
            assert re.search(row, ui.text)
        assert "So far 0 won, 1 lost" in ui.text
        assert ui.app.screen.state.standing is None
        await ui.coach()
        for words in ("Even odds", "the coach wins"):  # a duel is never lost for want of shots
            assert words not in ui.text
        card = ui.app.screen.query_one(".card").region
        for board in ui.app.screen_stack[-2].query("Board"):  # so the last shot is in sight
            assert (board.window.shown, board.region.overlaps(card)) == ((10, 10), False)
        await ui.click("n New")
        assert (ui.screen, ui.app.screen.state.fleet) == ("PlacementScreen", sample().layout)
        await ui.click("enter Start")
        assert (ui.screen, ui.fired, ui.state.duel.level) == ("PlayScreen", [], "normal")
        await ui.press("escape b")
        assert re.search(r"Normal .* 0 won, 1 lost", ui.text)


async def test_a_won_duel_is_reviewed_on_both_boards(database):
    record = duel(turns=Turns.STREAK)
    async with playing(database, record) as ui:
        for cell in [0, *ships(record)]:
            ui.post_click(ui.place_of(cell))
        await ui.press("v tab end f")
        await ui.coach()
        assert ui.board.scene.board.view == ui.state.own.view
        assert ("1 shot fired at it" in ui.text, "Skill" in ui.text) == (True, False)
        await ui.press("home l")
        reply = cell_name(record.rules, ui.state.own.view.shots[0].cell)
        assert (f"The computer fires at {reply}" in ui.text, "Coach" in ui.text) == (True, False)
        await ui.press("f end")
        assert ("You won the duel!" in ui.text, "Skill" in ui.text) == (True, True)


async def test_a_ship_can_be_dragged(database):
    async with playing(database, duel(), place=True) as ui:
        ui.post_mouse(events.MouseDown, ui.place_of(13), 1)
        ui.post_mouse(events.MouseMove, ui.place_of(23), 1)
        ui.post_mouse(events.MouseMove, ui.place_of(95), 1)
        ui.post_mouse(events.MouseUp, ui.place_of(95), 1)
        await ui.click("enter Start")
        assert ui.state.own.layout[0] == (94, 95, 96, 97)


@pytest.mark.usefixtures("empty_grid")
async def test_a_large_own_board_scrolls_by_keyboard(database):
    record = Choices(size=20, vs="easy").deal()
    record.duel = replace(record.duel, first=Side.PLAYER)
    async with playing(database, record) as ui:
        await ui.press("tab j j l escape j")
        assert ui.app.screen.query_one("OwnBoard").window.corner == (1, 2)
        assert ui.board.cursor == 20


@pytest.mark.usefixtures("few_cells")
async def test_a_duel_in_which_only_the_computer_fired_is_reviewed_and_resumed(database):
    record = duel()
    record.duel = replace(record.duel, first=Side.COMPUTER)
    async with playing(database, record) as ui:
        own = ui.state.own
        await ui.press("escape g enter right f")
        assert ui.screen == "ReviewScreen"
        await ui.press("r")
        assert (ui.screen, ui.state.own.view, ui.fired) == ("PlayScreen", own.view, [])


@pytest.mark.parametrize("kind", ["right click", events.MouseScrollDown])
async def test_a_ship_in_hand_turns_by_mouse(database, kind):
    async with playing(database, duel(), place=True) as ui:
        spot = ui.place_of(12)
        await ui.click(spot)
        await (ui.click(spot, button=3) if kind == "right click" else ui.point(kind, spot))
        await ui.click(spot)
        await ui.click("enter Start")
        assert ui.state.own.layout[0] == (12, 22, 32, 42)


@pytest.mark.parametrize("game", ["seven", "russian"])
@pytest.mark.usefixtures("empty_grid")
async def test_both_sides_whole_last_salvos_are_in_sight(database, game):
    record = Choices(game=game, vs="easy", turns=Turns.SALVO, seed=2).deal()
    async with playing(database, record) as ui:
        for cell in water(record)[: ui.state.salvo + 1]:
            ui.app.screen.fire(cell)
        await ui.settle()
        for side, name in ((Side.PLAYER, "StatusLine"), (Side.COMPUTER, "IncomingLine")):
            line, turn = ui.text_of(ui.app.screen.query_one(name)), ui.state.last_turn(side)
            assert len(turn) >= 6
            for entry in turn:
                assert cell_name(record.rules, entry.shot.cell) in line


@pytest.mark.parametrize(("keys", "taught"), [("x", 0), ("j l l enter h h space enter", 1)])
@pytest.mark.usefixtures("few_cells")
async def test_the_expert_forecasts_notices_and_forgets(database, keys, taught):
    record = duel()
    record.duel = replace(record.duel, level="expert", placed=False)
    async with playing(database, record, place=True) as ui:
        await ui.press(keys)
        while not re.search(r"Sunk in about \d+ shots", ui.text):
            await ui.pilot.pause(0.05)
        await ui.click("enter Start")
        for cell in ships(record):
            ui.app.screen.fire(cell)
        await ui.settle()
        await ui.coach()
        assert ("The expert" in ui.text, len(placed_fleets(database))) == (True, taught)
        await ui.press("delete delete n delete escape delete l delete")
        assert ("Press Delete again" in ui.text, len(placed_fleets(database))) == (True, taught)
        await ui.press("delete")
        assert placed_fleets(database) == ()
