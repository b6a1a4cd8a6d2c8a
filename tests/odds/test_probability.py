from collections import Counter

import pytest

from battleship_textual.engine.presets import GAMES
from battleship_textual.engine.view import View
from battleship_textual.odds.probability import odds


@pytest.mark.parametrize(
    ("name", "layouts", "corner", "centre"),
    [
        ("admiral", 294_623_784, 0.051114, 0.122681),
        ("classic", 15_046_987_768, 0.079999, 0.213599),
        ("numbers", 15_046_987_768, 0.079999, 0.213599),
        ("seven", 1_214_648_160, 0.097219, 0.246398),
    ],
)
def test_the_empty_board_has_the_known_counts(name, layouts, corner, centre):
    found = odds(View(GAMES[name]))
    assert (found.layouts, found.exact) == (layouts, True)
    assert found.probabilities[0] == pytest.approx(corner, abs=1e-6)
    assert found.probabilities[44] == pytest.approx(centre, abs=1e-6)


def test_odds_match_brute_force(small_positions):
    for view, layouts in small_positions:
        found = odds(view)
        ships = Counter(cell for layout in layouts for ship in layout for cell in ship)
        shares = [ships[cell] / len(layouts) for cell in range(view.rules.cells)]
        assert (found.layouts, found.exact) == (len(layouts), True)
        assert found.probabilities == pytest.approx(shares, abs=1e-9)
