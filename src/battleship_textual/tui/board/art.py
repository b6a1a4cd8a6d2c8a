"""The look of the sea and its ships: colours, sprites, effects and silhouettes.

A new look is a new version of this file alone. `tiles.py` turns it into characters.
"""

from collections.abc import Mapping
from typing import NamedTuple

from textual.geometry import Size


class Paint(NamedTuple):
    """A colour for dark themes, for light ones and for terminals of 16 colours."""

    dark: str
    light: str
    basic: str
    ink: str = "black"  # the paint in which a glyph is written on this one


PAINTS: Mapping[str, Paint] = {
    "black": Paint("#0a1622", "#0a1622", "#000000", "white"),
    "white": Paint("#fff8f0", "#fff8f0", "#ffffff"),
    # Water
    "sea": Paint("#1a5688", "#a0d0f0", "#0000aa", "sea-ink"),
    "deep": Paint("#154876", "#90c4e9", "#0000aa", "sea-ink"),
    "sea-ink": Paint("#7cb0db", "#2a5d8a", "#00aaaa"),
    "lit": Paint("#226094", "#abd7f4", "#0000aa", "lit-ink"),
    "lit-ink": Paint("#a9d0f0", "#2a5d8a", "#ffffff"),
    "hover": Paint("#7cb9e8", "#5fa5dc", "#00aaaa"),
    "cursor": Paint("#ffd75f", "#ffc414", "#ffff55", "cursor-ink"),
    "cursor-ink": Paint("#0a1622", "#0a1622", "#000000"),
    "calm": Paint("#11385f", "#c6e1f5", "#000000", "calm-ink"),
    "calm-ink": Paint("#8fb2d6", "#44617d", "#aaaaaa"),
    "certain": Paint("#11385f", "#d3e7f7", "#000000", "certain-ink"),
    "certain-ink": Paint("#6b97c2", "#557a9a", "#5555ff"),
    "splash": Paint("#3674ac", "#3674ac", "#00aaaa", "splash-ink"),
    "splash-ink": Paint("#ffffff", "#ffffff", "#000000"),
    "foam": Paint("#cdeaff", "#ffffff", "#55ffff"),
    "mark": Paint("#7ee0b0", "#3fc48d", "#55ff55"),
    # Rings, and the tints of the coach's pictures
    "coach": Paint("#7ee0b0", "#3fc48d", "#55ff55"),
    "shot": Paint("#ffb3d9", "#ff9ccd", "#ff55ff"),
    "good": Paint("#1c6b5a", "#a9e6c5", "#00aa00", "good-ink"),
    "bad": Paint("#75384f", "#f9cdb8", "#aa5500", "bad-ink"),
    "ghost": Paint("#463c4a", "#f3e4e4", "#555555", "ghost-ink"),
    "ghost-ink": Paint("#ffb0b7", "#a3202f", "#ffffff"),
    "good-ink": Paint("#e6fff4", "#0b3d28", "#000000"),
    "bad-ink": Paint("#ffeef2", "#5c1422", "#ffffff"),
    # Fire
    "flash": Paint("#fffbe0", "#fffbe0", "#ffffff"),
    "core": Paint("#ffd23f", "#ffd23f", "#ffff55", "core-ink"),
    "core-ink": Paint("#8f2408", "#8f2408", "#aa0000"),
    "flame": Paint("#ff8a24", "#ff8a24", "#ff5555"),
    "ember": Paint("#cf3a12", "#cf3a12", "#aa0000", "white"),
    "smoke": Paint("#4d5866", "#5d6773", "#555555", "white"),
    # Each finish of a ship has a colour for its hull, its deck and its guns. They lie close
    # together, so that a ship reads as one shape.
    "steel": Paint("#93a3b3", "#3f4c5a", "#aaaaaa", "steel-ink"),
    "steel-deck": Paint("#ccd6e0", "#5f6f80", "#ffffff", "steel-ink"),
    "steel-guns": Paint("#adbac7", "#4f5d6d", "#ffffff", "steel-ink"),
    "steel-ink": Paint("#27313b", "#ffffff", "#000000"),
    "wreck": Paint("#8a2a36", "#7c2430", "#aa0000", "wreck-ink"),
    "wreck-deck": Paint("#ad3a46", "#a63743", "#aa0000", "wreck-ink"),
    "wreck-guns": Paint("#9e333f", "#96303b", "#aa0000", "wreck-ink"),
    "wreck-ink": Paint("#ffe9ea", "#ffe9ea", "#ffffff"),
    "wreck-on-map": Paint("#cf3a12", "#cf3a12", "#aa0000"),
    "prize": Paint("#4cc58c", "#27a06a", "#00aa00"),
    "prize-deck": Paint("#8aebbb", "#63d6a0", "#55ff55", "prize-ink"),
    "prize-guns": Paint("#6fdaa6", "#4cc58c", "#55ff55"),
    "prize-ink": Paint("#0d5233", "#083d25", "#000000"),
    "brass": Paint("#c9a24a", "#b8860b", "#aa5500", "brass-ink"),
    "brass-deck": Paint("#f2d88f", "#f2d88f", "#ffff55"),
    "brass-guns": Paint("#e0c070", "#dcb95a", "#ffff55"),
    "brass-ink": Paint("#0a1622", "#0a1622", "#ffffff"),
    "fault": Paint("#ff6b78", "#f25c69", "#ff5555"),
    "fault-deck": Paint("#ffb0b7", "#ffb0b7", "#ff5555"),
    "fault-guns": Paint("#ff929b", "#ff929b", "#ff5555"),
    # A puzzle's cells are grey until they are known, in a checker and under the cursor's lines.
    "fog": Paint("#2b3038", "#e9e7e2", "#000000", "fog-ink"),
    "fog-dim": Paint("#23272e", "#dedbd4", "#000000", "fog-ink"),
    "fog-lit": Paint("#3a404a", "#f8f6f0", "#555555", "fog-ink"),
    "fog-ink": Paint("#dfeaf5", "#13263a", "#ffffff"),
    "water": Paint("#1a5688", "#a0d0f0", "#0000aa", "heat-ink"),
    # What a puzzle's hint argues from
    "clue": Paint("#7cb9e8", "#5fa5dc", "#00aaaa", "clue-ink"),
    "clue-ink": Paint("#0a1622", "#0a1622", "#000000"),
    # What a puzzle's solver only supposes
    "trial": Paint("#9c84e0", "#4e3599", "#ff55ff", "trial-ink"),
    "trial-deck": Paint("#c7b5f7", "#6448b5", "#ff55ff", "trial-ink"),
    "trial-guns": Paint("#b59ff0", "#5a3fa8", "#ff55ff", "trial-ink"),
    "trial-ink": Paint("#000000", "#ffffff", "#000000"),
    "trial-water": Paint("#352f73", "#e0d8fa", "#aa00aa", "heat-ink"),
    # The heat map, from no chance to the best. It reads in greys too.
    "heat-0": Paint("#0d1b2c", "#eef2f6", "#000000", "cold-ink"),
    "heat-1": Paint("#18264d", "#e0e0f5", "#0000aa", "cold-ink"),
    "heat-2": Paint("#29346f", "#cdcaf0", "#5555ff", "heat-ink"),
    "heat-3": Paint("#424293", "#b6aee8", "#aa00aa", "heat-ink"),
    "heat-4": Paint("#6653b3", "#9c8ddb", "#ff55ff", "warm-ink"),
    "heat-5": Paint("#b59ff0", "#6448b5", "#ffffff", "steel-ink"),
    "cold-ink": Paint("#8f9cd1", "#566096", "#aaaaaa"),
    "heat-ink": Paint("#cfd0f2", "#2b2d5c", "#ffffff"),
    "warm-ink": Paint("#f3efff", "#17153a", "#000000"),
}

