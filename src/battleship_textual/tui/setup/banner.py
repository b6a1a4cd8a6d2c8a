"""The game's name, and a ship at sea."""

from itertools import cycle, islice

from textual.content import Content
from textual.widget import Widget

from ..common.text import half_blocks

# Two pixels to a character, one above the other.
_PICTURE = [
    "TT...T..TTT.TTT.T...TTT..TT.T.T.T.TT...............o..s.................",
    "T.T.T.T..T...T..T...T...T...T.T.T.T.T..............o.ss............eFe..",
    "TT..TTT..T...T..T...TT...T..TTT.T.TT..............===.o.........ooofFFf.",
    "T.T.T.T..T...T..T...T.....T.T.T.T.T......ooo=...=======o.==..===...eFe..",
    "TT..T.T..T...T..TTT.TTT.TT..T.T.T.T........===.=============.===........",
    ".........................................###########################....",
    "..........................................########################......",
    "........................................................................",
]
_WAVES = "~..~~~...~~....~~~~..~~...", "---~~------~~~-----~------"
_PAINTS = {
    "T": "$text-accent",
    "#": "$steel",
    "=": "$steel-deck",
    "o": "$steel",
    "s": "$smoke",
    "e": "$ember",
    "f": "$flame",
    "F": "$core",
    "~": "$splash",
    "-": "$sea",
}


class Banner(Widget):
    """The picture over the setup screen, twice as large where it fits."""

    def render(self) -> Content:
        size = len(_PICTURE[0]), len(_PICTURE) // 2
        scale = max(1, min(self.size.width // size[0], self.size.height // size[1]))
        width = -(-self.size.width // scale)
        rows = [row.center(width, ".") for row in _PICTURE]
        for y, waves in enumerate(_WAVES, len(rows) - len(_WAVES)):
            sea = islice(cycle(waves), width)
            rows[y] = "".join(w if p == "." else p for p, w in zip(rows[y], sea, strict=False))
        scaled = [
            "".join(p * scale for p in row)[: self.size.width] for row in rows for _ in range(scale)
        ]
        return half_blocks([[_PAINTS.get(pixel, "") for pixel in row] for row in scaled])
