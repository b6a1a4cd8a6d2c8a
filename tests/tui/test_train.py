"""Lessons and drills on screen."""

import pytest

from battleship_textual import GAMES
from battleship_textual.coach.lessons import lesson_for
from battleship_textual.storage.history import latest_unfinished
from battleship_textual.storage.training import passed_lessons
from battleship_textual.tui.board.art import SIGNS
from tests.driver import playing
from tests.stages import careless_game, waiting


def sitting(ui):
    return ui.app.screen.state


def painted(ui):
    return {ui.board.scene.look(cell).water for cell in range(100)} & SIGNS.keys()


async def test_a_lesson_is_passed_by_keys_and_mouse_and_leads_to_the_next(database):
    async with playing(database, lesson_for(GAMES["seven"], "fit")) as ui:
        assert ("wins 53 games in 100, not 16" in ui.text, "ghost" in painted(ui)) == (True, True)
        await ui.press("enter")
        await ui.click(ui.place_of(ui.board.cursor))  # one too many
        assert (painted(ui), sitting(ui).firsts, "been fired at" in ui.text) == (set(), (), True)
        exercise = sitting(ui).exercise
        first, second, *_ = filter(exercise.fault, exercise.view.unopened)
        await ui.click(ui.place_of(first))
        assert ("Wrong shot" in ui.text, "The coach" in ui.text) == (True, False)
        assert ui.board.scene.look(first).glyph == "M"
        await ui.click(ui.place_of(second))
        assert (ui.board.scene.look(exercise.best).water, "The coach" in ui.text) == ("coach", True)
        while "Summary" not in ui.text:
            await ui.click(ui.place_of(sitting(ui).exercise.best))
            assert "Right shot" in ui.text
            await ui.press("" if sitting(ui).asking else "enter")
        assert ("4 of 5 right" in ui.text, "Lesson passed!" in ui.text) == (True, True)
        await ui.press("enter")
        assert "Search on a pattern. This wins" in ui.text
    assert passed_lessons(database, "seven") == {"fit"}


@pytest.mark.usefixtures("few_cells")
async def test_a_second_click_on_next_gives_up_nothing(database):
    async with playing(database, lesson_for(GAMES["classic"], "line")) as ui:
        at = ui.find("enter Next")
        for _ in range(2):
            await ui.click(at)
        assert (sitting(ui).asking, sitting(ui).firsts) == (True, ())


@pytest.mark.usefixtures("few_cells")
async def test_a_round_names_each_game_leads_to_its_review_and_leaves_resume_alone(database):
    waiting(database)
    unfinished = latest_unfinished(database)
    careless_game(database)
    async with playing(database) as ui:
        await ui.click("3 drills due")
        await ui.click("3 drills due today")
        assert "From Classic" in ui.text
        shot = sitting(ui).moment.drill.shot
        await ui.press("v")  # it would give the answer away, so it does nothing
        assert ui.screen == "ExerciseScreen"
        await ui.press("w v")
        assert f"Shot {shot} of 30" in ui.text
        await ui.press("escape enter escape")
        assert "2 drills due" in ui.text
        await ui.press("0 w enter w enter enter")
        assert "Today's round is done" in ui.text
        await ui.press("enter")
        assert sitting(ui).lesson.habit == "room"
    assert latest_unfinished(database) == unfinished
