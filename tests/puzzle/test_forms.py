"""Each form of puzzle file is known by its shape, and a fault in one is named."""

import json
from dataclasses import astuple, replace

import pytest

from battleship_textual.puzzle.forms import parse_puzzle
from battleship_textual.puzzle.forms.address import format_address
from battleship_textual.puzzle.forms.lines import STANDARD_FLEETS
from battleship_textual.puzzle.forms.own import format_puzzle
from battleship_textual.puzzle.generating import generate
from battleship_textual.puzzle.knowledge import Knowledge
from battleship_textual.puzzle.model import Puzzle, PuzzleError, drawn
from battleship_textual.puzzle.solving import only_solution
from battleship_textual.session.puzzle.choices import read_puzzle
from tests.counter import count_solutions
from tests.games import FIXTURES, run

SOLUTIONS = {
    "lisbon": "~~~~~~~~~~ ^~~~~~~~^~ #~o~~~^~v~ #~~~~~v~~~ v~~~^~~~~~"
    " ~~~~#~~~~^ o~~~v~o~~v ~~o~~~~~~~ ~~~~~~~<#> ~~~~~~~~~~",
    "toronto": "^~~~~^ v~~o~v ~~~~~~ o~o~~~ ~~~~~~ ~~<#>~",
    "janko": "o~^~~o ~~v~~~ ~~~~~^ ~~~~~v ~~~~~~ <#>~~o",
    "puzzlink": "~~~~~~ ~~~o~~ ~^~~~^ ~v~o~# ~~~~~v <>~o~~",
    "puzzlink-counts-missing": "~~~~~~ ~~~o~~ ~^~~~^ ~v~o~# ~~~~~v <>~o~~",
    "square-middle": "~~~<#> ~~~~~~ <>~~~~ ~~~o~~ ^~~~~o v~o~~~",
    "dash-water": "~~~~<> ~~~~~~ ~~o~~~ o~~~~^ ~~~^~# o~~v~v",
}
FILES = {name: (FIXTURES / "puzzles" / f"{name}.txt").read_text("utf-8") for name in SOLUTIONS}
ADDRESS = FILES["puzzlink"].strip()


def parse(text):
    return parse_puzzle(text.encode())


@pytest.mark.parametrize("name", SOLUTIONS)
def test_each_example_has_its_solution_however_it_was_saved(name):
    text = FILES[name]
    puzzle = parse(text)
    ships = Knowledge(puzzle, only_solution(puzzle), 0).runs
    assert (
        puzzle.in_rows(drawn(puzzle.grid.rules, puzzle.grid.layout(ships)))
        == SOLUTIONS[name].split()
    )
    for saved in (
        text.rstrip(),
        text.replace("\n", " \r\n\r\n"),
        text.replace("\t", ",").upper(),
        f"6x6\nno. 12\n{text}",
        f"Row boats, no. 12\n# 6x6 ... 3\n-----\n\n{text}\n\n// Good luck, 1 2 3\n",
    ):
        assert parse_puzzle(saved.encode("utf-16")) == puzzle


