"""What a review shows of each shot agrees with itself, in simulated games of every kind."""

import re
from random import Random

from battleship_textual import GAMES
from battleship_textual.cli.review import print_review
from battleship_textual.players.strategies import easy, hunter, play, random
from battleship_textual.session.game.choices import Choices
from battleship_textual.session.review.replay import GameReplay
from battleship_textual.tui.board.art import SIGNS
from battleship_textual.tui.review.state import ReviewState
from battleship_textual.tui.review.widgets import ShotNotes
from tests.driver import playing
from tests.stages import shots

# The shares of the coach's chance outside which a player would doubt each verdict.
CREDIBLE = {"best": (0.85, 1e9), "good": (0.55, 0.95), "fair": (0.3, 0.75), "poor": (0, 0.5)}


def moody(view, rng):
    return rng.choice([random, easy, hunter])(view, rng)


def simulated(game):
    record = Choices(game=game, seed=1).deal()
    fired = play(record.rules, record.layout, moody, Random(1))
    record.cells = [shot.cell for shot in fired][: record.rules.shots]
    return record


def doubt(text, verdict):
    """Check that a text explains a verdict that its two chances belie, and say which way."""
    chances = [float(figure) for figure in re.findall(r"([\d.]+)%", text)]
    if len(chances) < 2 or verdict not in CREDIBLE:
        return None
    (low, high), share = CREDIBLE[verdict], chances[0] / chances[1]
    if share < low:
        assert re.search(r"Less likely, but still [\w ]+\.", text), text
        return "kind"
    if share > high:
        assert re.search(r"Marked down because [\w ]+\.|You left the|so try the end", text), text
        return "harsh"
    return None


async def test_a_verdict_that_belies_its_chances_is_explained_and_a_legend_is_true(
    database, capsys
):
    printed, drawn, legends, states = set(), set(), 0, []
    for record in map(simulated, GAMES):
        replay, analysis = GameReplay(record), print_review(record, as_json=False)
        rows = re.findall(r"^ *\d+  .*%.*", capsys.readouterr().out, re.MULTILINE)
        assert len(rows) == len(record.cells)
        printed |= {doubt(row, row.split()[4]) for row in rows}
        states += [ReviewState(replay, step, analysis) for step in range(len(rows))]
    async with playing(database, shots(database, "e5")) as ui:
        await ui.press("v")
        await ui.coach()
        notes = ui.app.screen.query_one(ShotNotes)
        for state in states:
            notes.state = ui.board.state = state
            shown = notes.render_lines(notes.outer_size.region)
            text = " ".join(" ".join(line.text.strip("│ ") for line in shown).split())
            assert state.review.verdict in text
            drawn.add(doubt(text, state.review.verdict))
            painted = {ui.board.scene.look(cell).water for cell in range(100)} & SIGNS.keys()
            assert painted == {mark.paint for mark in state.marks}
            for mark in state.picture_marks:
                assert mark.meaning in text
                legends += 1
    assert printed == drawn == {"kind", "harsh", None}
    assert legends > 50
