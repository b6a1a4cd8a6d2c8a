"""History's lists of games, puzzles and games on paper."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Generic, TypeVar

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region, Size
from textual.reactive import reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.visual import Visual
from textual.widget import Widget

from ...engine import plural, score_words
from ...puzzle.model import PUZZLE_LEVELS
from ...session.daily import today
from ...session.puzzle.history import best_time_rows, clock
from ...session.state import Unranked, tags_of
from ...storage.history import Entry
from ...storage.papers import PaperRecord
from ...storage.puzzles import PuzzleEntry, puzzle_title
from ..common.text import GOOD, MUTED, fitting, lines

T = TypeVar("T")
_WHEN, _RESULT, _SKILL, _WIDEST_GAME = 14, 17, 5, 64


class Listing(ScrollView, Generic[T], can_focus=True, inherit_bindings=False):
    """A list that opens at once however long it is. A DataTable takes seconds for 10,000 rows."""

    COMPONENT_CLASSES = {"listing--chosen"}
    BINDINGS = [
        Binding("up,k", "move(-1)", show=False),
        Binding("down,j", "move(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "page(-1_000_000)", show=False),
        Binding("end", "page(1_000_000)", show=False),
    ]

    index: reactive[int] = reactive(0, init=False)

    def __init__(
        self, items: Sequence[T], line: Callable[[T, int], Content], action: str = ""
    ) -> None:
        """`line` draws an item at a width. A click on the picked line runs `action`."""
        super().__init__()
        self.items, self._line, self._action = items, line, action
        self.virtual_size = Size(0, len(items))

    @property
    def picked(self) -> T:
        return self.items[self.index]

    def render_line(self, y: int) -> Strip:
        index, width = y + self.scroll_offset.y, self.scrollable_content_region.width
        line, style = Content("  "), self.visual_style
        if index < len(self.items):
            line += self._line(self.items[index], self.size.width - 3)
        if index == self.index:
            line, style = Content("▸" + line.plain[1:]), self.get_visual_style("listing--chosen")
        return Visual.to_strips(self, line.truncate(width, pad=True), width, 1, style)[0]

    def watch_index(self) -> None:
        self.scroll_to_region(Region(0, self.index, 1, 1), animate=False, immediate=True)

    def action_move(self, by: int) -> None:
        self.index = max(0, min(self.index + by, len(self.items) - 1))

    def action_page(self, by: int) -> None:
        self.action_move(by * self.size.height)

    async def on_click(self, click: events.Click) -> None:
        if click.widget is self and (at := click.get_content_offset(self)) is not None:
            index = at.y + self.scroll_offset.y
            if index == self.index and self._action:
                await self.run_action(self._action)
            elif index < len(self.items):
                self.index = index


class GameColumns(Widget):
    def render(self) -> Content:
        names = _columns(self.size.width - 3, "Played", ["Game"], "Result", "Skill")
        return Content("  " + "".join(names))


def game_line(game: Entry, width: int) -> Content:
    unranked = Unranked.of(practice=game.practice, assisted=game.assisted, seen=game.seen)
    tags = tags_of(game.daily, unranked[:1])
    names = [" · ".join([title, *tags]) for title in game.rule_set.titles]
    skill = "" if game.skill is None else f"{game.skill:.0%}"
    result, style = _result(game)
    texts = _columns(width, when(game.updated), names, result, skill)
    return Content.assemble(*zip(texts, (MUTED, "", style, "bold"), strict=True))


def when(timestamp: float) -> str:
    """The day and the time of day, or in an earlier year the day and the year."""
    moment = datetime.fromtimestamp(timestamp)
    return f"{moment:%d %b} " + f"{moment:{'%H:%M' if moment.year >= today().year else '%Y'}}"


def _result(game: Entry) -> tuple[str, str]:
    """How the game came out, and the style for that."""
    if game.won is None:
        return "unfinished", "$text-primary"
    outcome, style = ("won", GOOD) if game.won else ("lost", "")
    if game.score is None:
        return outcome, style
    score = score_words(game.rule_set.scoring, game.score)
    return (f"{outcome}, {score}", style) if game.rule_set.can_be_lost else (score, "")


def _columns(width: int, played: str, names: list[str], result: str, skill: str) -> list[str]:
    space = max(1, min(width - _WHEN - _RESULT - _SKILL, _WIDEST_GAME))
    name = fitting(names, space - 1)
    return [played.ljust(_WHEN), name.ljust(space), result.ljust(_RESULT), skill.rjust(_SKILL)]


def puzzle_line(entry: PuzzleEntry, width: int) -> Content:
    tags = tags_of(entry.daily, Unranked.of(assisted=entry.assisted, seen=entry.seen)[:1])
    return Content.assemble(
        (when(entry.updated).ljust(_WHEN), MUTED),
        puzzle_title(entry.size, entry.level).ljust(21),
        ("solved     ", GOOD) if entry.solved else ("unfinished ", "$text-primary"),
        (f"{clock(entry.seconds):>7}  ", "bold"),
        (fitting([" · ".join(tags), *tags[:1]], width - 55), MUTED),
    )


def best_times_table(entries: Sequence[PuzzleEntry]) -> Content:
    rows = [Content.styled(" " * 6 + "".join(f"{level:>9}" for level in PUZZLE_LEVELS), MUTED)]
    for label, times in best_time_rows(entries).items():
        rows.append(Content.assemble((label.ljust(6), MUTED), *(f"{time:>9}" for time in times)))
    return lines(rows)


def paper_line(record: PaperRecord, width: int) -> Content:
    return Content.assemble(
        (when(record.updated).ljust(_WHEN), MUTED),
        record.title.ljust(27),
        ("all sunk    ", GOOD) if record.finished else ("unfinished  ", "$text-primary"),
        plural(len(record.answers), "shot"),
    )
