"""The board at every size: scrolling, growing, and what the terminal's size does to it."""

import pytest
from textual import events
from textual.geometry import Offset

from battleship_textual.session.game.choices import Choices
from tests.driver import playing
from tests.games import sample


@pytest.mark.parametrize(
    ("size", "pitch"),
    [((76, 20), (3, 1)), ((80, 24), (5, 2)), ((120, 35), (7, 3)), ((200, 55), (11, 5))],
)
async def test_cells_grow_with_the_terminal(database, size, pitch):
    async with playing(database, sample(), size) as ui:
        assert {button.size for button in ui.board.buttons} == {pitch}
        assert ui.text.count("?") == 101  # and the footer's


async def test_a_large_board_scrolls_by_keys_under_pinned_axes(database):
    async with playing(database, Choices(size=100).deal()) as ui:
        assert len(ui.board.buttons) == 100
        await ui.press("pagedown end j l enter")
        assert ui.fired == [1111]
        assert ui.text.splitlines()[0].split()[:3] == ["11", "12", "13"]
        await ui.press("pagedown " * 12 + "end " * 12 + "enter")
        assert ui.fired[-1] == 9999
        assert ui.find("CV").y == ui.find("[*]").y


async def test_the_wheel_scrolls_and_takes_the_cursor_along(database):
    async with playing(database, Choices(size=100).deal()) as ui:
        first = ui.place_of(0)
        for _ in range(3):
            ui.post_mouse(events.MouseScrollDown, first)
        ui.post_mouse(events.MouseScrollRight, first)
        ui.post_key("enter")
        await ui.click(first + Offset(5, 2))
        assert ui.fired == [301, 402]


@pytest.mark.usefixtures("empty_grid")
async def test_a_called_cell_is_brought_into_view(database):
    async with playing(database, Choices(size=100).deal()) as ui:
        await ui.call("bz77")
        assert 7776 in ui.board.window.slots


async def test_resizing_keeps_the_game_and_the_cursor_in_view(database):
    async with playing(database, Choices(size=30).deal(), (140, 45)) as ui:
        await ui.call("ad30")
        await ui.press("left")
        for size in [(80, 24), (76, 20), (200, 40)]:
            await ui.resize(*size)
            assert ui.board.buttons[ui.board.window.slots[898]].region.contains_point(
                ui.find("[?]")
            )
        assert ui.fired == [899]


@pytest.mark.usefixtures("empty_grid")
async def test_a_terminal_that_is_too_small_says_so_and_recovers(database):
    async with playing(database, sample(), (40, 10)) as ui:
        assert "too small" in ui.text
        await ui.press("enter n")
        await ui.resize(80, 24)
        await ui.press("l enter ?")
        await ui.resize(80, 19)
        assert "80x19" in ui.text
        await ui.resize(80, 24)
        assert (ui.screen, ui.fired) == ("HelpDialog", [1])


async def test_no_color_leaves_only_greys(database, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing(database, sample(open=True)) as ui:
        await ui.call("a1", "b3", "e6")
        styles = {segment.style for strip in ui.picture for segment in strip if segment.style}
        colours = {c.triplet for style in styles for c in (style.color, style.bgcolor) if c} - {
            None
        }
        assert len(colours) > 5
        assert all(red == green == blue for red, green, blue in colours)


@pytest.mark.parametrize(("side", "size"), [(30, (120, 35)), (20, (80, 24)), (32, (200, 55))])
async def test_a_board_is_shown_whole_whenever_it_can_be(database, side, size):
    async with playing(database, Choices(size=side).deal(), size) as ui:
        assert ui.text.count("?") == side * side + 1
        assert "Map" not in ui.text


async def test_the_buttons_in_sight_are_capped(database):
    async with playing(database, Choices(size=100).deal(), (440, 110)) as ui:
        assert len(ui.board.buttons) == 1024


async def test_the_map_shows_the_shots_and_a_click_on_it_goes_there(database):
    async with playing(database, Choices(size=100, seed=1).deal()) as ui:
        sea_map = ui.app.screen.query_one("SeaMap")
        before = sea_map.render_lines(sea_map.region.reset_offset)
        await ui.call("ax50")
        await ui.press("pageup " * 5 + "home " * 5)
        assert ui.board.window.corner == (0, 0)
        assert sea_map.render_lines(sea_map.region.reset_offset) != before
        await ui.click(Offset(*map(int, sea_map.region.center)))
        middle = ui.board.window.corner + Offset(5, 5)
        assert abs(middle.x - 50) <= 100 / sea_map.content_size.width
        assert abs(middle.y - 50) <= 100 / sea_map.content_size.height
        assert ui.board.cursor in ui.board.window.slots


async def test_after_the_wheel_the_lit_cell_is_the_one_that_a_click_fires_at(database):
    async with playing(database, Choices(size=100).deal()) as ui:
        spot = ui.place_of(505)
        await ui.point(events.MouseMove, spot)
        for _ in range(3):
            await ui.point(events.MouseScrollDown, spot)
        board = ui.board
        lit = [
            cell for cell in board.window.slots if board.look(board.scene, cell).frame == "hover"
        ]
        await ui.click(spot)
        assert lit == ui.fired == [805]


@pytest.mark.usefixtures("empty_grid")
async def test_a_style_put_on_any_panel_takes_effect(database):
    async with playing(database, sample(), (120, 35)) as ui:
        for name in ("ShotCounter", "FleetPanel", "LogPanel", "StatusLine", "TargetBoard"):
            panel = ui.app.screen.query_one(name)
            panel.set_styles("border: double red;")
            await ui.settle()
            assert ui.text_of(panel).startswith("╔")


@pytest.mark.parametrize("vs", [None, "easy"])
@pytest.mark.usefixtures("empty_grid")
async def test_a_larger_terminal_never_shows_less(database, vs):
    async with playing(database, Choices(game="classic", vs=vs).deal()) as ui:
        shown = []
        for size in [(80, 24), (100, 30), (110, 34), (120, 35), (160, 46), (200, 55)]:
            await ui.resize(*size)
            boards = [board.window.pitch.area for board in ui.app.screen.query("Board")]
            shown.append([ui.app.screen.query_one("LogPanel").size.height, *boards])
        for measure in zip(*shown, strict=True):
            assert list(measure) == sorted(measure)
