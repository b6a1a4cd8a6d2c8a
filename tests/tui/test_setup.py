import re
import shutil

import pytest
from textual import events
from textual.geometry import Offset

from battleship_textual import GAMES
from battleship_textual.engine.match import Turns
from battleship_textual.session.game.choices import Choices
from tests.driver import playing
from tests.games import board_file, played, sample
from tests.stages import duel

pytestmark = pytest.mark.usefixtures("few_cells")

CODE = "1WCA0-4KCFJ-Y0CKG-R5WH9-YDK6"


async def test_two_keys_from_launch_fire_the_first_shot_of_the_default_game(database):
    async with playing(database) as ui:
        await ui.press("enter enter")
        assert (ui.state.rules, ui.fired) == (GAMES["admiral"], [0])


async def test_choosing_by_keyboard_is_remembered_with_the_theme(database):
    async with playing(database) as ui:
        await ui.press("ctrl+t tab 1 2 down down right")
        assert re.search(r"Shots +48", ui.text)
        await ui.press("enter")
        assert (ui.state.title, ui.state.open) == ("Admiral 12x12", True)
    async with playing(database) as ui:
        await ui.press("enter")
        assert (ui.state.title, ui.state.open, ui.app.theme) == ("Admiral 12x12", True, "day")


async def test_choosing_by_mouse(database):
    async with playing(database) as ui:
        await ui.click("Seven")
        assert GAMES["seven"].tagline in ui.text
        await ui.click(Offset(ui.find(" + ").x + 1, ui.find("Shots").y))
        for text in ("House rules", "keep apart", "enter New"):
            await ui.click(text)
        assert ui.state.title == "Seven 10x10, 53 shots, no touching"


@pytest.mark.parametrize(
    ("downs", "typed", "label", "cause"),
    [
        (1, "9", "Size", "must be from 10 to 100"),
        (1, "[/]", "Size", "'[/]' is not a whole number"),
        (2, "0", "Shots", "must be from 1"),
        (5, CODE[:-1], "Game code", "That game code is mistyped"),
        (6, "[A5].txt", "Board file", "There is no such file"),
    ],
)
async def test_a_bad_value_is_explained_beside_its_field(database, downs, typed, label, cause):
    async with playing(database) as ui:
        await ui.press(
            "tab " * downs if downs < 4 else "tab " * 4 + "space " + "tab " * (downs - 4)
        )
        await ui.type(typed)
        await ui.press("enter")
        assert ui.screen == "SetupScreen"
        assert ui.find(cause).y == ui.find(label).y


async def test_house_rules_stay_folded_until_wanted(database):
    async with playing(database) as ui:
        assert "Fleet" not in ui.text
        await ui.press("tab " * 4 + "space down down down down 1 1 enter")
        assert ui.find("A ship of length 11").y == ui.find("Fleet").y
        await ui.press("backspace , 5 down down right enter")
        assert ui.state.title == "Admiral 10x10, fleet 5,1, horizontal"


SHARED = f"Battleship\n🟦\nbattleship play --code {CODE}\n"


@pytest.mark.parametrize(
    ("pasted", "keys"),
    [
        (CODE.lower(), ""),
        (CODE.lower(), "tab"),
        (SHARED, "tab tab"),
        (SHARED, "tab " * 4 + "space down"),
        (SHARED, "tab " * 4 + "space down down"),  # here a bare code could name a board file
    ],
)
async def test_a_pasted_code_is_played(database, pasted, keys):
    async with playing(database) as ui:
        await ui.press(keys)
        await ui.paste(pasted)
        assert "Seven 10x10" in ui.text.splitlines()[ui.find("Game code").y]
        await ui.press("enter")
        assert ui.app.screen.session.record.layout == Choices(code=CODE).deal().layout


async def test_a_board_file_is_chosen_by_mouse(database, tmp_path, monkeypatch):
    (tmp_path / "boards").mkdir()
    shutil.copy(board_file("admiral"), tmp_path / "boards" / "[b]mine.txt")
    monkeypatch.chdir(tmp_path)
    async with playing(database) as ui:
        for text in ("House rules", "Browse", "boards/", "[b]mine.txt", "enter New"):
            await ui.click(text)
        assert ui.app.screen.session.record.layout == sample().layout