# Under NO_COLOR a wreck or the cursor would be the same grey as the sea, and a ship as the light of
# a hint.
_LIGHT_GREYS = {
    "cursor": "#585858",
    "cursor-ink": "#ffffff",
    "splash": "#ffffff",
    "splash-ink": "#000000",
    "clue": "#141414",
    "clue-ink": "#ffffff",
}
_DARK_GREYS = {
    "sea": "#343434",
    "deep": "#2a2a2a",
    "lit": "#404040",
    "water": "#383838",
    "fog": "#181818",
    "fog-dim": "#0e0e0e",
    "fog-lit": "#262626",
    "certain": "#161616",
    "calm": "#161616",
    "smoke": "#303030",
    "wreck": "#585858",
    "wreck-deck": "#686868",
    "wreck-guns": "#606060",
    "clue": "#646464",
    "clue-ink": "#ffffff",
}

# Under NO_COLOR, 16 colours leave four greys, and the nearest to most paints would be black. Some
# terminals draw the lighter two almost alike, so a last miss in either would pass for the cursor.
_FOUR_GREYS = {
    "#000000": "calm certain splash smoke ember trial-water heat-0 heat-1 fog fog-dim fog-lit",
    "#555555": "sea deep lit water heat-2 heat-3",
    "#aaaaaa": (
        "hover mark bad clue flame heat-4 steel wreck wreck-deck wreck-guns prize brass fault"
        " coach shot ghost trial trial-deck trial-guns sea-ink calm-ink certain-ink"
    ),
}

