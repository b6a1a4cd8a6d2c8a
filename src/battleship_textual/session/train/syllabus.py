"""What there is to train today, what to do next, and when each drill returns.

A drill is a clear mistake from one of the player's games, asked again. Each right answer puts it
off for longer, until it retires. A wrong one brings it back the next day.
"""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from ...coach.habits import Habit
from ...coach.lessons import Lesson, lessons_for
from ...engine import CLASSIC, GAMES, Rules, plural
from ...storage import training
from ...storage.database import Database
from ...storage.training import Drill, DrillAnswer, Mistakes
from .. import daily

LATEST = 10  # games over which a habit's cost is averaged
ROUND = 10  # drills a day, at most
_GAPS = 1, 3, 7, 21  # days until a drill returns, after each right answer in a row


class Trend(NamedTuple):
    """The shots lost by breaking one habit, in each of the last ten games and the ten before."""

    earlier: Sequence[float]  # each the oldest first
    latest: Sequence[float]

    @property
    def cost(self) -> float:
        """The mean shots lost in the last ten games, to a tenth."""
        return _mean(self.latest)

    @property
    def change(self) -> float:
        """How much the cost has risen. It is 0 without earlier games."""
        return self.cost - _mean(self.earlier) if self.earlier else 0

    @property
    def words(self) -> str:
        """Say what breaking the habit costs, and what it used to. Say nothing without a game."""
        if not self.latest:
            return ""
        cost = f"costs you {self.cost:.1f} shots a game" if self.cost else "costs you nothing"
        way = "up" if self.change > 0 else "down"
        return f"{cost}, {way} from {_mean(self.earlier):.1f}" if self.change else cost


class Progress(NamedTuple):
    """The lessons passed in one game, and the mistakes in the player's latest games of it."""

    rules: Rules = CLASSIC  # the game's standard ones
    passed: frozenset[str] = frozenset()
    games: Sequence[tuple[str, Mistakes]] = ()  # each with its key, the latest first
    just_learned: frozenset[str] = frozenset()  # passed, and taken since the latest of those games

    @property
    def lessons(self) -> list[Lesson]:
        return [lesson for lesson in lessons_for(self.rules) if not lesson.left_out]

    @property
    def costliest(self) -> Lesson | None:
        """The lesson whose habit cost most in the last ten games, if any cost anything."""
        costly = (lesson for lesson in self.lessons if self.trend(lesson.habit).cost > 0)
        return max(costly, key=lambda lesson: self.trend(lesson.habit).cost, default=None)

    def trend(self, habit: Habit) -> Trend:
        lost = [mistakes.get(habit, (0, 0))[0] for _, mistakes in reversed(self.games)]
        return Trend(lost[:-LATEST], lost[-LATEST:])

    def example(self, habit: Habit) -> tuple[str, int]:
        """The key of the recent game in which a habit cost most, and the shot that shows it."""
        key, mistakes = max(self.games[:LATEST], key=lambda game: game[1].get(habit, (0, 0)))
        return key, mistakes[habit][1]


def read_progress(database: Database, rules: Rules | None = None) -> Progress:
    """Read the progress in the game that these rules belong to, or in that played most of late."""
    names = [rules.name] if rules else training.recent_names(database, 2 * LATEST)
    played = Counter(name for name in names if name in GAMES)
    name = max(played, key=played.__getitem__, default=CLASSIC.name)  # the latest wins a tie
    passed = frozenset(Habit) & training.passed_lessons(database, name)
    games = training.recent_mistakes(database, name, 2 * LATEST)
    taken = training.lessons_taken_since(database, name, games[0][0]) if games else set()
    return Progress(GAMES[name], passed, games, passed & taken)


def _mean(lost: Sequence[float]) -> float:
    return round(sum(lost) / len(lost), 1) if lost else 0


