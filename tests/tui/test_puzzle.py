import re
from dataclasses import replace

import pytest
from textual import events
from textual.geometry import Offset

from battleship_textual.puzzle.model import Puzzle
from battleship_textual.puzzle.solving import only_solution
from battleship_textual.session.puzzle.choices import new_puzzle
from battleship_textual.session.puzzle.play import ShownHint
from battleship_textual.storage.puzzles import PuzzleRecord
from battleship_textual.tui.puzzle.board import Drag
from tests.driver import playing
from tests.stages import solved, stuck

ADDRESS = "https://puzz.link/p?battleship/6/6/1g030301h13n06i1zh//c"


def small():
    """A ship of 3 on A1 to A3, one of 2 down from C5, and one of 1 on E1, which is given."""
    return PuzzleRecord(Puzzle((3, 2, 1), (3, 0, 1, 1, 1), (2, 1, 1, 0, 2), "." * 20 + "o...."))


def looks(ui, *cells):
    return [ui.board.look(ui.board.scene, cell) for cell in cells]


async def test_clicks_keys_and_drags_mark_cells_and_can_be_undone(database):
    async with playing(database, small()) as ui:
        for cell in (0, 1, 1, 2, 2, 2, 20):
            await ui.click(ui.place_of(cell))
        await ui.click(ui.place_of(3), button=3)
        await ui.press("l w")
        assert (ui.state.marks[:5], ui.state.marks[20]) == ("~#.#~", "o")
        await ui.press("j j u")
        assert (ui.state.marks[:5], ui.board.cursor) == ("~#.#.", 4)
        await ui.press("h j y")
        assert (ui.state.marks[:5], ui.board.cursor) == ("~#.#~", 4)
        await ui.press("z")
        assert ui.state.marks == small().puzzle.given


@pytest.mark.parametrize(("size", "middle"), [((76, 20), "#"), ((120, 35), "•")])
async def test_a_given_cell_of_any_shape_takes_its_shape_from_the_marks(database, size, middle):
    given = "@.." + "." * 30 + "#" + "." * 66
    record = PuzzleRecord(Puzzle((3, 2), (None,) * 10, (None,) * 10, given))
    async with playing(database, record, size) as ui:
        shown = [(look.glyph, look.hull, look.finish) for look in looks(ui, 0, 33)]
        assert shown == [("@", "piece", "brass"), (middle, "piece", "brass")]
        await ui.press("w l s")
        assert ui.state.marks[:3] == "@#."
        assert (looks(ui, 0)[0].hull[:4], ui.text.count("@")) == ("left", 1)


async def drag(ui, *cells, release=None, button=1):
    ui.post_mouse(events.MouseDown, ui.place_of(cells[0]), button)
    for cell in cells[1:]:
        ui.post_mouse(events.MouseMove, ui.place_of(cell), button)
    if release:
        ui.post_mouse(events.MouseUp, release, button)
    await ui.point(events.MouseMove, ui.place_of(24))


async def test_a_drag_fills_its_line_however_fast_it_goes_and_wherever_it_ends(database):
    async with playing(database, small()) as ui:
        await ui.click(ui.place_of(7), button=3)
        await drag(ui, 5, 8, 19, release=Offset(200, 50))
        assert ui.state.marks == ".....~~#~~..........o...."
        await ui.press("up")
        assert ui.board.cursor == 4
        await ui.press("u")
        await drag(ui, 16, 11, 3)  # and no release is reported
        assert ui.state.marks == ".~....~#...~....~...o...."
        await ui.press("u")
        assert ui.state.marks == ".......#............o...."
        await drag(ui, 0, 2, release=ui.place_of(2), button=3)
        assert ui.state.marks == "###....#............o...."
        await drag(ui, 1, 4, 1, release=ui.place_of(1), button=3)  # from a ship, it clears
        assert ui.state.marks == "#......#............o...."


