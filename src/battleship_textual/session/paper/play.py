"""A game on paper: a friend holds the ships, and the player enters each answer."""

from dataclasses import dataclass, field, replace

from ...coach.habits import Hint
from ...engine import Answer, BattleshipError, Shot, View, cell_name, deal
from ...engine.answers import parse_answer, position
from ...engine.rules import Rules, Ship, Sinking, unlimited
from ...odds import Odds
from ...odds.wrecks import wrecks
from ...storage.database import Database
from ...storage.papers import Edit, PaperRecord, edited
from ..state import BoardState, LogEntry, Tone
from . import faults

ADVICE = "The advice and its chances allow for how people place ships."

_SUSPECTS_NAMED = 6


@dataclass(frozen=True, kw_only=True, eq=False)
class PaperState:
    target: BoardState
    answers: tuple[Shot, ...]  # with each ship as the player called it
    finished: bool
    correction: str | None = None  # what the last action did, if it changed or removed an answer
    refusal: str | None = None  # why the last edit was refused
    suspects: tuple[int, ...] = ()  # earlier cells at which a wrong answer would explain that
    instead: Shot | None = None  # the answer that may have been meant in place of the refused one
    heat: Odds | None = None  # this and `best` are the latest advice to arrive
    best: Hint | None = None

    @property
    def log(self) -> list[LogEntry]:
        shots = enumerate(self.target.view.shots, 1)
        return [LogEntry(Tone(shot.answer.value), (), shot, number=at) for at, shot in shots]

    def describe_suspects(self) -> str:
        rules, shots = self.target.rules, {shot.cell: shot for shot in self.answers}
        named = [describe_answer(rules, shots[cell]) for cell in self.suspects[:_SUSPECTS_NAMED]]
        if more := len(self.suspects[_SUSPECTS_NAMED:]):
            named.append(f"or one of {more} more")
        which = "this answer" if len(named) == 1 else "one of these answers"
        return f"It is possible if {which} was wrong: {', '.join(named)}." if named else ""


@dataclass(frozen=True)
class CheckedEdit:
    """An edit that has been checked against `answers`, but is not yet made."""

    answers: tuple[Shot, ...]
    edit: Edit | None = None  # None if the text could not be read
    refusal: str | None = None
    suspects: tuple[int, ...] = ()
    instead: Shot | None = None
    choices: list[Ship] = field(default_factory=list)  # the ships that a bare "sunk" may mean


class PaperSession:
    """A game on paper being followed. Each edit is saved before it appears in `state`.

    The `consider` methods are slow, change nothing, and may run in a thread.
    """

    state: PaperState

    def __init__(self, record: PaperRecord, database: Database) -> None:
        self.record = database.saver.newest(record)
        self.database = database
        self._publish()

    def consider(self, shot: Shot) -> CheckedEdit:
        """Check an answer. At a cell that has one already, it is a correction."""
        answers, rules = self.state.answers, self.record.rules
        is_bare = shot.answer is Answer.SUNK and not shot.ship
        meant = _ships_meant(rules, answers, shot.cell) if is_bare else []
        if len(meant) == 1:  # its length is certain, though its name may not be
            shot = replace(shot, ship=Ship(meant[0].length, "", ""))
        checked = self._check(answers, Edit(shot.cell, shot))
        return replace(checked, choices=meant) if len(meant) > 1 else checked

    def consider_text(self, text: str) -> CheckedEdit:
        """Check a typed cell and answer, such as `e5 hit`."""
        try:
            shot = parse_answer(self.record.rules, text)
        except BattleshipError as error:
            return CheckedEdit(self.state.answers, refusal=str(error))
        return self.consider(shot)

    def consider_erasing(self, cell: int) -> CheckedEdit:
        return self._check(self.state.answers, Edit(cell, None))

    def accept(self, checked: CheckedEdit) -> PaperState:
        """Make the edit, or say why not. With `choices`, the ship that sank is left unnamed."""
        if checked.refusal or not checked.edit:
            return self.refuse(checked.refusal, checked.suspects, checked.instead)
        if checked.answers != self.state.answers:
            return self.refuse("The game changed while that was checked. Enter it again.")
        self.record.edits[self.record.done :] = [checked.edit]
        return self.step(1)

    def step(self, by: int) -> PaperState:
        """Undo with -1, and redo with 1."""
        if not 0 <= self.record.done + by <= len(self.record.edits):
            return self.refuse(f"There is nothing to {'undo' if by < 0 else 'redo'}.")
        self.record.done += by
        self.database.saver.save(self.record)
        return self._publish(_correction(self.record, self.state.answers))

    def _check(self, before: tuple[Shot, ...], edit: Edit) -> CheckedEdit:
        rules, (cell, shot) = self.record.rules, edit
        name = cell_name(rules, cell)
        old = next((answer for answer in before if answer.cell == cell), None)
        if not (old or shot):
            return CheckedEdit(before, edit, f"{name} has no answer to erase.")
        if old and shot and _adds_nothing(shot, old):
            return CheckedEdit(before, edit, f"{name} already has that answer.")
        if not old and self.state.finished:
            return CheckedEdit(before, edit, "Every ship is already sunk.")
        after = edited(before, [edit])
        if faults.possible(rules, after):
            return CheckedEdit(before, edit)
        what = describe_answer(rules, shot) if shot else f"Erasing {name}"
        refusal = f"{what} is impossible. {faults.why_impossible(rules, after, cell)}"
        instead = faults.nearest_possible(rules, after, shot) if shot else None
        if instead and old and _adds_nothing(instead, old):
            instead = None
        return CheckedEdit(before, edit, refusal, faults.suspects(rules, after, cell), instead)

    def refuse(
        self, refusal: str | None, cells: tuple[int, ...] = (), instead: Shot | None = None
    ) -> PaperState:
        """Say why nothing has changed, or with None stop saying so."""
        self.state = replace(self.state, refusal=refusal, suspects=cells, instead=instead)
        return self.state

    def _publish(self, correction: str | None = None) -> PaperState:
        answers = self.record.answers
        self.state = PaperState(
            target=BoardState(_view(self.record.rules, answers), on_paper=True),
            answers=answers,
            finished=self.record.finished,
            correction=correction,
        )
        return self.state


