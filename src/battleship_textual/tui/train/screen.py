"""The screen on which a lesson or a round of drills is worked through."""

from asyncio import to_thread
from collections.abc import Callable, Sequence
from functools import partial

from textual import on, work
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content

from ...coach.lessons import EXERCISES, Lesson
from ...engine import ShotError
from ...session.coaching import MARKS
from ...session.train.drills import moments_of
from ...session.train.sitting import (
    Sitting,
    Stage,
    begin_lesson,
    begin_round,
    progress_in,
    save_answer,
)
from ...storage.database import Database
from ...storage.training import Drill
from ..board.scene import Battle, Mark, coach_marks, legend, marked, shot_effects
from ..board.steered import SteeredBoard
from ..common import keymap
from ..common.controls import KeyButton
from ..common.keys import PAGE_KEYS, command
from ..common.navigation import Review
from ..common.panels import FleetPanel
from ..common.prompt import HOW_TO_FIRE, Call, PromptLine, PromptPage, Typing
from ..common.screens import STYLES
from ..common.text import BAD, GOOD, KEY, MUTED, STATE, Panel, lines, set_titles
from ..common.work import HOLDS_INPUT, errors_shown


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


class ExerciseScreen(PromptPage[Sitting | None]):
    """One position after another, each asking for a good shot."""

    CSS_PATH = STYLES / "train.tcss"
    BINDINGS = [
        command("enter,space", "fire", "Fire", "Fire at the cursor"),
        command("enter,space", "next", "Next", "Go on"),
        keymap.ANSWER.bind("give_up", "Show the answer"),
        keymap.REVIEW.bind("review", "Review the game that this is from"),
        *PAGE_KEYS,
    ]

    def __init__(self, database: Database, subject: Lesson | Sequence[Drill]) -> None:
        super().__init__(None, ExerciseBoard(), Coaching)
        self._database, self._subject = database, subject

    def panels(self) -> ComposeResult:
        yield Task().data_bind(STATE)
        yield FleetPanel[Sitting]().data_bind(STATE)
        # Each keeps its place, so that a second click never lands on the other.
        with HorizontalGroup(id="ways"):
            yield KeyButton(*keymap.ANSWER, "screen.give_up", id="give_up", focus=False)
            yield KeyButton("enter", "Next", "screen.next", id="next", focus=False)

    def on_mount(self) -> None:
        self.query_one("#body").loading = True
        if isinstance(self._subject, Lesson):
            self._take_lesson(self._subject)
            return
        with self._database.notices.on_failure():
            if moments := moments_of(self._database, self._subject):
                self._advance(partial(begin_round, moments))
                return
        self.call_later(self.dismiss)

    def _take_lesson(self, lesson: Lesson) -> None:
        record = progress_in(self._database, lesson)
        self._advance(partial(begin_lesson, lesson, record))

    @work(group=HOLDS_INPUT)
    async def _advance(self, step: Callable[[], Sitting]) -> None:
        with errors_shown(self):
            sitting = await to_thread(step)
            if self.state and self.state.asking:
                save_answer(self._database, self.state, sitting)
            self.state = sitting
            self.query_one("#body").loading = False
        if self.state is None:  # the coach could not even begin
            self.dismiss()

    def watch_state(self, state: Sitting) -> None:
        self.refresh_bindings()
        self.query_one(".side").set_class(state.stage is Stage.EXAMPLE, "-example")
        for action in ("give_up", "next"):
            self.query_one(f"#{action}").disabled = not self.check_action(action, ())

    @property
    def question(self) -> object:
        """Each exercise, verdict and summary waits for a key or click of its own."""
        return self.state

    def explanation(self) -> tuple[str, Sequence[str]]:
        scoring = "Any good shot is right, whether or not it hits. Only the first try counts."
        if self.state and (lesson := self.state.lesson):
            return lesson.habit.label, [lesson.text, scoring, *MARKS]
        return "Drills", ["Each is a key moment of one of your games.", scoring, *MARKS]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Offer what suits a question, or its answer. A review would give an open drill away."""
        state = self.state
        asking, scored = bool(state and state.asking), bool(state and state.scored)
        return {
            "fire": asking,
            "give_up": asking and not (state and state.in_run),
            "next": bool(state) and not asking,
            "review": scored and bool(state and state.moment),
        }.get(action, True)

    @on(ExerciseBoard.Chosen)
    def action_fire(self) -> None:
        if self.state and self.state.asking and self.board.cursor is not None:
            try:
                self._advance(partial(self.state.tried, self.state.check(self.board.cursor)))
            except ShotError as refusal:
                self.prompt.typing = Typing(question=str(refusal))

    def action_give_up(self) -> None:
        if self.state:
            self._advance(partial(self.state.tried, None))

    def action_next(self) -> None:
        """Go on to the next exercise or lesson, or leave after the last."""
        if self.state and self.state.stage is not Stage.OVER:
            self._advance(self.state.advanced)
        elif self.state and (lesson := self.state.next_lesson):
            self._take_lesson(lesson)
        else:
            self.dismiss()

    def action_review(self) -> None:
        if self.state and (moment := self.state.moment):
            self.post_message(Review(moment.record, moment.drill.shot - 1))
