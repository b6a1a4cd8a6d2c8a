"""A game in progress: the player's shots, the computer's replies and memory, and saving.

Each action changes the record, saves it, and returns a new `PlayState` for the front end to show.
"""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from ...coach.habits import Hint
from ...engine import Layout, ShotError, Side, View, cell_name, plural
from ...engine.codes import decode
from ...odds import Odds
from ...players.strategies import PLAYERS, Player, play
from ...storage.database import Database
from ...storage.games import Record, met_before
from ...storage.history import placed_fleets
from ..coaching import coach_at_work
from ..narration import ending, narrate
from ..state import BoardState, LogEntry, PlayState, Tone, Unranked

_TEST_GAMES = 10


class Session:
    """A game being played. Each action is saved before it appears in `state`."""

    state: PlayState

    def __init__(self, record: Record, database: Database) -> None:
        self.record = record = database.saver.newest(record)
        recall_fleets(database, record)
        self.match = record.match
        self.database = database
        self._log = [narrate(record.rules, move) for move in self.match.moves]
        self._heat_on = False
        self._heat: Odds | None = None
        self._marks: list[int] = []
        self._published = len(self._log)  # the log entries that the player has been told
        with database.notices.on_failure():
            record.seen = record.seen or met_before(database, record)
        if record.cells and not self.match.over:
            fired = plural(self.match.fired[Side.PLAYER], "shot")
            self._say(Tone.NOTE, f"{'Practice' if record.practice else 'Resumed'} after {fired}.")
        elif record.duel and not record.cells:
            first = "You fire" if record.duel.first is Side.PLAYER else "The computer fires"
            self._say(Tone.NOTE, f"{first} first, by lot.")
        shots_before = len(record.cells)
        self._reply()  # the computer may fire first
        if (record.open and not record.stored) or len(record.cells) > shots_before:
            self.database.saver.save(self.record)
        self._publish()

    def fire(self, target: int | str) -> PlayState:
        """Fire at a cell, or in a salvo mark or unmark it. A refusal goes to the log."""
        try:
            cell = self.match.aim(target)
        except ShotError as refusal:
            self._say(Tone.REFUSED, str(refusal))
            return self._publish()
        if cell in self._marks:
            self._marks.remove(cell)
            return self._publish(self._marking("Unmarked", cell))
        self._marks.append(cell)
        if len(self._marks) < self.match.allowance:
            return self._publish(self._marking("Marked", cell))
        self._volley(self._marks)
        self._marks = []
        self._reply()
        self.database.saver.save(self.record)
        return self._publish()

    def show_ships(self, shown: bool) -> PlayState:
        if not self.match.over and shown != self.record.open:
            self.record.open = shown
            self.record.assisted |= shown
            self.database.saver.save(self.record)
        mode = "Open mode: the ships show, and the game is assisted." if shown else "Hidden mode."
        return self._publish(LogEntry(Tone.NOTE, (mode,)))

    def assist(self) -> PlayState:
        """Note that the player is getting the coach's help, so that the game sets no record."""
        if not (self.record.assisted or self.match.over):
            self.record.assisted = True
            if self.match.moves:
                self.database.saver.save(self.record)
        return self._publish()

    def show_heat(self, shown: bool) -> PlayState:
        """Switch the heat map on or off. Its figures come later, through `take_heat`."""
        self._heat_on, self._heat = shown, None
        self.assist()
        words = "The heat map shows each cell's chance of a ship." if shown else "Heat map off."
        return self._publish(LogEntry(Tone.NOTE, (words,)))

    def take_heat(self, heat: Odds) -> PlayState:
        """Show these odds as the heat map, if that is still wanted."""
        if self.state.heat_on:
            self._heat = heat
            self.state = replace(self.state, heat=heat)
        return self.state

    def tell(self, *messages: str, hint: Hint | None = None) -> PlayState:
        """Put these messages in place of what was last said, outside the log, with any hint."""
        latest = tuple(LogEntry(Tone.NOTE, (message,)) for message in messages)
        self.state = replace(self.state, latest=latest, hint=hint)
        return self.state

    def _volley(self, cells: list[int]) -> None:
        for cell in cells:
            if not self.match.over:
                self._log.append(narrate(self.record.rules, self.match.fire(cell)))
                self.record.cells.append(cell)

    def _reply(self) -> None:
        """Let the computer fire for as long as it is its turn."""
        duel, match = self.record.duel, self.match
        while duel and match.turn is Side.COMPUTER and not match.over:
            chance = Random(f"{duel.seed} {len(match.moves)}")
            view = match.games[Side.COMPUTER].view()
            self._volley(opponent(self.record).volley(view, chance, match.allowance))

    def _marking(self, verb: str, cell: int) -> LogEntry:
        more = plural(self.match.allowance - len(self._marks), "more mark")
        name = cell_name(self.record.rules, cell)
        return LogEntry(Tone.MARK, (f"{verb} {name}. The salvo fires after {more}.",))

    def _say(self, tone: Tone, message: str) -> None:
        self._log.append(LogEntry(tone, (message,)))

    def _publish(self, *passing: LogEntry) -> PlayState:
        """Build the new `state`. The `passing` entries are shown once, and stay out of the log."""
        record, match, duel = self.record, self.match, self.record.duel
        end = ending(match)
        if end and all(line.tone is not Tone.END for line in self._log):
            self._say(Tone.END, end.message)
        unranked = Unranked.of(practice=record.practice, assisted=record.assisted, seen=record.seen)
        shown = record.layout if record.open or match.over else None
        self.state = PlayState(
            titles=record.rule_set.titles,
            target=BoardState(match.games[Side.PLAYER].view(), shown, tuple(self._marks)),
            own=BoardState(match.games[Side.COMPUTER].view(), duel.fleet) if duel else None,
            duel=duel,
            log=tuple(self._log),
            latest=(*passing, *self._log[self._published :]),
            salvo=match.allowance if match.salvo and not match.over else None,
            open=record.open,
            daily=record.daily,
            unranked=unranked,
            under_way=bool(match.moves) and not match.over,
            ending=end,
            rival=record.rival,
            heat_on=self._heat_on and not end,
            heat=None if end else self._heat,
        )
        self._published = len(self._log)
        return self.state


