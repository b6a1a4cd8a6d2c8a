import time
from datetime import UTC, date, datetime

import pytest

from battleship_textual.session import daily
from battleship_textual.session.game.choices import ChoiceError, Choices, first_attempt
from battleship_textual.session.review.replay import GameReplay
from battleship_textual.storage.history import dailies
from tests.games import played, posix_only, run, water

pytestmark = posix_only


@pytest.fixture
def set_clock(monkeypatch):
    """Sets the time, as it is in Los Angeles."""

    def set_to(day, hour):
        moment = datetime(2026, 3, day, hour).astimezone(UTC)
        monkeypatch.setattr(daily, "now", lambda: moment)
        monkeypatch.setattr(time, "time", moment.timestamp)

    monkeypatch.setenv("TZ", "PST8")
    time.tzset()
    yield set_to
    monkeypatch.undo()
    time.tzset()


def finish(database, **choices):
    record = first_attempt(database, Choices(daily=True, **choices).deal(), even_if_over=True)
    if record.cells:
        record = GameReplay(record).practice()
    return played(database, record, water(record)[:33]).record


@pytest.mark.parametrize(
    ("plays", "now", "streak"),
    [
        ([(2, 15), (3, 17)], (3, 18), 2),
        ([(2, 15), (2, 17), (3, 17)], (4, 12), 3),
        ([(2, 17), (4, 15)], (4, 15), 2),
        ([(2, 17), (3, 15), (4, 17)], (4, 18), 2),
        ([(2, 15)], (3, 23), 1),
        ([(2, 15)], (4, 1), 0),
        ([(2, 15), (4, 15)], (4, 15), 1),
    ],
)
def test_days_follow_each_other_by_utc_or_by_the_players_own(
    database, set_clock, plays, now, streak
):
    for moment in plays:
        set_clock(*moment)
        finish(database)
    set_clock(*now)
    assert daily.daily_streak(dailies(database)) == streak


def test_a_past_board_is_that_days_and_adds_nothing_to_the_streak(database, set_clock):
    set_clock(2, 9)
    then = Choices(daily=True).deal()
    set_clock(3, 9)
    assert finish(database, date=date(2026, 3, 2)).layout == then.layout
    assert daily.daily_streak(dailies(database)) == 0
    finish(database)
    assert (daily.daily_streak(dailies(database)), daily.until_next()) == (1, "7h 00m")
    with pytest.raises(ChoiceError, match="has not come yet"):
        Choices(daily=True, date=date(2026, 3, 4)).deal()


def test_an_assisted_first_attempt_adds_nothing(database):
    finish(database, open=True)
    finish(database)
    assert daily.daily_streak(dailies(database)) == 0


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--daily --date 2999-01-01", "not come yet"),
        ("--date 2026-01-01", "Add --daily"),
        ("--daily --date 1/2/26", "not a date"),
    ],
)
def test_a_bad_date_is_refused(flags, cause):
    result = run("deal", *flags.split())
    assert (result.returncode, cause in result.stderr.decode()) == (2, True)
