"""A fleet in silhouette, as large as there is space for."""

from collections.abc import Iterator, Sequence

from textual.content import Content
from textual.geometry import Size

from ...engine import Ship
from ..board.art import large_silhouette, silhouette
from .text import MUTED, lines, spread

_CROSSED_OUT = f"strike {MUTED}"

Ships = Sequence[tuple[Ship, bool]]
"""Each ship, and whether it is sunk."""


def fleet_picture(ships: Ships, space: Size) -> Content:
    """The most detailed picture of the fleet that fits."""
    for rows in _pictures(ships, *space):
        if len(rows) <= space.height and max(row.cell_length for row in rows) <= space.width:
            break
    return lines(rows)


def _pictures(ships: Ships, width: int, height: int) -> Iterator[list[Content]]:
    large = [large_silhouette(ship.length, sunk=sunk) for ship, sunk in ships]
    small = [silhouette(ship.length, sunk=sunk) for ship, sunk in ships]
    styles = ["$wreck-deck" if sunk else "$steel" for _, sunk in ships]
    if height >= len(ships):
        yield _listed(ships, [(deck, hull, "") for deck, hull in large], styles, width)[:-1]
        yield _listed(ships, large, styles, width)
        yield _listed(ships, [(picture, "") for picture in small], styles, width)[:-1]
        yield _listed(ships, [(picture,) for picture in small], styles, width)
    side_by_side = zip(*large, strict=True)
    yield [Content(" ").join(map(Content.styled, line, styles)) for line in side_by_side]
    drawn = list(map(Content.styled, small, styles))
    yield _by_length(ships, drawn, width)
    tiny = ["x" * ship.length if sunk else silhouette(ship.length)[1::2] for ship, sunk in ships]
    figures = [
        Content.styled(str(ship.length), _CROSSED_OUT if sunk else "") for ship, sunk in ships
    ]
    for pictures in (drawn, list(map(Content.styled, tiny, styles)), figures):
        yield Content(" ").join(pictures).wrap(max(width, 1))
    yield [Content(f"{sum(not sunk for _, sunk in ships)} afloat")]


def _by_length(ships: Ships, pictures: Sequence[Content], width: int) -> list[Content]:
    rows: dict[int, list[Content]] = {}
    for (ship, _), picture in zip(ships, pictures, strict=True):
        rows.setdefault(ship.length, []).append(picture)
    lengths = {length: Content(" ").join(row) for length, row in rows.items()}
    width = min(width, max(map(len, lengths.values())) + 5)
    return [spread(row, Content(f"({length})"), width) for length, row in lengths.items()]


def _listed(
    ships: Ships, pictures: Sequence[Sequence[str]], styles: list[str], width: int
) -> list[Content]:
    """One ship under another, each with its name and length set flush right beside it."""
    names = [f"{ship.name} ({ship.length})" for ship, _ in ships]
    width = min(width, max(len(top) for top, *_ in pictures) + 2 + max(map(len, names)))
    rows = []
    for (_, sunk), name, (top, *below), style in zip(ships, names, pictures, styles, strict=True):
        label = Content.styled(name, _CROSSED_OUT if sunk else "")
        rows.append(spread(Content.styled(top, style), label, width))
        rows += [Content.styled(line, style) for line in below]
    return rows
