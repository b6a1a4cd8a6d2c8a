"""What each command does. Each imports what it needs, so that none pays for another."""

import codecs
import os
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing, redirect_stdout
from dataclasses import fields
from pathlib import Path

from ..engine.answers import PAPER_GAME, on_paper
from ..engine.errors import BattleshipError
from ..engine.match import Turns
from ..engine.rules import Rules
from ..session.game.choices import Choices, first_attempt
from ..storage.database import Database
from ..storage.games import Record, load
from ..storage.history import latest_unfinished
from ..storage.puzzles import PuzzleRecord

_PAPER_CHOICES = "size", "fleet", "touching", "horizontal"


def _choices(arguments: Namespace) -> Choices:
    names = {field.name for field in fields(Choices)}
    given = {name: value for name, value in vars(arguments).items() if name in names}
    if given.get("turns"):
        given["turns"] = Turns(given["turns"])
    return Choices(**given)


def _launch(
    arguments: Namespace,
    database: Database,
    record: Record | PuzzleRecord | None,
    *,
    place: bool = False,
) -> None:
    with closing(database):
        if not (isinstance(record, PuzzleRecord) or _full_screen(arguments)):
            from ..plain.game import run

            run(database, record, brief=arguments.brief)
        else:
            from ..tui.launch import run_app

            run_app(database, record, place=place)
        if news := database.take_news():
            print(news, file=sys.stderr)


def _full_screen(arguments: Namespace) -> bool:
    """Whether the full-screen game is wanted, and there is a terminal that can show it."""
    terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    utf8 = terminal and codecs.lookup(sys.stdout.encoding).name == "utf-8"
    return utf8 and os.environ.get("TERM") != "dumb" and not (arguments.plain or arguments.brief)


def _setup(arguments: Namespace) -> None:
    _launch(arguments, Database(), None)


def _play(arguments: Namespace) -> None:
    choices, database = _choices(arguments), Database()
    record = first_attempt(database, choices.deal(), even_if_over=_full_screen(arguments))
    _launch(arguments, database, record, place=choices.fleet_file is None)


def _resume(arguments: Namespace) -> None:
    database = Database()
    entry = latest_unfinished(database)
    if _full_screen(arguments):
        from ..session.puzzle.history import puzzle_to_resume

        if puzzle := puzzle_to_resume(database, entry.updated if entry else 0):
            _launch(arguments, database, puzzle)
            return
    if entry is None:
        with closing(database):
            news = database.take_news() or ""
        raise BattleshipError(f"{news} There is no unfinished game to resume.".lstrip())
    _launch(arguments, database, load(database, entry.key))


def _deal(arguments: Namespace) -> None:
    from ..engine.boardfile import format_board
    from ..engine.codes import encode

    record = _choices(arguments).deal()
    print((format_board if arguments.open else encode)(record.rules, record.layout))


def _stats(arguments: Namespace) -> None:
    from .stats import show_stats

    with closing(Database()) as database:
        show_stats(database, as_json=arguments.json, grade=arguments.grade)


def _review(arguments: Namespace) -> None:
    from .review import show_review

    with closing(Database()) as database:
        show_review(database, arguments.json)


def _puzzle(arguments: Namespace) -> None:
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
        database = Database()
        _launch(arguments, database, first_try(database, record))


def _paper_rules(arguments: Namespace) -> Rules:
    game = PAPER_GAME.name if arguments.game is None else arguments.game
    return on_paper(game).adjust(**{name: getattr(arguments, name) for name in _PAPER_CHOICES})


def _paper(arguments: Namespace) -> None:
    from ..session.paper.play import new_paper, unfinished_paper

    wants_new = any(getattr(arguments, name) is not None for name in ("game", *_PAPER_CHOICES))
    with closing(Database()) as database:
        record = None if wants_new else unfinished_paper(database)
        record = record or new_paper(_paper_rules(arguments))
        if _full_screen(arguments):
            from ..tui.launch import run_app

            run_app(database, record)
        else:
            from ..plain.paper import follow

            follow(database, record, brief=arguments.brief)
        if news := database.take_news():
            print(news, file=sys.stderr)


def _train(arguments: Namespace) -> None:
    from ..coach.habits import Habit

    habit = arguments.lesson and [*Habit][arguments.lesson - 1]
    with closing(Database()) as database:
        if _full_screen(arguments) and not arguments.json:
            from ..tui.launch import run_training

            run_training(database, habit)
        else:
            from .train import show_training

            show_training(database, habit, as_json=arguments.json, brief=arguments.brief)
        if news := database.take_news():
            print(news, file=sys.stderr)


def _odds(arguments: Namespace) -> None:
    from .odds import show_odds

    show_odds(_paper_rules(arguments), arguments.answers, arguments.json)


def _simulate(arguments: Namespace) -> None:
    from .simulate import Trial, show_simulation

    trial = Trial(_choices(arguments).rules(), arguments.games, arguments.seed, arguments.fleets)
    worst = show_simulation(trial, arguments.strategy, arguments.against, as_json=arguments.json)
    if arguments.review:
        _review_apart(arguments, worst)


def _review_apart(arguments: Namespace, record: Record) -> None:
    """Review a game that is not the player's, with a save file that is thrown away."""
    from tempfile import TemporaryDirectory

    if _full_screen(arguments):
        from ..tui.launch import run_app

        with TemporaryDirectory() as folder, closing(Database(Path(folder, "bot.db"))) as database:
            run_app(database, record, review=True)
    else:
        from .review import print_review

        with redirect_stdout(sys.stderr if arguments.json else sys.stdout):
            print()
            print_review(record, as_json=False)


COMMANDS: dict[str | None, Callable[[Namespace], None]] = {
    None: _setup,
    "play": _play,
    "resume": _resume,
    "deal": _deal,
    "stats": _stats,
    "review": _review,
    "train": _train,
    "puzzle": _puzzle,
    "paper": _paper,
    "odds": _odds,
    "simulate": _simulate,
}
