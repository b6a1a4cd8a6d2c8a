"""What the history screen shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ...session.train.syllabus import Syllabus
from ...storage.database import Database
from ...storage.history import Entry, entries
from ...storage.papers import PaperRecord, stored_papers
from ...storage.puzzles import PuzzleEntry, puzzle_entries
from ...storage.statistics import Statistics, statistics


@dataclass(frozen=True, eq=False)
class HistoryState:
    """The stored games and their statistics for all games or for one rule set."""

    games: Sequence[Entry] = ()
    rule_sets: Sequence[Statistics] = ()
    puzzles: Sequence[PuzzleEntry] = ()
    papers: Sequence[PaperRecord] = ()
    syllabus: Syllabus = Syllabus()  # of the picked rule set's game
    rule_set_index: int = 0  # 0 stands for all games, and 1 for the first rule set

    @property
    def figures(self) -> Statistics | None:
        """The statistics of the rule set that is picked out, if one is."""
        return self.rule_sets[self.rule_set_index - 1] if self.rule_set_index else None

    @cached_property
    def ranked(self) -> list[Entry]:
        """The picked games that are finished and for the record, oldest first."""
        picked = self.figures.rule_set if self.figures else None
        return [
            game
            for game in reversed(self.games)
            if game.won is not None and game.ranked and picked in (None, game.rule_set)
        ]

    @cached_property
    def graded(self) -> list[Entry]:
        return [game for game in self.ranked if game.skill is not None]


def read_history(database: Database) -> HistoryState:
    with database.notices.on_failure():
        games, puzzles = entries(database), puzzle_entries(database)
        return HistoryState(games, statistics(games), puzzles, stored_papers(database))
    return HistoryState()
