"""Lessons and drills on screen."""

from battleship_textual.engine.notation import cell_name
from battleship_textual.storage.history import latest_unfinished
from tests.driver import playing
from tests.scenes import careless_game, shots, waiting


def sitting(ui):
    return ui.app.screen.state


def pinned(ui):
    return {ui.board.scene.look(cell).pins for cell in range(100)} - {""}


async def test_a_lesson_is_passed_by_keys_and_mouse_and_leads_to_the_next(database):
    async with playing(database) as ui:
        assert "Next: finishing" in ui.text
        await ui.press("t enter")
        assert ("saves about 33 shots" in ui.text, pinned(ui)) == (True, {"++"})
        await ui.press("enter enter")  # one too many
        assert (pinned(ui), sitting(ui).firsts, "been fired at" in ui.text) == (set(), (), True)
        await ui.click(ui.place_of(min(sitting(ui).exercise.faults)))
        assert ("Try another" in ui.text, pinned(ui)) == (True, {"++"})
        for _ in range(5):
            exercise = sitting(ui).exercise
            await ui.call(cell_name(exercise.view.rules, exercise.best).lower())
            assert "is right!" in ui.text
            await ui.click("n Next")
        assert ("4 of 5 right" in ui.text, "Lesson passed!" in ui.text) == (True, True)
        await ui.press("enter")
        assert "Follow the line. This saves" in ui.text
        await ui.press("escape")
        assert ("✓ Finish what you hit" in ui.text, "1 of 5 passed" in ui.text) == (True, True)
        await ui.press("escape")
        assert "Next: the line" in ui.text


async def test_a_round_names_each_game_leads_to_its_review_and_leaves_resume_alone(database):
    waiting(database)
    unfinished = latest_unfinished(database)
    careless_game(database)
    async with playing(database) as ui:
        await ui.click("3 drills due")
        await ui.click("d Begin")
        assert "From Classic" in ui.text
        shot = sitting(ui).moment.drill.shot
        await ui.press("v")
        assert f"Shot {shot} of 30" in ui.text
        await ui.press("escape s enter escape")
        assert "2 drills due" in ui.text
        await ui.press("d s enter s enter enter")
        assert "round of drills is done" in ui.text
        await ui.press("f")
        assert sitting(ui).habit == "room"
    assert latest_unfinished(database) == unfinished


async def test_the_cards_takeaway_leads_to_its_lesson_and_back(database):
    async with playing(database, shots(database, "c5 c6 d5")) as ui:
        await ui.coach()
        await ui.click("Take the lesson")
        assert "Follow the line. This saves" in ui.text
        await ui.press("escape t")
        assert "Lesson 2" in ui.text
