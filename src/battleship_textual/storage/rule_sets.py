"""The rules of a game as the save file holds them, and which games can be compared."""

import json
from contextlib import suppress
from dataclasses import asdict, replace
from functools import lru_cache
from typing import NamedTuple

from ..engine import LEVELS, Rules, Scoring, Turns, game_named, titles
from .errors import BAD_VALUE_ERRORS


class RuleSet(NamedTuple):
    """What games must have in common for their results to be compared."""

    rules: Rules
    level: str | None = None
    turns: Turns | None = None

    @property
    def title(self) -> str:
        return self.titles[0]

    @property
    def titles(self) -> list[str]:
        return titles(self.rules, self.level, self.turns)

    @property
    def scoring(self) -> Scoring:
        return Scoring.SHOTS_MADE if self.level else self.rules.scoring

    @property
    def can_be_lost(self) -> bool:
        """Say whether there is an opponent or a shot limit, without which a win says nothing."""
        return bool(self.level or self.rules.shots)


def duel_rules(rules: Rules) -> Rules:
    """Drop a chosen shot limit, which a game code may hold but a duel does not obey."""
    return replace(rules, shots=game_named(rules.name).adjust(size=rules.rows).shots)


def dump_rules(rules: Rules) -> str:
    return json.dumps({"game": rules.name, **asdict(rules.house_rules)})


@lru_cache(maxsize=256)
def load_rules(text: str) -> Rules:
    choices = json.loads(text)
    choices |= {name: bool(choices[name]) for name in ("touching", "horizontal")}
    return game_named(choices.pop("game")).adjust(**choices)


@lru_cache(maxsize=256)
def load_rule_set(text: str, level: str | None, turn_rule: str | None) -> RuleSet | None:
    with suppress(*BAD_VALUE_ERRORS):
        if level in LEVELS:
            return RuleSet(duel_rules(load_rules(text)), level, Turns(turn_rule))
        if level is None and turn_rule is None:
            return RuleSet(load_rules(text))
    return None
