"""What the review screen shows: a game at one step, and any try at a better shot there."""

from dataclasses import dataclass
from functools import cached_property

from ...coach.habits import Picture
from ...coach.judging import Judgement
from ...coach.review import ShotReview, Summary
from ...engine import Shot
from ...odds import Odds
from ...session.review.replay import Analysis, Replay
from ...session.state import BoardState
from ..board.art import RINGS
from ..board.scene import Mark, coach_marks


@dataclass(frozen=True)
class Attempt:
    """A shot of a game, and the player's latest try at a better one."""

    played: ShotReview
    cell: int | None = None
    judgement: Judgement | None = None  # of `cell`
    given_up: bool = False
    tries: int = 0

    @property
    def same(self) -> bool:
        """Whether the try is the very shot that was fired in the game."""
        return self.cell == self.played.shot.cell

    @property
    def right(self) -> bool:
        """Whether the try was good, or at least mended a clear mistake and made none of its own."""
        tried = self.judgement
        if tried is None or self.same:
            return False
        return tried.good or (self.played.matters and not tried.matters)

    @property
    def done(self) -> bool:
        """Whether the answer may show."""
        return self.right or self.given_up

    @property
    def explained(self) -> Judgement | None:
        """The shot to explain: the wrong try, or once the answer shows, the shot of the game."""
        return self.played if self.done else self.judgement

    @property
    def words(self) -> str | None:
        """What is wrong with that shot. After a first wrong try, this names no better cell."""
        why = self.explained.why if self.explained else None
        if why and self._holds_back:
            return why.fault
        return self.explained.reason if self.explained else None

    @property
    def picture(self) -> Picture | None:
        picture = self.explained.picture if self.explained else None
        return picture.without_answer() if picture and self._holds_back else picture

    @property
    def _holds_back(self) -> bool:
        return self.tries == 1 and not self.done


@dataclass(frozen=True, eq=False)
class ReviewState:
    """A game at one step. Step n is before shot n + 1, and the last step is the end."""

    replay: Replay
    step: int = 0
    analysis: Analysis = Analysis()
    heat: Odds | None = None  # the latest map stays until the next comes, or it would flicker
    own_board: bool = False
    seeking: bool = False  # the key moments are to open as soon as the coach has found them
    attempt: Attempt | None = None  # at this step's shot

    @property
    def stepping(self) -> bool:
        """Whether the game is being stepped through, with nothing hidden."""
        return not (self.seeking or self.attempt)

    @property
    def moments(self) -> list[int]:
        """The steps of the key moments, the costliest habit first."""
        return [moment.number - 1 for moment in self.summary.moments] if self.summary else []

    @property
    def summary(self) -> Summary | None:
        """What the shots add up to, once they are all reviewed."""
        return self.analysis.summary if self.reviewed else None

    @property
    def reviewed(self) -> bool:
        return len(self.analysis.shots) == len(self.replay.moves)

    @property
    def remark(self) -> str | None:
        """What the coach says of this shot. It repeats itself for a key moment or a note."""
        if self.review is None:
            return None
        in_full = self.step in self.moments or (self.review.note and self.review.reason)
        return self.review.reason if in_full else self.review.remark

    @cached_property
    def marks(self) -> list[Mark]:
        """The rings of the two shots and the coach's picture, as far as they may show."""
        rules, attempt, review = self.replay.view.rules, self.attempt, self.review
        if self.shot is None or self.seeking:
            return []
        own, coach = self.shot.cell, review.better if review else None
        if attempt is None:
            picture = review.picture if review and self.remark else None
            return coach_marks(rules, picture, coach=coach, own=own)
        if attempt.cell is not None and not attempt.done:
            return coach_marks(rules, attempt.picture, own=attempt.cell, whose="Your try")
        answer = coach if attempt.done else None
        return coach_marks(rules, attempt.picture, coach=answer, own=own, whose="In the game")

    @property
    def picture_marks(self) -> list[Mark]:
        """The marks other than the rings. They take the place of the heat map."""
        return [mark for mark in self.marks if mark.paint not in RINGS]

    @property
    def shot(self) -> Shot | None:
        """The shot about to be fired, or None at the end."""
        moves = self.replay.moves
        return moves[self.step].shot if self.step < len(moves) else None

    @property
    def review(self) -> ShotReview | None:
        """The coach's view of that shot, once it has got so far."""
        shots = self.analysis.shots
        return shots[self.step] if self.step < len(shots) else None

    @cached_property
    def target(self) -> BoardState:
        """What the player knew when choosing it."""
        return self.replay.target(self.step)

    @cached_property
    def own(self) -> BoardState | None:
        return self.replay.own(self.step)

    @property
    def replies(self) -> tuple[Shot, ...]:
        """The computer's shots since the step before."""
        before = self.replay.own(self.step - 1)
        return self.own.view.shots[len(before.view.shots) :] if self.own and before else ()
