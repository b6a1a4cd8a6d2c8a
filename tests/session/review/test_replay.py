"""A review that is made piece by piece."""

from random import Random

import pytest

from battleship_textual.engine.match import Turns
from battleship_textual.session.game.choices import Choices
from battleship_textual.session.game.play import Session
from battleship_textual.session.review.replay import GameReplay


@pytest.mark.parametrize(
    "choices",
    [
        Choices(seed=1),
        Choices(game="seven", seed=1),
        *(Choices(seed=1, vs="normal", turns=turns) for turns in Turns),
    ],
)
def test_a_review_after_every_shot_ends_as_one_of_the_whole_game_does(database, choices):
    session, reviewed = Session(choices.deal(), database), []
    cells = Random(1).sample(range(100), 20)
    for cell in [*cells[:10], cells[0], *cells[10:]]:
        session.fire(cell)
        *_, analysis = GameReplay(session.record).review(reviewed)
    assert len(reviewed) > 10
    assert analysis == [*GameReplay(session.record).review()][-1]
