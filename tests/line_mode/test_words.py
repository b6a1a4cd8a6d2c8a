import io
import re
import sys
import tracemalloc

import pytest

from battleship_textual import GAMES, Game, View
from battleship_textual.cli import main
from battleship_textual.engine.notation import cell_name
from battleship_textual.line_mode.boards import describe
from battleship_textual.line_mode.console import MAX_LINE, Console
from battleship_textual.session.coaching import CoachError, odds_for
from battleship_textual.session.game.choices import Choices
from battleship_textual.storage.database import Database
from battleship_textual.storage.history import entries
from tests.games import board_file, played, posix_only, sample, ships, water
from tests.terminal import BATTLESHIP, Terminal


@pytest.fixture
def play(monkeypatch, capsys):
    def call(game, flags, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert main(["play", game, "--board", board_file(game), *flags.split()]) == 0
        return capsys.readouterr()

    return call


def test_brief_gives_the_answer_first_and_the_words_tell_the_rest(play):
    calls = "C1", "C2", "B3", "E6", "board", "ROW c", "row 4", "row z", "status"
    answers = play("admiral", "--brief", *calls).out.split("Call a cell: \n")
    assert answers[1] == "Unfortunately, you missed.\nShots left: 32\n"
    assert answers[5:10] == [
        "Row B: hit at B3.\nRow C: miss at C1 to C2.\nRow E: sunk at E6.\n"
        "Every other cell is unopened.\n",
        "Row C: miss at C1 to C2; 8 cells unopened.\n",
        "Row D: 10 cells unopened.\n",
        "Name a row, from row A to row J.\n",
        "4 shots made, 29 left. 1 of 4 sunk.\nYour last shot: sunk at E6.\n"
        "Admiral 10x10, in hidden mode.\n",
    ]


def test_fleet_claims_no_more_than_the_answers_tell(play):
    assert "Dinghy, length 1, sunk." in play("admiral", "", "E6", "fleet").out
    record = sample("numbers")
    output = play("numbers", "", "26", "27", "fleet").out
    assert {25, 26} == set(record.layout[-1])
    assert "2 of 17 hits. Sinkings are not told." in output
    assert not re.search("sunk|afloat", output)


@pytest.mark.parametrize("game", GAMES)
def test_the_words_do_not_depend_on_the_hidden_layout(database, game):
    one, other = (Choices(game=game, seed=seed).deal() for seed in (1, 2))
    cells = sorted(set(water(one)) & set(water(other)))[:9]
    states = [played(database, record, cells).state for record in (one, other)]
    assert Game(one.rules, one.layout, cells).view() == states[1].target.view
    for word in ("board", "row 1", "fleet", "status"):
        assert describe(states[0], word) == describe(states[1], word) != []


@pytest.mark.parametrize("flags", ["", "--vs easy --seed 1", "--vs easy --seed 1 --turns salvo"])
@pytest.mark.parametrize("game", ["admiral", "numbers", "seven"])
def test_brief_never_prints_a_grid(play, game, flags):
    record, words = sample(game), ("board", "row 2", "fleet", "status")
    calls = [cell_name(record.rules, cell) for cell in ships(record) + water(record)]
    output = play(game, f"--brief {flags}", "heat", "open", *words, *calls, *words).out
    assert output.count("Row 2: " if game != "admiral" else "Row B: ") >= 2
    assert output.count("Score: ") == 2  # at the end, and in the status after it
    assert not re.search(r"[?*]|\. \.|  ", output)


def test_a_word_at_the_column_prompt_is_a_word(play):
    assert "Row 1: hit at column 4;" in play("seven", "", "1 4", "2", "row 1").out


def test_all_of_the_help_is_on_standard_output(play):
    output, errors = play("admiral", "", "help")
    assert ("  hint " in output, "  status " in output, "status" in errors) == (True, True, False)


@posix_only
def test_brief_on_a_terminal_neither_redraws_nor_colours():
    with Terminal([*BATTLESHIP, "--brief", "play"]) as terminal:
        terminal.send("A1\n")
        terminal.wait_for("Shots left: 32")
        assert b"\x1b" not in terminal.output


@pytest.mark.parametrize("game", ["admiral", "numbers"])
def test_a_pipe_is_told_once_on_standard_error_that_no_record_is_set(play, game):
    assert play(game, "", "1 1").err == ""
    output, errors = play(game, "", "1 1", "open", "1 2", "hidden", "open")
    assert "record" not in output
    assert errors.splitlines() == [
        "This game sets no record: you have met this board before.",
        "This game sets no record: it is assisted and you have met this board before.",
    ]


def test_a_line_past_the_limit_is_refused_and_the_game_goes_on(play):
    output, errors = play("numbers", "", "1".ljust(MAX_LINE), "1".ljust(MAX_LINE + 1), "1")
    assert re.findall("Miss|You must", output) == ["Miss", "You must", "Miss"]
    assert errors == "That line is refused: a line has at most 10,000 characters.\n"


def test_a_long_line_is_never_held_whole(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"1 " * 5_000_000)))
    tracemalloc.start()
    Console(Database()).ask("")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000


@pytest.mark.parametrize("cause", ["out of memory", "numpy"])
def test_a_coach_that_fails_costs_only_its_answer(play, database, monkeypatch, cause):
    def exhausted(*_):
        raise MemoryError

    if cause == "numpy":
        monkeypatch.setitem(sys.modules, "battleship_textual.odds.arrays", None)
    else:
        monkeypatch.setattr("battleship_textual.odds.maps.EvidenceMaps.__init__", exhausted)
    output, errors = play("admiral", "--shots 2", "J7", "hint", "heat", "J8", "review", "status")
    assert errors.count(cause) == errors.count("\n") == 3
    assert "2 shots made" in output
    assert [(entry.fired, entry.assisted) for entry in entries(database)] == [(2, False)]
    with pytest.raises(CoachError, match=cause):
        odds_for(View(GAMES["classic"]))
