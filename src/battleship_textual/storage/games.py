"""Saving a game and taking it up again.

A game is stored as its rules, its layout and its shots, and is loaded by firing the shots again.
If that does not give the totals in its row, the game is damaged.
"""

import json
import sqlite3
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from hashlib import sha256
from typing import Any, ClassVar

from ..engine import Layout, Rules, Scoring, checked_layout
from ..engine.codes import SharedResult, decode, encode
from ..engine.match import LEVELS, Duel, Match, Side, Turns
from .database import Database
from .errors import BAD_VALUE_ERRORS, DamagedGameError
from .rule_sets import RuleSet, duel_rules, dump_rules, load_rules
from .saver import Work
from .schema import SOUND_GAME
from .settings import note_played

# Has a game other than ?2 shown the layout ?1? A later, unassisted try at the same daily board is
# left out, so that the first try stays on the record when a second window begins that board.
_MET_ELSEWHERE = """
    SELECT 1 FROM sightings WHERE board = ?1 AND game_key != ?2 AND NOT EXISTS (
        SELECT 1 FROM games AS later, games AS own WHERE later.key = game_key AND own.key = ?2
        AND later.daily = own.daily AND later.id > own.id AND NOT later.assisted
    ) LIMIT 1
"""
_CELLS = """(SELECT json_group_array(cell) FROM (
    SELECT cell FROM shots WHERE game = games.id AND typeof(cell) = 'integer' ORDER BY number
))"""
# This is one query, so that another window's shot cannot fall between a game and its shots.
_WITH_SHOTS = f"""
    SELECT *, {_CELLS} AS cells FROM games
    WHERE key IN (SELECT value FROM json_each(?)) AND {SOUND_GAME}
"""
_MARK_ASSISTED = "UPDATE games SET assisted = assisted OR ? WHERE key = ? AND won IS NULL"
_DUEL_FIELDS = "fleet", "first", "seed", "placed", "memory"


@dataclass
class Record(Work):
    """A game as it is stored. `cells` are both sides' shots, in the order fired."""

    noun: ClassVar[str] = "game"
    columns = "practice", "open", "assisted", "seen", "late"

    rules: Rules
    layout: Layout
    duel: Duel | None = None
    cells: list[int] = field(default_factory=list)
    daily: date | None = None
    practice: bool = False
    open: bool = False
    assisted: bool = False
    seen: bool = False  # the player has met this layout in another game
    late: bool = False  # a daily board played after its date
    rival: SharedResult | None = None  # the result to beat, from a friend who played this board
    stored: int = 0  # how many of `cells` this window has read from the file or written to it

    def __post_init__(self) -> None:
        if self.duel:
            self.rules = duel_rules(self.rules)

    @property
    def rule_set(self) -> RuleSet:
        duel = self.duel
        return RuleSet(self.rules, duel.level, duel.turns) if duel else RuleSet(self.rules)

    def replay(self) -> Match:
        return Match(self.rules, self.layout, self.duel, self.cells)

    @cached_property
    def match(self) -> Match:
        """The match in play. Whoever fires in it adds the cell to `cells`."""
        return self.replay()

    def store(self, file: sqlite3.Connection) -> str | None:
        in_file, notice = _cells_in_file(file, self.key), None
        same_count, saved_here = len(in_file) == self.stored, self.cells[: self.stored]
        only_our_shots = in_file == saved_here[: len(in_file)]  # a restored backup may have fewer
        if not (same_count or only_our_shots):  # so another window has fired
            if len(self.cells) == self.stored:  # only a shot makes a second game
                file.execute(_MARK_ASSISTED, (self.assisted, self.key))
                return None
            # Under a new key, `_store` finds that another game has this layout, and sets `seen`.
            notice = f"{self.split_off()} It sets no record."
        _store(file, self, start=self.stored if same_count else 0)
        return notice


def met_before(database: Database, record: Record) -> bool:
    """Say whether another game was played on this layout."""
    return bool(database.read(_MET_ELSEWHERE, _fingerprint(record), record.key))


def _cells_in_file(file: sqlite3.Connection, key: str) -> list[int]:
    """Read a game's shots, or none if damage has cost some, so that ours will replace them."""
    query = f"SELECT moves, {_CELLS} FROM games WHERE key = ?"
    moves, text = file.execute(query, (key,)).fetchone() or (0, "[]")
    cells: list[int] = json.loads(text)
    return cells if len(cells) == moves else []