async def test_the_chance_of_winning_is_shown_and_one_key_evens_the_odds(database):
    async with playing(database) as ui:
        assert "wins about 10%" in ui.text
        await ui.press("tab 1 1 escape")
        assert 5 <= int(re.search(r"wins about (\d+)%", ui.text)[1]) <= 17
        await ui.press("tab tab e")
        assert 48 <= int(re.search(r"wins about (\d+)%", ui.text)[1]) <= 55
        await ui.press("enter")
        assert 62 <= ui.state.rules.shots <= 78  # about 70 of the 121 cells


@pytest.mark.parametrize("remembered", ['"text"', '{"game": "chess", "size": 12, "code": []}', "{"])
async def test_nonsense_in_the_settings_is_passed_over(database, remembered):
    store = "INSERT INTO settings VALUES ('setup', ?), ('theme', ?)"
    database.write(lambda file: file.execute(store, (remembered, remembered)))
    async with playing(database) as ui:
        await ui.press("enter")
        assert ui.state.rules == GAMES["admiral"]


async def test_enter_starts_the_game_after_a_click_on_house_rules(database):
    async with playing(database) as ui:
        await ui.click("House rules")
        await ui.press("enter")
        assert ui.screen == "PlayScreen"


async def test_the_controls_answer_to_hover(database):
    def paper(spot):
        return [s.style.bgcolor for s in ui.picture[spot.y].crop(spot.x, spot.x + 1)]

    async with playing(database) as ui:
        for spot in map(ui.find, ["open", "Daily", "Classic", "Even"]):
            before = paper(spot)
            await ui.point(events.MouseMove, spot)
            assert paper(spot) != before


async def test_each_thing_to_do_is_one_key_or_one_click_away(database):
    played(database, sample(), [0])
    async with playing(database) as ui:
        for key, words, screen in [
            ("b", "Duel", "DuelDialog"),
            ("p", "Puzzle", "PuzzleDialog"),
            ("a", "Paper game", "PaperDialog"),
            ("d", "Daily", "DailyScreen"),
            ("t", "Train", "TrainScreen"),
            ("g", "History", "HistoryScreen"),
            ("n", "New", "PlayScreen"),
            ("enter", "Resume", "PlayScreen"),
        ]:
            await ui.click(f"{key} {words}")
            assert ui.screen == screen
            await ui.press(f"escape {key}")
            assert ui.screen == screen
            await ui.press("escape")


async def test_a_chosen_shot_limit_is_not_called_house_rules(database):
    async with playing(database) as ui:
        await ui.press("tab tab 4")
        assert "Admiral 10x10, 4 shots" in ui.text
        await ui.press("enter")
        assert ("4 shots" in ui.state.titles[2], "house rules" in ui.text) == (True, False)
        assert not [title for title in ui.state.titles if "house rules" in title]
    both = Choices(shots=4, touching=False).deal().rule_set.titles
    assert both[1] == "Admiral 10x10, 4 shots, house rules"


async def test_a_duels_running_score_is_for_these_rules_and_this_opponent(database):
    for choices in [{}, {"vs": "normal"}, {"game": "russian"}, {"turns": Turns.STREAK}]:
        duel(database, 20, None, **{"vs": "easy"} | choices)
    async with playing(database) as ui:
        await ui.press("b")
        assert "won," not in ui.text
        await ui.press("escape j j j b")
        assert re.findall(r"(\d) \w+ .* (\d) won, 0 lost", ui.text) == [("1", "1"), ("2", "1")]
        await ui.press("right")
        assert re.findall(r"(\d) \w+ .* (\d) won, 0 lost", ui.text) == [("1", "1")]
    async with playing(database, duel(database, 20, None, vs="easy", seed=9)) as ui:
        assert "So far 2 won," in ui.text


async def test_a_paper_game_asks_whose_rules_with_classic_first_and_remembers(database):
    async with playing(database) as ui:
        await ui.press("a")
        assert ("Whose rules?" in ui.text, "1 Classic" in ui.text) == (True, True)
        await ui.press("6 enter")  # there is no sixth answer
        assert "Classic on paper" in ui.text
        await ui.press("escape a 5")
        assert "Russian on paper" in ui.text
    async with playing(database) as ui:
        await ui.press("j a enter")
        assert "Russian on paper" in ui.text
        await ui.press("escape a")
        await ui.click("Seven    7 ships")
        assert "Seven 10x10 on paper" in ui.text


async def test_a_paper_game_can_take_the_front_screens_options(database):
    async with playing(database) as ui:
        await ui.press("tab 1 2 a 6")
        assert ui.app.screen.session.record.title == "Admiral 12x12 on paper"
    async with playing(database) as ui:
        await ui.press("a enter")
        assert ui.app.screen.session.record.title == "Admiral 12x12 on paper"
