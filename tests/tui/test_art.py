"""The pictures of the cells: what they show, what they may not, and that they can be read."""

from dataclasses import replace

import pytest
from rich.color import ColorSystem
from textual.color import Color
from textual.filter import monochrome_style
from textual.geometry import Size
from textual.theme import BUILTIN_THEMES

from battleship_textual import GAMES, Game, deal
from battleship_textual.session.state import BoardState
from battleship_textual.tui.board import art
from battleship_textual.tui.board.scene import Battle
from battleship_textual.tui.board.tiles import Look, draw, tile
from tests.driver import playing
from tests.games import sample, ships

PIECES = ["left", "across", "right", "top", "down", "bottom", "single"]
STATES = [
    Look("?"),
    Look("*", "calm"),
    Look("*", "splash"),
    Look("x", overlay="fire"),
    Look("x", finish="wreck", overlay="sinking"),
    Look("x", hull="across", finish="wreck"),
    Look("x", hull="across", finish="prize"),
    Look("S", hull="across"),
    Look("S", hull="across", finish="fault", sign="!"),
    Look("#", hull="piece", finish="brass"),
    Look("?", overlay="target", sign="#"),
    Look("?", "coach", outline="single", sign="«"),
    Look("?", "shot", outline="single", sign="!"),
    Look("?", "certain"),
    Look("?", "good", sign="+"),
    Look("?", "bad", sign="-"),
]
LOOKS = [
    *STATES,
    *(look._replace(hull=piece) for look in STATES if look.hull for piece in PIECES),
    *(look._replace(frame=frame) for look in STATES for frame in ("cursor", "hover")),
    Look("?", depth=art.DEPTHS),
    Look("?", "lit"),
    Look("*", "fault", outline="single"),
    Look("~", "water"),
    *(Look("O", paint, outline=piece) for paint in ("good", "ghost") for piece in PIECES),
    Look("2", "trial-water"),
    Look("~", "clue"),
    *(Look("2", hull=piece, finish="trial") for piece in PIECES),
    *(Look("?", f"heat-{level}") for level in range(art.HEAT_LEVELS + 1)),
]


def luminance(colour, system):
    parts = [part / 255 for part in colour.downgrade(system).get_truecolor()]
    if system is ColorSystem.STANDARD:  # as the usual palette shows them
        parts = [part / 255 for part in colour.get_truecolor()]
    red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(look, size, colours, system=ColorSystem.TRUECOLOR):
    """The WCAG ratio of the glyph to what it is written on."""
    (style,) = {
        s.style for strip in tile(look, size, colours) for s in strip if look.glyph in s.text
    }
    low, high = sorted(luminance(colour, system) for colour in (style.color, style.bgcolor))
    return (high + 0.05) / (low + 0.05)


def faint(colours, system=ColorSystem.TRUECOLOR):
    """Unopened cells are quiet on purpose, and need only 3. All else needs 4.5."""
    return [
        (look, size, round(ratio, 2))
        for size in art.SHEETS
        for look in LOOKS
        if (ratio := contrast(look, size, colours, system)) < (3 if look.glyph == "?" else 4.5)
    ]


async def test_every_glyph_can_be_read_in_every_theme(database):
    async with playing(database) as ui:
        palettes = {}
        assert ui.app.available_themes.keys() == {"night", "day", *BUILTIN_THEMES}
        for theme in ui.app.available_themes:
            ui.app.theme = theme
            colours = ui.app.get_css_variables()
            palettes[tuple(colours[paint] for paint in art.PAINTS)] = colours
    for colours in palettes.values():
        assert faint(colours) == []


@pytest.mark.parametrize("dark", [True, False])
def test_every_glyph_can_be_read_in_fewer_colours(dark):
    assert faint(art.palette(dark=dark, colours="truecolor", grey=True)) == []
    assert faint(art.palette(dark=dark, colours="256"), ColorSystem.EIGHT_BIT) == []
    assert faint(art.palette(dark=dark, colours="standard"), ColorSystem.STANDARD) == []
    assert faint(art.palette(dark=dark, colours="standard", grey=True), ColorSystem.STANDARD) == []


