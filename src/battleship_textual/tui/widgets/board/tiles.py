"""A cell's picture in characters, at any size.

A tile leaves a column free on its right and half a row below, which makes it square with even
gaps. A hull fills the gaps between its cells and has its corners cut.
"""

from enum import Enum, auto

from textual.geometry import Size

from .scene import Look


class Pen(Enum):
    FACE = auto()  # ink on the tile
    EDGE = auto()  # the tile's colour on the board's
    BRACKET = auto()


Picture = list[list[tuple[str, Pen]]]

_FILLS = {"wreck": "≈"}
_FLANKS = {"splash": "()", "blast": "><", "sinking": "##"}
_POINTERS = {"[]": "▸"}  # where there is room for one bracket only
_ABOVE = {"hit": "▴▲▴", "blast": "\\|/", "splash": "' '", "sinking": "\\|/"}


def draw(look: Look, pitch: Size) -> Picture:
    width, height = pitch
    if height == 1:
        return [_flat(look, width)]
    face, joins = width - 1, look.joins or ""
    picture = [[(" ", Pen.FACE)] * face + [(" ", Pen.EDGE)] for _ in range(height - 1)]
    bottom = (" ", Pen.FACE) if "d" in joins else ("▀", Pen.EDGE)
    picture.append([bottom] * face + [(" ", Pen.EDGE)])
    if "r" in joins:
        for row in picture:
            row[-1] = row[-2]
    middle = (height - 1) // 2
    glyph_row = _glyph_row(look, face, width)
    picture[middle][: len(glyph_row)] = glyph_row
    if "r" in joins and len(glyph_row) == face:
        picture[middle][-1] = (_FILLS.get(look.paint, " "), Pen.FACE)
    above = _ABOVE.get(look.paint, "")
    if middle and len(above) <= face:
        picture[middle - 1][:face] = [(char, Pen.FACE) for char in above.center(face)]
    if look.joins is not None:
        corners = ("lu", 0, 0, "▟"), ("ru", 0, -2, "▙"), ("ld", -1, 0, "▝"), ("rd", -1, -2, "▘")
        # Seen from the side, a ship that lies across has a flat deck and a narrower keel.
        for sides, y, x, corner in corners if set("ud") & set(joins) else corners[2:]:
            if not set(sides) & set(joins) and picture[y][x][1] is not Pen.BRACKET:
                picture[y][x] = (corner, Pen.EDGE)
    return picture


def _flat(look: Look, width: int) -> list[tuple[str, Pen]]:
    """A cell one line high has no gaps, so a hull is trimmed to part it from its neighbours."""
    row = _glyph_row(look._replace(glyph=look.glyph.removesuffix("%"), longer=""), width, width)
    if look.joins is not None:
        for side, x, trim in (("l", 0, "▐"), ("r", -1, "▌")):
            if side not in look.joins and row[x][0] == " ":
                row[x] = (trim, Pen.EDGE)
    return row


def _glyph_row(look: Look, face: int, most: int) -> list[tuple[str, Pen]]:
    """The glyph in the middle of `face` characters. Brackets may stretch that to `most`."""
    fill = _FILLS.get(look.paint, " ")
    glyph = look.longer if 0 < len(look.longer) <= face - 2 * bool(look.brackets) else look.glyph
    flanks = look.brackets or _FLANKS.get(look.paint, "()" * (look.paint == "miss" and face >= 7))
    if not flanks:
        text = glyph.rjust((face + len(glyph) + 1) // 2, fill).ljust(face, fill)
        return [(char, Pen.FACE) for char in text]
    pen = Pen.BRACKET if look.brackets == "[]" else Pen.FACE
    if len(glyph) + 2 > most:
        glyph = glyph.removesuffix("%")
    if len(glyph) + 2 > most:
        return [(_POINTERS.get(flanks, flanks[0]), pen), *((char, Pen.FACE) for char in glyph)]
    inside = glyph.center(max(min(face - 2, len(glyph) + 2), len(glyph)), fill)
    row = [(flanks[0], pen), *((char, Pen.FACE) for char in inside), (flanks[1], pen)]
    spare = max(0, face - len(row))
    return [(fill, Pen.FACE)] * (spare - spare // 2) + row + [(fill, Pen.FACE)] * (spare // 2)
