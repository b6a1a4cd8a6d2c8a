import asyncio
from itertools import cycle
from threading import Event

import pytest
from textual import events
from textual.widgets import Button

from battleship_textual import GAMES, Answer, Shot, View, deal
from battleship_textual.engine import dealing
from battleship_textual.engine.codes import encode
from battleship_textual.session.coaching import odds_for
from battleship_textual.session.game.choices import Choices
from battleship_textual.storage.games import Record
from battleship_textual.storage.history import entries
from battleship_textual.tui.common.card import ResultCard
from battleship_textual.tui.common.navigation import Open
from battleship_textual.tui.common.work import in_background
from tests.driver import playing
from tests.games import sample, ships, water

ENDINGS = [
    ("admiral", None, ships, "Congratulations! You won the game with 23 points."),
    ("admiral", None, lambda record: water(record)[:33], "Unfortunately, you lost."),
    ("numbers", None, ships, "Game Over!"),
    ("seven", None, ships, "You sunk every ship. Final score: 7."),
    ("seven", 4, lambda record: ships(record)[:4], "You are out of turns. Final score: 1."),
]


def route(cells):
    """The keys that fire at these cells, from the top left."""
    at = 0
    for cell in cells:
        down, right = cell // 10 - at // 10, cell % 10 - at % 10
        yield from ["down"] * down + ["k"] * -down + ["l"] * right + ["left"] * -right
        yield "enter" if cell % 2 else "space"
        at = cell


@pytest.mark.parametrize(("by", "ending"), list(zip(cycle(["mouse", "keyboard"]), ENDINGS)))
async def test_a_game_to_its_end(database, by, ending):
    game, shots, plan, message = ending
    record = sample(game, shots=shots)
    async with playing(database, record) as ui:
        if by == "mouse":
            for cell in plan(record):
                ui.post_click(ui.place_of(cell))
            await ui.settle()
        else:
            await ui.press(" ".join(route(plan(record))))
        assert (ui.screen, ui.fired) == ("GameOverDialog", plan(record))
        assert message in ui.text.splitlines()[22]
        figure = ui.app.screen.state.result.figure
        assert [digits.value for digits in ui.app.screen.query("Digits")] == [str(figure)] * bool(
            figure
        )
        assert figure or "0 of 4 sunk" in ui.text


async def test_the_cells_are_buttons_that_pilot_can_press(database):
    async with playing(database, sample()) as ui:
        buttons = ui.board.query(Button)
        assert {button.styles.pointer for button in buttons} == {"pointer"}
        assert len(buttons) == 100
        await ui.pilot.click(buttons[12])
        await ui.pilot.press("right", "enter")
        await ui.settle()
        assert ui.fired == [12, 13]


@pytest.mark.usefixtures("empty_grid")
async def test_the_status_line_has_the_last_shots_messages_in_full(database):
    async with playing(database, sample()) as ui:
        await ui.call("e6")
        hit_and_sunk = "E6  Congratulations! You hit a ship. Congratulations! You sunk a ship."
        assert ui.find(hit_and_sunk).y == 22
        await ui.press("enter")
        assert ui.find("That cell was already targeted. Choose another location.").y == 22
        assert "32 of 33 shots left" in ui.text


async def test_only_the_left_button_fires(database):
    async with playing(database, sample()) as ui:
        await ui.click(ui.place_of(5), button=3)
        assert ui.fired == []


async def test_nothing_on_screen_depends_on_the_hidden_layout(database):
    rules, pictures = GAMES["classic"], []
    for layout in [deal(rules, seed) for seed in range(30)]:
        if not {0, 1} & {cell for cells in layout for cell in cells} and len(pictures) < 2:
            async with playing(database, Record(rules, layout)) as ui:
                await ui.press("enter l enter m m i")
                await ui.coach()
                pictures.append(ui.picture)
    assert pictures[0] == pictures[1]


async def test_open_mode_shows_the_ships_and_hidden_mode_hides_them(database):
    async with playing(database, sample()) as ui:
        await ui.press("o o")
        assert ui.text_of(ui.board).count("S") == 10
        await ui.click("o Open")
        assert "S" not in ui.text_of(ui.board)
        assert "assisted" in ui.text


