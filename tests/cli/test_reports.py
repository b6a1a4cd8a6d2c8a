"""The worded reports of `stats` and `review`."""

import io
import re

import pytest

from battleship_textual.cli import main
from battleship_textual.session.game.choices import Choices
from tests.games import board_file, played, sample, ships, water

BARS = "[▁▂▃▄▅▆▇█]"
STATS = [
    r"Admiral 10x10",
    r"  Skill        \d+%",
    r"  Skill covers 2 of 3 games",
    r"  Played       3 \(3 for the record\)",
    r"  Won          2 \(67%\)",
    r"  Win streak   2 \(best 2\)",
    r"  Best scores  23, 13 \(shots left\)",
    r"  Hit rate     32% of shots hit",
    rf"  Skill trend  {BARS}{{2}}",
    r"Costliest habit in \w+: [\w ]+\. Breaking it costs you \d+\.\d shots a game\.",
    r"Next: [\w ,]+\. Run battleship train[\w -]*\.",
    r"Daily streak: 1",
    r"Not graded yet: 1 game\. Run battleship stats --grade\.",
]
SUMMARY = [
    r"Skill: \d+%",
    r"Par 60 \+ \d+ for mistakes [+-] \d+ for (good |bad )?luck = \d+ shots",
    r"You were on course for \d+ shots, and had 3\.",
    r"Wasted: (none|\d+ shots?)",
    r"Costliest shots: \d+(, \d+)*",
    r"Key moment: shot 2, J10\. Finish what you hit\. You left the hit at B4\..*",
]
REVIEW = [
    r"Admiral 10x10, 3 shots",
    *SUMMARY,
    r"Shot  Cell    Answer Chance  Verdict Better",
    r"   2  J10     miss +[\d.]+%  [a-z]+ +[A-J]\d+ \([\d.]+%\)\. [A-Z].*\.",
]


@pytest.fixture
def missing(capsys, monkeypatch):
    """Run a command, and list the forms that not exactly one line of its output has."""

    def call(forms, *arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        assert main(arguments) == 0
        lines = capsys.readouterr().out.splitlines()
        return [form for form in forms if sum(bool(re.fullmatch(form, x)) for x in lines) != 1]

    return call


def test_stats(database, missing):
    for seed, misses in enumerate([33, 10]):
        record = Choices(seed=seed).deal()
        played(database, record, water(record)[:misses] + ships(record))
    assert missing([r"  Skill        -", r"  Skill trend  -"], "stats") == []
    assert missing([r"  Skill covers.*"], "stats", "--grade") == [r"  Skill covers.*"]
    daily = Choices(daily=True).deal()
    played(database, daily, ships(daily))
    assert missing(STATS, "stats") == []


def test_review(database, missing):
    played(database, sample(shots=3), [13, 99, 14])
    assert missing(REVIEW, "review") == []


def test_the_review_in_line_mode(missing):
    game = "play", "--board", board_file("admiral"), "--shots", "3"
    assert missing(SUMMARY, *game, typed="B4\nJ10\nB5\nreview\n") == []


def test_a_pipe_gets_what_a_terminal_does_and_no_wins_that_were_certain(
    database, capsys, monkeypatch
):
    record = Choices(game="classic", seed=1).deal()
    played(database, record, ships(record))
    main(["stats", "--grade"])
    piped = capsys.readouterr().out
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    assert (main(["stats"]), capsys.readouterr().out) == (0, piped)
    assert ("Played" in piped, "Won" in piped, "Win streak" in piped) == (True, False, False)