# With 256 colours, the nearest to these would be green or purple. Dark themes, then light ones.
_OF_256 = {
    "deep": ("#005f87", "#afd7ff"),
    "calm": ("#00005f", "#eeeeee"),
    "certain": ("#00005f", "#eeeeee"),
    "splash": ("#005fd7", "#005fd7"),
    "wreck": ("#870000", "#870000"),
    "wreck-deck": ("#af0000", "#af0000"),
    "wreck-guns": ("#af0000", "#af0000"),
    "certain-ink": ("#5f87af", "#005f87"),
    "prize-ink": ("#000000", "#000000"),
    "trial": ("#af87ff", "#5f00af"),
    "trial-deck": ("#d7afff", "#5f00af"),
    "trial-guns": ("#d7afff", "#5f00af"),
    "trial-water": ("#5f0087", "#d7d7ff"),
    "heat-1": ("#1c1c1c", "#d7d7ff"),
    "heat-2": ("#5f0087", "#d7afff"),
}

RINGS = ("coach", "shot", "fault")
"""The paints of the marks that ring a cell."""
SIGNS = {
    "coach": "«",
    "shot": "!",
    "fault": "!",
    "good": "+",
    "bad": "-",
    "ghost": "/",
    "mark": "#",
}
"""The character that a mark in each paint also gets, where there is no colour."""

HEAT_LEVELS = 5
DEPTHS = 10
"""The shades between `sea` and `deep`."""


def palette(*, dark: bool, colours: str | None, grey: bool = False) -> dict[str, str]:
    """Each paint's colour for a theme, in a terminal with this colour system of Rich's."""
    if colours in ("standard", "windows"):
        return _in_four_greys() if grey else {name: paint.basic for name, paint in PAINTS.items()}
    chosen = {name: paint.dark if dark else paint.light for name, paint in PAINTS.items()}
    if colours == "256":
        chosen |= {name: pair[not dark] for name, pair in _OF_256.items()}
    return chosen | (_DARK_GREYS if dark else _LIGHT_GREYS) if grey else chosen


def _in_four_greys() -> dict[str, str]:
    """A paint that is not listed is white, unless it is the ink on a light one."""
    listed = {name: grey for grey, names in _FOUR_GREYS.items() for name in names.split()}
    greys = dict.fromkeys(PAINTS, "#ffffff") | listed
    papers = PAINTS.keys() - {paint.ink for paint in PAINTS.values()}
    light = (name for name in papers if greys[name] in ("#aaaaaa", "#ffffff"))
    return greys | {PAINTS[name].ink: "#000000" for name in light}


Sprite = tuple[str, ...]
"""Rows of pixels. A character of the terminal is two pixels wide and two high."""

PIXELS = {"F": "core", "f": "flame", "e": "ember", "s": "smoke", "+": "mark"}
"""The paint of each pixel. `.` shows what lies below, and `@` is the cursor or the pointer."""
HULL_PIXELS = {"#": "", "=": "-deck", "o": "-guns"}
"""Pixels that take the ship's finish."""


def _sheet(drawing: str) -> dict[str, Sprite]:
    """Sprites drawn side by side, under a line of their names."""
    sprites: dict[str, Sprite] = {}
    for block in drawing.strip().split("\n\n"):
        names, *rows = (line.split() for line in block.splitlines())
        sprites |= dict(zip(names, zip(*rows, strict=True), strict=True))
    return sprites


