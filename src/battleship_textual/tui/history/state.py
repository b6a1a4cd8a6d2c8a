"""What the history screen shows."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...storage.history import Entry
from ...storage.statistics import Statistics


@dataclass(frozen=True, eq=False)
class HistoryState:
    """The stored games and their statistics, with the one of each that is picked out."""

    games: Sequence[Entry] = ()
    rule_sets: Sequence[Statistics] = ()
    game_index: int = 0
    rule_set_index: int = 0

    @property
    def game(self) -> Entry | None:
        """The game that is picked out."""
        return self.games[self.game_index] if self.games else None

    @property
    def figures(self) -> Statistics | None:
        """The statistics of the rule set that is picked out."""
        return self.rule_sets[self.rule_set_index] if self.rule_sets else None