def test_other_forms_may_leave_counts_out():
    puzzle = parse(FILES["janko"].replace("2 1 3 0 0 4", "- 1 3 0 -1 4"))
    assert (puzzle.columns, puzzle.rows) == ((None, 1, 3, 0, None, 4), (3, 1, 1, 1, 0, 4))


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("lisbon", "\t8\tM", "\t10\tM", "line 8: a hint's row and column must be from 0 to 9"),
        ("lisbon", "\tW", "\tX", "line 4: 'x' is not a mark"),
        ("lisbon", "HINT\t6\t0\tC\n", "", "line 3: 5 hints are promised, and there are 4"),
        ("lisbon", "\t6\t0\tC", "\t1\t2\tC", "line 7: this cell has another hint"),
        ("lisbon", "\t6\t0\tC", "\t6\tC", "line 7: a hint is a row, a column and a letter"),
        ("lisbon", "ROW\t0\t", "ROW\t", "9 rows of 10 cells"),
        ("lisbon", "ROW\t0", "ROW\tx", "line 1: 'x' is not a count"),
        ("lisbon", "\tW", "\tWATER", "line 4: 'water' is not a mark"),
        ("lisbon", "ROW\t0", "ROW\tnone", "line 1: 'none' is not a count"),
        ("lisbon", "HINT\t6", "HNIT\t6", "line 3: .* there are 4 in the form HINT"),
        ("toronto", "230203\n302212", "23O2O3\n3O2212", "line 1: 'o' is not a count"),
        ("toronto", "302212", "3022l2", "line 2: 'l' is not a count"),
        ("toronto", "32100", "321OO", "line 3: 'o' is not a number of ships"),
        ("janko", "3 2 1", "3 2 l", "line 1: 'l' is not a number of ships"),
        ("janko", "0 0 4", "O 0 4", "line 2: 'o' is not a count"),
        ("dash-water", "2 0 1", "2 O 1", "line 7: 'o' is not a count"),
        ("puzzlink", "battleship", "sudoku", "is for 'sudoku', and not for 'battleship'"),
        ("toronto", "00.S00", "00.X00", "line 5: 'x' is not a mark"),
        ("toronto", "00.S00", "00.S0", "line 5: the row has 5 cells"),
        ("toronto", "00.S00\n", "", "the grid has 5 rows"),
        ("toronto", "32100", "99900", "fleet cannot fit"),
        ("janko", "6 6 3", "6 7 3", "must be square"),
        ("janko", "6 6 3", "16 16 3", "15 is the most"),
        ("janko", "6 6 3", "6 6 999999999999", "line 1: .* is not a number of ships"),
        ("janko", "0 0 4", "0 4", "line 2: there are 5 counts"),
        ("puzzlink", "//c", "", "cut short"),
        ("puzzlink", "//c", "//p", "the fleet 'p' is not c, d or e"),
        ("puzzlink", "//c", "/2/11g/22u", "the piece '22u' .* is not a straight ship"),
        ("puzzlink", "//c", "/3/11g/21o", "has 2 ships, and says '3'"),
        ("puzzlink", "n06", "n07", "corner of a bent piece"),
        ("puzzlink", "zh/", "/", "too few cells"),
        ("puzzlink", "zh/", "zhh/", "more cells than the 6x6 board"),
        ("puzzlink", "6/6", "99/99", "15 is the most"),
        ("puzzlink", "//c", "//c ?battleship/1", "2 addresses"),
    ],
)
def test_a_refusal_names_the_cause(name, old, new, cause):
    with pytest.raises(PuzzleError, match=cause):
        parse(FILES[name].replace(old, new))


@pytest.mark.parametrize(
    "text",
    [
        "# ... a comment ... 3\n# ......\nrowsum = [2, 4, 3];\n",
        '{"rows": [1, 0, 1], "given": ["...", "...", "..."]}',
        "% ----- 10\n3 3\n1 0 1\n1 0 1\n0 0 0\n0 0 0\n0 0 0\n",
        "A B C\nW W W 1\nW S W 0\n",
        "https://puzz.link/list.html",
    ],
)
def test_any_other_form_is_told_which_are_read(text):
    with pytest.raises(PuzzleError, match=r"^no puzzle.*own.*Lisbon.*Toronto.*janko.*puzz\.link"):
        parse(text)


def test_an_address_gives_back_its_puzzle():
    assert format_address(parse(ADDRESS)) == ADDRESS
    assert "/6/6/1g030301h13n06i1zh/" in format_address(parse(FILES["puzzlink-counts-missing"]))
    puzzles = [generate(size, "easy", 1) for size in (6, 8, 10)]
    assert format_address(puzzles[1]).endswith("/7/11g/11g/11g/21o/21o/31s/41u")
    large = Puzzle(STANDARD_FLEETS[35], (None,) * 15, (15, *[None] * 14), "." * 224 + "o")
    for puzzle in (*puzzles, large, replace(large, fleet=(11, 6, 5))):
        assert read_puzzle(format_address(puzzle)) == puzzle
    mirror = ADDRESS.replace("https://puzz.link/p", "http://pzv.jp/p.html")
    assert read_puzzle(f"<{mirror}>.") == parse(ADDRESS)
    with pytest.raises(PuzzleError, match="nothing is fetched"):
        read_puzzle("https://example.com/puzzle.txt")


