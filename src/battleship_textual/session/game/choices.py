"""From what the player chose, by flag or by form, to a game ready to play."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from ...engine import DEFAULT_GAME, BattleshipError, Duel, Layout, Side, Turns, game_named
from ...engine.codes import code_in, decode, shared_result
from ...engine.dealing import daily_seed, deal, drawing
from ...engine.rules import HouseRules, Rules
from ...storage.database import Database
from ...storage.games import Record, load
from ...storage.history import daily_attempt
from ..daily import today


class ChoiceError(BattleshipError):
    """A choice cannot be played. `field` is its name in `Choices`."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Turn any refusal inside into a ChoiceError for this field."""
    try:
        yield
    except BattleshipError as error:
        raise ChoiceError(field, str(error)) from None


@dataclass(frozen=True, kw_only=True)
class Choices(HouseRules):
    """What the player asks to play. None stands for the game's own default."""

    game: str | None = None
    open: bool = False
    seed: int | None = None
    board: str | None = None
    code: str | None = None
    daily: bool = False
    date: datetime.date | None = None  # of the daily board
    vs: str | None = None
    turns: Turns | None = None
    fleet_file: str | None = None

    def rules(self) -> Rules:
        """The chosen rules. A board file or a game code may still change them in `deal`."""
        with blaming("game"):
            rules = DEFAULT_GAME if self.game is None else game_named(self.game)
        with blaming("size"):
            rules = rules.adjust(size=self.size)
        with blaming("shots"):
            rules = rules.adjust(shots=self.shots)
        with blaming("fleet"):  # with the size and the shots sound, only the fleet can be at fault
            return rules.adjust(**self.given)

    def deal(self) -> Record:
        """A new game. Raises ChoiceError."""
        self._check_together()
        day = (self.date or today()) if self.daily else None
        rules, layout = self._rules_and_layout(day)
        return Record(
            rules,
            layout,
            self._duel(rules, self.vs) if self.vs else None,
            daily=day,
            late=day is not None and day < today(),
            rival=shared_result(self.code or ""),
            open=self.open,
            assisted=self.open,
        )

    def _check_together(self) -> None:
        sources = {
            "seed": ("a seed", self.seed is not None and not self.vs),  # a duel has more to draw
            "board": ("a board file", self.board is not None),
            "code": ("a game code", self.code is not None),
            "daily": ("the daily board", self.daily),
        }
        given = [(field, words) for field, (words, chosen) in sources.items() if chosen]
        if len(given) > 1:
            raise ChoiceError(given[0][0], f"Choose {given[0][1]} or {given[1][1]}, not both.")
        if self.vs and self.shots is not None:
            raise ChoiceError("shots", "A duel has no shot limit.")
        if self.date and not self.daily:
            raise ChoiceError("date", "A date is for the daily board. Add --daily.")
        if self.date and self.date > today():
            raise ChoiceError("date", f"That board has not come yet. Today is {today()} in UTC.")
        if self.vs and self.daily:
            raise ChoiceError("vs", "The daily board is played solo.")
        for field, words in (("turns", "A turn rule"), ("fleet_file", "A fleet of your own")):
            if not self.vs and getattr(self, field) is not None:
                raise ChoiceError(field, f"{words} is for a duel. Choose an opponent with --vs.")

    def _rules_and_layout(self, day: datetime.date | None) -> tuple[Rules, Layout]:
        if self.code is not None:
            return self._decoded(self.code)
        if self.board is not None:
            return self._from_file(self.board)
        rules = self.rules()
        with blaming("fleet"):
            return rules, deal(rules, daily_seed(rules, day) if day else self.seed)

    def _decoded(self, code: str) -> tuple[Rules, Layout]:
        with blaming("code"):
            rules, layout = decode(code_in(code))
        held = {"game": rules.name, **rules.house_rules.given}
        for field, wish in {"game": self.game, **self.given}.items():
            if wish not in (None, held.get(field)):
                raise ChoiceError("code", f"A game code holds its rules: leave out the {field}.")
        return rules, layout

    def _from_file(self, path: str) -> tuple[Rules, Layout]:
        from ...storage.board_files import read_board

        # The fleet may need more cells than the default size has, and the file's is not known yet.
        sizes = Choices(game=self.game).rules().sizes
        largest = replace(self, size=self.size or (sizes[-1] if sizes else None)).rules()
        with blaming("board"):
            rules, layout = read_board(path, largest, any_size=self.size is None)
        if self.size not in (None, rules.rows):
            raise ChoiceError("size", f"The board file is {rules.rows}x{rules.cols}.")
        return replace(self, size=rules.rows).rules(), layout

    def _duel(self, rules: Rules, level: str) -> Duel:
        draw = drawing(None if self.seed is None else f"duel {self.seed}")
        first, seed, fleet_seed = Side(draw(2)), draw(2**52), draw(2**52)
        if self.fleet_file is None:
            with blaming("fleet"):
                fleet = deal(rules, fleet_seed)
        else:
            from ...storage.board_files import read_board

            with blaming("fleet_file"):
                own, fleet = read_board(self.fleet_file, rules)
            if own.rows != rules.rows:
                sizes = f"{own.rows}x{own.cols}, and the game {rules.rows}x{rules.cols}"
                raise ChoiceError("fleet_file", f"The fleet file is {sizes}.")
        turns = self.turns or Turns.ALTERNATE
        placed = self.fleet_file is not None
        return Duel(level=level, turns=turns, fleet=fleet, first=first, seed=seed, placed=placed)


def another(record: Record, *, keep_fleet: bool = False) -> Record:
    """A new game like this one, with new ships. A fleet that the player placed is always kept."""
    choices = Choices(game=record.rules.name, open=record.open, **record.rules.house_rules.given)
    if duel := record.duel:
        choices = replace(choices, shots=None, vs=duel.level, turns=duel.turns)
    new = choices.deal()
    if duel and new.duel and (duel.placed or keep_fleet):
        return replace(new, duel=replace(new.duel, fleet=duel.fleet, placed=duel.placed))
    return new


def first_attempt(database: Database, record: Record, *, even_if_over: bool = False) -> Record:
    """Return the new game, or the earlier attempt if it is a daily board already begun."""
    if record.daily and not record.open:
        with database.notices.on_failure():
            begun = daily_attempt(database, record.rules, record.daily)
            if begun and (even_if_over or begun.won is None):
                return load(database, begun.key)
    return record
