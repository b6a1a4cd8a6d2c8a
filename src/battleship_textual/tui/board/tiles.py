"""From how a cell looks to its picture in block characters."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from math import hypot
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.geometry import Size
from textual.strip import Strip

from . import art

_QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
_BARE = ("sea", "lit", "fog", "fog-dim", "fog-lit")  # waters that say nothing
# The outline of each piece of a ship: its top line, those between, and its bottom line.
_OUTLINES = {
    "single": ("╭─╮", "│ │", "╰─╯"),
    "left": ("╭──", "│  ", "╰──"),
    "across": ("───", "   ", "───"),
    "right": ("──╮", "  │", "──╯"),
    "top": ("╭─╮", "│ │", "│ │"),
    "down": ("│ │", "│ │", "│ │"),
    "bottom": ("│ │", "│ │", "╰─╯"),
}


class Look(NamedTuple):
    """All that decides a cell's picture, in the names that `art.py` uses."""

    glyph: str
    water: str = "sea"
    depth: int = 0  # of open sea
    hull: str = ""  # the piece of a ship that lies here
    finish: str = "steel"
    overlay: str = ""
    outline: str = ""  # the piece of a ship that is outlined here. A single one makes a ring.
    sign: str = ""  # says what the paint does, and is drawn only where there is no colour
    frame: str = ""  # the paint of the cursor or the pointer, if one is here
    figure: str = ""  # takes the glyph's place, where it fits
    effect: art.Frame = ()


class Character(NamedTuple):
    """One character of a picture, with the names of its two paints."""

    text: str
    ink: str
    paper: str
    bold: bool = False


def tile(look: Look, size: Size, colours: Mapping[str, str]) -> list[Strip]:
    """The cell's picture in a theme's colours, one strip for each line."""
    sea = Color.parse(colours["sea"]).blend(Color.parse(colours["deep"]), look.depth / art.DEPTHS)
    colours = {**colours, "sea": sea.hex}

    def segment(char: Character) -> Segment:
        style = Style(color=colours[char.ink], bgcolor=colours[char.paper], bold=char.bold)
        return Segment(char.text, style)

    lines = draw(look._replace(depth=0), size)
    return [Strip(map(segment, line), size.width).simplify() for line in lines]


@lru_cache(maxsize=1024)
def draw(look: Look, size: Size) -> list[list[Character]]:
    # A ring takes the place of a sprite, unless there is space for it to pass round a ship.
    if look.outline == "single" and not (look.hull and size.height > 2):
        look = look._replace(hull="", overlay="")
    pixels = _pixels(look, size)
    blocks = [
        [(*upper[x : x + 2], *lower[x : x + 2]) for x in range(0, len(upper), 2)]
        for upper, lower in zip(pixels[::2], pixels[1::2], strict=True)
    ]
    picture = [[_quadrant(block) for block in line] for line in blocks]

    def write(x: int, y: int, char: str) -> None:
        paper, loud = picture[y][x].paper, bool(look.overlay or look.outline or look.frame)
        picture[y][x] = Character(char, art.PAINTS[paper].ink, paper, bold=loud)

    for y, text in enumerate(_outline(look.outline, size)):
        for x, char in enumerate(text):
            if set(blocks[y][x]) <= {look.water, look.frame}:  # it passes behind a sprite
                write(x, y, char)
    middle = (size.height - 1) // 2
    for y, text in zip(range(middle, size.height), _writing(look, size), strict=False):
        for x, char in enumerate(text, (size.width - len(text)) // 2):
            write(x, y, char)
    return picture


def _pixels(look: Look, size: Size) -> list[list[str]]:
    """The paint of each pixel: the water, then the hull, the overlay, the frame and the effect."""
    finish = {pixel: look.finish + part for pixel, part in art.HULL_PIXELS.items()}
    paints = {**art.PIXELS, **finish, "@": look.frame}
    bare = look.water in _BARE and not (look.hull or look.overlay)
    # A frame fills the cell where that hides nothing.
    water = look.frame if look.frame and bare else look.water
    pixels = [[water] * 2 * size.width for _ in range(2 * size.height)]
    for name in filter(None, (look.hull, look.overlay, look.frame and "frame")):
        for y, row in enumerate(art.SHEETS[size][name]):
            for x, pixel in enumerate(row):
                pixels[y][x] = paints.get(pixel, pixels[y][x])
    for y, line in enumerate(pixels if look.effect else ()):
        for x, paint in enumerate(line):
            away = hypot((x + 0.5) / size.width - 1, (y + 0.5) / size.height - 1)
            line[x] = next((ring for radius, ring in look.effect if away <= radius), "") or paint
    return pixels


def _quadrant(block: tuple[str, ...]) -> Character:
    """Four pixels as one character, which can keep only the two commonest of their paints."""
    paper, ink, *_ = [paint for paint, _ in Counter(block).most_common()] * 2
    shape = sum(1 << at for at, paint in enumerate(block) if paint != paper)
    return Character(_QUADRANTS[shape], ink, paper)


def _outline(piece: str, size: Size) -> list[str]:
    """The lines of an outline. In a flat cell, its sides are a pair of brackets."""
    if not piece or size.width < 3:
        return []
    top, between, bottom = _OUTLINES[piece]
    flat = between[0].replace("│", "(") + " " + between[2].replace("│", ")")
    lines = [top, *[between] * (size.height - 2), bottom] if size.height > 1 else [flat]
    return [line[0] + line[1] * (size.width - 2) + line[2] for line in lines]


def _writing(look: Look, size: Size) -> tuple[str, str]:
    """The glyph or figure, in the cursor's brackets if they fit, and the sign for the next line."""
    figure = look.figure
    if size.width == 3 and not look.glyph.isdigit():  # or the figures would run together
        figure = figure.removesuffix("%")
    text = figure if size.width > 2 and 0 < len(figure) <= size.width else look.glyph
    if size.height == 1 and look.sign and len(text) < size.width:
        text = (text + look.sign).rjust(size.width)
    space = size.width - len(text) - (2 if look.outline else 0)
    # Brackets would crowd a ring, so there the cursor has them only for want of colour.
    bracketed = look.frame == "cursor" and (look.sign or not look.outline)
    if bracketed and space == 1 and size.height == 1:
        text += "]"
    elif bracketed and space >= 2:
        text = f"[{text}]"
    elif look.outline and space > 0:  # the line stops short of the glyph
        text = f" {text} " if space > 1 else f"{text} "
    return text, look.sign