async def test_a_count_fills_its_line_and_the_marks_speak_for_themselves(database):
    async with playing(database, small()) as ui:
        await ui.click(ui.find("0✓"))
        await ui.press("s l s")
        assert (ui.state.marks[5:10], [look.hull for look in looks(ui, 0, 1)]) == (
            "~~~~~",
            ["left-bow", "across"],
        )
        await ui.press("l s l |")
        assert [look.hull for look in looks(ui, 0, 1, 2)] == ["left-bow", "across", "right"]
        assert [look.glyph for look in looks(ui, 0, 1, 20, 5, 10)] == [" ", " ", "•", "~", " "]
        assert re.search(
            r"3 ✓.*2 ○.*1 ✓", ui.text_of(ui.app.screen.query_one("FleetTally")), re.DOTALL
        )
        await ui.press("j s")
        assert [look.glyph for look in looks(ui, 2, 8)] == ["!", "!"]
        assert ("0!" in ui.text, "may not touch" in ui.text) == (True, True)


def words(ui, selector):
    return " ".join(ui.text_of(ui.app.screen.query_one(selector)).replace("│", "").split())


async def test_a_hint_says_where_to_look_then_why_and_then_makes_the_marks(database):
    async with playing(database, small()) as ui:
        await ui.press("i")
        assert ("sets no best time" in ui.text, ui.state.tags) == (True, ())
        await ui.press("i")
        assert ("Look at the ship at E1." in words(ui, "Guide"), ui.state.tags) == (
            True,
            ("assisted",),
        )
        assert [look.water for look in looks(ui, 20, 15)] == ["clue", "fog-lit"]
        assert "look here" in ui.text
        assert ui.board.label_tones() == (["named", "", "", "", ""], ["", "", "", "", "named"])
        await ui.press("escape")
        assert (ui.screen, ui.state.hint) == ("PuzzleScreen", None)
        await ui.press("i")
        await ui.click("i Explain")
        assert "E1 is a whole ship" in words(ui, "Guide")
        assert [look.water for look in looks(ui, 15, 14)] == ["good", "fog"]
        assert (ui.state.marks[15], "what follows" in ui.text) == (".", True)
        await ui.click("i Mark it")
        assert (ui.state.marks[15], ui.state.hint) == ("~", None)


@pytest.mark.usefixtures("empty_grid")
async def test_a_supposition_shows_its_chain_on_the_board_and_in_the_panel(database):
    async with playing(database, stuck(database), (120, 35)) as ui:
        await ui.press("i i i")
        assert re.search("4 ○.*1 ○", words(ui, "FleetTally"))
        *links, end = ui.state.hint.chain
        for number, link in enumerate(links, 1):
            assert f"{number} {link.sentence}" in words(ui, "ChainList")
            assert {look.glyph for look in looks(ui, *link.ship)} <= {f"{number}"}
            assert {look.glyph for look in looks(ui, *link.water)} <= {f"{number}~"}
        assert f"! {end.sentence}" in words(ui, "ChainList")
        assert {look.water for look in looks(ui, *end.focus)} == {"bad"}
        await ui.press("tab tab")
        assert {look.water for look in looks(ui, *links[1].focus)} == {"clue"}
        await ui.click("1 Suppose")
        assert ui.state.hint.link == 0
        too_long = replace(ui.state.hint.whole, chain=[*links * 9, end])
        ui.app.screen.state = replace(ui.state, hint=ShownHint(too_long, explained=True))
        await ui.settle()
        assert re.search(f"1 Suppose.*! {end.sentence}", words(ui, "ChainList"))
        await ui.click("! But")
        await ui.press("shift+tab")
        assert re.search(f"{9 * len(links)} .*! {end.sentence}", words(ui, "ChainList"))


async def test_the_buttons_fill_water_and_work_the_pencil(database):
    async with playing(database, small()) as ui:
        await ui.click("f Fill")
        await ui.click(". Pencil")
        firm = ui.state.marks
        await ui.click("= Always fill: off")
        await ui.click(ui.place_of(12), button=3)
        assert [look.water for look in looks(ui, 10, 18, 5)] == ["trial-water", "water", "water"]
        assert (looks(ui, 12)[0].finish, "= Always fill: on" in ui.text) == ("trial", True)
        await ui.click(", Erase")
        assert (ui.state.marks, ui.state.checkpoint) == (firm, None)
        await ui.press("u")
        await ui.click(". Keep")
        assert (looks(ui, 12)[0].finish, looks(ui, 10)[0].water) == ("steel", "water")


