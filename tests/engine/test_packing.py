import pytest

from battleship_textual import GAMES, Rules, fleet_of
from battleship_textual.engine.bitgrid import BitGrid
from battleship_textual.engine.dealing import drawing, pack
from battleship_textual.engine.layout import checked_layout


@pytest.mark.parametrize(
    "choices",
    [
        {"fleet": [6] * 16},
        {"fleet": [4] * 10 + [3] * 20, "horizontal": True},
        {"fleet": [2] * 20, "touching": False},
    ],
)
def test_a_fleet_that_only_just_fits_is_packed(choices):
    rules = GAMES["classic"].adjust(**choices)
    grid = BitGrid(rules)
    layout = grid.layout(pack(grid, drawing(1), 150_000))
    assert checked_layout(rules, layout) == layout


def test_a_fleet_that_cannot_be_packed():
    rules = Rules(name="small", rows=6, cols=6, fleet=fleet_of(*[4] * 9))
    assert pack(BitGrid(rules), drawing(1), 10**6) is None