def new_paper(rules: Rules) -> PaperRecord:
    """Begin a game, which has no shot limit. Raise RulesError if the fleet cannot fit."""
    deal(rules, 0)  # only to refuse the fleets that `play` refuses
    return PaperRecord(unlimited(rules))


def describe_answer(rules: Rules, shot: Shot) -> str:
    """Write an answer as it can be typed, such as `F7 sunk destroyer`."""
    ship = f" {shot.ship.name or shot.ship.length}" if shot.ship else ""
    return f"{cell_name(rules, shot.cell)} {shot.answer.value}{ship}"


def _correction(record: PaperRecord, before: tuple[Shot, ...]) -> str | None:
    """Say which of the answers in `before` has been changed or removed, if one has."""
    rules, now = record.rules, {shot.cell: shot for shot in record.answers}
    for old in before:
        if old.cell not in now:
            return f"Removed {describe_answer(rules, old)}."
        if (new := now[old.cell]) != old:
            return f"Changed {describe_answer(rules, old)} to {describe_answer(rules, new)}."
    return None


def _adds_nothing(new: Shot, old: Shot) -> bool:
    """Whether the new answer says no more than the old one at that cell."""
    if new.ship and old.ship:
        return new.ship.length == old.ship.length and new.ship.name in ("", old.ship.name)
    return new.answer is old.answer and not new.ship


def _ships_meant(rules: Rules, answers: tuple[Shot, ...], cell: int) -> list[Ship]:
    """The ships, one of each length, that a bare "sunk" at this cell could mean."""
    if rules.sinking is not Sinking.NAMED:
        return []
    others = position(rules, [shot for shot in answers if shot.cell != cell])
    sunk = {shot.ship for shot in others.shots}
    by_length = {ship.length: ship for ship in reversed(rules.fleet) if ship not in sunk}
    return [
        ship
        for _, ship in sorted(by_length.items(), reverse=True)
        if faults.possible(rules, edited(answers, [Edit(cell, Shot(cell, Answer.SUNK, ship))]))
    ]


def _view(rules: Rules, answers: tuple[Shot, ...]) -> View:
    """The position, in which a sunk ship that was left unnamed is named once that is certain."""
    view = position(rules, answers)
    left_open = {shot.cell for shot in answers if shot.answer is Answer.SUNK and not shot.ship}
    if rules.sinking is not Sinking.NAMED or not left_open:
        return view
    namings = [
        Edit(cell, Shot(cell, Answer.SUNK, Ship(len(cells), "", "")))
        for cells in wrecks(view)
        for cell in left_open.intersection(cells)
    ]
    return position(rules, edited(answers, namings))
