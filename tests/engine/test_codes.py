from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battleship_textual import GAMES, deal
from battleship_textual.engine import codes
from battleship_textual.engine.codes import CodeError, decode, encode

ADMIRAL = GAMES["admiral"]
CODE = "112A3-WNWNX-6A0RM-9F47"
NAVY = ((37, 47, 57, 67, 77), (1, 11, 21, 31), (86, 87, 88), (75, 85, 95), (38, 48))
ALPHABET = "0123456789ACDEFGHJKMNPQRTVWXY"


@pytest.mark.parametrize(
    ("code", "rules", "layout"),
    [
        (CODE, ADMIRAL, ((44, 54, 64, 74), (2, 12, 22), (87, 88), (97,))),
        ("1850X-AH25V-K95N6-M8WXT-F", GAMES["numbers"], NAVY),
        (
            "1WCA0-4KCFJ-Y0CKG-R5WH9-YDK6",
            GAMES["seven"],
            tuple((bow, bow + 1, bow + 2) for bow in (27, 47, 65, 74, 23, 50, 3)),
        ),
        ("12W2P-HEYWD-446YH-N0GMF-4", GAMES["classic"], NAVY),
        (
            "1N05Y-HWA6W-Y3N5M-2XVJG-2DWH8-PXKD",
            GAMES["russian"],
            (
                *((24, 25, 26, 27), (19, 29, 39), (59, 69, 79), (44, 45), (95, 96), (66, 67)),
                *((60,), (63,), (4,), (1,)),
            ),
        ),
        (
            "1G48K-JQ3MR-WGHM6-YA7H",
            ADMIRAL.adjust(size=12, shots=70, fleet=[6, 2], touching=False, horizontal=True),
            ((113, 114, 115, 116, 117, 118), (73, 74)),
        ),
    ],
)
def test_version_1_codes_keep_their_meaning(code, rules, layout):
    assert decode(code) == (rules, layout)
    assert encode(rules, layout) == code


@settings(max_examples=40)
@given(
    size=st.integers(25, 100),
    shots=st.integers(1, 10_000),
    fleet=st.lists(st.integers(1, 12), min_size=1, max_size=6),
    touching=st.booleans(),
    horizontal=st.booleans(),
    seed=st.integers(),
)
def test_house_rules_travel_in_a_code(seed, **choices):
    rules = ADMIRAL.adjust(**choices)
    layout = deal(rules, seed)
    assert decode(encode(rules, layout)) == (rules, layout)


def test_the_longest_code_is_read():
    rules = ADMIRAL.adjust(size=100, fleet=[20] * 30)
    layout = deal(rules, 1)
    assert decode(encode(rules, layout)) == (rules, layout)


def test_an_admiral_code_has_at_most_24_characters():
    rules = ADMIRAL.adjust(shots=10_000)
    assert max(len(encode(rules, deal(rules, seed))) for seed in range(200)) <= 24


@pytest.mark.parametrize(
    "typed",
    [CODE.lower(), CODE.replace("-", ""), f" {' '.join(CODE)}\n", "IlZa3–wnwnx 6aOrm—9f47"],
)
def test_case_spaces_dashes_and_look_alikes_do_not_matter(typed):
    assert decode(typed) == decode(CODE)


def test_every_single_slip_is_refused():
    code = CODE.replace("-", "")
    slips = set()
    for at in range(len(code) + 1):
        slips |= {code[:at], code[:at] + code[at + 1 :]}
        slips.add(code[:at] + code[at : at + 2][::-1] + code[at + 2 :])
        for char in ALPHABET:
            slips |= {code[:at] + char + code[at + 1 :], code[:at] + char + code[at:]}
    assert len(slips) > 1000
    for slip in slips - {code}:
        with pytest.raises(CodeError):
            decode(slip)


def test_a_code_from_a_newer_release_says_so(monkeypatch):
    monkeypatch.setattr(codes, "VERSION", 2)
    code = encode(ADMIRAL, deal(ADMIRAL, 1))
    monkeypatch.undo()
    with pytest.raises(CodeError, match="newer release"):
        decode(code)


@given(st.text() | st.text(ALPHABET + "- ", max_size=500))
def test_any_text_is_a_game_or_a_clear_error(text):
    with suppress(CodeError):
        rules, layout = decode(text)
        assert decode(encode(rules, layout)) == (rules, layout)
