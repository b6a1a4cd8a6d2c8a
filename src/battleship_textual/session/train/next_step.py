"""The one thing to do next, which every screen and command takes from here. No numpy here."""

from typing import NamedTuple

from ...coach.lessons import Lesson
from ...engine.describe import plural
from ...engine.rules import Rules
from .syllabus import Syllabus


class NextStep(NamedTuple):
    """The NextStep is some drills or a lesson, or with neither a fresh game."""

    rules: Rules
    drills: int = 0
    lesson: Lesson | None = None

    @property
    def wordings(self) -> list[str]:
        """Name the step in words that can follow "Next:", and then in ever fewer."""
        game = self.rules.name.title()
        if self.drills:
            return [f"{plural(self.drills, 'drill')} due"]
        if lesson := self.lesson:
            label, number = lesson.habit.label, f"lesson {lesson.number}"
            return [f"{game} {number}, {label}", label, f"{game} {number}"]
        return [f"a fresh game of {game}", "a fresh game"]

    @property
    def advice(self) -> str:
        """Name the step, and the command that takes it."""
        command = "train" if self.drills else f"play {self.rules.name}"
        if self.lesson:
            command = f"train {self.rules.name} --lesson {self.lesson.number}"
        return f"Next: {self.wordings[0]}. Run battleship {command}."


def next_step(syllabus: Syllabus) -> NextStep:
    """Choose the drills that are due, else the lesson for the costliest habit, else a game."""
    progress = syllabus.progress
    if syllabus.due:
        return NextStep(progress.rules, drills=len(syllabus.due))
    lesson = progress.costliest
    if lesson and lesson.habit in progress.just_learned:  # only a game can show whether it helped
        lesson = None
    return NextStep(progress.rules, lesson=lesson)
