"""What the paper screen shows."""

from dataclasses import dataclass

from ...coach.habits import Hint
from ...odds import Odds
from ...session.paper.play import PaperState
from ...session.state import BoardState, LogEntry, Tone


@dataclass(frozen=True, eq=False)
class AdvisedPaper:
    """A game on paper, with the latest advice to arrive."""

    paper: PaperState
    heat: Odds | None = None
    best: Hint | None = None

    @property
    def target(self) -> BoardState:
        return self.paper.board

    @property
    def log(self) -> list[LogEntry]:
        shots = enumerate(self.target.view.shots, 1)
        return [LogEntry(Tone(shot.answer.value), (), shot, number=at) for at, shot in shots]
