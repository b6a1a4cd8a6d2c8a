"""Running a command. Each imports what it needs, so that none pays for another."""

import codecs
import os
import sys
from argparse import Namespace
from contextlib import closing
from dataclasses import fields
from importlib import import_module

from ..engine import BattleshipError, Rules, Turns, encode
from ..engine.answers import PAPER_GAME, on_paper
from ..session.game.choices import Choices, first_attempt
from ..storage.database import Database
from ..storage.errors import StorageError
from ..storage.games import Record, load
from ..storage.history import latest_unfinished
from ..tui.launch import run_app

_HAVE_A_MODULE = "puzzle", "review", "simulate", "stats", "train"


def run(arguments: Namespace) -> None:
    """Call the function named as the command. At its end, save what waits and tell any notices."""
    name = arguments.command or "setup"
    module = import_module(f".{name}" if name in _HAVE_A_MODULE else ".commands", __package__)
    with closing(Database()) as database:  # the file opens on first use
        try:
            getattr(module, name)(arguments, database)
        finally:
            database.saver.catch_up()
            if database.saver.trouble:
                database.notices.post("What could not be saved is lost.")
            if notices := database.take_notices():
                print(notices, file=sys.stderr)


def choices_in(arguments: Namespace) -> Choices:
    names = {field.name for field in fields(Choices)}
    given = {name: value for name, value in vars(arguments).items() if name in names}
    if given.get("turns"):
        given["turns"] = Turns(given["turns"])
    return Choices(**given)


def full_screen(arguments: Namespace) -> bool:
    """Whether the full-screen game is wanted, and there is a terminal that can show it."""
    terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    utf8 = terminal and codecs.lookup(sys.stdout.encoding).name == "utf-8"
    return utf8 and os.environ.get("TERM") != "dumb" and not (arguments.plain or arguments.brief)


def _run_game(
    arguments: Namespace, database: Database, record: Record | None, *, place: bool = False
) -> None:
    if full_screen(arguments):
        run_app(database, record, place=place)
    else:
        from ..line_mode.game import play_games

        play_games(database, record, brief=arguments.brief)


def setup(arguments: Namespace, database: Database) -> None:
    _run_game(arguments, database, None)


def play(arguments: Namespace, database: Database) -> None:
    choices = choices_in(arguments)
    record = first_attempt(database, choices.deal(), even_if_over=full_screen(arguments))
    _run_game(arguments, database, record, place=choices.fleet_file is None)


def resume(arguments: Namespace, database: Database) -> None:
    if full_screen(arguments):
        from ..session.resume import to_resume

        if waiting := to_resume(database):
            return run_app(database, waiting.load())
    elif entry := latest_unfinished(database):
        return _run_game(arguments, database, load(database, entry.key))
    raise BattleshipError("There is no unfinished game to resume.")


def deal(arguments: Namespace, _: Database) -> None:
    from ..boardfile import format_board

    record = choices_in(arguments).deal()
    print((format_board if arguments.open else encode)(record.rules, record.layout))


def _paper_rules(arguments: Namespace) -> Rules:
    game = PAPER_GAME.name if arguments.game is None else arguments.game
    return on_paper(game).adjust(**choices_in(arguments).given)


def paper(arguments: Namespace, database: Database) -> None:
    from ..session.paper.play import new_paper
    from ..storage.papers import latest_paper

    wants_new = arguments.game is not None or choices_in(arguments).given
    try:
        record = None if wants_new else latest_paper(database)
    except StorageError as error:  # a blank game would pass for the one that is waiting
        advice = f"To begin a new game anyway, run battleship paper {PAPER_GAME.name}."
        raise BattleshipError(f"{error} {advice}") from None
    record = record or new_paper(_paper_rules(arguments))
    if full_screen(arguments):
        run_app(database, record)
    else:
        from ..line_mode.paper import LinePaper

        LinePaper(database, record, brief=arguments.brief).follow()


def odds(arguments: Namespace, _: Database) -> None:
    from .odds import show_odds

    show_odds(_paper_rules(arguments), arguments.answers, arguments.json)
