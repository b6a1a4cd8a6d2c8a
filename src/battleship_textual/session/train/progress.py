"""How far the player has come with each habit in one game."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...coach.habits import Habit
from ...coach.lessons import Lesson, lessons_for
from ...engine.presets import CLASSIC, GAMES
from ...engine.rules import Rules
from ...storage.database import Database
from ...storage.grades import Mistakes, recent_mistakes, recent_names
from ...storage.training import lessons_taken_since, passed_lessons

LATEST = 10  # games over which a habit's cost is averaged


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
    names = [rules.name] if rules else recent_names(database, 2 * LATEST)
    played = Counter(name for name in names if name in GAMES)
    name = max(played, key=played.__getitem__, default=CLASSIC.name)  # the latest wins a tie
    passed = frozenset(Habit) & passed_lessons(database, name)
    games = recent_mistakes(database, name, 2 * LATEST)
    taken = lessons_taken_since(database, name, games[0][0]) if games else set()
    return Progress(GAMES[name], passed, games, passed & taken)


def _mean(lost: Sequence[float]) -> float:
    return round(sum(lost) / len(lost), 1) if lost else 0
