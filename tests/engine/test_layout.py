import pytest

from battleship_textual.engine.errors import RulesError
from battleship_textual.engine.layout import checked_layout, is_vertical, ship_cells, surroundings
from battleship_textual.engine.presets import ADMIRAL

PAIR = ADMIRAL.adjust(fleet=[3, 2])
APART = PAIR.adjust(touching=False)
ACROSS = PAIR.adjust(horizontal=True)


def test_cells_count_row_after_row():
    assert ship_cells(PAIR, 26, 3, vertical=False) == (26, 27, 28)
    assert ship_cells(PAIR, 26, 3, vertical=True) == (26, 36, 46)
    ships = [(26, 36), (26, 27), (26,)]
    assert [is_vertical(PAIR, cells) for cells in ships] == [True, False, False]


def test_surroundings_stop_at_the_edges():
    assert surroundings(PAIR, [11]) == {0, 1, 2, 10, 11, 12, 20, 21, 22}
    assert surroundings(PAIR, [9]) == {8, 9, 18, 19}
    assert surroundings(PAIR, [90, 91]) == {80, 81, 82, 90, 91, 92}


def test_a_ships_cells_are_put_in_order():
    assert checked_layout(PAIR, [[2, 0, 1], {30, 20}]) == ((0, 1, 2), (20, 30))


@pytest.mark.parametrize(
    ("rules", "layout"),
    [
        pytest.param(PAIR, ((79, 89, 99), (0, 1)), id="flush in the corners"),
        pytest.param(PAIR, ((0, 1, 2), (3, 4)), id="end to end"),
        pytest.param(ACROSS, ((0, 1, 2), (10, 11)), id="side by side"),
        pytest.param(APART, ((0, 1, 2), (4, 5)), id="a cell apart"),
        pytest.param(APART, ((7, 8, 9), (10, 20)), id="at opposite edges"),
    ],
)
def test_legal_layouts(rules, layout):
    assert checked_layout(rules, layout) == layout


@pytest.mark.parametrize(
    ("rules", "layout", "cause"),
    [
        (PAIR, [(0, 1, 2)], "has 2 ships, not 1"),
        (PAIR, [(0, 1), (20, 21)], "destroyer needs 3 cells, not 2"),
        (PAIR, [(0, 1, 2), ()], "patrol boat needs 2 cells, not 0"),
        (PAIR, [(80, 90, 100), (0, 1)], "leaves the board"),
        (PAIR, [(-1, 0, 1), (20, 21)], "leaves the board"),
        (PAIR, [(8, 9, 10), (30, 31)], "not in one straight piece"),
        (PAIR, [(0, 1, 11), (30, 31)], "not in one straight piece"),
        (PAIR, [(0, 1, 3), (30, 31)], "not in one straight piece"),
        (PAIR, [(0, 0, 1), (30, 31)], "not in one straight piece"),
        (PAIR, [(0, 11, 22), (30, 31)], "not in one straight piece"),
        (PAIR, [(0, 1, 2), (1, 11)], "destroyer overlaps the patrol boat"),
        (ACROSS, [(0, 1, 2), (20, 30)], "patrol boat must lie across"),
        (APART, [(0, 1, 2), (3, 4)], "destroyer touches the patrol boat"),
        (APART, [(0, 1, 2), (13, 14)], "destroyer touches the patrol boat"),
    ],
)
def test_an_illegal_layout_says_why(rules, layout, cause):
    with pytest.raises(RulesError, match=cause):
        checked_layout(rules, layout)
