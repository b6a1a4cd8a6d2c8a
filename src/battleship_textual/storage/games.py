"""Saving a game and taking it up again."""

import json
import os
import sqlite3
import time
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from hashlib import sha256

from ..engine.describe import title
from ..engine.layout import Layout, checked_layout
from ..engine.match import LEVELS, Duel, Match, Side, Turns
from ..engine.presets import game_named
from ..engine.rules import Rules
from .database import Database, StorageError

_OTHER_SIGHTING = "SELECT 1 FROM sightings WHERE board = ? AND game_key != ? LIMIT 1"


def new_key() -> str:
    """Make a random key to identify a game in the save file."""
    return os.urandom(12).hex()


@dataclass
class Record:
    """A Record is a game as it is stored. `cells` are both sides' shots, in the order fired."""

    rules: Rules
    layout: Layout
    duel: Duel | None = None
    cells: list[int] = field(default_factory=list)
    daily: date | None = None
    practice: bool = False
    open: bool = False
    assisted: bool = False
    seen: bool = False  # the player has met this layout in another game
    keep_fleet: bool = field(default=False, compare=False)  # for the next duel; not stored
    key: str = field(default_factory=new_key)
    stored: int = 0  # how many of `cells` this copy has read from the file or written to it

    @property
    def turns(self) -> Turns | None:
        """Return the duel's turn rule, or None in a solo game."""
        return self.duel.turns if self.duel else None

    @property
    def title(self) -> str:
        """Return the game's name as the player sees it."""
        return title(self.rules, self.duel.level if self.duel else None, self.turns)

    def replay(self) -> Match:
        """Rebuild the match by firing the stored shots."""
        return Match(self.rules, self.layout, self.duel, self.cells)


class OvertakenError(Exception):
    """Another copy of the program has played on in this game."""


def save(database: Database, record: Record, match: Match) -> None:
    """Commit whatever is new. Until a game is begun, only that its board was seen is kept."""
    record.assisted, record.seen = database.write(lambda file: _save(file, record, match))
    record.stored = len(record.cells) if match.begun else 0


def met_before(database: Database, record: Record) -> bool:
    """Say whether another game was played on this layout."""
    board = _fingerprint(record.rules.cols, record.layout)
    return bool(database.read(_OTHER_SIGHTING, board, record.key))


def _save(file: sqlite3.Connection, record: Record, match: Match) -> tuple[bool, bool]:
    board = _fingerprint(record.rules.cols, record.layout)
    file.execute("INSERT OR IGNORE INTO sightings VALUES (?, ?)", (board, record.key))
    seen = bool(file.execute(_OTHER_SIGHTING, (board, record.key)).fetchall())
    if not match.begun:
        return record.assisted, seen
    find = "SELECT id, moves, fired, hits, assisted FROM games WHERE key = ?"
    row = file.execute(find, (record.key,)).fetchone()
    if row is None:
        _insert(file, record)
        row = file.execute(find, (record.key,)).fetchone()
    elif row["moves"] != record.stored:
        raise OvertakenError
    fresh = match.moves[row["moves"] :]
    file.executemany(
        "INSERT INTO shots VALUES (?, ?, ?)",
        [(row["id"], number, move.shot.cell) for number, move in enumerate(fresh, row["moves"])],
    )
    own = [move.shot for move in fresh if move.side is Side.PLAYER]
    game = match.games[Side.PLAYER]
    assisted = record.assisted or bool(row["assisted"])
    file.execute(
        "UPDATE games SET updated = ?, open = ?, assisted = ?, seen = ?, moves = ?, fired = ?,"
        " hits = ?, won = ?, score = ? WHERE id = ?",
        (
            *(time.time(), record.open, assisted, seen, len(match.moves)),
            *(row["fired"] + len(own), game.hits, game.won if match.over else None, game.score),
            row["id"],
        ),
    )
    return assisted, seen


def _insert(file: sqlite3.Connection, record: Record) -> None:
    duel = record.duel
    values = {
        "key": record.key,
        "started": time.time(),
        "updated": time.time(),
        "rules": dump_rules(record.rules),
        "layout": json.dumps(record.layout),
        "level": duel and duel.level,
        "turns": duel and duel.turns.value,
        "duel": duel and json.dumps({"fleet": duel.fleet, "first": duel.first, "seed": duel.seed}),
        "daily": record.daily and record.daily.isoformat(),
        "practice": record.practice,
    }
    file.execute(
        f"INSERT INTO games ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})",
        tuple(values.values()),
    )


def load(database: Database, key: str) -> Record:
    """Read the game with this key, or raise StorageError if it is missing or damaged."""
    # One query, so that another copy's shot cannot fall between the game and its shots.
    rows = database.read(
        "SELECT games.*, cell FROM games JOIN shots ON game = id WHERE key = ? ORDER BY number", key
    )
    try:
        row = rows[0]
        rules = load_rules(row["rules"])
        record = Record(
            rules,
            checked_layout(rules, json.loads(row["layout"])),
            _load_duel(rules, row) if row["level"] else None,
            cells=[shot["cell"] for shot in rows],
            daily=date.fromisoformat(row["daily"]) if row["daily"] else None,
            practice=bool(row["practice"]),
            open=bool(row["open"]),
            assisted=bool(row["assisted"]),
            seen=bool(row["seen"]),
            key=key,
            stored=len(rows),
        )
        record.replay()
    except (ValueError, TypeError, LookupError):
        raise StorageError("this game's entry is missing or damaged") from None
    return record


def _load_duel(rules: Rules, row: sqlite3.Row) -> Duel:
    terms = json.loads(row["duel"])
    return Duel(
        level=LEVELS[LEVELS.index(row["level"])],
        turns=Turns(row["turns"]),
        fleet=checked_layout(rules, terms["fleet"]),
        first=Side(terms["first"]),
        seed=terms["seed"],
    )


def dump_rules(rules: Rules) -> str:
    """Write the rules as JSON, always in the same way, since games are grouped by this text."""
    return json.dumps(
        {
            "game": rules.name,
            "size": rules.rows,
            "shots": rules.shots,
            "fleet": rules.lengths,
            "touching": rules.touching,
            "horizontal": rules.horizontal,
        }
    )


@lru_cache(maxsize=256)
def load_rules(text: str) -> Rules:
    """Read the rules that `dump_rules` wrote, or raise StorageError."""
    try:
        choices = json.loads(text)
        return game_named(choices.pop("game")).adjust(**choices)
    except (ValueError, TypeError, LookupError, AttributeError):
        raise StorageError("a game's rules are damaged or from a newer release") from None


def _fingerprint(cols: int, layout: Layout) -> str:
    return sha256(json.dumps([cols, sorted(layout)]).encode()).hexdigest()[:24]
