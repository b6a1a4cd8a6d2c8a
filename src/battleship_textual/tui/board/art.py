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
    "sea": Paint("#1a5688", "#aad6f3", "#0000aa", "sea-ink"),
    "deep": Paint("#123e68", "#89bfe7", "#0000aa", "sea-ink"),
    "sea-ink": Paint("#7cb0db", "#2a5d8a", "#00aaaa"),
    "lit": Paint("#26659a", "#c3e3f8", "#0000aa", "lit-ink"),
    "lit-ink": Paint("#a9d0f0", "#2a5d8a", "#ffffff"),
    "hover": Paint("#7cb9e8", "#f0f9ff", "#00aaaa"),
    "cursor": Paint("#ffd75f", "#ffcf33", "#ffff55"),
    "calm": Paint("#0a2240", "#2f6ea6", "#000000", "foam"),
    "certain": Paint("#102d4d", "#6ba3d3", "#000000", "certain-ink"),
    "certain-ink": Paint("#5f8bb5", "#123a5c", "#aaaaaa"),
    "ripple": Paint("#1c4a78", "#6aa7d8", "#0000aa", "lit-ink"),
    "wake": Paint("#3570a6", "#8fc1ea", "#0000aa"),
    "foam": Paint("#cdeaff", "#ffffff", "#55ffff"),
    "mark": Paint("#7ee0b0", "#3fc48d", "#55ff55"),
    # Fire
    "flash": Paint("#fffbe0", "#fffbe0", "#ffffff"),
    "core": Paint("#ffd23f", "#ffd23f", "#ffff55"),
    "flame": Paint("#ff8a24", "#ff8a24", "#ff5555"),
    "ember": Paint("#cf3a12", "#cf3a12", "#aa0000", "white"),
    "smoke": Paint("#4d5866", "#5d6773", "#555555", "white"),
    # Each finish of a ship has a colour for its hull, its deck and its guns.
    "steel": Paint("#93a3b3", "#3f4c5a", "#aaaaaa", "steel-ink"),
    "steel-deck": Paint("#ccd6e0", "#5f6f80", "#ffffff", "steel-ink"),
    "steel-guns": Paint("#5d6d7e", "#27313b", "#555555", "white"),
    "steel-ink": Paint("#0a1622", "#ffffff", "#000000"),
    "wreck": Paint("#7c2430", "#7c2430", "#aa0000", "white"),
    "wreck-deck": Paint("#a0333f", "#a0333f", "#aa0000", "white"),
    "wreck-guns": Paint("#35131c", "#35131c", "#000000", "white"),
    "prize": Paint("#4cc58c", "#2fae74", "#00aa00"),
    "prize-deck": Paint("#93f0c2", "#7fe3b2", "#55ff55"),
    "prize-guns": Paint("#1f7a52", "#176b46", "#000000", "white"),
    "brass": Paint("#c9a24a", "#b8860b", "#aa5500", "brass-ink"),
    "brass-deck": Paint("#f2d88f", "#f2d88f", "#ffff55"),
    "brass-guns": Paint("#7d6220", "#6b4e06", "#aa5500", "white"),
    "brass-ink": Paint("#0a1622", "#0a1622", "#ffffff"),
    "fault": Paint("#ff6b78", "#f25c69", "#ff5555"),
    "fault-deck": Paint("#ffb0b7", "#ffb0b7", "#ff5555"),
    "fault-guns": Paint("#a0333f", "#a0333f", "#aa0000", "white"),
    # The heat map, from no chance to the best. It reads in greys too.
    "heat-0": Paint("#0d1b2c", "#e9eef3", "#000000", "cold-ink"),
    "heat-1": Paint("#1b2f63", "#d3dcf5", "#0000aa", "cold-ink"),
    "heat-2": Paint("#453a8f", "#c6b8f0", "#5555ff", "heat-ink"),
    "heat-3": Paint("#8340a0", "#cf94e0", "#aa00aa", "heat-ink"),
    "heat-4": Paint("#d9609f", "#e86aab", "#ff55ff"),
    "heat-5": Paint("#ffc2d4", "#b3155f", "#ffffff", "steel-ink"),
    "cold-ink": Paint("#8391c9", "#566096", "#aaaaaa"),
    "heat-ink": Paint("#dcd8f5", "#1d2444", "#ffffff"),
}