_FLAT = _sheet("""
left    across  right   single  top     down    bottom
.=====  ======  =====.  .====.  .====.  .====.  .====.
.=====  ======  ====..  .====.  .====.  .====.  ..==..

fire    sinking target  piece   frame
ffFFff  .=ss=.  ++++++  ..==..  @@..@@
ffFFff  ==ss==  ++++++  ..==..  @@..@@
""")

_SMALL = _sheet("""
left        across      right       single      top         down        bottom
.=========  ==========  =========.  .========.  ...====...  ..#====#..  ..#====#..
.=========  ==========  ========..  .=======..  ..======..  ..#====#..  ..#====#..
..########  ##########  ######....  ..####....  ..#====#..  ..#====#..  ...####...
..........  ..........  ..........  ..........  ..#====#..  ..#====#..  ....##....

fire        sinking     target      piece       frame       both-bows
..f.FF.f..  ..f.==.f..  ..++++++..  ..======..  @@......@@  ...====...
.fffFFfff.  .fff==fff.  ++++++++++  ..======..  @@......@@  .========.
.eeeffeee.  .########.  ..++++++..  ..######..  @@......@@  .========.
..eeeeee..  ..######..  ..........  ..........  @@......@@  ...====...
""")

_MEDIUM = _sheet("""
left            across          right           single
..............  ..............  ..............  ..............
..############  ##############  ##########....  ..########....
..#==========o  o============o  o============.  ..#==========.
..#==========o  o============o  o============.  ..#==========.
..############  ##############  ##########....  ..########....
..............  ..............  ..............  ..............

top             down            bottom          piece
..............  ...#======#...  ...#======#...  ..............
....######....  ...#======#...  ...#======#...  ...########...
...#======#...  ...#======#...  ...#======#...  ...#======#...
...#======#...  ...#======#...  ....======....  ...#======#...
...#======#...  ...#======#...  .....####.....  ...########...
...#======#...  ...#======#...  ......##......  ..............

fire            sinking         target          frame
......f.......  ......f.......  ......++......  @@@@......@@@@
....f.ff.f....  ....f.ff.f....  ....++++++....  @@..........@@
...effFFffe...  ...#======#...  ++++++++++++++  ..............
..eefFFFFfee..  ..##======##..  ++++++++++++++  ..............
..eeffFFffee..  ...########...  ....++++++....  @@..........@@
....eeeeee....  ..............  ......++......  @@@@......@@@@
""")

_LARGE = _sheet("""
left                    across                  right
......................  ......................  ......................
......................  ......................  ......................
....##################  ######################  ############..........
...###================  ======================  ============####......
..####============oooo  oooo==============oooo  oooo============####..
..####============oooo  oooo==============oooo  oooo============####..
...###================  ======================  ============####......
....##################  ######################  ############..........
......................  ......................  ......................
......................  ......................  ......................

top                     down                    bottom
......................  ....##===oooo===##....  ....##===oooo===##....
......##########......  ....##====oo====##....  ....##====oo====##....
....##############....  ....##==========##....  ....##==========##....
....##==========##....  ....##==========##....  ....##==========##....
....##==========##....  ....##==========##....  .....#==========#.....
....##==========##....  ....##==========##....  ......##======##......
....##==========##....  ....##==========##....  .......#======#.......
....##==========##....  ....##==========##....  ........##==##........
....##====oo====##....  ....##====oo====##....  ..........##..........
....##===oooo===##....  ....##===oooo===##....  ......................

single                  piece                   target
......................  ......................  ......................
......................  ......................  ..........++..........
....##########........  ....##############....  ........++++++........
...###========###.....  ....##==========##....  ......++++++++++......
..####==========####..  ....##==========##....  ..++++++++++++++++++..
..####==========####..  ....##==========##....  ..++++++++++++++++++..
...###========###.....  ....##==========##....  ......++++++++++......
....##########........  ....##############....  ........++++++........
......................  ......................  ..........++..........
......................  ......................  ......................

fire                    sinking                 frame
..........ee..........  ..........ee..........  @@@@@@..........@@@@@@
.....e...eeee...e.....  .......e.eeee.e.......  @@..................@@
....eee.eeffee.eee....  ......eeffffffee......  @@..................@@
....eeffffffffffee....  ......ffffffffff......  ......................
...effffFFFFFFffffe...  .....#==========#.....  ......................
...effffFFFFFFffffe...  ....##==========##....  ......................
...eeeffFFFFFFffeee...  ....##==========##....  ......................
....eeffffffffffee....  ......##########......  @@..................@@
......eeeeeeeeee......  ......................  @@..................@@
......................  ......................  @@@@@@..........@@@@@@
""")