def _store(file: sqlite3.Connection, record: Record, start: int) -> None:
    """Write the shots from `start` on. A game with no shot only notes its layout as seen."""
    key, duel, board = record.key, record.duel, _fingerprint(record)
    file.execute("INSERT OR IGNORE INTO sightings VALUES (?, ?)", (board, key))
    record.seen = bool(file.execute(_MET_ELSEWHERE, (board, key)).fetchall())
    if not record.cells:
        return
    if file.execute("SELECT 1 FROM games WHERE key = ? AND assisted", (key,)).fetchall():
        record.assisted = True  # perhaps in another window
    record.write_row(
        file,
        "games",
        rules=dump_rules(record.rules),
        layout=json.dumps(record.layout),
        level=duel and duel.level,
        turns=duel and duel.turns.value,
        duel=duel and json.dumps({name: getattr(duel, name) for name in _DUEL_FIELDS}),
        daily=record.daily and record.daily.isoformat(),
        rival=record.rival and json.dumps(record.rival._asdict()),
        **_totals(record.match),
    )
    (game,) = file.execute("SELECT id FROM games WHERE key = ?", (key,)).fetchone()
    if not start:  # the game is new, or the file has lost shots to damage or a restored backup
        file.execute("DELETE FROM shots WHERE game = ?", (game,))
    shots = [(game, at, cell) for at, cell in enumerate(record.cells[start:], start)]
    file.executemany("INSERT OR REPLACE INTO shots VALUES (?, ?, ?)", shots)
    note_played(file, key)
    record.stored = len(record.cells)


def _totals(match: Match) -> dict[str, int | None]:
    game = match.games[Side.PLAYER]
    return {
        "moves": len(match.moves),
        "fired": match.fired[Side.PLAYER],
        "hits": game.hits,
        "won": game.won if match.over else None,
        "score": game.score,
    }


def load(database: Database, key: str) -> Record:
    if record := load_all(database, [key]).get(key):
        return record
    raise DamagedGameError("this game's entry is missing or damaged")


def load_all(database: Database, keys: Collection[str]) -> dict[str, Record]:
    """Read the games with these keys, and leave out any that are damaged."""
    records = _read(database, keys)
    if failed := set(keys) - records.keys():
        damaged_before = database.was_left_out("game")
        # Several damaged games suggest one bad page of shots. If the check finds one, the file is
        # salvaged, which may bring those games back.
        if failed - damaged_before and len(failed | damaged_before) > 1:
            records = _read(database, keys, check="shots")
    for key in set(keys) - records.keys():
        database.leave_out("game", key)
    return records


def _read(database: Database, keys: Collection[str], check: str | None = None) -> dict[str, Record]:
    records = {}
    for row in database.read(_WITH_SHOTS, json.dumps(list(keys)), check=check) if keys else ():
        with suppress(*BAD_VALUE_ERRORS):
            records[row["key"]] = _record(row)
    return records


def _record(row: sqlite3.Row) -> Record:
    rules, cells = load_rules(row["rules"]), json.loads(row["cells"])
    flags: dict[str, Any] = {name: bool(row[name]) for name in Record.columns}
    record = Record(
        rules,
        checked_layout(rules, json.loads(row["layout"])),
        _load_duel(rules, row) if row["level"] or row["turns"] or row["duel"] else None,
        cells=cells,
        daily=date.fromisoformat(row["daily"]) if row["daily"] else None,
        rival=_load_rival(row["rival"]) if isinstance(row["rival"], str) else None,
        key=row["key"],
        stored=len(cells),
        **flags,
    )
    adds_up = all(row[name] == total for name, total in _totals(record.replay()).items())
    if not cells or not adds_up or row["open"] not in (0, 1):
        raise DamagedGameError("this game's shots do not give its totals")
    return record


def _load_duel(rules: Rules, row: sqlite3.Row) -> Duel:
    fields = json.loads(row["duel"])
    memory = fields.get("memory")  # decoding each code shows that it is whole
    return Duel(
        level=LEVELS[LEVELS.index(row["level"])],
        turns=Turns(row["turns"]),
        fleet=checked_layout(rules, fields["fleet"]),
        first=Side(fields["first"]),
        seed=fields["seed"],
        placed=fields.get("placed") is True,
        memory=None if memory is None else tuple(encode(*decode(code)) for code in memory),
    )


def _load_rival(text: str) -> SharedResult | None:
    with suppress(*BAD_VALUE_ERRORS):  # a friend's damaged result must not cost the player the game
        fields = json.loads(text)
        return SharedResult(
            won=bool(fields["won"]),
            figure=int(fields["figure"]),
            counts=Scoring(fields["counts"]),
            hits=None if fields["hits"] is None else int(fields["hits"]),
            skill=None if fields["skill"] is None else float(fields["skill"]),
        )
    return None


def _fingerprint(record: Record) -> str:
    return sha256(json.dumps([record.rules.cols, sorted(record.layout)]).encode()).hexdigest()[:24]
