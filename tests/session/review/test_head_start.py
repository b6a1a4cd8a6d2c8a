"""The process that reviews a resumed game."""

from random import Random
from subprocess import Popen

import pytest

from battleship_textual.engine.match import Turns
from battleship_textual.session.game.choices import Choices
from battleship_textual.session.review import head_start
from battleship_textual.session.review.replay import GameReplay
from tests.games import played


def some_shots(database, **choices):
    record = Choices(seed=1, **choices).deal()
    played(database, record, Random(1).sample(range(100), 20))
    return GameReplay(record)


@pytest.mark.parametrize(
    "choices",
    [{"game": "russian"}, {"game": "seven", "vs": "easy", "turns": Turns.SALVO}],
)
def test_it_gives_the_reviews_that_the_app_would(database, choices):
    replay = some_shots(database, **choices)
    *_, analysis = replay.review()
    assert len(analysis.shots) > 10
    assert tuple(head_start.start_review(replay.view, replay.known)) == analysis.shots


def test_it_ends_when_its_results_are_no_longer_wanted(database, monkeypatch):
    started = []

    def watched(*arguments, **options):
        started.append(Popen(*arguments, **options))
        return started[0]

    monkeypatch.setattr(head_start, "Popen", watched)
    replay = some_shots(database, game="numbers")
    results = head_start.start_review(replay.view, replay.known)
    assert next(results).number == 1
    del results
    assert started[0].returncode is not None
