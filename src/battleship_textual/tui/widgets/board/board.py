"""The board: a scene seen through a window of buttons, with pinned axes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Offset, Region
from textual.layout import Layout
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from ....session.state import Tone
from .axes import column_labels, row_labels
from .cells import Cell, Lattice
from .painter import PAINTS, Painter
from .scene import Look, Scene
from .window import Window

_FLASHES = {Tone.MISS: "splash", Tone.HIT: "blast", Tone.SUNK: "sinking"}


SCROLL_KEYS: list[BindingType] = [
    Binding("up,k", "scroll_by(0, -1)", show=False),
    Binding("down,j", "scroll_by(0, 1)", show=False),
    Binding("left,h", "scroll_by(-1, 0)", show=False),
    Binding("right,l", "scroll_by(1, 0)", show=False),
]
"""For where a board has no cursor to move."""


class Board(Widget):
    COMPONENT_CLASSES: ClassVar[set[str]] = PAINTS

    cursor: var[int] = var(0, init=False)

    @dataclass
    class Chosen(Message):
        cell: int
        by_key: bool

    @dataclass
    class Moved(Message):
        """The player moved the cursor."""

    def __init__(self) -> None:
        self._painter: Painter | None = None
        self.scene: Scene | None = None
        super().__init__()
        self.window = Window()
        self.buttons: list[Cell] = []
        self.hovered: int | None = None
        self._lattice = Lattice(lambda: self.window)
        self._backdrop: list[Strip] = []
        self._axes: object = None  # all that the backdrop was last drawn from
        self._flashes: Mapping[int, Tone] = {}
        self._flash_timer: Timer | None = None

    @property
    def layout(self) -> Layout:
        return self._lattice

    def show(
        self, scene: Scene, flashes: Mapping[int, Tone] | None = None, seconds: float = 0
    ) -> None:
        """Show a scene, with some of its cells lit up for a moment."""
        before, self.scene = self.scene, scene
        if flashes and self.app.animation_level != "none":
            self._flashes = flashes
            if self._flash_timer:
                self._flash_timer.stop()
            self._flash_timer = self.set_timer(seconds, self._end_flashes)
        if before is None or before.waters.rules != scene.waters.rules:
            self.set_reactive(Board.cursor, 0)
            self._fit()
        if scene.focus is not None and self.buttons:
            self.window = self.window.showing(scene.focus)
        self.repaint()

    def scroll_by(self, cols: int, rows: int) -> None:
        self.window = self.window.scrolled_to(self.window.corner + Offset(cols, rows))
        self.repaint()

    def action_scroll_by(self, cols: int, rows: int) -> None:
        self.scroll_by(cols, rows)

    def watch_cursor(self, before: int, cursor: int) -> None:
        if self.buttons and self.window.slot(cursor) is None:
            self.window = self.window.showing(cursor)
            self.repaint()
        else:
            self.repaint([before, cursor])

    def repaint(self, cells: Iterable[int] | None = None) -> None:
        """Bring these cells, or all in sight, up to date. Only what changed is drawn again."""
        scene, window = self.scene, self.window
        if scene is None or not self.buttons:
            return
        painter = self._painter = self._painter or Painter(self)
        changed = []
        slots = enumerate(window.cells) if cells is None else ((window.slot(c), c) for c in cells)
        for slot, cell in slots:
            if slot is not None:
                strips = painter.tile(self._look(scene, cell), window.pitch)
                if self.buttons[slot].strips is not strips:
                    self.buttons[slot].strips = strips
                    changed.append(window.region(slot))
        if changed := changed + self._paint_axes(scene, painter):
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._painter is None:
            self.repaint()
        if crop == (0, 0, self.size.width, len(self._backdrop)):
            return self._backdrop
        return [Strip.blank(crop.width, self.rich_style)] * crop.height

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._painter = None

    def watch_has_focus(self, focused: bool) -> None:
        """Nothing here is styled by the focus, so the buttons need no restyling."""

    def on_resize(self) -> None:
        self._fit()
        self.repaint()

    def on_click(self, click: events.Click) -> None:
        """The arrows on the axes turn a page."""
        window, (x, y) = self.window, click.screen_offset - self.region.offset
        (left, top), (cols, rows) = window.origin, window.shown
        if x >= left:
            return
        if y == top - 1:
            self.scroll_by(-cols if x <= left - window.margin else cols, 0)
        elif (row := (y - top) // window.pitch.height) in (0, rows - 1):
            self.scroll_by(0, rows if row else -rows)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -1)

    def on_mouse_scroll_right(self) -> None:
        self.scroll_by(1, 0)

    def on_mouse_scroll_left(self) -> None:
        self.scroll_by(-1, 0)

    def _wheel(self, event: events.MouseEvent, by: int) -> None:
        over_column_labels = event.screen_y < self.region.y + self.window.origin.y
        if event.shift or event.ctrl or over_column_labels:
            self.scroll_by(by, 0)
        else:
            self.scroll_by(0, by)

    def _fit(self) -> None:
        if self.scene is None or not self.size:
            return
        scene = self.scene
        window = Window.fitting(scene.waters.rules, self.size, scene.narrowest)
        anchor = self.cursor if scene.focus is None else scene.focus
        self.window = window.scrolled_to(self.window.corner).showing(anchor)
        if more := [Cell(slot) for slot in range(len(self.buttons), window.shown.area)]:
            self.buttons += more
            self.mount_all(more)
        self._clear_arrangement_cache()
        self.refresh(layout=True)

    def _look(self, scene: Scene, cell: int) -> Look:
        look = scene.look(cell)
        if cell in self._flashes:
            look = look._replace(paint=_FLASHES[self._flashes[cell]])
        elif look.paint == "sea":
            if cell == self.hovered:
                look = look._replace(paint="hover")
            elif self.window.pitch.height == 1 and sum(self.window.locate(cell)) % 2:
                look = look._replace(paint="shade")  # no gaps part cells this small
        if scene.cursor and cell == self.cursor:
            unopened = look.paint.startswith(("sea", "shade", "hover", "heat"))
            look = look._replace(paint="cursor" if unopened else look.paint, brackets="[]")
        return look

    def _paint_axes(self, scene: Scene, painter: Painter) -> list[Region]:
        window, (width, height) = self.window, self.size
        lit = window.locate(self.cursor) if scene.cursor else None
        if self._axes == (axes := (window, lit, self.size, painter, scene.waters.rules)):
            return []
        self._axes = axes
        labels = row_labels(scene.waters.rules, window, lit)
        labels[window.origin.y - 1] = column_labels(window, lit)
        before = self._backdrop
        self._backdrop = [painter.line(labels.get(y, ()), width) for y in range(height)]
        return [
            Region(0, y, width if y < window.origin.y else window.origin.x, 1)
            for y, strip in enumerate(self._backdrop)
            if y >= len(before) or strip is not before[y]
        ]

    def _end_flashes(self) -> None:
        self._flashes = {}
        self.repaint()
