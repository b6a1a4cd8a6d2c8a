"""A fleet in silhouette, as large as there is room for."""

from collections import Counter
from collections.abc import Iterator, Sequence

from textual.content import Content
from textual.geometry import Size

from ...engine.rules import Ship
from ..board.art import large_silhouette, silhouette
from .readout import MUTED, lines

Ships = Sequence[tuple[Ship, bool]]
"""Each ship, and whether it is sunk."""


def fleet_picture(ships: Ships, room: Size) -> Content:
    """The most detailed picture of the fleet that fits."""
    for rows in _pictures(ships, room.width):
        if len(rows) <= room.height and max(row.cell_length for row in rows) <= room.width:
            break
    return lines(rows)


def _pictures(ships: Ships, width: int) -> Iterator[list[Content]]:
    large = [large_silhouette(ship.length, sunk=sunk) for ship, sunk in ships]
    small = [silhouette(ship.length, sunk=sunk) for ship, sunk in ships]
    styles = ["$text-error" if sunk else "$steel" for _, sunk in ships]
    yield _listed(ships, [(deck, hull, "") for deck, hull in large], styles, width)[:-1]
    yield _listed(ships, large, styles, width)
    yield _listed(ships, [(picture, "") for picture in small], styles, width)[:-1]
    yield _listed(ships, [(picture,) for picture in small], styles, width)
    tiny = [
        "x" * len(p[1::2]) if sunk else p[1::2] for p, (_, sunk) in zip(small, ships, strict=True)
    ]
    yield [
        Content(" ").join(map(Content.styled, line, styles)) for line in zip(*large, strict=True)
    ]
    for pictures in (small, tiny):
        yield [*Content(" ").join(map(Content.styled, pictures, styles)).wrap(max(width, 1))]
    afloat = Counter(ship.length for ship, sunk in ships if not sunk)
    counts = " ".join(f"{length}■×{count}" for length, count in afloat.items())
    yield [Content(counts or "None afloat")]


def _listed(
    ships: Ships, pictures: Sequence[Sequence[str]], styles: list[str], width: int
) -> list[Content]:
    """One ship under another, each with its length and name beside it."""
    widest, rows = max(len(picture[0]) for picture in pictures), []
    for (ship, sunk), (top, *below), style in zip(ships, pictures, styles, strict=True):
        name = (f"{ship.length} {ship.name}", f"strike {MUTED}" if sunk else "")
        gap = min(widest, width - len(name[0]) - 1)  # a long name may have to begin early
        rows.append(Content.assemble((top.ljust(gap), style), " ", name))
        rows += [Content.styled(line, style) for line in below]
    return rows
