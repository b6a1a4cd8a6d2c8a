import random
from datetime import date

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from battleship_textual.engine import dealing
from battleship_textual.engine.bitgrid import BitGrid
from battleship_textual.engine.dealing import daily_seed, deal, drawing, redraw
from battleship_textual.engine.errors import RulesError
from battleship_textual.engine.layout import checked_layout, is_vertical
from battleship_textual.engine.notation import row_letters
from battleship_textual.engine.presets import ADMIRAL, CLASSIC, GAMES, NUMBERS, RUSSIAN, SEVEN
from battleship_textual.engine.rules import Rules, fleet_of
from tests.deals import all_layouts, chi_square, free_places, stirred

DENSE = RUSSIAN.adjust(fleet=[4] * 10)

# Each ship's top or left cell, with v if it lies down. Players share seeds: never change these.
GOLDEN = [
    (ADMIRAL, 1, "E5v A3v I8 J8"),
    (NUMBERS, 1, "D8v A2v I7 H6v D9v"),
    (SEVEN, 1, "C8 E8 G6 H5 C4 F1 A4"),
    (CLASSIC, 1, "D8v A2v I7 H6v D9v"),
    (RUSSIAN, 1, "C5 B10v F10v E5 J6 G7 G1 G4 A5 A2"),
    (ADMIRAL, 0, "G2 B2 G7 H8"),
    (ADMIRAL, -1, "B9v C1 A8v C10"),
    (ADMIRAL, 2**70, "B6v B2v E1v F3"),
    (ADMIRAL.adjust(size=100), 1, "BJ17v C52v CK44 CT10"),
    (DENSE, 1, "C8v G3v C1 G1v C10v H6 J5 E1 A1 C6v"),
]
DAILY = [
    (ADMIRAL, "G4v C5 E9v I6"),
    (NUMBERS, "H4 A2v E6v C4 F8"),
    (SEVEN, "B6 I7 C8 H4 B3 G5 E1"),
    (CLASSIC, "F6 B7v F2v H9v H6"),
    (RUSSIAN, "J1 F8v J8 E1 G4v A1 D6 B7 D9 A10"),
]

TOUCHING = Rules(name="touching", rows=3, cols=3, fleet=fleet_of(3, 2, 2))
APART = Rules(name="apart", rows=3, cols=4, fleet=fleet_of(2, 1, 1), touching=False)
small_boards = pytest.mark.parametrize("rules", [TOUCHING, APART], ids=lambda rules: rules.name)
DEVIATIONS = 4  # an even dealer strays this far for fewer than one seed in a thousand


def bows(rules, seed):
    names = []
    for cells in deal(rules, seed):
        row, col = divmod(cells[0], rules.cols)
        names.append(f"{row_letters(row)}{col + 1}{'v' * is_vertical(rules, cells)}")
    return " ".join(names)


@pytest.mark.parametrize(("rules", "seed", "expected"), GOLDEN)
def test_a_seed_always_gives_the_same_deal(rules, seed, expected):
    assert bows(rules, seed) == expected


@pytest.mark.parametrize(("rules", "expected"), DAILY)
def test_a_day_always_gives_the_same_deal(rules, expected):
    assert bows(rules, daily_seed(rules, date(2027, 1, 2))) == expected
    assert bows(rules, daily_seed(rules, date(2027, 1, 3))) != expected


def test_the_dense_golden_deal_comes_from_stirring():
    assert redraw(BitGrid(DENSE), drawing(1)) is None


def test_without_a_seed_deals_differ_whatever_the_global_generator_holds():
    state, deals = random.getstate(), set()
    for _ in range(3):
        random.setstate(state)
        deals.add(deal(CLASSIC))
    assert len(deals) > 1
    assert random.getstate() == state


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_deals_are_legal_reach_the_edges_and_turn_each_ship_by_itself(rules):
    layouts = [deal(rules, seed) for seed in range(30)]
    assert all(checked_layout(rules, layout) == layout for layout in layouts)
    cells = {cell for layout in layouts for ship in layout for cell in ship}
    assert {cell // 10 for cell in cells} == {cell % 10 for cell in cells} == set(range(10))
    turns = {tuple(is_vertical(rules, ship) for ship in layout[:2]) for layout in layouts}
    assert len(turns) == (1 if rules.horizontal else 4)


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(
    rows=st.integers(1, 14),
    cols=st.integers(1, 14),
    lengths=st.lists(st.integers(1, 5), min_size=1, max_size=8),
    flags=st.fixed_dictionaries({"touching": st.booleans(), "horizontal": st.booleans()}),
    seed=st.integers(),
)
def test_either_method_deals_legal_layouts_under_any_rules(rows, cols, lengths, flags, seed):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dealing, "_REDRAW_STEPS", 500)
        patch.setattr(dealing, "_BUILD_STEPS", 500)
        patch.setattr(dealing, "_STIR_STEPS", 50)
        try:
            rules = Rules(name="any", rows=rows, cols=cols, fleet=fleet_of(*lengths), **flags)
            layouts = [deal(rules, seed), *stirred(rules, 1, steps=50)]
        except RulesError:
            reject()
    assert all(checked_layout(rules, layout) == layout for layout in layouts)


def test_a_fleet_that_fills_the_board_is_dealt():
    rules = SEVEN.adjust(fleet=[5] * 20)
    assert sorted(ship[0] for ship in stirred(rules, 1, steps=50)[0]) == list(range(0, 100, 5))


def test_a_fleet_that_cannot_fit_is_refused():
    with pytest.raises(RulesError, match="too dense to deal"):
        deal(SEVEN.adjust(fleet=[6] * 11), 1)


def test_the_enumeration_agrees_with_a_count_by_hand():
    # A 2x2 board has four places for a pair, and each leaves two cells for a single.
    assert len(all_layouts(Rules(name="tiny", rows=2, cols=2, fleet=fleet_of(2, 1)))) == 8


def excess(dealt, rules):
    return chi_square(dealt, all_layouts(rules))[1]


@small_boards
def test_every_layout_is_equally_likely(rules):
    assert excess((deal(rules, seed) for seed in range(2000)), rules) < DEVIATIONS


@small_boards
def test_the_same_test_rejects_retrying_only_the_last_ship(rules):
    choose = random.Random(1).choice

    def biased():
        layout = ()
        for _ in rules.fleet:
            if not (places := free_places(rules, layout)):
                return biased()
            layout = (*layout, choose(places))
        return layout

    assert excess((biased() for _ in range(2000)), rules) > DEVIATIONS


@small_boards
def test_stirring_evens_out_an_uneven_start(rules):
    assert excess(stirred(rules, 1200, steps=0), rules) > DEVIATIONS
    assert excess(stirred(rules, 1200, steps=25), rules) < DEVIATIONS
