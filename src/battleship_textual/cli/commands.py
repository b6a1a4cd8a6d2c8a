"""A function for each command. Each imports what it needs, so that none pays for another."""

import codecs
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager, redirect_stdout
from dataclasses import fields
from pathlib import Path

from ..engine.answers import PAPER_GAME, on_paper
from ..engine.codes import encode
from ..engine.errors import BattleshipError
from ..engine.match import Turns
from ..engine.presets import CLASSIC, game_named
from ..engine.rules import Rules
from ..session.game.choices import Choices, first_attempt
from ..storage.database import Database
from ..storage.errors import StorageError
from ..storage.games import Record, load
from ..storage.history import latest_unfinished
from ..tui.launch import run_app


def _choices(arguments: Namespace) -> Choices:
    names = {field.name for field in fields(Choices)}
    given = {name: value for name, value in vars(arguments).items() if name in names}
    if given.get("turns"):
        given["turns"] = Turns(given["turns"])
    return Choices(**given)


@contextmanager
def _save_file() -> Iterator[Database]:
    """Open the player's saves for one command. At its end, save what waits and tell any notices."""
    with closing(Database()) as database:
        try:
            yield database
        finally:
            database.saver.catch_up()
            if database.saver.trouble:
                database.notices.post("What could not be saved is lost.")
            if notices := database.take_notices():
                print(notices, file=sys.stderr)


def _full_screen(arguments: Namespace) -> bool:
    """Whether the full-screen game is wanted, and there is a terminal that can show it."""
    terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    utf8 = terminal and codecs.lookup(sys.stdout.encoding).name == "utf-8"
    return utf8 and os.environ.get("TERM") != "dumb" and not (arguments.plain or arguments.brief)


def _run_game(
    arguments: Namespace, database: Database, record: Record | None, *, place: bool = False
) -> None:
    if _full_screen(arguments):
        run_app(database, record, place=place)
    else:
        from ..line_mode.game import run

        run(database, record, brief=arguments.brief)


def setup(arguments: Namespace) -> None:
    with _save_file() as database:
        _run_game(arguments, database, None)


def play(arguments: Namespace) -> None:
    choices = _choices(arguments)
    with _save_file() as database:
        record = first_attempt(database, choices.deal(), even_if_over=_full_screen(arguments))
        _run_game(arguments, database, record, place=choices.fleet_file is None)


def resume(arguments: Namespace) -> None:
    with _save_file() as database:
        if _full_screen(arguments):
            from ..session.resume import to_resume

            if waiting := to_resume(database):
                return run_app(database, waiting.load())
        elif entry := latest_unfinished(database):
            return _run_game(arguments, database, load(database, entry.key))
        raise BattleshipError("There is no unfinished game to resume.")


def deal(arguments: Namespace) -> None:
    from ..boardfile import format_board

    record = _choices(arguments).deal()
    print((format_board if arguments.open else encode)(record.rules, record.layout))


def stats(arguments: Namespace) -> None:
    from .stats import show_stats

    with _save_file() as database:
        show_stats(database, as_json=arguments.json, grade=arguments.grade)


def review(arguments: Namespace) -> None:
    from .review import show_review

    with _save_file() as database:
        show_review(database, arguments.json)


def puzzle(arguments: Namespace) -> None:
    from ..session.puzzle.history import first_try
    from .puzzle import check_playable, chosen_puzzle, print_puzzle, print_solution

    record = chosen_puzzle(arguments)
    if arguments.solve:
        print_solution(record.puzzle, as_json=arguments.json)
        return
    printed = arguments.print or arguments.json or not _full_screen(arguments)
    if arguments.file is not None and not arguments.print:
        check_playable(record.puzzle, on_screen=not printed)
    if printed:
        print_puzzle(record.puzzle, as_json=arguments.json)
    else:
        with _save_file() as database:
            run_app(database, first_try(database, record))


def _paper_rules(arguments: Namespace) -> Rules:
    game = PAPER_GAME.name if arguments.game is None else arguments.game
    return on_paper(game).adjust(**_choices(arguments).given)


def paper(arguments: Namespace) -> None:
    from ..session.paper.play import new_paper
    from ..storage.papers import latest_paper

    wants_new = arguments.game is not None or _choices(arguments).given
    with _save_file() as database:
        try:
            record = None if wants_new else latest_paper(database)
        except StorageError as error:  # a blank game would pass for the one that is waiting
            advice = f"To begin a new game anyway, run battleship paper {PAPER_GAME.name}."
            raise BattleshipError(f"{error} {advice}") from None
        record = record or new_paper(_paper_rules(arguments))
        if _full_screen(arguments):
            run_app(database, record)
        else:
            from ..line_mode.paper import follow

            follow(database, record, brief=arguments.brief)


def train(arguments: Namespace) -> None:
    from ..coach.lessons import lesson_numbered

    rules = CLASSIC if arguments.game is None else game_named(arguments.game)
    lesson = None if arguments.lesson is None else lesson_numbered(rules, arguments.lesson)
    with _save_file() as database:
        if _full_screen(arguments) and not arguments.json:
            run_app(database, lesson or rules)
        else:
            from .train import show_training

            show_training(database, rules, lesson, as_json=arguments.json, brief=arguments.brief)


def odds(arguments: Namespace) -> None:
    from .odds import show_odds

    show_odds(_paper_rules(arguments), arguments.answers, arguments.json)


def simulate(arguments: Namespace) -> None:
    from .simulate import Simulation, show_simulation

    rules = _choices(arguments).rules()
    boards = Simulation(rules, arguments.games, arguments.seed, arguments.fleets)
    worst = show_simulation(boards, arguments.strategy, arguments.against, as_json=arguments.json)
    if arguments.review:
        _review_apart(arguments, worst)


def _review_apart(arguments: Namespace, record: Record) -> None:
    """Review a game that is not the player's, with a save file that is thrown away."""
    from tempfile import TemporaryDirectory

    if _full_screen(arguments):
        with TemporaryDirectory() as folder, closing(Database(Path(folder, "bot.db"))) as database:
            run_app(database, record, review=True)
    else:
        from .review import print_review

        with redirect_stdout(sys.stderr if arguments.json else sys.stdout):
            print()
            print_review(record, as_json=False)