@pytest.mark.parametrize("dark", [True, False])
@pytest.mark.parametrize("system", ["truecolor", "256", "standard"])
def test_the_cursor_stands_out_from_the_sea_and_the_misses_in_greys(dark, system):
    colours = art.palette(dark=dark, colours=system, grey=True)
    grey = {paint: Color.parse(colour).monochrome.r for paint, colour in colours.items()}
    for water in ("sea", "lit", "calm", "splash"):
        assert abs(grey["cursor"] - grey[water]) > 90, water


@pytest.mark.parametrize("size", art.SHEETS, ids=str)
def test_sea_misses_wrecks_and_the_cursor_differ_under_no_color_in_16_colours(size):
    colours = art.palette(dark=True, colours="standard", grey=True)

    def paper(look):
        """The terminal's colour behind the glyph, after Textual's filter and Rich's rounding."""
        (style,) = {
            s.style for line in tile(look, size, colours) for s in line if look.glyph in s.text
        }
        return monochrome_style(style).bgcolor.downgrade(ColorSystem.STANDARD).number

    black, dark_grey, light_grey, white = 0, 8, 7, 15
    assert paper(Look("?")) == paper(Look("?", "lit")) == dark_grey
    assert paper(Look("*", "calm")) == paper(Look("*", "splash")) == black
    assert paper(Look("x", hull="across", finish="wreck")) == light_grey
    assert paper(Look("?", frame="cursor")) == white


@pytest.mark.parametrize("dark", [True, False])
@pytest.mark.parametrize("finish", ["brass", "steel", "trial"])
def test_a_piece_that_a_hint_lights_keeps_its_shape_in_greys(dark, finish):
    colours = art.palette(dark=dark, colours="truecolor", grey=True)
    light = Color.parse(colours["clue"]).brightness
    for part in art.HULL_PIXELS.values():
        assert abs(Color.parse(colours[finish + part]).brightness - light) > 0.15


def test_the_measure_finds_a_faint_glyph():
    assert faint(art.palette(dark=True, colours="truecolor") | {"calm-ink": "#0a2250"})


