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
_UNOPENED = ("sea", "lit", "certain", "heat")


class Look(NamedTuple):
    """All that decides a cell's picture, in the names that `art.py` uses."""

    glyph: str
    water: str = "sea"
    depth: int = 0  # of plain sea
    hull: str = ""  # the piece of a ship that lies here
    finish: str = "steel"
    overlay: str = ""
    brackets: str = ""
    caption: str = ""  # under the glyph, or in its place where there is no line for it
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
    for y, text in _writing(look, size):
        for x, char in enumerate(text, (size.width - len(text)) // 2):
            paper = picture[y][x].paper
            if char in "[]":
                paper = "cursor"
            quiet = paper.startswith(_UNOPENED) and char not in look.brackets
            picture[y][x] = Character(char, art.PAINTS[paper].ink, paper, bold=not quiet)
    for x, char in enumerate(art.WAKE.get(size, "") if look.overlay == "ripple" else ""):
        at = x + (size.width - len(art.WAKE[size])) // 2
        picture[-1][at] = Character(char, "wake", picture[-1][at].paper)
    return picture


def _pixels(look: Look, size: Size) -> list[list[str]]:
    """The paint of each pixel: the water, then the hull, the overlay and the effect."""
    sheet = art.SHEETS[size]
    finish = {pixel: look.finish + part for pixel, part in art.HULL_PIXELS.items()}
    paints = {**art.PIXELS, **finish, "w": look.water}
    pixels = [[look.water] * 2 * size.width for _ in range(2 * size.height)]
    for name in filter(None, (look.hull, look.overlay)):
        for y, row in enumerate(sheet[name]):
            for x, pixel in enumerate(row):
                adrift = name == "broken" and pixels[y][x] == look.water  # a crack needs a hull
                if pixel in paints and not adrift:
                    pixels[y][x] = paints[pixel]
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


def _writing(look: Look, size: Size) -> list[tuple[int, str]]:
    """The text on a cell, and the line that each piece is on."""
    text, caption, middle = look.glyph, look.caption, (size.height - 1) // 2
    if caption and size.height < 3:
        text, caption = caption if len(caption) <= size.width else text, ""
    if look.brackets and (room := size.width - len(text)):
        text = text + look.brackets[1] if room == 1 else text.join(look.brackets)
    return [(middle, text), (middle + 1, caption)]
