"""An exercise's board, and the coach's words beside and below it."""

from textual.content import Content

from ...coach.lessons import EXERCISES
from ...session.train.sitting import Sitting, Stage
from ..board.layers import Mark, coach_marks, legend, marked
from ..board.scene import Battle, shot_effects
from ..board.steered import SteeredBoard
from ..common.prompt import HOW_TO_FIRE, Call, PromptLine
from ..common.text import BAD, GOOD, KEY, MUTED, Panel, lines, set_titles


class ExerciseBoard(SteeredBoard[Sitting]):
    """The position, with the coach's picture once there is something to explain."""

    def watch_state(self, state: Sitting | None) -> None:
        if state is None:
            return
        self.stop_effects()
        self.cursor = state.shot.cell if state.shot else None  # the board may change its size
        self.scene = Battle(state.target, [marked(state.target.rules, exercise_marks(state))])
        if state.shot:
            self.play_effects(shot_effects(state.target, [state.shot]))
        elif state.asking:
            # On a cell that was fired at, one Enter too many costs nothing. A miss hides least.
            shots = sorted(state.target.view.shots, key=lambda shot: not shot.hit)
            self.cursor = shots[-1].cell if shots else 0


class Task(Panel[Sitting]):
    """The lesson's words, what to do or how a try came out, and at the end the summary."""

    def describe(self, state: Sitting) -> Content:
        self.set_class(state.passed if state.stage is Stage.OVER else state.right, "-right")
        marks = ["✓" if right else "✗" for right in state.firsts]
        score = " ".join(marks + ["·"] * (state.length - len(marks)))
        if state.stage is Stage.OVER:
            set_titles(self, ["Summary"], [score])
            first, *others = state.summary
            return _paragraphs([Content.styled(first, "bold"), *map(Content, others)])
        if state.stage is Stage.EXAMPLE and (lesson := state.lesson):
            set_titles(self, [f"{lesson.rules.name.title()}, lesson {lesson.number}"])
            return _paragraphs([Content(lesson.text), legend(self, exercise_marks(state))])
        set_titles(self, [state.heading], [score])
        source = Content.styled(f"From {state.moment.source}", MUTED) if state.moment else None
        key = legend(self, exercise_marks(state))
        return _paragraphs([_outcome(state), key, None if state.verdict else source])


def _paragraphs(parts: list[Content | None]) -> Content:
    return Content("\n\n").join(filter(None, parts))


def _outcome(state: Sitting) -> Content:
    outcome = Content.styled(state.outcome, GOOD if state.right else BAD)
    return lines(filter(None, [outcome, Content.styled(state.task, "bold")]))


def exercise_marks(state: Sitting) -> list[Mark]:
    """The coach's picture, with a ring on the shot that it is about, and one on the answer."""
    rules, picture = state.target.rules, state.picture
    if picture is None:
        return []
    if state.right and state.shot and state.shot.cell in picture.gap:
        return []  # the shot was for a ship that lies the other way
    own, whose = state.exercise.old_shot, "In the game"
    if state.shot and not state.right:
        own, whose = state.shot.cell, "Your shot"
    marks = coach_marks(rules, picture, coach=state.answer, own=own, whose=whose)
    if state.stage is Stage.EXAMPLE and (ship := picture.fitting):
        marks.append(Mark("good", ship, f"a ship of {len(ship)} fits", ship))
    return marks


class Coaching(PromptLine[Sitting]):
    def blank_call(self, state: Sitting) -> Call | None:
        return Call(state.target.rules) if state.asking else None

    def report(self, state: Sitting) -> Content:
        if state.stage is Stage.OVER:
            return Content.styled(_way_on(state), MUTED)
        if state.stage is Stage.EXAMPLE and (lesson := state.lesson):
            title = Content.assemble((f"{lesson.habit.label}. ", KEY), lesson.promise)
            way_on = f"Press Enter for {EXERCISES} exercises and a short run."
            return lines([title, Content.styled(way_on, MUTED)])
        way_on = HOW_TO_FIRE if state.asking else "Press Enter to go on."
        return Content(state.remark) or Content.styled(way_on, MUTED)


def _way_on(state: Sitting) -> str:
    if state.next_lesson is None:
        return "Press Enter to finish."
    if state.next_lesson is state.lesson:
        return "Press Enter to take the lesson again, with new exercises."
    return f"Press Enter for the next lesson: {state.next_lesson.habit.label}."
