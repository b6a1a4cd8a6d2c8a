from battleship_textual import GAMES
from battleship_textual.tui.placement.widgets import HeldShip

RULES = GAMES["classic"].adjust(fleet=[3, 2])
FLEET = ((0, 1, 2), (50, 60))


def test_water_cannot_be_picked_up():
    assert HeldShip.taking(RULES, FLEET, 3) is None


def test_a_ship_moves_and_turns_about_the_cell_it_is_held_by():
    held = HeldShip.taking(RULES, FLEET, 1)
    assert held.put(RULES, FLEET, 25) == (((24, 25, 26), (50, 60)), None)
    assert held.turned().put(RULES, FLEET, 25) == (((15, 25, 35), (50, 60)), None)


def test_a_ship_is_pushed_in_from_the_edges():
    held = HeldShip.taking(RULES, FLEET, 0)
    assert held.put(RULES, FLEET, 99)[0][0] == (97, 98, 99)
    assert held.turned().put(RULES, FLEET, 99)[0][0] == (79, 89, 99)


def test_an_illegal_place_says_why():
    held = HeldShip.taking(RULES, FLEET, 0)
    assert "overlaps the patrol boat" in held.put(RULES, FLEET, 50)[1]
    assert "touches" in held.put(RULES.adjust(touching=False), FLEET, 41)[1]
    assert "across" in held.turned().put(RULES.adjust(horizontal=True), FLEET, 5)[1]
