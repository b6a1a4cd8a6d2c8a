"""Rules in words, all derived from their fields."""

from collections.abc import Sequence

from .match import Turns
from .notation import cell_name, format_fleet
from .presets import GAMES
from .rules import Notation, Rules, Scoring, Sinking

TURN_RULES = {
    Turns.ALTERNATE: "One shot each, in turn.",
    Turns.STREAK: "A hit earns another shot.",
    Turns.SALVO: "Mark one shot for each ship you have afloat; the last mark fires them all.",
}
_SINKING = {
    Sinking.UNTOLD: "You are not told when a ship sinks.",
    Sinking.TOLD: "You are told when a ship sinks, but not which.",
    Sinking.NAMED: "You are told the name and length of each ship you sink.",
}
_SCORING = {
    Scoring.SHOTS_LEFT: "A win scores the shots you have left.",
    Scoring.SHOTS_MADE: "The score is the shots you made: low is good.",
    Scoring.SHIPS_SUNK: "Each ship you sink scores a point.",
}


def plural(count: int, noun: str) -> str:
    """A count with its noun, as in `1 miss` and `2 misses`."""
    return f"{count:,} {noun}{'' if count == 1 else 'es' if noun.endswith('s') else 's'}"


def in_series(items: Sequence[str], conjunction: str = "and") -> str:
    """Items as a sentence lists them, as in `A1, A2 and A3`."""
    return f" {conjunction} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def score_words(scoring: Scoring, score: int) -> str:
    return plural(score, "shot" if scoring is Scoring.SHOTS_MADE else "point")


def titles(rules: Rules, level: str | None = None, turns: Turns | None = None) -> list[str]:
    """A rule set's name with what differs from the standard game, and then ever shorter ones."""
    name, versus = rules.name.title(), f" vs {level}" if level else ""
    sized = f"{name} {rules.rows}x{rules.cols}{versus}"
    turn_rule = [turns.value] if turns and turns is not Turns.ALTERNATE else []
    chosen = rules.shots and rules.shots != GAMES[rules.name].adjust(size=rules.rows).shots
    limit = [plural(rules.shots or 0, "shot")] if chosen else []
    changes = _house_rules(rules)
    summed_up = ["house rules"] if changes else []
    return [
        ", ".join([sized, *turn_rule, *limit, *changes]),
        ", ".join([sized, *turn_rule, *limit, *summed_up]),
        ", ".join([name + versus, *turn_rule, *limit, *summed_up]),
        ", ".join([name + versus, *turn_rule, *(summed_up or limit)]),
        sized,
        name + versus,
    ]


def _house_rules(rules: Rules) -> list[str]:
    standard, changes = GAMES[rules.name], []
    if rules.fleet != standard.fleet:
        changes.append(f"fleet {format_fleet(rules)}")
    if rules.touching != standard.touching:
        changes.append("touching" if rules.touching else "no touching")
    if rules.horizontal != standard.horizontal:
        changes.append("horizontal" if rules.horizontal else "any direction")
    return changes


def placing_rule(rules: Rules) -> str:
    direction = "across" if rules.horizontal else "across or down"
    touching = "may touch" if rules.touching else "never touch, not even at a corner"
    return f"Ships lie {direction}, and {touching}."


def goal(rules: Rules, turns: Turns | None = None) -> str:
    """How the game is won and scored. `turns` is given for a duel."""
    if turns:
        return f"The first to sink the other's fleet wins. {TURN_RULES[turns]}"
    limit = f"You have {plural(rules.shots, 'shot')}." if rules.shots else "There is no shot limit."
    return f"{limit} {_SCORING[rules.scoring]}"


def explain(rules: Rules, turns: Turns | None = None) -> list[str]:
    """All the rules as sentences. `turns` is given for a duel."""
    lengths = ", ".join(map(str, rules.lengths))
    order = " The row comes first." if rules.notation is Notation.ROW_COLUMN else ""
    counted = rules.repeats_count and turns is not Turns.SALVO
    return [
        f"Sink {plural(len(rules.fleet), 'hidden ship')}, of length {lengths}.",
        placing_rule(rules),
        goal(rules, turns),
        _SINKING[rules.sinking],
        f"Firing at a cell again {'costs a shot' if counted else 'is refused, and is free'}.",
        f"Cells run from {cell_name(rules, 0)} at the top left"
        f" to {cell_name(rules, rules.cells - 1)} at the bottom right.{order}",
    ]
