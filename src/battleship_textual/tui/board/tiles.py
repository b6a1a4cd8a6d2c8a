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


class Look(NamedTuple):
    """All that decides a cell's picture, in the names that `art.py` uses."""

    glyph: str
    water: str = "sea"
    depth: int = 0  # of plain sea
    hull: str = ""  # the piece of a ship that lies here
    finish: str = "steel"
    overlay: str = ""
    pins: str = ""  # a character for each side of the glyph
    frame: str = ""  # the paint of the cursor or the pointer, if one is here
    caption: str = ""  # under the glyph, where there is a line for it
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
    return [
        Strip(
            [
                Segment(text, Style(color=colours[ink], bgcolor=colours[paper], bold=bold))
                for text, ink, paper, bold in line
            ],
            size.width,
        ).simplify()
        for line in draw(look._replace(depth=0), size)
    ]


@lru_cache(maxsize=1024)
def draw(look: Look, size: Size) -> list[list[Character]]:
    """The cell's picture, line by line."""
    pixels = _pixels(look, size)
    blocks = [
        [(*upper[x : x + 2], *lower[x : x + 2]) for x in range(0, len(upper), 2)]
        for upper, lower in zip(pixels[::2], pixels[1::2], strict=True)
    ]
    picture = [[_quadrant(block) for block in line] for line in blocks]
    middle = (size.height - 1) // 2
    for y, text in zip(range(middle, size.height), _writing(look, size.width), strict=False):
        for x, char in enumerate(text, (size.width - len(text)) // 2):
            paper, loud = picture[y][x].paper, bool(look.overlay or look.pins or look.frame)
            picture[y][x] = Character(char, art.PAINTS[paper].ink, paper, bold=loud)
    return picture


def _pixels(look: Look, size: Size) -> list[list[str]]:
    """The paint of each pixel: the water, then the hull, the overlay, the frame and the effect."""
    finish = {pixel: look.finish + part for pixel, part in art.HULL_PIXELS.items()}
    paints = {**art.PIXELS, **finish, "@": look.frame}
    bare = look.water in ("sea", "lit") and not (look.hull or look.overlay)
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


def _writing(look: Look, width: int) -> tuple[str, str]:
    """The glyph, in its pins and then the cursor's brackets as far as they fit, and the caption."""
    text = look.glyph
    for pair in filter(None, (look.pins, "[]" if look.frame == "cursor" else "")):
        if len(text) + 2 <= width:
            text = text.join(pair)
        elif text == look.glyph and len(text) < width:
            text += pair[1]
    return text, look.caption
