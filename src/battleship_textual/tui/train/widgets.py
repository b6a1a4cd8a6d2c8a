"""An exercise's board, and the coach's words beside and below it."""

from textual.content import Content
from textual.reactive import var

from ...coach.lessons import EXERCISES, LESSONS
from ...engine.notation import cell_name
from ...session.train.sitting import Sitting
from ..board import layers
from ..board.scene import Battle, Layer
from ..board.steered import SteeredBoard
from ..common.calls import Call
from ..common.prompt import HOW_TO_FIRE, PromptLine
from ..common.readout import BAD, GOOD, KEY, MUTED, Readout, frame, lines


class ExerciseBoard(SteeredBoard):
    """The position, with the coach's picture once there is something to explain."""

    state: var[Sitting | None] = var(None)

    def watch_state(self, state: Sitting | None) -> None:
        if state is None:
            return
        rules, shown = state.target.rules, list[Layer]()
        if state.reason:
            shown.append(layers.picture(rules, state.reason.picture))
        if not (state.asking or state.example):
            shown.append(layers.pinned([state.exercise.best], water="mark"))
        self.cursor = state.cell  # the board may change its size
        self.scene = Battle(state.target, shown)
        if state.asking and state.cell is None:
            # On a cell that was fired at, one Enter too many costs nothing. A miss hides least.
            shots = sorted(state.target.view.shots, key=lambda shot: not shot.hit)
            self.cursor = shots[-1].cell if shots else 0


class Task(Readout[Sitting]):
    """The lesson's words, what to do or how a try came out, and at the end the summary."""

    DEFAULT_CLASSES = "panel"

    def describe(self, state: Sitting) -> Content:
        """The lesson, the question or the outcome, under the score so far."""
        self.set_class(state.passed if state.over else state.right, "-right")
        marks = ["✓" if right else "✗" for right in state.firsts]
        score = " ".join(marks + ["·"] * (len(state.exercises) - len(marks)))
        if state.over:
            frame(self, ["Summary"], [score])
            first, *others = state.summary
            return _paragraphs([Content.styled(first, "bold"), *map(Content, others)])
        if state.example and state.habit:
            frame(self, [f"Lesson {state.habit.number}"])
            return _paragraphs([Content(LESSONS[state.habit].text), _legend(state)])
        frame(self, [state.heading], [score])
        source = Content.styled(f"From {state.moment.source}", MUTED) if state.moment else None
        return _paragraphs([_outcome(state), _legend(state), source])


def _paragraphs(parts: list[Content | None]) -> Content:
    return Content("\n\n").join(filter(None, parts))


def _outcome(state: Sitting) -> Content:
    rules = state.target.rules
    best = (f"»{cell_name(rules, state.exercise.best)}«", GOOD)
    coach = Content.assemble("The coach: ", best)
    if state.given_up:
        return coach
    if state.cell is None:
        return Content.styled(state.task, "bold")
    name = cell_name(rules, state.cell)
    if state.right:
        return lines([Content.styled(f"{name} is right!", GOOD), coach])
    return Content.styled(f"Not {name}. Try another.", BAD)


def _legend(state: Sitting) -> Content | None:
    """What the picture shows, under the name of its habit unless the lesson has just named it."""
    if state.reason is None:
        return None
    pinned = [] if state.asking or state.example else [state.exercise.best]
    legend = Content.styled(state.reason.picture.legend(*pinned), MUTED)
    return (
        legend if state.example else lines([Content.styled(state.reason.habit.label, KEY), legend])
    )


class Coaching(PromptLine[Sitting]):
    """The reason for a verdict, or else how to go on."""

    def blank_call(self, state: Sitting) -> Call | None:
        """An answer can be typed like any shot."""
        return Call(state.target.rules) if state.asking else None

    def report(self, state: Sitting) -> Content:
        """The line for this stage of the sitting."""
        if state.over:
            return Content.styled(_way_on(state), MUTED)
        if state.example and state.habit:
            title = Content.assemble((f"{state.habit.label}. ", KEY), LESSONS[state.habit].worth)
            return lines([title, Content.styled(f"Press Enter for {EXERCISES} exercises.", MUTED)])
        return Content(state.remark) or Content.styled(HOW_TO_FIRE, MUTED)


def _way_on(state: Sitting) -> str:
    if state.sequel is None:
        return "Press Enter to finish."
    if state.sequel is state.habit:
        return "Press Enter to take the lesson again, with new exercises."
    return f"Press Enter for the next lesson: {state.sequel.label}."
