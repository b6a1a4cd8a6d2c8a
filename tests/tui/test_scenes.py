"""No scene has anything cut off at any size, and each tells of a wrong keyboard layout."""

import re

import pytest
from textual.app import App
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Button, Footer, Input, Label, Static

from battleship_textual.tui.paper.screen import PaperScreen
from tests.driver import placed, playing
from tests.scenes import SCENES, staged
from tests.stages import paper

SIZES = [(80, 24), (120, 35), (76, 20)]
# These scenes are a card or a dialog. Only the top screen is checked, and not a board below it.
ON_TOP = re.compile(r"^(card|help|quit|share)|(won|lost|solved|which-ship)$")
# Every scene's grids are checked. These, one for each kind of board, also check each cell in them.
WITH_CELLS = {
    "hint",
    "large",
    "placement",
    "duel",
    "duel-large",
    "review",
    "drill",
    "paper",
    "puzzle",
}


def drawn(widget):
    return [strip.text for strip in widget.render_lines(widget.outer_size.region)]


def faults(widget, geometry):
    """What is wrong with how this widget shows."""
    region, shown = geometry.region, geometry.visible_region
    if any(isinstance(node, VerticalScroll) for node in widget.ancestors):
        if shown and shown.width < region.width:
            yield "is cut at the side"
    elif shown != region:
        yield f"lies at {tuple(region)}, and shows only {tuple(shown)}"
    if hasattr(widget, "cell"):  # of a board, which has no words
        return
    lines = drawn(widget)
    if any("…" in line for line in lines):
        yield "has an ellipsis"
    for title, edge in ((widget.border_title, lines[:1]), (widget.border_subtitle, lines[-1:])):
        if title and Content.from_markup(title).plain not in "".join(edge):
            yield f"has lost some of the title {title!r}"
    if isinstance(widget, Static | Button) and isinstance(text := widget.render(), Content):
        left, top, width, height = widget.content_region.translate(-region.offset)
        inside = "".join(line[left : left + width] for line in lines[top : top + height])
        if "".join(inside.split()) != "".join(text.plain.split()):
            yield f"has lost some of the text {text.plain!r}"


def cuts(screen):
    return [
        f"{screen.size.width}x{screen.size.height}: {widget} {fault}"
        for widget, geometry in placed(screen, with_self=False)
        for fault in faults(widget, geometry)
    ]


@pytest.mark.parametrize("name", SCENES)
async def test_nothing_is_cut(database, name, request):
    if ON_TOP.search(name):
        request.getfixturevalue("few_cells")
    elif name not in WITH_CELLS:
        request.getfixturevalue("empty_grid")
    async with staged(SCENES[name], database, SIZES[0]) as ui:
        assert ui.app.screen.is_modal or not ON_TOP.search(name)
        assert SCENES[name].shows in ui.text
        found = cuts(ui.app.screen)
        for size in SIZES[1:]:
            await ui.resize(*size)
            found += cuts(ui.app.screen)
        await ui.press("ф")  # while the scene is up, since it is slow to stage
        assert "not a letter from A to Z" in ui.text or isinstance(ui.app.focused, Input)
    assert not found, "\n".join(found)


@pytest.mark.usefixtures("few_cells")
async def test_a_page_that_is_composed_before_its_sheet_is_read_is_still_styled(database):
    """That is the order from Python 3.12, and here it is forced on any Python."""
    async with playing(database) as ui:
        screen, mounted = ui.app._get_screen(PaperScreen(paper(database), database))
        await mounted
        await ui.app.push_screen(screen)
        await ui.settle()
        assert screen.query_one("#buttons").region.height == 2


@pytest.mark.parametrize(
    ("css", "fault"),
    [
        ("", None),
        ("Label { width: 9; height: 3; }", "has lost some of the text"),
        ("Label { width: 9; }", "has lost some of the title"),
        ("Label { width: 20; text-wrap: nowrap; text-overflow: ellipsis; }", "has an ellipsis"),
        ("Label { offset: 70 0; }", "shows only"),
        ("Button { width: 6; min-width: 0; height: 3; }", "has lost some of the text"),
        ("Footer { width: 8; }", "shows only"),
    ],
)
async def test_the_check_finds_each_kind_of_cut(css, fault):
    class Sample(App):
        CSS = f"Label {{ border: round red; }} {css}"
        BINDINGS = (("q", "quit", "Leave the game"),)

        def compose(self):
            label = Label("Seven ships lie across the sea.")
            label.border_title = "The rules"
            yield from (label, Button("Fire at will"), Footer(show_command_palette=False))

    async with Sample().run_test() as pilot:
        while not pilot.app.query("FooterKey"):  # the footer gets its keys a moment later
            await pilot.pause()
        await pilot.pause()
        found = "\n".join(cuts(pilot.app.screen))
        assert fault in found if fault else not found
