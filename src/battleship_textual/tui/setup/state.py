"""What the front screen shows: the text in the form's fields, and what that means."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, fields, replace
from functools import cached_property, lru_cache

from ...coach.forecast import Outlook
from ...engine import GAMES, LEVELS, MAX_LENGTH, MAX_SHIPS, Rules, RulesError, Turns, quoted
from ...engine.codes import SharedResult, decode
from ...engine.describe import titles
from ...engine.notation import format_fleet, parse_fleet, whole_number
from ...session.daily import Dailies
from ...session.game.choices import ChoiceError, Choices, blaming
from ...session.game.result import rival_in
from ...session.resume import Unfinished
from ...session.train.syllabus import Syllabus

OPTIONS = {
    "game": tuple(GAMES),
    "mode": ("hidden", "open"),
    "vs": LEVELS,
    "touching": ("may touch", "keep apart"),
    "horizontal": ("any way", "across only"),
    "turns": tuple(turns.value for turns in Turns),
}


@dataclass(frozen=True, kw_only=True)
class SetupValues:
    """The text in each field of the form. An empty one stands for the game's default."""

    game: str
    size: str
    shots: str
    mode: str
    vs: str
    code: str
    board: str
    fleet: str
    touching: str
    horizontal: str
    turns: str

    @classmethod
    def recalled(cls, remembered: object) -> "SetupValues":
        """The values of the last setup, with defaults for any that are missing or make no sense."""
        last = remembered if isinstance(remembered, Mapping) else {}
        texts = {f.name: t if isinstance(t := last.get(f.name), str) else "" for f in fields(cls)}
        unknown = {name: words[0] for name, words in OPTIONS.items() if texts[name] not in words}
        return cls(**texts | unknown)

    def changed(self, name: str, text: str) -> "SetupValues":
        """These values with one changed. Another game begins with its own rules."""
        values = replace(self, **{name: text})
        if values.game != self.game:
            return replace(values, size="", shots="", **values.standard_house_rules)
        return values

    @property
    def standard(self) -> Rules:
        """The chosen game as it comes."""
        return GAMES[self.game]

    @property
    def to_remember(self) -> dict[str, str]:
        return {name: text for name, text in asdict(self).items() if name not in ("code", "board")}

    @property
    def standard_house_rules(self) -> dict[str, str]:
        """What the house rules' fields hold when they change nothing."""
        return {
            "fleet": "",
            "touching": OPTIONS["touching"][not self.standard.touching],
            "horizontal": OPTIONS["horizontal"][self.standard.horizontal],
        }

    @property
    def unused(self) -> dict[str, bool]:
        """For the number fields, whether this game has no use for them."""
        coded = bool(self.code)
        return {"size": coded or not self.standard.sizes, "shots": coded}

    @property
    def defaults(self) -> dict[str, str]:
        """What each text field shows while it is empty."""
        limit = self.standard.shots
        with suppress(RulesError):
            limit = self.standard.adjust(size=whole_number(self.size)).shots
        return {
            "size": str(self.standard.rows),
            "shots": str(limit) if limit else "none",
            "code": "paste a code or a result",
            "board": "a path",
            "fleet": format_fleet(self.standard),
        }

    def choices(self, *, duel: bool = False) -> Choices:
        """What the fields ask for, alone or in a duel. Raises ChoiceError."""
        choices = Choices(
            open=self.mode == "open",
            vs=self.vs if duel else None,
            turns=Turns(self.turns) if duel else None,
            board=self.board or None,
        )
        if self.code:
            return replace(choices, code=self.code)
        with blaming("fleet"):
            fleet = parse_fleet(self.fleet) if self.fleet else None
        return replace(
            choices,
            game=self.game,
            size=self._number("size", self.size),
            shots=None if duel else self._number("shots", self.shots),
            fleet=fleet,
            touching=self.touching == OPTIONS["touching"][0],
            horizontal=self.horizontal == OPTIONS["horizontal"][1],
        )

    def _number(self, name: str, text: str) -> int | None:
        if not text or self.unused[name]:
            return None
        if (number := whole_number(text)) is None:
            raise ChoiceError(name, f"{quoted(text)} is not a whole number.")
        return number


@dataclass(frozen=True, eq=False)
class SetupState:
    values: SetupValues
    refusal: ChoiceError | None = None  # what starting the game found wrong with these values
    unfinished: Unfinished | None = None
    chosen: bool = False  # the player has picked a game or changed an option since that was found
    dailies: Dailies = Dailies()
    syllabus: Syllabus = Syllabus()
    shared: SharedResult | None = None  # the friend's result that was pasted with the code

    @property
    def rules(self) -> Rules | None:
        """The rules that the fields give. A board file has its say only when the game starts."""
        return self._reading if isinstance(self._reading, Rules) else None

    @property
    def error(self) -> ChoiceError | None:
        """Why these values cannot be played, as far as is known."""
        return self._reading if isinstance(self._reading, ChoiceError) else self.refusal

    @property
    def limit(self) -> int | None:
        """The shot limit, where the player can choose it and there is one."""
        return self.rules.shots if self.rules and not self.values.unused["shots"] else None

    @property
    def resumes(self) -> bool:
        """Whether Enter resumes, rather than starts the chosen game."""
        return bool(self.unfinished and self.unfinished.last and not self.chosen)

    def note(self, name: str) -> str:
        """What stands beside this field."""
        if self.error and self.error.field == name:
            cause = str(self.error).removeprefix(f"{self.values.board}: ")  # the path is in sight
            return cause[:1].upper() + cause[1:]
        if name == "code" and self.values.code and self.rules:
            rival = rival_in(self.shared, self.rules)
            return titles(self.rules)[0] + (f". To beat: {rival}" if rival else "")
        if name == "shots" and self.rules and self.limit:
            return _odds_of_winning(self.rules, self.limit)
        sizes = self.values.standard.sizes
        return {
            "size": f"{sizes[0]} to {sizes[-1]} cells a side" if sizes else "Fixed in this game",
            "mode": "The ships show, so no record is set" if self.values.mode == "open" else "",
            "fleet": f"Up to {MAX_SHIPS} ships, 1 to {MAX_LENGTH} long",
        }.get(name, "")

    @cached_property
    def _reading(self) -> Rules | ChoiceError | None:
        try:
            choices = self.values.choices()
            if choices.code:
                with blaming("code"):
                    return decode(choices.code)[0]
            return None if choices.board else choices.rules()
        except ChoiceError as error:
            return error


@lru_cache(maxsize=1)  # every change of state asks again
def _odds_of_winning(rules: Rules, shots: int) -> str:
    rate = Outlook.at_start(rules).win_chance(shots)
    wins = "under 1%" if rate < 0.01 else "over 99%" if rate > 0.99 else f"about {rate:.0%}"
    return f"Strong play wins {wins}"
