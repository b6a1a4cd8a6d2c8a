"""Grading in the background, by a real process."""

import asyncio
import math
import re
import subprocess
import sys
from unittest.mock import Mock

import pytest

from battleship_textual.session.game.choices import Choices
from battleship_textual.storage.history import entries
from battleship_textual.storage.statistics import statistics
from battleship_textual.tui.common import grading, notices
from tests.driver import playing
from tests.games import played

pytestmark = pytest.mark.usefixtures("few_cells")


def finish(database, seed):
    played(database, Choices(seed=seed, shots=3).deal(), [0, 44, 99])


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.02)


async def test_the_history_gets_its_grades_and_the_player_hears_of_damage(database, monkeypatch):
    monkeypatch.setattr(grading, "_IDLE_SECONDS", 0.2)
    for seed in range(3):
        finish(database, seed)
    database.write(lambda file: file.execute("UPDATE games SET layout = '7' WHERE id = 3"))
    async with playing(database) as ui:
        monkeypatch.setattr(ui.app, "notify", notify := Mock(wraps=ui.app.notify))
        await ui.press("g")
        history = ui.app.screen
        await until(lambda: sum(game.skill is not None for game in history.state.games) == 2)
        for shown, stored in zip(history.state.games[-2:], entries(database), strict=True):
            assert shown == stored._replace(luck=pytest.approx(stored.luck))
        assert history.state.rule_sets[0].graded == 2
        assert "1 saved game is damaged" in ui.text
        assert all(math.isfinite(call.kwargs["timeout"]) for call in notify.call_args_list)
        assert notify.called
        monkeypatch.setattr(notices, "_READING_SECONDS", 0.01)
        await ui.press("right down")
        await until(lambda: "damaged" not in ui.text)
        assert re.search(rf"Skill +{statistics(entries(database))[0].skill:.0%}", ui.text)


async def test_a_key_puts_the_grading_off(database, monkeypatch):
    clock, start = Mock(), Mock(side_effect=OSError)
    clock.monotonic.return_value = 0
    monkeypatch.setattr(grading, "time", clock)
    monkeypatch.setattr(grading, "_IDLE_SECONDS", 0.05)
    monkeypatch.setattr(asyncio, "create_subprocess_exec", start)
    async with playing(database) as ui:
        clock.monotonic.return_value = 0.04
        await ui.press("down")
        clock.monotonic.return_value = 0.08
        await asyncio.sleep(0.2)
        assert not start.called
        clock.monotonic.return_value = 0.1
        await until(lambda: start.called)


@pytest.mark.parametrize(("requests", "graded"), [(1, False), (99, True)])
def test_the_process_does_only_what_is_asked_and_ends_with_its_input(database, requests, graded):
    finish(database, 1)
    command = [sys.executable, "-m", "battleship_textual.session.review.grading", database.path]
    subprocess.run(command, input=b"\n" * requests, stdout=subprocess.PIPE, check=True, timeout=60)
    assert (entries(database)[0].skill is not None) == graded
