"""Choosing a game by question and answer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ..engine.errors import BattleshipError
from ..engine.notation import whole_number
from ..engine.presets import DEFAULT_GAME, GAMES
from ..session.game.choices import Choices
from .console import Console


def ask_choices(console: Console) -> Choices:
    """Raises EOFError if the player leaves instead."""
    console.say("Battleship", "bold")
    for rules in GAMES.values():
        console.say(f"  {rules.name:<9}{rules.summary}")
    choices = _ask(console, "Game", DEFAULT_GAME.name, lambda game: Choices(game=game))
    rules = choices.rules()
    if rules.sizes:
        question = f"Size, {rules.sizes[0]} to {rules.sizes[-1]}"
        choices = _ask(console, question, str(rules.rows), partial(_with_size, choices))
    return _ask(console, "Mode, hidden or open", "hidden", partial(_with_mode, choices))


def _ask(console: Console, question: str, default: str, read: Callable[[str], Choices]) -> Choices:
    while True:
        answer = console.ask(f"{question} [{default}]: ").lower()
        if answer == "help":
            console.say(f"Type your answer, or only Enter for {default}, or quit to leave.")
            continue
        try:
            choices = read(answer or default)
            choices.rules()
        except BattleshipError as error:
            console.say(str(error), "yellow")
        else:
            return choices


def _with_size(choices: Choices, size: str) -> Choices:
    return replace(choices, size=whole_number(size) or 0)


def _with_mode(choices: Choices, mode: str) -> Choices:
    if mode not in ("hidden", "h", "open", "o"):
        raise BattleshipError("The mode is hidden or open.")
    return replace(choices, open=mode.startswith("o"))
