"""What a game is: every difference between two games is a field of `Rules`."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from enum import Enum, StrEnum
from typing import Any, NamedTuple, SupportsIndex

from .errors import RulesError, flag, integer, listed

MAX_SIZE = 100
MAX_SHOTS = MAX_SIZE * MAX_SIZE
MAX_SHIPS = 30
MAX_LENGTH = 20

_LETTERS = "ABCDEFGHIJKLMNPQRSTUVWXYZ12345"  # O is water in a board file
_NAMES = {1: "dinghy", 2: "patrol boat", 3: "destroyer", 4: "battleship", 5: "carrier"}


class Sinking(Enum):
    """What the player is told when a ship goes down."""

    UNTOLD = "untold"
    TOLD = "told"
    NAMED = "named"


class Scoring(StrEnum):
    SHOTS_LEFT = "shots left"
    SHOTS_MADE = "shots made"
    SHIPS_SUNK = "ships sunk"


class Notation(Enum):
    """How the game writes a cell. Each value is an example."""

    LETTER_NUMBER = "C7"
    NUMBER = "27"
    ROW_COLUMN = "3 7"


@dataclass(frozen=True)
class Ship:
    """In a game on paper, a sunk ship of which only the length is known has no name or letter."""

    length: int
    name: str
    letter: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "length", integer(self.length, "A ship's length"))


class Glyphs(NamedTuple):
    """The characters in which a game shows its cells."""

    unopened: str | None = "?"  # None: the cell's number
    miss: str = "*"
    hit: str = "x"
    ship: str | None = "S"  # None: the ship's letter


class Wording(NamedTuple):
    """What the game says. `sunk` may use {name} and {length}; `won` and `lost`, {score}."""

    prompt: str = "Call a cell: "
    hit: str = "Congratulations! You hit a ship."
    miss: str = "Unfortunately, you missed."
    sunk: str = "Congratulations! You sunk a ship."
    repeat: str = "That cell was already targeted. Choose another location."
    invalid: str | None = None  # None: an answer that names the board's corners
    won: str = "Congratulations! You sunk the whole fleet."
    lost: str = "Unfortunately, you lost."


def fleet_of(*lengths: SupportsIndex) -> tuple[Ship, ...]:
    """Ships of these lengths, longest first, each with a name and a letter of its own."""
    longest_first = sorted(_checked_lengths(lengths), reverse=True)
    return tuple(
        Ship(length, _NAMES.get(length, "dreadnought"), letter)
        for length, letter in zip(longest_first, _LETTERS, strict=False)
    )


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    """The rules that a player may change. None leaves a rule as the game has it."""

    size: int | None = None
    shots: int | None = None
    fleet: tuple[int, ...] | None = None  # the ships' lengths
    touching: bool | None = None
    horizontal: bool | None = None

    @property
    def given(self) -> dict[str, Any]:
        """The rules that are not None, by name, as `Rules.adjust` takes them."""
        values = {field.name: getattr(self, field.name) for field in fields(HouseRules)}
        return {name: value for name, value in values.items() if value is not None}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One game of Battleship. Cells are counted from 0, row after row."""

    name: str
    fleet: tuple[Ship, ...]
    summary: str = ""
    tagline: str = ""  # a shorter summary, for where that one does not fit
    rows: int = 10
    cols: int = 10
    sizes: range | None = None  # the square boards a player may choose instead
    horizontal: bool = False
    touching: bool = True
    shots: int | None = None  # None: no limit
    cells_per_shot: int | None = None  # makes the shots follow a chosen size
    sinking: Sinking = Sinking.TOLD
    repeats_count: bool = False
    scoring: Scoring = Scoring.SHOTS_MADE
    notation: Notation = Notation.LETTER_NUMBER
    terse: bool = False  # line mode prints no board until the end, and then the bare layout
    glyphs: Glyphs = Glyphs()
    wording: Wording = Wording()

    def __post_init__(self) -> None:
        self._check_types()
        if not (1 <= self.rows <= MAX_SIZE and 1 <= self.cols <= MAX_SIZE):
            raise RulesError(f"A board has 1 to {MAX_SIZE} rows and columns.")
        if self.shots is not None and not 1 <= self.shots <= MAX_SHOTS:
            raise RulesError(f"The shots must be from 1 to {MAX_SHOTS}.")
        if self.shots is None and self.scoring is Scoring.SHOTS_LEFT:
            raise RulesError("A game scored by the shots left needs a shot limit.")
        _checked_lengths(self.lengths)
        self._check_fit()

    @property
    def cells(self) -> int:
        return self.rows * self.cols

    @property
    def hides_sinking(self) -> bool:
        """Whether the shot that sinks a ship is answered like any other hit."""
        return self.sinking is Sinking.UNTOLD

    @property
    def lengths(self) -> tuple[int, ...]:
        return tuple(ship.length for ship in self.fleet)

    @property
    def house_rules(self) -> HouseRules:
        """The choices that turn the standard game of this name into these rules."""
        return HouseRules(
            size=self.rows,
            shots=self.shots,
            fleet=self.lengths,
            touching=self.touching,
            horizontal=self.horizontal,
        )

    def adjust(
        self,
        *,
        size: SupportsIndex | None = None,
        shots: SupportsIndex | None = None,
        fleet: Iterable[SupportsIndex] | None = None,
        touching: bool | None = None,
        horizontal: bool | None = None,
    ) -> "Rules":
        """This game with a player's choices. What is left at None stays as it is."""
        new: dict[str, Any] = {"shots": shots, "touching": touching, "horizontal": horizontal}
        size = None if size is None else integer(size, "The size")
        if size is not None and (size, size) != (self.rows, self.cols):
            if self.sizes is None:
                raise RulesError(f"{self.name.title()} is played on {self.rows}x{self.cols} only.")
            if size not in self.sizes:
                raise RulesError(f"The size must be from {self.sizes[0]} to {self.sizes[-1]}.")
            new["rows"] = new["cols"] = size
            if self.cells_per_shot and shots is None:
                new["shots"] = size * size // self.cells_per_shot
        if fleet is not None:
            lengths = _checked_lengths(listed(fleet, "The fleet"))
            if sorted(lengths) != sorted(self.lengths):
                new["fleet"] = fleet_of(*lengths)
        return replace(self, **{name: value for name, value in new.items() if value is not None})

    def _check_types(self) -> None:
        """Refuse a value of the wrong kind, and keep the others as Python's own types."""
        converted: dict[str, object] = {"fleet": listed(self.fleet, "The fleet")}
        for name in ("rows", "cols") if self.shots is None else ("rows", "cols", "shots"):
            converted[name] = integer(getattr(self, name), f"The {name}")
        for name in ("horizontal", "touching", "repeats_count"):
            converted[name] = flag(getattr(self, name), f"`{name}`")
        for name, value in converted.items():
            object.__setattr__(self, name, value)
        if not all(isinstance(getattr(ship, "length", None), int) for ship in self.fleet):
            raise RulesError("The fleet must hold ships. Make one from lengths with fleet_of.")
        if not isinstance(self.sinking, Sinking):
            raise RulesError("`sinking` must be Sinking.UNTOLD, Sinking.TOLD or Sinking.NAMED.")

    def _check_fit(self) -> None:
        board = f"{self.rows}x{self.cols}"
        longest = max(self.lengths)
        if longest > (self.cols if self.horizontal else max(self.rows, self.cols)):
            raise RulesError(f"A ship of length {longest} cannot fit the {board} board.")
        if sum(self.lengths) > self.cells:
            raise RulesError(
                f"The fleet cannot fit: it covers {sum(self.lengths)} cells, "
                f"and the {board} board has {self.cells}."
            )
        # Ships that keep apart are ships, grown by a cell right and down, that do not overlap.
        grown = sum(2 * (length + 1) for length in self.lengths)
        if not self.touching and grown > (self.rows + 1) * (self.cols + 1):
            raise RulesError(f"The fleet cannot fit the {board} board unless ships may touch.")


def unlimited(rules: Rules) -> Rules:
    return replace(rules, shots=None, scoring=Scoring.SHOTS_MADE)


def _checked_lengths(given: Iterable[SupportsIndex]) -> list[int]:
    lengths = [integer(length, "A ship's length") for length in given]
    if not 1 <= len(lengths) <= MAX_SHIPS:
        raise RulesError(f"A fleet has 1 to {MAX_SHIPS} ships.")
    if not all(1 <= length <= MAX_LENGTH for length in lengths):
        raise RulesError(f"A ship's length must be from 1 to {MAX_LENGTH}.")
    return lengths