@pytest.mark.usefixtures("empty_grid")
async def test_the_punctuation_keys_fill_lines_and_work_the_pencil(database):
    async with playing(database, small()) as ui:
        await ui.press("j - . l |")
        assert ui.state.marks == ".~...~~~~~.~....~...o~..."
        await ui.press(",")
        assert (ui.state.marks, ui.state.checkpoint) == (".....~~~~~..........o....", None)
        await ui.press("=")
        assert ui.state.auto_water


@pytest.mark.usefixtures("few_cells")
async def test_enter_on_the_card_of_the_top_level_opens_another_like_it(database):
    async with playing(database, solved(database, new_puzzle(10, "hard", 8))) as ui:
        assert "enter New puzzle" in ui.text
        await ui.press("enter")
        assert (ui.state.title, ui.state.solved) == ("Puzzle 10x10, hard", False)


@pytest.mark.usefixtures("empty_grid")
async def test_a_pasted_address_opens_its_puzzle_which_can_be_shared(database):
    async with playing(database) as ui:
        await ui.click("House rules")
        await ui.click("paste a code")
        await ui.paste(ADDRESS.removesuffix("//c"))
        await ui.press("enter escape")
        assert (ui.screen, "cut short" in words(ui, "Toast")) == ("SetupScreen", True)
        await ui.paste(ADDRESS.replace("battleship", "nurikabe"))
        assert "is for 'nurikabe'" in words(ui, "Toast")
        await ui.paste(f"Try this one:\n{ADDRESS}\n")
        assert words(ui, "#row-counts").split() == ["0✓", "1✓", "?", "?", "1", "3"]
        await ui.press("c")
        assert ui.app.clipboard.splitlines() == ["Battleship: Puzzle 6x6", ADDRESS]


async def test_from_setup_to_a_best_time_and_back_through_the_history(database):
    async with playing(database) as ui:
        await ui.press("p right enter")
        puzzle = ui.state.puzzle
        assert (ui.state.title, "never touch" in words(ui, "Guide")) == ("Puzzle 6x6, medium", True)
        first, *rest = (c for c in puzzle.cells(only_solution(puzzle)) if puzzle.given[c] == ".")
        await ui.click(ui.place_of(first), button=3)
        await ui.press("escape r")
        for cell in rest:
            await ui.click(ui.place_of(cell), button=3)
        assert (ui.screen, "Your first best time" in ui.text) == ("SolvedDialog", True)
        await ui.press("c")
        assert ui.screen == "ShareDialog"
        assert "battleship puzzle --size 6 --level medium --seed" in ui.app.clipboard
        await ui.press("escape s g")  # with no game played, History opens on the puzzles
        assert re.search(r"6x6 +- +0:\d\d +-.*Puzzle 6x6, medium +solved", ui.text, re.DOTALL)
        await ui.press("enter")
        await ui.click("enter Next: hard")
        assert (ui.screen, ui.state.title) == ("PuzzleScreen", "Puzzle 6x6, hard")


@pytest.mark.usefixtures("empty_grid")
async def test_the_largest_puzzle_and_its_counts_fit_80x24(database):
    record = new_puzzle(10, "easy", 3)
    async with playing(database, record) as ui:
        assert (ui.board.window.shown, ui.board.window.pitch) == ((10, 10), (5, 2))
        for name, counts in (("row", record.puzzle.rows), ("column", record.puzzle.columns)):
            shown = ui.text_of(ui.app.screen.query_one(f"#{name}-counts"))
            assert tuple(map(int, re.findall(r"\d+", shown))) == counts


def test_a_wobble_at_the_start_of_a_drag_leaves_no_mark():
    wobbly = Drag(10, "." * 100, 0, ".", "~")
    for pointer in (10, 4, 28):
        wobbly.reach(pointer)
    assert wobbly.marking() == dict.fromkeys(range(9), "~") | {10: "."}


async def test_the_dialog_says_when_a_paste_holds_no_address(database):
    async with playing(database) as ui:
        await ui.press("p")
        await ui.paste("Try this one!")
        assert (ui.screen, "holds no puzz.link" in words(ui, "Toast")) == ("PuzzleDialog", True)
