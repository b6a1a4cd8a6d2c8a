import re

from textual import events

from battleship_textual.puzzle.model import Puzzle
from battleship_textual.puzzle.solving import only_solution
from battleship_textual.session.puzzle_choices import new_puzzle
from battleship_textual.storage.puzzles import PuzzleRecord
from tests.driver import playing


def small():
    """A ship of 3 on A1 to A3, one of 2 down from C5, and one of 1 on E1, which is given."""
    return PuzzleRecord(Puzzle((3, 2, 1), (3, 0, 1, 1, 1), (2, 1, 1, 0, 2), "." * 20 + "o...."))


def looks(ui, *cells):
    return [ui.board.scene.look(cell) for cell in cells]


async def test_clicks_keys_and_drags_mark_cells_and_can_be_undone(database):
    async with playing(database, small()) as ui:
        for cell in (0, 1, 1, 2, 2, 2, 20):
            await ui.click(ui.place_of(cell))
        await ui.click(ui.place_of(3), button=3)
        await ui.press("l w")
        assert (ui.state.marks[:5], ui.state.marks[20]) == ("~#.#~", "o")
        ui.post_mouse(events.MouseDown, ui.place_of(5), 1)
        for cell in (6, 7, 2, 1):
            ui.post_mouse(events.MouseMove, ui.place_of(cell), 1)
        ui.post_mouse(events.MouseUp, ui.place_of(1), 1)
        await ui.point(events.MouseMove, ui.place_of(8))
        assert ui.state.marks[:10] == "~#~#~~~~.."
        await ui.press("u")
        assert ui.state.marks[:10] == "~#.#~....."
        await ui.press("y z")
        assert ui.state.marks == small().puzzle.given


async def test_a_count_fills_its_line_and_the_marks_speak_for_themselves(database):
    async with playing(database, small()) as ui:
        await ui.click(ui.find("0✓"))
        await ui.press("s l s")
        assert (ui.state.marks[5:10], [look.hull for look in looks(ui, 0, 1)]) == (
            "~~~~~",
            ["left", "across"],
        )
        await ui.press("l s l c")
        assert [look.glyph for look in looks(ui, 0, 1, 2)] == ["<", "S", ">"]
        assert re.search(
            r"3 ✓.*2 ○.*1 ✓", ui.text_of(ui.app.screen.query_one("FleetTally")), re.DOTALL
        )
        await ui.press("j s")
        assert [look.glyph for look in looks(ui, 2, 8)] == ["!", "!"]
        assert ("0!" in ui.text, "may not touch" in ui.text) == (True, True)


async def test_a_hint_lights_its_cells_and_a_second_press_applies_it(database):
    async with playing(database, small()) as ui:
        await ui.press("i")
        assert ("sets no best time" in ui.text, ui.state.tags) == (True, ())
        await ui.press("i")
        assert ("E1 is a whole ship" in ui.text, ui.state.tags) == (True, ("assisted",))
        assert ([look.pins for look in looks(ui, 15, 14)], ui.state.marks[15]) == (
            ["»«", ""],
            ".",
        )
        await ui.press("i")
        assert (ui.state.marks[15], ui.state.hint) == ("~", None)


async def test_from_setup_to_a_best_time_and_back_through_the_history(database):
    async with playing(database) as ui:
        await ui.press("p right enter")
        puzzle = ui.state.puzzle
        assert (
            ui.state.title,
            "never touch"
            in " ".join(ui.text_of(ui.app.screen.query_one("Guide")).replace("│", "").split()),
        ) == ("Puzzle 6x6, medium", True)
        first, *rest = (c for c in puzzle.cells(only_solution(puzzle)) if puzzle.given[c] == ".")
        await ui.click(ui.place_of(first), button=3)
        await ui.press("escape r")
        for cell in rest:
            await ui.click(ui.place_of(cell), button=3)
        assert (ui.screen, "Your best times" in ui.text) == ("SolvedDialog", True)
        await ui.press("c")
        assert "battleship puzzle --size 6 --level medium --seed" in ui.app.clipboard
        await ui.press("escape s g")  # with no game played, History opens on the puzzles
        assert re.search(r"6x6 +- +0:\d\d +-.*Puzzle 6x6, medium +solved", ui.text, re.DOTALL)
        await ui.press("enter")
        assert ui.screen == "SolvedDialog"


async def test_the_largest_puzzle_and_its_counts_fit_80x24(database):
    record = new_puzzle(10, "easy", 3)
    async with playing(database, record) as ui:
        assert (ui.board.window.shown, ui.board.window.pitch) == ((10, 10), (5, 2))
        for name, counts in (("row", record.puzzle.rows), ("column", record.puzzle.columns)):
            shown = ui.text_of(ui.app.screen.query_one(f"#{name}-counts"))
            assert tuple(map(int, re.findall(r"\d+", shown))) == counts
