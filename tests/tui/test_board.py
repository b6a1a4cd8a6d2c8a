"""The board at every size: scrolling, growing, and what the terminal's size does to it."""

import pytest
from battleship_textual.tui.widgets.board.scene import Look
from battleship_textual.tui.widgets.board.tiles import draw
from textual import events
from textual.geometry import Offset, Size

from battleship_textual.session.choices import Choices
from tests.driver import playing
from tests.games import sample


@pytest.mark.parametrize(
    ("size", "pitch"), [((76, 20), (3, 1)), ((80, 24), (4, 2)), ((140, 45), (8, 4))]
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
        assert ui.text.splitlines()[1].split()[1:4] == ["11", "12", "13"]
        await ui.press("J " * 12 + "L " * 12 + "enter")
        assert ui.fired[-1] == 9999
        assert "CV [" in ui.text.replace(" ?  ", "")


async def test_the_wheel_scrolls_and_takes_the_cursor_along(database):
    async with playing(database, Choices(size=100).deal()) as ui:
        first = ui.place_of(0)
        for _ in range(3):
            ui.post_mouse(events.MouseScrollDown, first)
        ui.post_mouse(events.MouseScrollDown, first - (0, 1))  # over the column labels
        ui.post_key("enter")
        await ui.click(first + Offset(4, 2))
        assert ui.fired == [301, 402]


async def test_a_called_cell_is_brought_into_view(database):
    async with playing(database, Choices(size=100).deal()) as ui:
        await ui.call("bz77")
        assert ui.board.window.slot(7776) is not None


async def test_resizing_keeps_the_game_and_the_cursor_in_view(database):
    async with playing(database, Choices(size=30).deal(), (140, 45)) as ui:
        await ui.call("ad30")
        await ui.press("h")
        for size in [(80, 24), (76, 20), (100, 40)]:
            await ui.resize(*size)
            assert ui.find("[?]") == ui.place_of(898)
        assert ui.fired == [899]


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
        colours = {c.triplet for style in styles for c in (style.color, style.bgcolor) if c}
        assert len(colours) > 5
        assert all(red == green == blue for red, green, blue in colours)


@pytest.mark.parametrize("pitch", [(3, 1), (4, 1), (4, 2), (6, 3), (8, 4), (12, 6)])
def test_every_state_differs_by_glyph(pitch):
    looks = [
        Look("sea", "?"),
        Look("miss", "*"),
        Look("hit", "x", joins="lr"),
        Look("wreck", "x", joins="lr"),
        Look("hull", "S", joins="lr"),
        Look("mark", "+"),
        Look("fault", "!", joins="lr"),
        Look("pin", "*", "»«"),
    ]
    looks += [look._replace(brackets="[]") for look in looks[:3]]
    pictures = [draw(look, Size(*pitch)) for look in looks]
    assert len({str([[char for char, _ in row] for row in p]) for p in pictures}) == len(looks)
    assert {(len(row), len(picture)) for picture in pictures for row in picture} == {pitch}


async def test_a_click_on_an_axis_arrow_turns_a_page(database):
    async with playing(database, Choices(size=100).deal()) as ui:
        for arrow, corner in zip(
            "▸▾▸◂▴", [(10, 0), (10, 10), (20, 10), (10, 10), (10, 0)], strict=True
        ):
            await ui.click(arrow)
            assert ui.board.window.corner == corner
