"""A shot to try again, with the coach's answer hidden until it is found or asked for."""

from dataclasses import dataclass

from ...coach.habits import Picture
from ...coach.judging import Judgement
from ...coach.review import ShotReview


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
