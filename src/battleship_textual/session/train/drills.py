"""Finding each drill's position in the game that it came from."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from ...engine import Layout, Shot, View, checked_layout, symmetries, unlimited
from ...storage.database import Database
from ...storage.games import Record, load_all
from ...storage.training import Drill
from ..review.replay import GameReplay


class Moment(NamedTuple):
    """A drill's position and ships, turned or mirrored as they are to be shown."""

    drill: Drill
    record: Record
    view: View
    layout: Layout
    old_shot: int  # where the player's shot in the game now lies

    @property
    def source(self) -> str:
        """Say which game the position is from."""
        day = date.fromtimestamp(self.drill.started)
        game = f"{self.record.rule_set.titles[-1]}, {day.day} {day:%b %Y}"
        return f"{game}, shot {self.drill.shot}, turned or mirrored"


def moments_of(database: Database, drills: Sequence[Drill]) -> list[Moment]:
    """Find each drill's position in its game. A notice tells of any that are left out."""
    records = load_all(database, {drill.game for drill in drills})
    return [_moment(drill, records[drill.game]) for drill in drills if drill.game in records]


def _moment(drill: Drill, record: Record) -> Moment:
    view = GameReplay(record).view
    # A drill goes through the ways to turn its board, and never lies as it did in the game.
    _, *others = symmetries(view.rules)
    moved = others[(drill.shot + drill.asked) % len(others)]
    *shots, own = (replace(shot, cell=moved[shot.cell]) for shot in view.shots[: drill.shot])
    answers: dict[int, Shot] = {}
    for shot in shots:
        answers.setdefault(shot.cell, shot)  # a repeat tells nothing, so it is left out
    position = View(unlimited(view.rules), tuple(answers.values()))
    layout = checked_layout(view.rules, [[moved[cell] for cell in ship] for ship in record.layout])
    return Moment(drill, record, position, layout, own.cell)
