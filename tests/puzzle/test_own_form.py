"""A puzzle file in our own form reads the same however it was typed or saved."""

import json
from dataclasses import replace
from itertools import chain

import pytest

from battleship_textual.puzzle.forms import parse_puzzle
from battleship_textual.puzzle.forms.lines import STANDARD_FLEETS
from battleship_textual.puzzle.forms.own import format_puzzle
from battleship_textual.puzzle.model import FLEETS, Puzzle, PuzzleError
from tests.games import run

ROWS = ["..~...", "......", "o.....", "....^.", "......", ".#...."]
PUZZLE = Puzzle((3, 2, 2, 1, 1, 1), (2, 0, 2, 1, 1, 4), (2, 1, 1, 2, 3, 1), "".join(ROWS))
CLEAN = format_puzzle(PUZZLE)
COLUMNS = CLEAN.splitlines()[-1]


def rows(form, gap=" "):
    return "\n".join(
        form.format(gap.join(row), n) for row, n in zip(ROWS, PUZZLE.rows, strict=True)
    )


FORMS = {
    "clean": CLEAN,
    "crlf and a title": "Puzzle no. 12 (6x6)\r\n------\r\n\r\n" + CLEAN.replace("\n", "\r\n"),
    "a comment": "# From a magazine\n" + CLEAN + "\n\nGood luck...\n",
    "no gaps": rows("{}{}", "") + "\n211231",
    "tabs": CLEAN.replace("  ", " ").replace(" ", "\t"),
    "commas": rows("{},{}", ",") + "\n2,1,1,2,3,1,",
    "quoted": rows('"{}";"{}"', '";"') + "\n2;1;1;2;3;1",
    "empty cells": rows("{},{}", ",").replace(".", "") + "\n2,1,1,2,3,1,",
    "counts first": f"  {COLUMNS}\n" + rows("{1} {0}"),
    "counts on both sides": f"{COLUMNS}\n" + rows("{1} {0} {1}") + f"\n{COLUMNS}",
    "a frame": "+------+\n" + rows("|{}| {}") + f"\n+------+\n {COLUMNS}",
    "capitals and a fleet": "Fleet: 1, 1, 1, 2, 2, 3\n" + CLEAN.upper(),
    "other marks": "- - - - - -\n" + CLEAN.replace("~", "-").replace("#", "□") + "\n# ---\n--- 5",
    "remarks": "# v2 ... oops, 3\n--- Round 2 ---\n" + CLEAN.replace("  4", "  4  # the long one"),
    "a source": "# https://puzz.link/p?battleship/6/6/130303012313n06i1zh//c\n" + CLEAN,
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", FORMS)
def test_each_form_gives_the_same_puzzle(name, encoding):
    assert parse_puzzle(FORMS[name].encode(encoding)) == PUZZLE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no puzzle was found"),
        (CLEAN.replace("o", "q"), "line 3: 'q' is not a mark"),
        (CLEAN.replace("o .", "o"), "line 3: the row has 5 cells, and the others have 6"),
        (CLEAN.replace("  4", ""), "line 6: the row has no count"),
        (CLEAN.removesuffix(" 1"), "line 7: there are 5 counts for 6 columns"),
        (CLEAN.removesuffix(COLUMNS), "counts are missing"),
        (CLEAN.partition("\n")[2], "5 rows of 6 cells"),
        ("fleet: 9,9\n" + CLEAN, "length 9 cannot fit"),
        ("... 1\n" * 3 + "1 1 1", "add up to 3.*needs a first line such as fleet"),
        ("... ?\n" * 3 + "1 ? 1", "left out.*needs a first line such as fleet"),
        ((". " * 16 + "1\n") * 16, "15 is the most"),
        (CLEAN * 500, "too large"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        parse_puzzle(text.encode())


@pytest.mark.parametrize(
    ("rows", "columns", "cells"),
    [
        ("4 1 4 1 4 1 4 1", "4 1 4 1 4 1 4 1", 20),
        ("4 1 2 1 2 1 2 1", "4 1 2 1 2 1 2 1", 14),
        ("4 ? 2 1 2 1 2 1", "4 1 4 1 4 1 4 1", 20),
        ("4 ? 2 1 2 1 2 1", "4 ? 2 1 2 1 2 1", 14),
        ("4 ? 4 1 4 1 4 1", "4 ? 2 1 2 1 2 1", 20),
        ("7 0 7 0 7 0 7 0 7 0 0 0", "3 3 3 3 3 3 3 3 3 3 3 2", 35),
    ],
)
def test_the_counts_tell_the_fleet(rows, columns, cells):
    text = "".join(f"{'. ' * len(rows.split())}{count}\n" for count in rows.split()) + columns
    puzzle = parse_puzzle(text.encode())
    assert puzzle.fleet == STANDARD_FLEETS[cells]
    assert parse_puzzle(format_puzzle(puzzle).encode()) == puzzle


def test_a_count_that_is_left_out_is_a_question_mark():
    puzzle = replace(PUZZLE, rows=(None, 0, 2, 1, 1, None), columns=(2, None, 1, 2, 3, 1))
    text = format_puzzle(puzzle)
    assert (text.count("?"), parse_puzzle(text.encode())) == (3, puzzle)
    assert parse_puzzle(text.replace(" ", "").encode()) == puzzle
    assert parse_puzzle(text.partition("\n")[2].encode()).fleet == FLEETS[6]


def test_a_spreadsheet_s_empty_rows_are_not_another_form_s_counts():
    text = ",,,,,,3\n,,,,,,0\n,,,,,,1\n,,,,,,1\n,,,,,,4\n,,,,,,1\n1,3,0,4,1,1"
    assert parse_puzzle(text.encode()).rows == (3, 0, 1, 1, 4, 1)


def test_the_command_prints_solves_and_refuses(tmp_path):
    flags, path = ("--size", "6", "--level", "hard", "--seed", "1"), tmp_path / "puzzle.txt"
    path.write_bytes(run("puzzle", *flags).stdout)
    printed = json.loads(run("puzzle", *flags, "--print", "--json").stdout)
    solved = json.loads(run("puzzle", "--file", str(path), "--solve", "--json").stdout)
    assert printed.items() <= solved.items()
    assert [6 - row.count("~") for row in solved["solution"]] == printed["rows"]
    assert (solved["solutions"], any(s.startswith("If ") for s in solved["steps"])) == (1, True)
    assert [bool(links) for links in solved["chains"]] == [s[:3] == "If " for s in solved["steps"]]
    worded = run("puzzle", *flags, "--solve").stdout.decode().splitlines()
    assert [line[4:] for line in worded if line[:4] == "    "] == [*chain(*solved["chains"])]
    path.write_text("fleet: 1,1\n... 1\n... 0\n... 1\n1 0 1")
    several = json.loads(run("puzzle", "--file", str(path), "--solve", "--json").stdout)
    refused = run("puzzle", "--file", str(path))
    assert (several["solutions"], several["steps"]) == (2, [])
    assert (refused.returncode, b"several solutions" in refused.stderr) == (2, True)