@pytest.mark.usefixtures("few_cells")
async def test_a_new_game_asks_first_when_one_is_under_way(database):
    async with playing(database, sample(shots=40)) as ui:
        await ui.press("n")
        assert ui.screen == "PlayScreen"
        await ui.press("j enter n")
        assert "Press n again for a new game" in ui.text
        await ui.press("escape")
        assert ui.fired == [10]
        await ui.press("n n enter")
        assert (ui.fired, len(entries(database))) == ([0], 2)
        assert "39 of 40 shots left" in ui.text


async def test_a_held_enter_does_not_dismiss_the_end(database):
    async with playing(database, sample(shots=1)) as ui:
        ResultCard.pause = 60
        await ui.press("enter " * 20 + "space " * 5)
        assert (ui.screen, len(entries(database))) == ("GameOverDialog", 1)
        assert ui.text_of(ui.board).count("S") == 10


@pytest.mark.usefixtures("few_cells")
async def test_the_footer_under_the_card_offers_the_result_and_no_hint(database):
    async with playing(database, sample(shots=1)) as ui:
        assert "Hint" in ui.text.splitlines()[-1]
        await ui.press("enter escape")
        footer = ui.text.splitlines()[-1]
        assert (ui.screen, "Result" in footer, "Hint" in footer) == ("PlayScreen", True, False)


@pytest.mark.parametrize("by_mouse", [False, True])
@pytest.mark.usefixtures("few_cells")
async def test_each_way_on_from_the_end_is_a_key_and_a_button(database, by_mouse):
    async with playing(database, sample(shots=1)) as ui:
        for before, key, button, screen in [
            ("enter", "n", "n New", "PlayScreen"),
            ("enter", "escape", "esc Board", "PlayScreen"),
            ("enter", "v", "v Review", "ReviewScreen"),
            ("escape", "s", "s Front screen", "SetupScreen"),
        ]:
            await ui.press(before)
            await (ui.click(button) if by_mouse else ui.press(key))
            assert ui.screen == screen
            assert ("1 of 1 shots left" in ui.text) == (key == "n")
            await ui.coach()


@pytest.mark.usefixtures("few_cells")
async def test_the_end_shows_the_code_and_copies_the_result(database):
    async with playing(database, Choices(seed=1, shots=1).deal()) as ui:
        await ui.press("enter c")
        code = ui.app.clipboard.split()[-1]
        assert Choices(code=code).deal().layout == deal(GAMES["admiral"], 1)
        assert code in ui.text
        assert "copied" not in ui.text


@pytest.mark.parametrize(
    "keys",
    [
        "q",
        "Q",
        "ctrl+c",
        "ctrl+с",
        "ctrl+ψ",
        "ctrl+ב",
        "/ ctrl+c",
        "enter q",
        "? ctrl+c",
        "ctrl+p ctrl+c",
    ],
)
@pytest.mark.usefixtures("few_cells")
async def test_quitting(database, keys):
    async with playing(database, sample(shots=1)) as ui:
        await ui.press(keys)
        assert ui.app.return_code == 0


@pytest.mark.usefixtures("few_cells")
async def test_help_gives_the_rules_and_the_keys(database):
    async with playing(database, sample("seven")) as ui:
        await ui.press("?")
        for expected in ("You have 52 shots", "Ships lie across,", "Call a cell by name", "hjkl"):
            assert expected in ui.text


@pytest.mark.usefixtures("few_cells")
async def test_the_palette_has_the_actions(database):
    async with playing(database, sample(open=True), (120, 35)) as ui:
        await ui.click("Menu")
        await ui.type("open or hidden")
        while "Key: o" not in ui.text or "Key: n" in ui.text:
            await ui.coach()
        await ui.press("enter")
        assert not ui.state.open


@pytest.mark.usefixtures("empty_grid")
async def test_the_log_scrolls_back_through_the_whole_game(database):
    async with playing(database, sample("numbers")) as ui:
        await ui.press("enter " + "j enter " * 9 + "enter " * 30)
        log = ui.app.screen.query_one("LogPanel")
        assert " 1: 1   * miss" not in ui.text_of(log)
        await ui.press("tab home")
        await ui.pilot.wait_for_scheduled_animations()
        assert " 1: 1   * miss" in ui.text_of(log)
        assert "q Quit" in ui.text
        await ui.press("escape k enter")
        assert "41: 81  * miss" in ui.text_of(log).splitlines()[-2]