def _without(sheet: dict[str, Sprite], *columns: int) -> dict[str, Sprite]:
    """A sheet for narrower cells, made by leaving out columns of pixels."""
    return {
        name: tuple("".join(p for x, p in enumerate(row) if x not in columns) for row in sprite)
        for name, sprite in sheet.items()
    }


def _second_bows(sheet: dict[str, Sprite]) -> dict[str, Sprite]:
    """A puzzle's ships are pointed at both ends, so that a piece shows by itself how it goes on."""
    tips = [row[len(row) // 2 :] for row in sheet["right"]]
    return {
        "left-bow": tuple(row[::-1] for row in sheet["right"]),
        "top-bow": sheet["bottom"][::-1],
        "both-bows": tuple(tip[::-1] + tip for tip in tips),
    }


SHEETS: Mapping[Size, Mapping[str, Sprite]] = {
    size: _second_bows(sheet) | sheet
    for size, sheet in {
        Size(11, 5): _LARGE,
        Size(7, 3): _MEDIUM,
        Size(5, 2): _SMALL,
        Size(4, 2): _without(_SMALL, 1, 2),
        Size(3, 1): _FLAT,
        Size(2, 1): _without(_FLAT, 0, 1),
    }.items()
}
"""The sprites for each size of cell, largest first. The glyph is written over the middle."""

Frame = tuple[tuple[float, str], ...]
"""Rings round a cell's centre, innermost first: the radius, 1 at the cell's edge, and a paint."""

EFFECTS: Mapping[str, tuple[Frame, ...]] = {
    "miss": (((0.55, "foam"),), ((0.4, ""), (0.85, "foam")), ((0.8, ""), (1.25, "hover"))),
    "hit": (
        ((0.7, "flash"),),
        ((0.6, "flash"), (1.0, "core"), (1.3, "flame")),
        ((0.6, "core"), (1.0, "flame"), (1.5, "ember")),
    ),
    "sunk": (
        ((1.5, "flash"),),
        ((0.8, "flash"), (1.5, "core")),
        ((0.6, "core"), (1.5, "flame")),
        ((0.6, "flame"), (1.1, "ember"), (1.5, "smoke")),
        ((0.5, "ember"), (1.0, "smoke")),
        ((0.8, ""), (1.2, "foam")),
    ),
    "won": (((0.5, "flash"),), ((0.5, "core"), (1.0, "prize-deck")), ((0.7, ""), (1.1, "prize"))),
}
FRAME_SECONDS = 0.1


def silhouette(length: int, *, sunk: bool = False) -> str:
    """A ship from the side, one line high and two characters long for each cell."""
    drawn = {1: "▄▂", 2: "▂▅▃▂", 3: "▂▃▆▄▃▂", 4: "▂▄▃▇▅▃▄▂"}
    ship = drawn.get(length) or "▂" + "▃" * (length - 1) + "▇▅" + "▃" * (length - 2)
    return _crossed(ship) if sunk else ship


def large_silhouette(length: int, *, sunk: bool = False) -> tuple[str, str]:
    """A ship from the side, two lines high: its deck, and its hull below."""
    width = 3 * length + 1
    drawn = {1: "▁▄▂▁", 2: "▂▂▃▆▃▂▂", 3: "▂▄▂▅█▅▂▄▂▂", 4: "▂▂▄▂▄▆█▅▄▂▄▂▃"}
    deck = drawn.get(length) or ("▃" * 2 * length + "▆█▅").ljust(width, "▃")
    return _crossed(deck) if sunk else deck, "▝" + "▀" * (width - 2) + "▘"


def _crossed(ship: str) -> str:
    """With a cross in place of its tallest block, so that a wreck shows without colour."""
    return ship.replace(max(ship), "x")
