"""What the front screen shows."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from ...coach.forecast import Outlook
from ...engine.codes import decode
from ...engine.describe import title
from ...engine.rules import MAX_LENGTH, MAX_SHIPS, Rules
from ...engine.shared_result import SharedResult
from ...session.daily import Dailies
from ...session.game.choices import ChoiceError, blaming
from ...session.game.result import rival_in
from ...session.resume import Unfinished
from ...session.train.syllabus import Syllabus
from .values import SetupValues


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
            return title(self.rules) + (f". To beat: {rival}" if rival else "")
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