SHAPELESS = "http://pzv.jp/p.html?battleship/6/6/203113214111zm.n//c"


def test_a_dot_among_an_address_s_cells_is_a_ship_cell_of_any_shape():
    puzzle = read_puzzle(SHAPELESS)
    assert puzzle.given == "." * 27 + "@" + "." * 8
    assert count_solutions(*astuple(puzzle)) == 1
    assert format_address(puzzle).endswith(SHAPELESS.partition("?")[2])
    assert format_puzzle(puzzle).splitlines()[4] == ". . . @ . .  1"
    assert parse(format_puzzle(puzzle)) == puzzle
    report = json.loads(run("puzzle", "--file", SHAPELESS, "--solve", "--json").stdout)
    assert (report["given"][4], report["solutions"]) == ("...@..", 1)
    assert report["solution"] == ["~~^~~o", "~~#~~~", "^~v~<>", "v~~~~~", "~~~o~~", "~~~~~o"]


def test_a_dot_among_an_address_s_counts_is_a_count_left_out():
    assert parse(ADDRESS.replace("/1303", "/1.03")).columns == (1, None, 0, 3, 0, 3)


@pytest.mark.parametrize("flag", ["v:", "v%3A", "v:x"])
def test_a_variant_is_read_if_the_usual_rules_solve_it(flag):
    variant = SHAPELESS.replace("/6/6/", f"/{flag}/6/6/")
    assert read_puzzle(variant) == read_puzzle(SHAPELESS)
    with pytest.raises(PuzzleError, match=r"marked as a variant.*has several solutions"):
        read_puzzle(variant.replace("zm.n", "zv"))


@pytest.mark.parametrize("heading", ["pzprv3", "pzprv3.1"])
def test_the_pzprv3_form_is_refused_by_name(heading):
    lines = [heading, "battleship", "3", "3", "c", ". 1 0 1", "1 . . .", "0 . . .", "1 . . ."]
    for text in ("\n".join(lines), "/".join(lines)):
        with pytest.raises(PuzzleError, match="the pzprv3 form is not read"):
            parse(text)
    with pytest.raises(PuzzleError, match="the pzprv3 form is not read"):
        read_puzzle("https://puzz.link/p?" + "/".join(lines).replace(" ", "%20"))
    assert parse(f"# Once in {heading}\n{FILES['janko']}") == parse(FILES["janko"])


def test_the_command_takes_an_address_and_tells_of_a_solved_puzzle(tmp_path):
    address = FILES["puzzlink-counts-missing"].strip()
    report = json.loads(run("puzzle", "--file", address, "--solve", "--json").stdout)
    assert (report["rows"], report["solutions"]) == ([0, 1, None, None, 1, 3], 1)
    (tmp_path / "solved.txt").write_text("fleet: 1\no ~ 1\n~ ~ 0\n1 0")
    assert b"already solved" in run("puzzle", "--file", str(tmp_path / "solved.txt")).stderr


@pytest.mark.parametrize("name", ["toronto", "janko", "lisbon", "puzzlink", "dash-water"])
@pytest.mark.parametrize("comment", ["# v2", "# 12", "# 2023-05-01", "# -----", "# a 4 in B2"])
def test_a_comment_without_words_is_passed_over_too(name, comment):
    clean = (FIXTURES / "puzzles" / f"{name}.txt").read_text("utf-8")
    assert parse_puzzle(f"{comment}\n{clean}\n{comment}".encode()) == parse_puzzle(clean.encode())
