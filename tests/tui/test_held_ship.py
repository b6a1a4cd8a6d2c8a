from dataclasses import replace

from battleship_textual import GAMES
from battleship_textual.tui.placement.widgets import PlacementState

RULES = GAMES["classic"].adjust(fleet=[3, 2])
FLEET = ((0, 1, 2), (50, 60))


def taking(cell, **house_rules):
    return PlacementState(RULES.adjust(**house_rules), ["Classic"], FLEET).taking(cell)


def put(state, cell):
    return replace(state, cursor=cell).preview


def test_water_cannot_be_picked_up():
    assert taking(3).held is None


def test_a_ship_moves_and_turns_about_the_cell_it_is_held_by():
    assert put(taking(1), 25) == (((24, 25, 26), (50, 60)), None)
    assert put(taking(1).turned(), 25) == (((15, 25, 35), (50, 60)), None)


def test_a_ship_is_pushed_in_from_the_edges():
    assert put(taking(0), 99)[0][0] == (97, 98, 99)
    assert put(taking(0).turned(), 99)[0][0] == (79, 89, 99)


def test_an_illegal_place_says_why():
    assert "overlaps the patrol boat" in put(taking(0), 50)[1]
    assert "touches" in put(taking(0, touching=False), 41)[1]
    assert "across" in put(taking(0, horizontal=True).turned(), 5)[1]
