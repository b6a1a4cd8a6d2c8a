"""Repainting a few cells without visiting all the others."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from textual._compositor import ChopsUpdate, Compositor
from textual.geometry import Region
from textual.strip import Strip


class SparingCompositor(Compositor):
    """Textual renders every widget of a container when any part of the container has changed.

    For a board that is hundreds of buttons on each key. This goes from front to back, and renders
    only the lines of widgets that reach into a change which nothing in front has covered.
    """

    _changed: dict[int, int] | None = None  # for each line, its changed columns as bits

    def render_partial_update(self) -> ChopsUpdate | None:
        changed = self._changed = {}
        for region in self._dirty_regions:
            for line in region.line_range:
                changed[line] = changed.get(line, 0) | _columns(region)
        try:
            return super().render_partial_update()
        finally:
            self._changed = None

    def _get_renders(
        self, crop: Region | None = None
    ) -> Iterable[tuple[Region, Region, list[Strip]]]:
        if (changed := self._changed) is None:
            yield from super()._get_renders(crop)
            return
        top, bottom = min(changed, default=0), max(changed, default=0)
        anywhere = reduce(or_, changed.values(), 0)
        for widget, (region, clip) in list(self.visible_widgets.items()):
            _, y, _, height = region
            if y > bottom or y + height <= top or not anywhere & _columns(region):
                continue
            shown = region.intersection(clip)
            columns = _columns(shown)
            if lines := [line for line in shown.line_range if changed.get(line, 0) & columns]:
                strips = widget.render_lines(shown.translate(-region.offset))
                for line in lines:
                    changed[line] &= ~columns
                    at = line - shown.y
                    yield Region(shown.x, line, shown.width, 1), clip, strips[at : at + 1]


def _columns(region: Region) -> int:
    x, _, width, _ = region
    return (1 << max(x + width, 0)) - (1 << max(x, 0))
