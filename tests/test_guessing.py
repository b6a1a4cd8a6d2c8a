import ast
import copy
import io
import subprocess
import sys
from contextlib import redirect_stdout
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battleship_textual import guessing
from battleship_textual.boardfile import format_board
from battleship_textual.engine.dealing import deal
from battleship_textual.engine.errors import ShotError
from battleship_textual.engine.game import Game
from battleship_textual.engine.notation import whole_number
from battleship_textual.engine.presets import NUMBERS
from battleship_textual.guessing import battleship

FLEET = [[96, 97, 98, 99, 100], [42, 52, 62, 72], [10, 20, 30], [55, 56, 57], [26, 27]]
WINNING = [cell for ship in FLEET for cell in ship]
BOARD = (Path(__file__).parent / "fixtures" / "boards" / "numbers.txt").read_text()
HIT = "Enter a guess: Hit!\n"
MISS = "Enter a guess: Miss!\n"
INVALID = "Enter a guess: You must enter a number between 1 and 100!\n"
END = "Game Over!\n" + BOARD
quick = settings(derandomize=True, deadline=None, database=None, max_examples=50)


def play(lines, fleet=FLEET):
    """What the function returns, and all that it prints."""
    typed = io.StringIO("".join(f"{line}\n" for line in lines))
    with patch("sys.stdin", typed), redirect_stdout(io.StringIO()) as printed:
        return battleship(fleet), printed.getvalue()


def test_a_perfect_game():
    assert play(WINNING) == (17, HIT * 17 + END)


def test_repeats_are_answered_again_and_counted_but_damage_once():
    assert play([1, 1, 26, 26, *WINNING]) == (21, MISS * 2 + HIT * 19 + END)


def test_no_line_is_read_after_the_last_hit():
    assert play([*WINNING, 1]) == (17, HIT * 17 + END)


@pytest.mark.parametrize(
    "line",
    [
        "",
        " ",
        "0",
        "000",
        "101",
        "-3",
        "+7",
        "4.5",
        "1_0",
        "abc",
        "C7",
        "3 7",
        "²",
        "٧",
        "9" * 5000,
    ],
    ids=lambda line: ascii(line[:9]),
)
def test_a_line_that_is_no_cell_is_not_counted(line):
    assert play([line, *WINNING]) == (17, INVALID + HIT * 17 + END)


@pytest.mark.parametrize("line", [" 7 ", "007", "\t7\r", "0" * 5000 + "7"], ids=range(4))
def test_spaces_and_leading_zeros_do_not_matter(line):
    assert play([line, 1, 2, 3, 4], [[7], [1], [2], [3], [4]])[0] == 5


def test_a_ships_cells_may_lie_anywhere():
    fleet = [[100, 1, 50, 3, 77], [9, 2, 60, 31], [13, 4, 88], [5, 99, 42], [10, 6]]
    count, printed = play([cell for ship in fleet for cell in ship], fleet)
    assert count == 17
    assert printed.startswith(HIT * 17 + "Game Over!\nC B C D S P . . B P\n")


def test_the_argument_is_left_unchanged():
    fleet = [ship[::-1] for ship in FLEET]
    before = copy.deepcopy(fleet)
    play(WINNING, fleet)
    assert fleet == before


def test_the_end_of_input_is_an_error_and_not_a_score():
    with pytest.raises(EOFError):
        play(WINNING[:-1])


@quick
@given(st.lists(st.text("0012 \t\x1c\u00a0-+._²٧a", max_size=5), min_size=10))
def test_it_takes_the_numbers_that_the_engine_takes(lines):
    for line in lines:
        number = whole_number(line) or 0
        assert guessing.read_cell(line) == (number if number <= 100 else guessing.NO_CELL)


@quick
@given(
    st.integers(),
    st.lists(st.integers(-5, 110) | st.sampled_from(["", "x", " 07 ", "2.5"]), max_size=30),
    st.randoms(use_true_random=True),
)
def test_it_plays_as_the_engines_numbers_does(seed, extras, random):
    lines = [str(line) for line in [*extras, *range(1, 101)]]
    random.shuffle(lines)
    game, words, expected = Game(NUMBERS, deal(NUMBERS, seed)), NUMBERS.wording, ""
    for line in lines:
        if not game.over:
            try:
                answer = words.hit if game.fire(line).hit else words.miss
            except ShotError as error:
                answer = error
            expected += f"{words.prompt}{answer}\n"
    expected += f"{words.won}\n{format_board(NUMBERS, game.layout)}\n"
    fleet = [[cell + 1 for cell in ship] for ship in game.layout]
    assert play(lines, fleet) == (game.score, expected)


BANNED_NAMES = {"enumerate", "map", "filter", "reduce", "dict", "set"}
BANNED_SYNTAX = (
    ast.Break,
    ast.Continue,
    ast.Lambda,
    ast.comprehension,
    ast.Yield,
    ast.YieldFrom,
    ast.JoinedStr,
    ast.Import,
    ast.ImportFrom,
)


def names_in(node):
    return {getattr(part, "id", None) or getattr(part, "attr", None) for part in ast.walk(node)}


def breaches(source):
    """What the source uses from outside the teaching subset."""
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    found = {type(node).__name__ for node in nodes if isinstance(node, BANNED_SYNTAX)}
    found |= names_in(tree) & BANNED_NAMES
    if "{" in source or "}" in source:
        found.add("brace")
    if any(isinstance(node, ast.For) and not isinstance(node.target, ast.Name) for node in nodes):
        found.add("loop variables")
    uses = {node.name: names_in(node) for node in nodes if isinstance(node, ast.FunctionDef)}
    try:
        TopologicalSorter(uses).prepare()
    except CycleError:
        found.add("recursion")
    return found


def test_the_module_keeps_to_the_teaching_subset():
    assert breaches(Path(guessing.__file__).read_text(encoding="utf-8")) == set()


@pytest.mark.parametrize(
    ("source", "breach"),
    [
        ("while x: break", "Break"),
        ("while x: continue", "Continue"),
        ("for a, b in x: pass", "loop variables"),
        ("enumerate(x)", "enumerate"),
        ("map(int, x)", "map"),
        ("keep = filter", "filter"),
        ("functools.reduce(f, x)", "reduce"),
        ("lambda: 0", "Lambda"),
        ("[a for a in x]", "comprehension"),
        ("sum(a for a in x)", "comprehension"),
        ("def f(): yield", "Yield"),
        ("x = {}", "brace"),
        ("# {", "brace"),
        ("f'text'", "JoinedStr"),
        ("def f(): f()", "recursion"),
        ("def f(): g()\ndef g(): f()", "recursion"),
        ("from .engine import game", "ImportFrom"),
    ],
)
def test_the_checker_finds_each_breach(source, breach):
    assert breaches(source) == {breach}


def test_a_script_can_play_through_a_pipe_without_textual_or_numpy():
    script = (
        "import sys; from battleship_textual import battleship; "
        f"print(battleship({FLEET}), sorted(sys.modules.keys() & ['textual', 'numpy']))"
    )
    typed = "\n".join(map(str, WINNING))
    done = subprocess.run(
        [sys.executable, "-c", script], input=typed, capture_output=True, text=True, timeout=60
    )
    assert (done.stdout, done.stderr) == (HIT * 17 + END + "17 []\n", "")
