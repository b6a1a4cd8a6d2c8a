"""The Daily page, and the front screen's line about it."""

import asyncio
import json
import re
import time
from datetime import UTC, date, datetime

import pytest

from battleship_textual import GAMES
from battleship_textual.cli.parser import parse
from battleship_textual.cli.stats import stats
from battleship_textual.session import daily
from battleship_textual.session.game.choices import Choices
from battleship_textual.session.game.sharing import share_text
from battleship_textual.session.puzzle.choices import daily_puzzle, new_puzzle
from tests.driver import playing
from tests.games import played, ships, water
from tests.stages import solved

pytestmark = pytest.mark.usefixtures("few_cells")


@pytest.fixture(autouse=True)
def set_clock(monkeypatch):
    """Sets the time in March 2026, in UTC. It begins at noon on the 3rd, which is day 62."""

    def set_to(day, hour=12, minute=0):
        moment = datetime(2026, 3, day, hour, minute, tzinfo=UTC)
        monkeypatch.setattr(daily, "now", lambda: moment)
        monkeypatch.setattr(time, "time", moment.timestamp)

    set_to(3)
    return set_to


def win(database, game="classic", **choices):
    record = Choices(game=game, daily=True, **choices).deal()
    return played(database, record, ships(record))


def beside(ui, words):
    """The rest of the line of a panel on which these words stand."""
    return re.search(rf"{words} +([^│]*?) *│", ui.text)[1]


async def test_the_page_shows_the_day_with_every_result(database):
    win(database)
    win(database, "seven", open=True)
    lost, begun = Choices(daily=True).deal(), Choices(game="numbers", daily=True).deal()
    played(database, lost, ships(lost)[:1] + water(lost)[:32])
    played(database, begun, [0])
    win(database, "russian", shots=90)  # a board of its own
    solved(database, daily_puzzle(daily.today()))
    async with playing(database, "daily") as ui:
        for words in ("Daily #62", "Tuesday 3 March", "4 of 6 done", "1-day streak", "in 12h 00m"):
            assert words in ui.text
        assert [beside(ui, name.title()) for name in [*GAMES, "puzzle"]] == [
            *("lost, 1 cell hit", "unfinished", "won, 7 points", "won, 17 shots", "not played"),
            "solved in 4:07",
        ]
        assert ui.find("assisted").y == ui.find("Seven").y + 1
        await ui.press("enter")  # the first that is still to be finished
        assert (ui.state.rules, ui.fired) == (GAMES["numbers"], [0])


async def test_nothing_follows_the_highlighted_game(database):
    win(database)
    async with playing(database) as ui:
        seen = set()
        for _ in GAMES:
            line = beside(ui, "d Daily")
            await ui.press("d")
            seen.add((line, ui.text))
            await ui.press("escape down")
        assert [line for line, _ in seen] == ["1/6, 1-day streak"]


async def test_each_board_and_the_puzzle_open_by_digit_or_by_click(database):
    async with playing(database, "daily") as ui:
        for number, game in enumerate(GAMES, 1):
            await ui.press(str(number))
            record = ui.app.screen.session.record
            assert (record.layout, record.daily, record.late) == (
                Choices(game=game, daily=True).deal().layout,
                date(2026, 3, 3),
                False,
            )
            await ui.press("escape")
        await ui.click("Puzzle")
        assert ui.state.puzzle == new_puzzle(10, "easy", 20260303).puzzle


async def test_one_calendar_marks_every_kind_and_opens_a_past_day(database, set_clock):
    set_clock(1)
    solved(database, daily_puzzle(daily.today()))
    set_clock(3)
    win(database, "seven", date=date(2026, 3, 2))
    win(database, "russian")
    async with playing(database, "daily") as ui:
        assert re.findall(r"\d+[✓○]", ui.text) == ["1✓", "2○", "3✓"]
        await ui.click("2○")
        assert ("Daily #61" in ui.text, beside(ui, "Seven")) == (True, "won, 7 points")
        assert "too late for the streak" in ui.text
        await ui.press("right right pagedown")
        await ui.click("17")
        assert "Daily #62" in ui.text  # no day that is yet to come
        await ui.press("pageup " * 3 + "left")
        assert "Daily #1 " in ui.text
        await ui.press("pagedown enter")
        assert (ui.state.daily, ui.app.screen.session.record.late) == (date(2026, 2, 28), True)
        await ui.press("escape left 6")
        assert ui.state.puzzle == new_puzzle(10, "easy", 20260302).puzzle


async def test_escape_leads_back_to_the_page_as_it_is_now(database):
    async with playing(database) as ui:
        for keys, name in ("d 1 enter escape", "Admiral"), ("6 f escape", "Puzzle"):
            await ui.press(keys)
            assert (ui.screen, beside(ui, name)) == ("DailyScreen", "unfinished")
        await ui.press("escape")
        assert ui.screen == "SetupScreen"


async def test_the_page_turns_at_midnight(database, set_clock):
    set_clock(3, 23, 59)
    win(database, "admiral")
    async with playing(database) as ui:
        await ui.press("d")
        assert "Next boards in 1m" in ui.text
        set_clock(4, 0, 0)
        async with asyncio.timeout(10):
            while "Daily #63" not in ui.text:
                await asyncio.sleep(0.1)
        assert (beside(ui, "Admiral"), "1-day streak" in ui.text) == ("not played", True)
        await ui.press("escape")
        assert beside(ui, "d Daily") == "new, 1-day streak"
        await ui.press("d enter")
        assert (ui.state.daily, ui.app.screen.session.record.late) == (date(2026, 3, 4), False)


async def test_the_streak_is_the_same_figure_everywhere(database, set_clock, capsys):
    set_clock(1)
    win(database)
    set_clock(2)
    solved(database, daily_puzzle(daily.today()))
    set_clock(3)
    win(database, "admiral")
    async with playing(database) as ui:
        for keys in ("", "d", "1", "s d left 6"):  # the front screen, the page and both cards
            await ui.press(keys)
            assert "3-day streak" in ui.text
        await ui.press("s g right")
        assert re.search(r"Daily streak +3 days", ui.text)
    stats(parse(["stats", "--json"]), database)
    assert json.loads(capsys.readouterr().out)["daily_streak"] == 3


async def test_the_days_number_is_in_the_shared_results(database):
    win(database, "admiral")
    solved(database, daily_puzzle(daily.today()))
    async with playing(database, "daily") as ui:
        await ui.press("1 c")
        assert ui.app.clipboard.startswith("Battleship: Admiral 10x10 · daily #62\n")
        await ui.press("escape s d 6 c")
        assert ui.app.clipboard.startswith("Battleship: Puzzle 10x10, easy · daily #62\n")


@pytest.mark.parametrize("tag", ["daily #62", "daily 2026-03-03"], ids=["now", "earlier"])
async def test_a_shared_daily_result_is_read_as_a_friends(database, tag):
    text = share_text(win(database)).replace("daily #62", tag)
    async with playing(database) as ui:
        await ui.paste(text)
        await ui.press("enter")
        assert ui.state.rival.figure == 17


async def test_a_board_that_was_met_before_still_shows_its_result(database):
    record = Choices(game="classic", daily=True).deal()
    record.daily = None  # as from a friend's code
    played(database, record, [0])
    win(database)
    async with playing(database, "daily") as ui:
        assert (beside(ui, "Classic"), "seen before" in ui.text) == ("won, 17 shots", True)
        assert "No streak yet" in ui.text