# Under NO_COLOR a wreck would be the same grey as the sea.
_DARK_GREYS = {
    "sea": "#343434",
    "deep": "#262626",
    "lit": "#444444",
    "certain": "#161616",
    "calm": "#000000",
    "wreck": "#707070",
    "wreck-deck": "#606060",
}

HEAT_LEVELS = 5
DEPTHS = 10
"""The shades between `sea` and `deep`."""


def palette(*, dark: bool, colours: str | None, grey: bool = False) -> dict[str, str]:
    """Each paint's colour for a theme, in a terminal with this colour system of Rich's."""
    if colours in ("standard", "windows"):
        return {name: paint.basic for name, paint in PAINTS.items()}
    chosen = {name: paint.dark if dark else paint.light for name, paint in PAINTS.items()}
    if colours == "256":  # the shades in between would come out as blotches of green
        chosen["deep"] = chosen["sea"]
    return chosen | _DARK_GREYS if grey and dark else chosen


Sprite = tuple[str, ...]
"""Rows of pixels. A character of the terminal is two pixels wide and two high."""

PIXELS = {"F": "core", "f": "flame", "e": "ember", "s": "smoke", "~": "ripple", "+": "mark"}
"""The paint of each pixel. `.` shows what lies below, and a `w` is always water."""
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
.#==##  ##==##  ##==#.  .#==#.  .#==#.  .#==#.  .#==#.
.#==##  ##==##  ##==..  .#==#.  .#==#.  .#==#.  ..==..

ripple  fire    sinking broken  target  piece
......  ffffff  ee##ee  ......  ++++++  ..==..
......  ffffff  ##eeff  .o..o.  ++++++  ..==..
""")

_SMALL = _sheet("""
left        across      right       single      top         down        bottom
.###==####  ####==####  ####==#...  ..##==#...  ...#==#...  ..##==##..  ..##==##..
.#======oo  oo======oo  oo======##  .#======#.  ..##==##..  ..##==##..  ..##==##..
.#########  ##########  #######...  ..#####...  ..##oo##..  ..##oo##..  ...####...
..........  ..........  ..........  ..........  ..##==##..  ..##==##..  ....##....

ripple      fire        sinking     broken      target
..........  .e.fFFf.e.  .s.f##f.s.  ..w.....w.  ..++++++..
..........  eeffFFffee  .e######e.  .......o..  ++++++++++
..........  eeffffffee  ..######..  ..o...ww..  ..++++++..
..........  .eeeeeeee.  .~~.##.~~.  ..........  ..........

piece
..##==##..
..##==##..
..######..
..........
""")

_MEDIUM = _sheet("""
left            across          right           single
..............  ..............  ..............  ..............
..############  ##############  ########......  ...######.....
.###========oo  oo==========oo  oo========###.  ..##======##..
.###========oo  oo==========oo  oo========###.  ..##======##..
..############  ##############  ########......  ...######.....
..............  ..............  ..............  ..............

top             down            bottom          target
..............  ...###oo###...  ...###oo###...  ......++......
....######....  ...#======#...  ...#======#...  ....++++++....
...#======#...  ...#======#...  ...#======#...  ++++++++++++++
...#======#...  ...#======#...  ....======....  ++++++++++++++
...#======#...  ...#======#...  .....####.....  ....++++++....
...###oo###...  ...###oo###...  ......##......  ......++......

piece
..............
...########...
...#======#...
...#======#...
...########...
..............

