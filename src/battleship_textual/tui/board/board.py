"""The board: a scene seen through a window of buttons."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from operator import mul

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid
from textual.geometry import Offset, Size
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from ...engine.notation import row_label
from . import art
from .parts import Axis, Cell
from .scene import Scene
from .tiles import Look, tile
from .window import Window

_WAVE = 5  # frames. Each repaints the whole screen under the card, while the coach is at work.
_MOST_PICTURES = 4000
_MOST_FOR_CROSSHAIRS = 256  # cells in sight; with more, moving the lines would slow each key

SCROLL_KEYS: list[BindingType] = [
    Binding("up,k", "scroll_cells(0, -1)", show=False),
    Binding("down,j", "scroll_cells(0, 1)", show=False),
    Binding("left,h", "scroll_cells(-1, 0)", show=False),
    Binding("right,l", "scroll_cells(1, 0)", show=False),
]
"""For where a board has no cursor to move."""


class CellGrid(Grid):
    BLANK = True  # the cells cover it, and drawing it adds 50 ms to a scroll of the largest board


class Board(Widget):
    """A grid with one button for each cell in sight, under labels that stay put as it scrolls."""

    scene: var[Scene | None] = var(None, init=False)
    window: var[Window] = var(Window(), init=False)
    cursor: var[int | None] = var(None, init=False)

    class Drawn(Message):
        """The cells are on the screen, in their size for the space."""

    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[Cell] = []
        self._grid = CellGrid()
        self._columns, self._rows = Axis(across=True, id="columns"), Axis(across=False, id="rows")
        self._picture = lru_cache(_MOST_PICTURES)(self._draw)
        self._effects: dict[int, list[art.Frame]] = {}  # the frames that each cell has yet to show

    def compose(self) -> ComposeResult:
        with self._grid:
            yield from self.axes()

    def axes(self) -> ComposeResult:
        """The labels that are docked round the cells."""
        yield self._columns
        yield self._rows

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self._paint_afresh())

    def on_unmount(self) -> None:
        self.app.theme_changed_signal.unsubscribe(self)  # or the app would keep it for ever

    def watch_scene(self, before: Scene | None, scene: Scene) -> None:
        if before is None or (before.size, before.narrowest) != (scene.size, scene.narrowest):
            self._fit()
        else:
            self.paint()

    def watch_window(self, window: Window) -> None:
        for cell, button in zip(window.slots, self.buttons, strict=False):
            button.cell = cell
        self.paint()

    def watch_cursor(self, before: int | None, cursor: int | None) -> None:
        if cursor is not None and self.window.shown and cursor not in self.window.slots:
            self.window = self.window.showing(cursor)
        else:
            self.paint(None if self._has_crosshairs else {before, cursor})

    def play_effects(self, effects: Mapping[int, str], delays: Mapping[int, int] = {}) -> None:
        """Play an effect of `art.py` on each of these cells, after its delay in frames."""
        if effects and self.is_mounted and self.app.animation_level != "none":
            for cell, name in effects.items():
                self._effects[cell] = [()] * delays.get(cell, 0) + [*art.EFFECTS[name]]
            self.auto_refresh = art.FRAME_SECONDS
            self.paint(effects)

    def celebrate(self) -> None:
        """Send the effect of a win across the board as a wave."""
        window, cells = self.window, self.window.slots.keys() - self._effects.keys()
        span = sum(window.shown)
        delays = {cell: _WAVE * sum(window.locate(cell) - window.corner) // span for cell in cells}
        self.play_effects(dict.fromkeys(cells, "won"), delays)

    def stop_effects(self) -> None:
        cells, self._effects = self._effects, {}
        self.paint(cells)

    def action_scroll_cells(self, cols: int, rows: int) -> None:
        self.window = self.window.scrolled_to(self.window.corner + Offset(cols, rows))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.turn_wheel(event, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.turn_wheel(event, -1)

    def on_mouse_scroll_right(self) -> None:
        self.action_scroll_cells(1, 0)

    def on_mouse_scroll_left(self) -> None:
        self.action_scroll_cells(-1, 0)

    def turn_wheel(self, event: events.MouseEvent, by: int) -> None:
        """Scroll down, or sideways with Shift or Ctrl and over the column labels."""
        if event.shift or event.ctrl or self._columns.is_mouse_over:
            self.action_scroll_cells(by, 0)
        else:
            self.action_scroll_cells(0, by)

    def paint(self, cells: Iterable[int | None] | None = None) -> None:
        """Bring these cells, or all in sight, up to date. Only what changed is drawn again."""
        scene, window = self.scene, self.window
        if scene is None or window.board != scene.size or not window.shown:
            return
        changed, origin = [], Offset(_margin(scene), 1)
        for cell in window.slots if cells is None else window.slots.keys() & cells:
            slot, picture = window.slots[cell], self._picture(self.look(scene, cell))
            button = self.buttons[slot]
            if button.picture is not picture:
                button.picture = picture
                changed.append(window.region(slot) + origin)
        if changed:
            self._grid.refresh(*changed)  # one message, where each button's would be hundreds
        self.label(scene)

    def look(self, scene: Scene, cell: int) -> Look:
        """How a cell looks just now: as the scene has it, under the cursor and any effect."""
        look = scene.look(cell)
        if frames := self._effects.get(cell):
            look = look._replace(effect=frames[0])
        cursor = self.cursor
        if cell == cursor:
            return look._replace(frame="cursor")
        if look.water != "sea":
            return look
        cols, rows = scene.size
        row, col = divmod(cell, cols)
        in_line = cursor is not None and (row == cursor // cols or col == cursor % cols)
        if in_line and self._has_crosshairs:
            return look._replace(water="lit")
        # The sea deepens toward the bottom, under a faint checker.
        return look._replace(depth=(art.DEPTHS - 2) * row // rows + 3 * ((row + col) % 2))

    def space_for_axes(self, scene: Scene) -> Size:
        return Size(_margin(scene), 1)

    @property
    def _has_crosshairs(self) -> bool:
        return self.window.shown.area <= _MOST_FOR_CROSSHAIRS

    @on(events.Resize)
    def _fit(self) -> None:
        """Size the cells to the space, with a button for each one in sight."""
        scene = self.scene
        if scene is None or not self.size:
            return
        window = Window.fitting(scene.size, self.size - self.space_for_axes(scene), scene.narrowest)
        window = window.scrolled_to(self.window.corner)
        if self.cursor is not None:
            window = window.showing(self.cursor)
        if more := [Cell() for _ in range(len(self.buttons), window.shown.area)]:
            self.buttons += more
            self._grid.mount_all(more)
        for slot, button in enumerate(self.buttons):
            if button.display != (slot < window.shown.area):
                button.display = not button.display
        cells = Size(*map(mul, window.shown, window.pitch))  # in characters
        margin, (width, height) = _margin(scene), cells + self.space_for_axes(scene)
        self._grid.styles.grid_size_columns = window.shown.width
        self._rows.styles.width = margin
        self._grid.styles.width, self._grid.styles.height = width, height
        self._columns.styles.padding = (0, 0, 0, margin)
        if window.pitch != self.window.pitch:
            self._picture.cache_clear()
        if window == self.window:
            self.paint()
        self.window = window
        self.call_after_refresh(self.post_message, self.Drawn())

    def _paint_afresh(self) -> None:
        self._picture.cache_clear()
        self.paint()

    def _draw(self, look: Look) -> list[Strip]:
        shown = look if self.app.no_color else look._replace(sign="")
        strips = tile(shown, self.window.pitch, self.app.theme_variables)
        for line_filter in self.get_line_filters():  # such as the one for NO_COLOR
            strips = [s.apply_filter(line_filter, self.background_colors[1]) for s in strips]
        return strips

    def label(self, scene: Scene) -> None:
        window = self.window
        (left, top), (cols, rows) = window.corner, window.shown
        lit = None if self.cursor is None else window.locate(self.cursor) - window.corner
        x, y = (None, None) if lit is None else lit
        across, down = self.label_tones()
        self._columns.show([str(left + col + 1) for col in range(cols)], window.pitch, x, across)
        labels = [row_label(scene.rules, top + row) for row in range(rows)]
        self._rows.show(labels, window.pitch, y, down)

    def label_tones(self) -> tuple[Sequence[str], Sequence[str]]:
        """The tone of each column's label and of each row's, if any stands out."""
        return (), ()

    def automatic_refresh(self) -> None:
        """Show the next frame of each effect."""
        playing = self._effects
        self._effects = {cell: frames[1:] for cell, frames in playing.items() if frames[1:]}
        self.paint(playing)
        if not self._effects:
            self.auto_refresh = None


def _margin(scene: Scene) -> int:
    return max(3, len(row_label(scene.rules, scene.size.height - 1)))
