"""The coach's marks: how many show at once, and that the screen explains each."""

from random import Random

import pytest

from battleship_textual import GAMES
from battleship_textual.coach.lessons import lessons_for
from battleship_textual.engine.match import Turns
from battleship_textual.engine.view import Answer
from battleship_textual.session.coaching import odds_for
from battleship_textual.session.review.replay import GameReplay, judgement_for
from battleship_textual.session.train import sitting
from battleship_textual.storage.training import LessonRecord
from battleship_textual.tui.board.art import SIGNS
from battleship_textual.tui.review.state import Attempt, ReviewState
from battleship_textual.tui.review.widgets import ReviewBoard
from battleship_textual.tui.train.screen import ExerciseBoard, exercise_marks
from tests.driver import playing
from tests.scenes import SCENES, staged
from tests.stages import duel, lost

COACHED = [
    "hint",
    "review",
    "learn-room",
    "lesson-seven-fit",
    "exercise-wrong-twice",
    "drill-answer",
    "paper",
    "paper-impossible",
]


def kinds(scene):
    """The kinds of mark on a board. All the shades of the heat map are one."""
    looks = [scene.look(cell) for cell in range(scene.size.area)]
    found = {look.water.split("-")[0] for look in looks} & {*SIGNS, "heat"}
    return found | {"mark" for look in looks if look.overlay == "target"}


def check(board, state, marks):
    """Draw a state, and hold the board against its legend. Returns the kinds that show."""
    board.state = state
    board.watch_state(state)
    shown, answers = kinds(board.scene), state.target.view.board
    assert len(shown) <= 3
    assert sorted(shown - {"heat"}) == sorted(mark.paint for mark in marks)
    assert all(mark.meaning for mark in marks)
    for mark in marks:
        assert not (mark.ship and any(answers[cell] is Answer.MISS for cell in mark.cells))
        assert mark.paint != "bad" or len(mark.cells) <= 14  # all that lies round a ship of 4
    return shown


@pytest.mark.parametrize("game", GAMES)
async def test_a_review_shows_at_most_three_kinds_of_mark(database, game):
    replay, board, most = GameReplay(lost(database, game)), ReviewBoard(), 0
    *_, analysis = replay.review()
    for step in range(0, len(replay.moves), 3):
        target, played = replay.target(step), analysis.shots[step]
        cell = Random(step).choice(target.view.unopened)
        tries = (Attempt(played, cell, judgement_for(target, cell), tries=n) for n in (1, 2))
        heat = odds_for(target.view)
        for attempt in (None, Attempt(played), *tries, Attempt(played, given_up=True)):
            state = ReviewState(replay, step, analysis, heat, attempt=attempt)
            most = max(most, len(check(board, state, state.marks)))
    assert most == 3


@pytest.mark.parametrize("game", GAMES)
async def test_a_lesson_shows_at_most_three_kinds_of_mark(game, monkeypatch):
    monkeypatch.setattr(sitting, "Random", lambda: Random(1))
    board, most = ExerciseBoard(), 0
    for lesson in (lesson for lesson in lessons_for(GAMES[game]) if not lesson.left_out):
        example = sitting.begin_lesson(lesson, LessonRecord(game, lesson.habit))
        asking = example.advanced()
        exercise = asking.exercise
        wrong = next(filter(exercise.fault, exercise.view.unopened))
        tried = [asking.tried(cell) for cell in (None, exercise.best, wrong)]
        for state in (example, asking, *tried, tried[-1].tried(wrong)):
            most = max(most, len(check(board, state, exercise_marks(state))))
    assert most == 3


@pytest.mark.usefixtures("empty_grid")
async def test_a_hint_in_a_salvo_gives_up_its_picture_to_the_heat_map(database):
    async with playing(database, duel(database, 10, turns=Turns.SALVO)) as ui:
        await ui.press("i i enter i")
        assert kinds(ui.board.scene) == {"mark", "coach", "good"}
        await ui.press("m i")
        await ui.coach()
        assert kinds(ui.board.scene) == {"mark", "coach", "heat"}


@pytest.mark.parametrize("name", COACHED)
@pytest.mark.usefixtures("empty_grid")
async def test_each_mark_has_a_swatch_of_its_colour_beside_the_board(database, name):
    async with staged(SCENES[name], database, (80, 24)) as ui:
        right, bottom = ui.board.region.bottom_right
        lines = [line.crop(right) if y < bottom else line for y, line in enumerate(ui.picture)]
        papers = {part.style.bgcolor for line in lines for part in line if part.style}
        beside = {paper.triplet.hex for paper in papers if paper and paper.triplet}
        shown = kinds(ui.board.scene) - {"heat"}
        assert shown
        assert {ui.app.theme_variables[paint] for paint in shown} <= beside


@pytest.mark.parametrize("no_color", [False, True])
async def test_a_mark_has_a_character_only_where_there_is_no_colour(
    database, monkeypatch, no_color
):
    if no_color:
        monkeypatch.setenv("NO_COLOR", "1")
    async with staged(SCENES["exercise-wrong-twice"], database, (80, 24)) as ui:
        signs = set(SIGNS.values())
        expected = {SIGNS[paint] for paint in ("coach", "shot", "good") if no_color}
        assert signs & set(ui.text_of(ui.board)) == expected
        assert signs & set(ui.text_of(ui.app.screen.query_one("Task"))) == expected
