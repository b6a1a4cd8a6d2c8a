"""Everything a front end may show of a game at one moment."""

from dataclasses import dataclass
from datetime import date
from enum import Enum, StrEnum
from functools import cached_property
from itertools import dropwhile, islice, takewhile
from typing import NamedTuple

from ..coach.habits import Hint
from ..engine import Answer, Duel, Layout, Rules, SharedResult, Ship, Shot, Side, Sinking, View
from ..odds import Odds
from ..odds.wrecks import doubtful_lengths, sunk_lengths, wrecks
from .daily import numbered_tags


class Tone(Enum):
    """What kind of thing the game said, so that a front end can style it."""

    MISS = "miss"
    HIT = "hit"
    SUNK = "sunk"
    MARK = "mark"
    REFUSED = "refused"
    NOTE = "note"
    END = "end"


class Unranked(StrEnum):
    """A reason why a game sets no record."""

    PRACTICE = "practice"
    ASSISTED = "assisted"
    SEEN_BEFORE = "seen before"

    @classmethod
    def of(cls, *, assisted: bool, seen: bool, practice: bool = False) -> tuple["Unranked", ...]:
        """The reasons that apply to a game or a puzzle, the most important first."""
        applies = {
            cls.PRACTICE: practice,
            cls.ASSISTED: assisted,
            cls.SEEN_BEFORE: seen and not practice,  # practice is always on a known board
        }
        return tuple(reason for reason in cls if applies[reason])


def tags_of(daily: date | str | None, unranked: tuple[Unranked, ...]) -> tuple[str, ...]:
    """Words such as `daily` and `assisted`."""
    return ("daily", *unranked) if daily else unranked


class LogEntry(NamedTuple):
    """Something the game said, about a shot if `shot` is set."""

    tone: Tone
    messages: tuple[str, ...]
    shot: Shot | None = None
    side: Side = Side.PLAYER
    number: int = 0  # of the shot among its side's, from 1
    repeat: bool = False  # that side had fired at the cell before

    @property
    def text(self) -> str:
        return " ".join(self.messages)


@dataclass(frozen=True, eq=False)
class BoardState:
    """One fleet under fire. `layout` is None while the player may not see it."""

    view: View
    layout: Layout | None = None
    marks: tuple[int, ...] = ()  # the cells chosen so far for a salvo
    on_paper: bool = False  # a person holds the ships, and the coach allows for that

    @property
    def rules(self) -> Rules:
        return self.view.rules

    @cached_property
    def ships(self) -> dict[int, int]:
        """The fleet index of the ship in each cell, as far as ships are shown."""
        return {cell: index for index, cells in enumerate(self.layout or ()) for cell in cells}

    @cached_property
    def sinkings(self) -> int:
        return self.view.board.count(Answer.SUNK)

    @cached_property
    def wrecks(self) -> Layout:
        """The ships whose every cell the player knows to be sunk."""
        if self.layout is None:
            return wrecks(self.view)
        return tuple(cells for cells, sunk in zip(self.layout, self.sunk, strict=True) if sunk)

    @cached_property
    def sunk(self) -> tuple[bool, ...]:
        """For each ship of the fleet, whether the player knows it to be sunk."""
        if self.layout is not None:
            return tuple(all(self.view.board[cell] for cell in cells) for cells in self.layout)
        if self.rules.sinking is Sinking.NAMED:
            named = {shot.ship for shot in self.view.shots}
            return tuple(ship in named for ship in self.rules.fleet)
        lengths, fleet = tuple(map(len, self.wrecks)), self.rules.lengths
        if len(lengths) < self.sinkings:
            lengths = sunk_lengths(self.view)
        return tuple(fleet[:at].count(size) < lengths.count(size) for at, size in enumerate(fleet))

    @property
    def fleet(self) -> list[tuple[Ship, bool]]:
        """Each ship, and whether the player knows it to be sunk."""
        return list(zip(self.rules.fleet, self.sunk, strict=True))

    @cached_property
    def unnamed_lengths(self) -> tuple[int, ...]:
        """The possible lengths of ships that have sunk but are not yet identified."""
        if self.sinkings <= sum(self.sunk):
            return ()
        unknown = {ship.length for ship, sunk in self.fleet if not sunk}
        return tuple(sorted(unknown & doubtful_lengths(self.view)))

    def glyph(self, cell: int) -> str:
        """The game's own character for a cell."""
        glyphs, answer = self.rules.glyphs, self.view.board[cell]
        if answer:
            return glyphs.miss if answer is Answer.MISS else glyphs.hit
        if cell in self.ships:
            return glyphs.ship or self.rules.fleet[self.ships[cell]].letter
        return glyphs.unopened or str(cell + 1)


class Ending(NamedTuple):
    won: bool
    message: str
    score: str


@dataclass(frozen=True, kw_only=True, eq=False)
class PlayState:
    """A game at one moment. The play screen binds its widgets to this."""

    titles: list[str]  # in full, and then ever shorter
    target: BoardState
    own: BoardState | None  # the player's fleet, in a duel
    duel: Duel | None
    log: tuple[LogEntry, ...]
    latest: tuple[LogEntry, ...]  # what the last action added to the log
    salvo: int | None  # the marks that fire a salvo
    open: bool
    daily: date | None
    unranked: tuple[Unranked, ...]  # why the game sets no record, if it sets none
    under_way: bool  # leaving now would leave it half played
    ending: Ending | None
    rival: SharedResult | None  # the result that a friend shared of this board
    heat_on: bool
    heat: Odds | None  # the latest map to arrive, which may be a shot behind
    hint: Hint | None = None  # until the next action

    @property
    def rules(self) -> Rules:
        return self.target.rules

    @property
    def title(self) -> str:
        return self.titles[0]

    @property
    def tags(self) -> tuple[str, ...]:
        return numbered_tags(self.daily, self.unranked)

    def just_fired(self, side: Side) -> tuple[Shot, ...]:
        """The shots that this side fired in the last action."""
        return tuple(entry.shot for entry in self.latest if entry.shot and entry.side is side)

    def last_turn(self, side: Side) -> tuple[LogEntry, ...]:
        """This side's latest shots in a row: one, a streak or a salvo."""
        shots = (entry for entry in reversed(self.log) if entry.shot)
        from_last = dropwhile(lambda entry: entry.side is not side, shots)
        turn = takewhile(lambda entry: entry.side is side, from_last)
        return tuple(turn if self.duel else islice(turn, 1))[::-1]

    def last_shots(self, side: Side) -> list[Shot]:
        return [entry.shot for entry in self.last_turn(side) if entry.shot]
