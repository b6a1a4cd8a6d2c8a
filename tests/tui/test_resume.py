"""What the front screen offers to resume, and what Enter does."""

import time

import pytest

from battleship_textual import GAMES
from battleship_textual.coach.lessons import lesson_for
from battleship_textual.session.game.choices import Choices
from battleship_textual.session.puzzle.choices import new_puzzle
from battleship_textual.session.puzzle.play import PuzzleSession
from battleship_textual.storage.training import LessonRecord
from battleship_textual.tui.common.navigation import Open
from tests.driver import playing
from tests.games import followed, played, posix_only, sample, ships
from tests.scenes import answer
from tests.stages import duel, solved
from tests.terminal import BATTLESHIP, Terminal

pytestmark = pytest.mark.usefixtures("few_cells")

LESSON = f"Seven lesson {lesson_for(GAMES['seven'], 'fit').number}"
# How to leave each kind unfinished, what Resume calls it, and the screen that it opens.
KINDS = {
    "game": (
        lambda database: played(database, sample("seven"), [0, 1]),
        "Seven 10x10, at shot 3",
        "PlayScreen",
    ),
    "duel": (lambda database: duel(database, 2), "Classic duel, at shot 3", "PlayScreen"),
    "puzzle": (
        lambda database: PuzzleSession(new_puzzle(6, "easy", 1), database).fill_obvious(),
        "Puzzle 6x6, easy",
        "PuzzleScreen",
    ),
    "lesson": (
        lambda database: database.saver.save(LessonRecord("seven", "fit", (True, False))),
        LESSON,
        "ExerciseScreen",
    ),
    "paper": (
        lambda database: followed(database, "classic", "e5 miss", "c3 hit"),
        "Paper game, 2 answers in",
        "PaperScreen",
    ),
}


def blue_button(ui):
    return " ".join(ui.text_of(ui.app.screen.query_one("#main")).split())


async def test_with_nothing_unfinished_there_is_no_word_of_resuming(database):
    followed(database, "classic")
    async with playing(database) as ui:
        await ui.press("r")
        assert (blue_button(ui), "Resume" in ui.text) == ("enter New Admiral 10x10", False)


@pytest.mark.parametrize("kind", KINDS)
async def test_the_last_thing_left_unfinished_comes_first_and_enter_takes_it(database, kind):
    leave, words, screen = KINDS[kind]
    for other in KINDS.keys() - {kind}:
        KINDS[other][0](database)
    leave(database)
    async with playing(database) as ui:
        assert blue_button(ui) == f"enter Resume {words}"
        await ui.press("enter")
        assert ui.screen == screen
        if kind == "lesson":
            assert "Exercise 3 of 5" in ui.text
        elif kind != "puzzle":
            assert len(ui.fired) == 2


async def test_one_key_starts_the_chosen_game_while_resume_comes_first(database):
    played(database, sample("seven"), [0])
    async with playing(database) as ui:
        await ui.press("n")
        assert (ui.state.rules, ui.fired) == (GAMES["admiral"], [])


@pytest.mark.parametrize(
    ("keys", "click", "title"),
    [
        ("j", None, "Numbers 10x10"),
        ("j k", None, "Admiral 10x10"),
        ("tab 1 2", None, "Admiral 12x12"),
        ("", "Four ships", "Admiral 10x10"),
        ("j ? escape g escape", None, "Numbers 10x10"),
    ],
)
async def test_after_a_choice_enter_plays_it_and_r_still_resumes(database, keys, click, title):
    played(database, sample("seven"), [0])
    async with playing(database) as ui:
        await (ui.click(click) if click else ui.press(keys))
        assert (blue_button(ui), "r Resume" in ui.text) == (f"enter New {title}", True)
        await ui.press("enter")
        assert (ui.state.title, ui.fired) == (title, [])
        await ui.press("escape j r")
        assert (ui.state.title, ui.fired) == ("Seven 10x10", [0])


@pytest.mark.parametrize(
    "finish",
    [
        lambda database: played(database, sample(), ships(sample())),
        lambda database: solved(database, new_puzzle(6, "easy", 1)),
        lambda database: followed(database, "classic", "a1 hit", "a2 sunk", fleet=(2,)),
        lambda database: database.saver.save(LessonRecord("seven", "fit", (True,) * 6, True)),
    ],
    ids=["game", "puzzle", "paper", "lesson"],
)
async def test_what_was_left_before_something_finished_is_not_first(database, finish):
    played(database, sample("seven"), [0])
    finish(database)
    async with playing(database) as ui:
        assert blue_button(ui).startswith("enter New")
        await ui.click("r Resume")
        assert (ui.state.title, ui.fired) == ("Seven 10x10", [0])


async def test_a_lesson_left_halfway_comes_before_an_earlier_choice(database):
    async with playing(database) as ui:
        await ui.press("j")
        ui.app.post_message(Open(lesson_for(GAMES["seven"], "fit")))
        await ui.settle()
        await answer(ui, right=1)
        await ui.press("escape")
        assert blue_button(ui) == f"enter Resume {LESSON}"


async def test_something_dated_by_a_wrong_clock_does_not_stay_first(database, monkeypatch):
    with monkeypatch.context() as clock:
        clock.setattr(time, "time", lambda: 4e9)
        KINDS["paper"][0](database)
        solved(database, new_puzzle(6, "easy", 1))
    KINDS["game"][0](database)
    async with playing(database) as ui:
        assert blue_button(ui) == "enter Resume Seven 10x10, at shot 3"


@posix_only
@pytest.mark.parametrize(
    ("kind", "shows"), [("paper", "Classic on paper"), ("lesson", "Exercise 3 of 5")]
)
def test_the_resume_command_opens_what_the_front_screen_would(database, kind, shows):
    KINDS["game"][0](database)
    KINDS[kind][0](database)
    with Terminal([*BATTLESHIP, "resume"]) as terminal:
        terminal.wait_for(shows)
        assert "Seven 10x10" not in "\n".join(terminal.lines)


async def test_a_daily_that_is_begun_is_no_longer_new(database):
    record = Choices(game="seven", daily=True).deal()
    played(database, record, [0])
    async with playing(database) as ui:
        assert ("0 of 6 done" in ui.text, ", new" in ui.text) == (True, False)