@pytest.mark.usefixtures("few_cells")
async def test_a_game_that_is_not_being_saved_says_so(database, home, monkeypatch):
    monkeypatch.setattr("battleship_textual.tui.app._RETRY_SECONDS", 0.1)
    home.write_text("a file is in the way")
    async with playing(database, sample()) as ui:
        await ui.press("enter l enter")
        assert "NOT SAVED" in ui.text
        await ui.press("escape")  # leaving loses nothing, so it asks nothing
        assert (ui.screen, "NOT SAVED" in ui.text) == ("SetupScreen", True)
        home.unlink()
        async with asyncio.timeout(30):  # the app tries again by itself
            while "NOT SAVED" in ui.text:
                await ui.pilot.pause(0.02)
        assert entries(database)[0].fired == 2


@pytest.mark.parametrize(("key", "mended"), [("q", False), ("ctrl+c", True)])
@pytest.mark.usefixtures("few_cells")
async def test_quitting_asks_first_if_it_would_lose_work(database, home, key, mended):
    home.write_text("a file is in the way")
    async with playing(database, sample()) as ui:
        await ui.press(f"enter {key}")
        assert ui.screen == "QuitDialog"
        await ui.press("enter escape")
        assert (ui.fired, "NOT SAVED" in ui.text) == ([0], True)
        if mended:
            home.unlink()
            database.saver.catch_up()
            await ui.settle()
            assert "NOT SAVED" not in ui.text
        await ui.press(key if mended else f"{key} {key}")
        assert ui.app.return_code == 0
    assert not mended or entries(database)[0].fired == 1


@pytest.mark.usefixtures("few_cells")
async def test_a_terminal_too_small_to_ask_in_says_what_quitting_would_lose(database, home):
    home.write_text("a file is in the way")
    async with playing(database, sample()) as ui:
        await ui.press("enter")
        ui.app.clear_notifications()
        await ui.resize(70, 18)
        assert "Quitting now loses what could not be saved." in ui.text


@pytest.mark.usefixtures("empty_grid")
async def test_a_hint_moves_the_cursor_and_an_enter_typed_ahead_fires_there(database):
    async with playing(database, sample()) as ui:
        await ui.call("b3")
        await ui.press("i i")
        await ui.coach()
        hinted = ui.board.cursor
        assert hinted in (2, 11, 13, 22)
        assert "Hint: " in ui.text
        assert "assisted" in ui.text
        await ui.press("end pagedown i enter")
        assert ui.fired == [12, hinted]


async def test_the_heat_map_follows_the_game_and_the_cursor(database):
    async with playing(database, sample()) as ui:
        await ui.press("m m")
        await ui.coach()
        assert "A1: 5.1%" in ui.text
        await ui.press("l l l l j j j j")
        assert "E5: 12.3%" in ui.text
        assert "exact" in ui.text
        await ui.press("enter")
        await ui.coach()
        assert "E5: 0%" in ui.text
        await ui.press("m")
        assert "%" not in ui.text
        assert entries(database)[0].assisted


async def test_shots_typed_past_the_end_leave_the_result_up_and_scroll_the_board(database):
    async with playing(database, Choices(size=30, shots=1).deal()) as ui:
        board, ResultCard.pause = ui.board, 60
        await ui.press("enter right enter down enter down space")
        assert (ui.screen, board.window.corner) == ("GameOverDialog", (1, 2))
        await ui.press("? escape")
        await ui.click("esc Board")
        assert ui.screen == "PlayScreen"


@pytest.mark.parametrize(
    "choices", [Choices(game="russian", vs="easy"), Choices(size=100, shots=1, fleet=(2,) * 30)]
)
@pytest.mark.usefixtures("few_cells")
async def test_the_end_shows_a_long_code_whole(database, choices):
    record = choices.deal()
    async with playing(database, record) as ui:
        for cell in ships(record):
            if ui.screen == "PlayScreen":
                ui.app.screen.fire(cell)
        await ui.settle()
        assert "q Quit" in ui.text_of(ui.app.screen.query_one(".card"))
        await ui.press("c")
        shown = ui.text_of(ui.app.screen.query_one("VerticalScroll Label"))
        assert encode(record.rules, record.layout) in "".join(shown.split())


