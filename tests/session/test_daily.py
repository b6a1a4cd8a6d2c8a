import time
from datetime import UTC, date, datetime, timedelta

import pytest

from battleship_textual.puzzle.generating import generate
from battleship_textual.session import daily
from battleship_textual.session.game.choices import ChoiceError, Choices, first_attempt
from battleship_textual.session.puzzle.choices import daily_puzzle
from battleship_textual.session.review.replay import GameReplay
from tests.games import played, posix_only, run, water
from tests.stages import solved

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
    assert daily.read_dailies(database).streak == streak


def test_a_past_board_is_that_days_and_adds_nothing_to_the_streak(database, set_clock):
    set_clock(2, 9)
    then = Choices(daily=True).deal()
    set_clock(3, 9)
    assert finish(database, date=date(2026, 3, 2)).layout == then.layout
    assert daily.read_dailies(database).streak == 0
    finish(database)
    assert (daily.read_dailies(database).streak, daily.until_next()) == (1, "7h 00m")
    with pytest.raises(ChoiceError, match="has not come yet"):
        Choices(daily=True, date=date(2026, 3, 4)).deal()


def test_an_assisted_first_attempt_adds_nothing(database):
    finish(database, open=True)
    finish(database)
    assert daily.read_dailies(database).streak == 0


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


@pytest.mark.parametrize(("minutes_after_midnight", "streak"), [(-5, 2), (5, 2), (90, 0)])
def test_the_puzzle_keeps_the_streak_unless_it_is_begun_after_its_day(
    database, set_clock, monkeypatch, minutes_after_midnight, streak
):
    set_clock(1, 9)
    finish(database)
    begun = datetime(2026, 3, 3, tzinfo=UTC) + timedelta(minutes=minutes_after_midnight)
    monkeypatch.setattr(time, "time", begun.timestamp)
    solved(database, daily_puzzle(date(2026, 3, 2)))
    set_clock(3, 9)
    assert daily.read_dailies(database).streak == streak


@pytest.mark.parametrize(
    ("day", "number"),
    [(date(2026, 1, 1), "#1"), (date(2027, 1, 1), "#366"), (date(2025, 12, 31), "2025-12-31")],
)
def test_the_days_are_numbered(day, number):
    assert daily.day_number(day) == number


def test_a_days_puzzle_has_its_date_for_a_seed():
    assert daily_puzzle(date(2026, 3, 1)).puzzle == generate(10, "easy", 20260301)