ripple          fire            sinking         broken
....~~~~~~....  ....e..ee.....  ...ss....ss...  ..............
..~~......~~..  ...eeffffe.e..  ....ssffss....  ...ww.....w...
.~..........~.  ..eeffFFffee..  ...e######e...  ....o.....oo..
.~..........~.  ..effFFFFffe..  ..##########..  ..oo.....o....
..~~......~~..  ..eeffFFffee..  ~~..######..~~  .........ww...
....~~~~~~....  ....eeeeee....  ..~~~~~~~~~~..  ..............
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

single                  target                  broken
......................  ......................  ......................
......................  ..........++..........  ......................
......................  ........++++++........  ....wwww........ww....
.....#########........  ......++++++++++......  ......ww..........oo..
....##========####....  ..++++++++++++++++++..  ......oo........oo....
....##========####....  ..++++++++++++++++++..  ....oo........oo......
.....#########........  ......++++++++++......  ..............ww......
......................  ........++++++........  ....ww......wwwwww....
......................  ..........++..........  ......................
......................  ......................  ......................

piece
......................
......................
....##############....
....##==========##....
....##==========##....
....##==========##....
....##==========##....
....##############....
......................
......................

ripple                  fire                    sinking
......................  ..........ee..........  ......ss......ss......
......~~~~~~~~~~......  .....e...eeee...e.....  .......ssss..ssss.....
....~~..........~~....  ....eee.eeffee.eee....  ........ssffffss......
..~~.....~~~~.....~~..  ....eeffffffffffee....  ......eeff####ffee....
..~~...~......~...~~..  ...effffFFFFFFffffe...  ......##########......
..~~...~......~...~~..  ...effffFFFFFFffffe...  ....##############....
..~~.....~~~~.....~~..  ...eeeffFFFFFFffeee...  ~~....##########....~~
....~~..........~~....  ....eeffffffffffee....  ..~~....######....~~..
......~~~~~~~~~~......  ......eeeeeeeeee......  ....~~~~~~~~~~~~~~....
......................  ......................  ......................
""")


def _without(sheet: dict[str, Sprite], *columns: int) -> dict[str, Sprite]:
    """A sheet for narrower cells, made by leaving out columns of pixels."""
    return {
        name: tuple("".join(p for x, p in enumerate(row) if x not in columns) for row in sprite)
        for name, sprite in sheet.items()
    }


SHEETS: Mapping[Size, Mapping[str, Sprite]] = {
    Size(11, 5): _LARGE,
    Size(7, 3): _MEDIUM,
    Size(5, 2): _SMALL,
    Size(4, 2): _without(_SMALL, 1, 2),
    Size(3, 1): _FLAT,
    Size(2, 1): _without(_FLAT, 0, 1),
}
"""The sprites for each size of cell, largest first. The glyph is written over the middle."""

WAKE = {Size(5, 2): "~~~", Size(4, 2): "~~~"}
"""What is written under a miss in cells too small for its rings."""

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
    if sunk:
        return "▁" * (length - 1) + "x" + "▁" * length
    drawn = {1: "▄▂", 2: "▂▅▃▂", 3: "▂▃▆▄▃▂", 4: "▂▄▃▇▅▃▄▂"}
    return drawn.get(length) or "▂" + "▃" * (length - 1) + "▇▅" + "▃" * (length - 2)


def large_silhouette(length: int, *, sunk: bool = False) -> tuple[str, str]:
    """A ship from the side, two lines high: its deck, and its hull below."""
    width = 3 * length + 1
    if sunk:
        return ("▁▂▄x▂▁" * length)[:width], "~" * width
    drawn = {1: "▁▄▂▁", 2: "▂▂▃▆▃▂▂", 3: "▂▄▂▅█▅▂▄▂▂", 4: "▂▂▄▂▄▆█▅▄▂▄▂▃"}
    deck = drawn.get(length) or ("▃" * 2 * length + "▆█▅").ljust(width, "▃")
    return deck, "▝" + "▀" * (width - 2) + "▘"
