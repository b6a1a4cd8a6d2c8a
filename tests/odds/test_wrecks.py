from collections import Counter
from functools import reduce
from operator import and_

from battleship_textual.engine.view import Answer
from battleship_textual.odds.wrecks import sunk_lengths, wrecks


def certain(view, layouts):
    """The sunk ships, and the sunk lengths, that all these layouts have in common."""
    told = {shot.cell for shot in view.shots if shot.answer is Answer.SUNK}
    sunk = [{ship for ship in layout if told.intersection(ship)} for layout in layouts]
    return reduce(and_, sunk), reduce(and_, (Counter(map(len, ships)) for ships in sunk))


def test_wrecks_are_just_what_every_layout_agrees_on(small_positions):
    for view, layouts in small_positions:
        ships, lengths = certain(view, layouts)
        assert wrecks(view) == tuple(sorted(ships))
        assert sunk_lengths(view) == tuple(sorted(lengths.elements(), reverse=True))