@pytest.mark.usefixtures("few_cells")
async def test_a_new_game_that_cannot_be_dealt_leaves_this_one(database, monkeypatch):
    async with playing(database, Choices(fleet=(6,) * 16).deal()) as ui:
        for budget in ("_REDRAW_STEPS", "_BUILD_STEPS", "_PACK_STEPS"):
            monkeypatch.setattr(dealing, budget, 0)
        await ui.press("enter n n")
        assert ui.fired == [0]
        assert "too dense to deal" in ui.text


@pytest.mark.usefixtures("few_cells")
async def test_a_board_met_before_says_at_both_ends_that_it_sets_no_record(database):
    for again in (False, True):
        async with playing(database, sample(shots=1)) as ui:
            assert ("this game sets no record" in ui.text) == again
            await ui.press("enter")
            assert ("seen before" in ui.text) == again


@pytest.mark.parametrize(
    ("choices", "keys", "slow"),
    [
        (Choices(), "n", "battleship_textual.tui.common.navigation.another"),
        (Choices(vs="easy"), "x", "battleship_textual.tui.placement.screen.deal"),
    ],
)
@pytest.mark.usefixtures("few_cells")
async def test_slow_dealing_shows_work_and_keys_wait_for_it(
    database, monkeypatch, choices, keys, slow
):
    record, go_on = choices.deal(), Event()
    dealt = record.layout if record.duel else record
    monkeypatch.setattr(slow, lambda *_, **__: go_on.wait(30) and dealt)
    async with playing(database, record, place=True) as ui:
        for key in (keys, "?"):
            ui.post_key(key)
        while ui.screen != "BusyDialog":
            await asyncio.sleep(0.01)
        go_on.set()
        await ui.settle()
        assert ui.screen == "HelpDialog"


@pytest.mark.usefixtures("few_cells")
async def test_a_theme_from_the_palette_is_remembered_but_not_one_from_outside(
    database, monkeypatch
):
    async with playing(database, sample()) as ui:
        for query, gone in (("theme", "Key: n"), ("nord", "gruvbox")):
            await ui.press("ctrl+p" if query == "theme" else "")
            await ui.type(query)
            while gone in ui.text or query not in ui.text.lower().replace(query, "", 1):
                await ui.coach()
            await ui.press("enter")
        assert ui.app.theme == "nord"
    for wish, theme in (("ansi-dark", "ansi-dark"), ("no such theme", "nord")):
        monkeypatch.setenv("TEXTUAL_THEME", wish)
        async with playing(database, sample()) as ui:
            assert (ui.app.theme, "33 of 33" in ui.text) == (theme, True)


@pytest.mark.usefixtures("few_cells")
async def test_a_screen_that_opens_in_an_unfocused_terminal_gets_the_keyboard(database):
    async with playing(database) as ui:
        ui.app.post_message(events.AppBlur())
        await ui.settle()
        ui.app.post_message(Open(sample()))
        await ui.settle()
        ui.app.post_message(events.AppFocus())
        await ui.press("right enter")
        assert ui.fired == [1]


@pytest.mark.usefixtures("empty_grid")
async def test_the_log_keeps_its_last_line_in_sight_when_the_terminal_shrinks(database):
    async with playing(database, sample("numbers"), (120, 35)) as ui:
        await ui.press("enter " * 20)
        await ui.resize(80, 24)
        assert "20: 1   * miss" in ui.text


@pytest.mark.usefixtures("few_cells")
async def test_a_position_that_no_layout_fits_costs_only_the_advice(database):
    misses = tuple(Shot(cell, Answer.MISS) for cell in range(99))
    async with playing(database, sample()) as ui:
        view = View(GAMES["admiral"], misses)
        in_background(ui.app.screen, "odds", lambda: [odds_for(view)], print)
        await ui.coach()
        await ui.press("enter")
        assert ("impossible" in ui.text, ui.fired) == (True, [0])
