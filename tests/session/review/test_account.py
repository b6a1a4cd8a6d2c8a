"""Par, mistakes and luck add up, in every game and wherever they are shown."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from battleship_textual import GAMES, View, forecast
from battleship_textual.cli import main
from battleship_textual.coach.review import Summary
from battleship_textual.engine.match import Turns
from battleship_textual.session.game.choices import Choices
from battleship_textual.session.game.sharing import share_text
from battleship_textual.session.review.account import Account, coach_wins, skill_note
from battleship_textual.session.review.replay import GameReplay
from tests.games import played, ships, water

SUM = re.compile(r"Par (\d+) \+ (\d+) for mistakes ([+-] \d+) for (bad |good |)luck = (\d+) shots?")


def summary(par=44.0, lost=7.0, needed=61.0, fired=61, random_lost=25.0):
    return Summary(par, lost, needed, fired, random_lost, 0, (), (), True)


@given(st.floats(1, 99), st.floats(0, 99), st.floats(1, 99))
def test_the_rounded_figures_add_up_and_stay_near_the_true_ones(par, lost, needed):
    account = Account.of(exact := summary(par, lost, needed))
    par, mistakes, luck, kind, total = SUM.fullmatch(str(account)).groups()
    assert int(par) + int(mistakes) + int(luck.replace(" ", "")) == int(total)
    assert kind == ("" if luck == "+ 0" else "bad " if "+" in luck else "good ")
    assert abs(account.luck - exact.luck) <= 1.5


def test_the_words():
    assert str(Account.of(summary())) == "Par 44 + 7 for mistakes + 10 for bad luck = 61 shots"
    assert Account.of(summary()).course() == ""
    cut_short = Account.of(summary(needed=51.2, fired=33))
    assert cut_short.course() == "You were on course for 51 shots, and had 33."


@pytest.mark.parametrize(
    ("game", "lost", "random_lost", "note"),
    [
        ("admiral", 2, 2.9, "Admiral is mostly luck: random fire would have cost only 3 shots."),
        (
            "classic",
            1,
            1.2,
            "So short a game is mostly luck: random fire would have cost only 1 shot.",
        ),
        ("admiral", 0.1, 2.9, ""),
        ("classic", 7, 9, ""),
    ],
)
def test_a_low_skill_that_rests_on_a_few_shots_is_explained(game, lost, random_lost, note):
    assert skill_note(GAMES[game], summary(lost=lost, random_lost=random_lost)) == note


@pytest.mark.parametrize(
    "choices",
    [*({"game": game, "shots": 14} for game in GAMES), {"vs": "normal", "turns": Turns.SALVO}],
)
def test_the_json_adds_up_and_agrees_with_the_library(database, capsys, choices):
    record = Choices(seed=2, **choices).deal()
    session = played(database, record, [])
    for cell in [*record.layout[0], *water(record)]:
        if not session.match.over:
            session.fire(cell)
    main(["review", "--json"])
    review, view = json.loads(capsys.readouterr().out), session.state.target.view
    assert review["par"] + review["lost"] - review["luck"] == pytest.approx(review["needed"])
    assert review["needed"] == pytest.approx(len(view.shots) + forecast(view))
    assert review["par"] == pytest.approx(forecast(View(view.rules)))
    for number, shot in enumerate(review["shots"], 1):
        assert shot["forecast"] == pytest.approx(forecast(View(view.rules, view.shots[:number])))
    assert review["shots"][-1]["win_chance"] == (None if record.duel else 0)


def test_a_won_game_needs_its_shots_and_the_luck_of_each_adds_up_to_its_own(database):
    record = Choices(seed=1).deal()
    session = played(database, record, water(record)[:4] + ships(record))
    *_, analysis = GameReplay(record).review()
    whole = analysis.summary
    assert (whole.needed, analysis.shots[-1].forecast.win_chance) == (14, 1)
    assert sum(shot.luck for shot in analysis.shots) == pytest.approx(whole.luck)
    assert SUM.fullmatch(share_text(session, whole).splitlines()[2]).group(4, 5) == ("good ", "14")


def test_the_coach_is_not_said_to_lose_a_game_that_a_pupil_always_wins():
    assert coach_wins(GAMES["seven"]) == "The coach wins nearly all such games."