class NextStep(NamedTuple):
    """What every screen and command offers next: drills, a lesson, or else a fresh game."""

    rules: Rules
    drills: int = 0
    lesson: Lesson | None = None

    @property
    def wordings(self) -> list[str]:
        """The step's name, to follow "Next:", and then ever shorter names."""
        game = self.rules.name.title()
        if self.drills:
            return [f"{plural(self.drills, 'drill')} due"]
        if lesson := self.lesson:
            label, number = lesson.habit.label, f"lesson {lesson.number}"
            return [f"{game} {number}, {label}", label, f"{game} {number}"]
        return [f"a fresh game of {game}", "a fresh game"]

    @property
    def advice(self) -> str:
        """The step's name, and the command that takes it."""
        command = "train" if self.drills else f"play {self.rules.name}"
        if self.lesson:
            command = f"train {self.rules.name} --lesson {self.lesson.number}"
        return f"Next: {self.wordings[0]}. Run battleship {command}."


class Syllabus(NamedTuple):
    """The player's progress in one game, and today's drills, which come from all games."""

    progress: Progress = Progress()
    day: date | None = None  # on which it was read
    due: Sequence[Drill] = ()  # what is left of the day's round, in order
    answered: int = 0  # drills, that day
    wait: int | None = None  # days until the next drill, if none is due and one is to come
    ungraded: bool = False  # whether other games may yet bring drills

    @property
    def stale(self) -> bool:
        """Whether a new day has begun since this was read."""
        return self.day not in (None, local_day())

    @property
    def next_step(self) -> NextStep:
        """The drills that are due, else the lesson for the costliest habit, else a fresh game."""
        progress, lesson = self.progress, self.progress.costliest
        if self.due:
            return NextStep(progress.rules, drills=len(self.due))
        if lesson and lesson.habit in progress.just_learned:  # only a game can show if it helped
            lesson = None
        return NextStep(progress.rules, lesson=lesson)

    @property
    def drill_status(self) -> str:
        """Say how many drills are due, or else when the next is."""
        if self.due:
            return f"{plural(len(self.due), 'drill')} due today, from your own games."
        now = "Today's round is done." if self.answered else "No drill is due."
        if self.wait:
            when = "tomorrow" if self.wait == 1 else f"in {self.wait:,} days"
            return f"{now} The next drill comes {when}."
        if self.ungraded:
            return f"{now} Some games are still to be graded."
        return now if self.answered else f"{now} A clear mistake in a game may bring one."


def read_syllabus(database: Database, rules: Rules | None = None) -> Syllabus:
    """Choose today's round, and read the progress in a game, or in that played most of late."""
    day = local_day()
    answered = training.answered_on(database, day)
    waiting = [it for habit in Habit for it in training.due_drills(database, habit, day, ROUND)]
    due = _mixed([*waiting], ROUND - answered)
    # Drills that did not fit into today's round come tomorrow.
    next_day = day + timedelta(days=1) if waiting else training.next_due(database, day)
    wait = (next_day - day).days if next_day and not due else None
    progress = read_progress(database, rules)
    return Syllabus(progress, day, due, answered, wait, training.any_ungraded(database))


def reschedule(database: Database, drill: Drill, *, right: bool) -> None:
    """Store the first answer to a drill, which decides when it returns."""
    day, streak = local_day(), drill.streak + 1 if right else 0
    retires = streak > len(_GAPS)
    due = None if retires else day + timedelta(days=_GAPS[drill.streak] if right else 1)
    database.saver.save(DrillAnswer(drill._replace(streak=streak), day, due))


def local_day() -> date:
    """Return the date by the player's own clock, so that a new round comes overnight."""
    return daily.now().astimezone().date()


def _mixed(due: list[Drill], most: int) -> list[Drill]:
    """Choose a round: returning drills first, then the costliest, with the habits mixed."""
    chosen: list[Drill] = []
    taken: Counter[str] = Counter()

    def urgency(drill: Drill) -> tuple[bool, bool, float]:
        changes_habit = not chosen or drill.habit != chosen[-1].habit
        return drill.asked > 0, changes_habit, drill.lost / (1 + taken[drill.habit])

    while due and len(chosen) < most:
        chosen.append(max(due, key=urgency))
        due.remove(chosen[-1])
        taken[chosen[-1].habit] += 1
    return chosen
