"""Repainting a few cells without visiting all the others."""

from collections.abc import Iterable

from textual._compositor import ChopsUpdate, Compositor
from textual.geometry import Region
from textual.strip import Strip


class SparingCompositor(Compositor):
    """Textual renders every widget of a container when any part of the container has changed.

    For a board that is hundreds of buttons on each key. This renders only the widgets that reach
    into a changed stretch of a line.
    """

    _changed: dict[int, tuple[int, int]] | None = None

    def render_partial_update(self) -> ChopsUpdate | None:
        changed = self._changed = {}
        for x, y, width, height in self._dirty_regions:
            for line in range(y, y + height):
                start, end = changed.get(line, (x, x))
                changed[line] = min(start, x), max(end, x + width)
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
        for widget, (region, clip) in list(self.visible_widgets.items()):
            x, y, width, height = region
            for line in range(y, y + height):
                if line in changed and changed[line][0] < x + width and x < changed[line][1]:
                    if shown := region.intersection(clip):
                        yield region, clip, widget.render_lines(shown.translate(-region.offset))
                    break