def learns(record: Record) -> bool:
    return record.duel is not None and PLAYERS[record.duel.level].taught is not None


def recall_fleets(database: Database, record: Record) -> None:
    """Give a new duel its opponent's memory, which it keeps so that it resumes unchanged."""
    if record.duel and learns(record) and not record.cells:
        record.duel = replace(record.duel, memory=placed_fleets(database))


def opponent(record: Record) -> Player:
    assert record.duel
    player, memory = PLAYERS[record.duel.level], record.duel.memory
    if player.taught and memory is not None:
        return player.taught(tuple(map(decode, memory)))
    return player


def prepare_opponent(record: Record) -> None:
    """Do the opponent's slow first thinking now, so that no reply waits for it."""
    opponent(record).shot(View(record.rules), Random())


def time_to_sink(record: Record, fleet: Layout) -> Iterator[float | None]:
    """Better and better estimates of the shots that the opponent needs for this fleet.

    It also yields None at every shot, so that a long game can be abandoned.
    """
    with coach_at_work():
        shot, total = opponent(record).shot, 0
        for game in range(_TEST_GAMES):
            for _ in play(record.rules, fleet, shot, Random(game)):
                total += 1
                yield None
            yield total / (game + 1)


def noticed(memory: tuple[str, ...]) -> str:
    """Say what habit the opponent has found in the fleets that it remembers."""
    if not memory:
        return "The expert learns only from fleets you place."
    with coach_at_work():
        from ...players.leanings import leaning

        found = leaning(tuple(map(decode, memory)))
    if found:
        return f"The expert has noticed that you {found}."
    return f"The expert sees no clear habit in {plural(len(memory), 'fleet')}."