@pytest.mark.parametrize("size", art.SHEETS, ids=str)
def test_each_state_has_its_glyph_and_a_picture_of_its_own(size):
    for sprite in art.SHEETS[size].values():
        assert {(len(row), len(sprite)) for row in sprite} == {(2 * size.width, 2 * size.height)}
    assert len({str(draw(look, size)) for look in STATES}) == len(STATES)
    for look in LOOKS:
        assert look.glyph in [char.text for char in draw(look, size)[(size.height - 1) // 2]]


@pytest.mark.parametrize("size", art.SHEETS, ids=str)
@pytest.mark.parametrize("frame", ["", "cursor"])
def test_states_stay_apart_in_16_colours_and_in_greys(size, frame):
    def seen(look, colours, grey):
        strips = tile(look._replace(frame=frame), size, colours)
        parts = [(s.text, s.style.color, s.style.bgcolor) for strip in strips for s in strip]
        if not grey:
            return str(parts)
        # Eight levels of brightness, so that greys which only a meter tells apart count as one.
        return str([(t, int(8 * luminance(c, ColorSystem.TRUECOLOR) ** 0.45)) for t, _, c in parts])

    # A fleet turns to prizes when the game is over, and then there is no cursor.
    states = [look for look in STATES if not (frame and look.finish == "prize")]
    for dark in (True, False):
        for system, grey in (("standard", False), ("truecolor", True)):
            colours = art.palette(dark=dark, colours=system, grey=grey)
            assert len({seen(look, colours, grey) for look in states}) == len(states)


@pytest.mark.parametrize("size", art.SHEETS, ids=str)
def test_neither_the_cursor_nor_a_figure_erases_a_marker(size):
    ring, target = Look("?", "coach", outline="single"), Look("?", overlay="target")
    for paint, look in (("coach", ring), ("mark", target)):
        picture = draw(look._replace(frame="cursor", figure="45%"), size)
        assert {paint, "cursor"} <= {p for row in picture for c in row for p in (c.ink, c.paper)}
        assert "«" in written(look._replace(frame="cursor", sign="«"), size)


def written(look, size):
    return "\n".join("".join(char.text for char in line) for line in draw(look, size))


def test_a_ring_and_an_outline_close_round_their_cells():
    assert written(Look("?", outline="single"), Size(7, 3)) == "╭─────╮\n│  ?  │\n╰─────╯"
    assert written(Look("O", outline="left"), Size(5, 2)) == "╭ O ─\n╰────"
    assert [written(Look("?", outline=piece), Size(3, 1)) for piece in PIECES[:4]] == [
        "(? ",
        " ? ",
        " ?)",
        "(?)",
    ]


@pytest.mark.parametrize("size", art.SHEETS, ids=str)
@pytest.mark.parametrize("figure", ["0%", ".4%", "12%", "100%", "<.1%"])
def test_a_chance_takes_the_glyphs_place_and_never_looks_like_a_cells_number(size, figure):
    shown = written(Look("?", figure=figure), size).strip()
    assert shown == {2: "?", 3: figure[:-1]}.get(size.width, figure)
    if size.width > 2:
        shown = written(Look("43", figure=figure), size).strip()
        assert shown == (figure if len(figure) <= size.width else "43")


def test_a_wreck_keeps_the_shape_that_it_had_afloat():
    rules, layout = GAMES["classic"], deal(GAMES["classic"], 1)
    afloat = Battle(BoardState(Game(rules, layout).view(), layout))
    sunk = Battle(BoardState(Game(rules, layout, layout[0]).view()))
    for cell in layout[0]:
        assert sunk.look(cell) == afloat.look(cell)._replace(glyph="x", finish="wreck")


def looks(rules, layout, cells):
    scene = Battle(BoardState(Game(rules, layout, cells).view()))
    return [scene.look(cell) for cell in range(rules.cells)]


def test_a_hit_shows_no_hull_and_a_sinking_stays_marked_until_its_ship_is_certain():
    rules = GAMES["admiral"]
    rest = [(60, 61, 62, 63), (80, 81, 82)]
    pair, single = [*rest, (11, 12), (99,)], [*rest, (1, 11), (12,)]
    unsure = looks(rules, pair, [11, 12])
    assert unsure == looks(rules, single, [11, 12])
    assert [(look.hull, look.overlay) for look in unsure[11:13]] == [("", "fire"), ("", "sinking")]
    sure = looks(rules, pair, [11, 12, 1, 10, 21])
    assert [(look.hull, look.finish) for look in sure[11:13]] == [
        ("left", "wreck"),
        ("right", "wreck"),
    ]


def test_certain_water_is_shaded_only_where_ships_may_not_touch():
    rules = GAMES["admiral"].adjust(touching=False)
    layout = [(60, 61, 62, 63), (80, 81, 82), (8, 9), (44,)]

    def shaded(rules):
        return {
            at for at, look in enumerate(looks(rules, layout, [9, 44])) if look.water == "certain"
        }

    assert shaded(rules) == {18, 33, 34, 35, 43, 45, 53, 54, 55}
    assert shaded(replace(rules, touching=True)) == set()


@pytest.mark.parametrize("game", GAMES)
def test_shading_and_wrecks_are_never_false(game):
    rules = GAMES[game].adjust(shots=100)
    for seed in range(5):
        layout = deal(rules, seed)
        afloat = {cell for cells in layout for cell in cells}
        for cell, look in enumerate(looks(rules, layout, range(seed, 100, 2))):
            assert not (look.water == "certain" and cell in afloat)
            assert not (look.hull and cell not in afloat)


async def test_numbers_ends_on_the_ships_letters(database):
    record = sample("numbers")
    async with playing(database, record) as ui:
        await ui.call(*(str(cell + 1) for cell in ships(record)))
        shown = [ui.board.buttons[cells[0]].picture[0].text[2] for cells in record.layout]
        assert shown == list("CBDSP")


@pytest.mark.parametrize("animation", ["full", "none"])
async def test_effects_play_and_then_rest_unless_they_are_off(database, animation, monkeypatch):
    record, played = sample(), []
    monkeypatch.setattr(art, "FRAME_SECONDS", 0.005)
    async with playing(database, record, animation=animation) as ui:
        look = ui.board.look
        ui.board.look = lambda *where: played.append(found := look(*where)) or found
        for cell in [0, *ships(record)]:
            await ui.click(ui.place_of(cell))
        while any(look(ui.board.scene, cell).effect for cell in range(100)):
            await ui.pilot.pause(0.02)
        names = {name for name, frames in art.EFFECTS.items() for p in played if p.effect in frames}
        assert names == (art.EFFECTS.keys() if animation == "full" else set())
