"""The command line's grammar."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import NoReturn

from .. import __version__
from ..engine import DEFAULT_GAME, GAMES, LEVELS, BattleshipError, Turns, parse_fleet, quoted
from ..engine.answers import PAPER_GAME, PAPER_SIZES
from ..engine.rules import MAX_SIZE
from ..players.fleets import WAYS
from ..players.strategies import PLAYERS
from ..puzzle.model import FLEETS, PUZZLE_LEVELS


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BattleshipError(message)


def parse(argv: Sequence[str] | None) -> Namespace:
    """Read the command line, or raise BattleshipError if it is wrong."""
    parser = _parser()
    arguments, rest = parser.parse_known_args(argv)
    # argparse stops filling a list of positional arguments at the first flag.
    if arguments.command == "odds" and not any(word.startswith("-") for word in rest):
        arguments.answers += rest
    elif rest:
        parser.error(f"unrecognized argument {quoted(rest[0])}. See battleship --help.")
    return arguments


def _parser() -> ArgumentParser:
    # No abbreviated flags: a later flag would make them ambiguous and break a script.
    parser = _Parser(
        prog="battleship",
        description="Battleship for the terminal. Without a command, it opens the front screen.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"battleship {__version__}")
    _add_line_mode(parser, default=False)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)

    play = command("play", "start a game")
    _add_rules(play)
    _add_layout(play)
    play.add_argument("--open", action="store_true", help="show the ships")
    _add_line_mode(play)
    duel = play.add_argument_group("duel")
    duel.add_argument("--vs", choices=LEVELS, help="the computer shoots back")
    duel.add_argument("--turns", choices=[rule.value for rule in Turns], help="default: alternate")
    duel.add_argument("--fleet-file", metavar="FILE", help="your own fleet, as a board file")

    _add_line_mode(command("resume", "continue what you left unfinished"))

    deal = command("deal", "print a game code to share")
    _add_rules(deal)
    _add_layout(deal)
    deal.add_argument("--open", action="store_true", help="print the board file instead")

    stats = command("stats", "show your statistics")
    stats.add_argument("--grade", action="store_true", help="first grade the games that lack skill")

    review = command("review", "review the latest finished game")

    train = command("train", "take a lesson, or drill your own mistakes")
    train.add_argument(
        "game", nargs="?", metavar="GAME", help=f"{', '.join(GAMES)} (default: classic)"
    )
    wish = train.add_mutually_exclusive_group()
    wish.add_argument("--lesson", type=_whole, metavar="N", help="take the game's lesson N, from 1")
    wish.add_argument("--json", action="store_true", help="print the lessons and today's drills")
    _add_line_mode(train)

    puzzle = command("puzzle", "solve a solitaire puzzle")
    puzzle.add_argument("--size", type=_whole, choices=FLEETS, help="default: 10")
    puzzle.add_argument("--level", choices=PUZZLE_LEVELS, help="default: easy")
    source = puzzle.add_mutually_exclusive_group()
    source.add_argument("--seed", type=_whole, metavar="N", help="the same puzzle for the same N")
    source.add_argument("--daily", action="store_true", help="today's puzzle, the same for all")
    source.add_argument("--file", help="take the puzzle from a file, or a puzz.link address")
    output = puzzle.add_mutually_exclusive_group()
    output.add_argument("--print", action="store_true", help="write the puzzle as text")
    output.add_argument("--solve", action="store_true", help="print the solution and the reasoning")

    paper = command("paper", "follow a game on paper, with the best shot at each turn")
    unfinished = f"the unfinished game, or else {PAPER_GAME.name}"
    _add_rules(paper, default=unfinished, paper=True)
    _add_line_mode(paper)

    odds = command("odds", "give the odds for a game on paper")
    _add_rules(odds, default=None, paper=True)
    odds.add_argument(
        "answers",
        nargs="*",
        default=[],
        metavar="CELL=ANSWER",
        help="in the order fired: miss (m, *), hit (h, x), sunk, sunk:3, or the sunk ship's name",
    )

    simulate = command("simulate", "measure a strategy over many games")
    _add_rules(simulate, default=None)
    simulate.add_argument(
        "--strategy",
        default="expert",
        help=f"{', '.join(PLAYERS)}, or your bot as mybot.py:next_shot (default: expert)",
    )
    simulate.add_argument("--against", metavar="STRATEGY", help="compare, on the same boards")
    simulate.add_argument(
        "--fleets",
        choices=WAYS,
        default="uniform",
        metavar="WAY",
        help=f"how the ships are placed: {', '.join(WAYS)} (default: uniform)",
    )
    simulate.add_argument("--review", choices=["worst"], help="then review the longest game")
    simulate.add_argument("--games", type=_whole, default=1000, metavar="N", help="default: 1000")
    simulate.add_argument("--seed", type=_whole, metavar="N", help="for the same result each time")

    for each in stats, review, puzzle, odds, simulate:
        each.add_argument("--json", action="store_true", help="print JSON")
    return parser


def _add_rules(
    parser: ArgumentParser, *, default: str | None = DEFAULT_GAME.name, paper: bool = False
) -> None:
    games = ", ".join(GAMES) + (f" (default: {default})" if default else "")
    parser.add_argument("game", nargs="?" if default else None, metavar="GAME", help=games)
    sized = ", ".join(rules.name for rules in GAMES.values() if rules.sizes)
    sizes = f"from {PAPER_SIZES[0]} to {MAX_SIZE}" if paper else f"up to {MAX_SIZE} ({sized})"
    parser.add_argument("--size", type=_whole, metavar="M", help=f"an M x M board, {sizes}")
    if not paper:
        parser.add_argument("--shots", type=_whole, metavar="N", help="the shot limit")
    house = parser.add_argument_group("house rules")
    house.add_argument("--fleet", type=_fleet, metavar="5,4,3,3,2", help="the ships' lengths")
    touch = house.add_mutually_exclusive_group()
    add_flag = partial(touch.add_argument, dest="touching", action="store_const")
    add_flag("--touch", const=True, help="ships may touch")
    add_flag("--no-touch", const=False, help="ships may not touch, even at a corner")
    house.add_argument("--horizontal", action="store_const", const=True, help="ships lie across")


def _add_layout(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=_whole, metavar="N", help="the same deal for the same N")
    parser.add_argument("--board", metavar="FILE", help="take the ships from a board file")
    parser.add_argument("--code", help="take the rules and ships from a game code")
    parser.add_argument("--daily", action="store_true", help="today's board, the same for all")
    parser.add_argument("--date", type=_date, metavar="YYYY-MM-DD", help="a past daily board")


def _add_line_mode(parser: ArgumentParser, default: object = SUPPRESS) -> None:
    add_flag = partial(parser.add_argument, action="store_true", default=default)
    add_flag("--plain", help="line mode, one call per line")
    add_flag("--brief", help="line mode for a screen reader: the answer first, and no grid")


def _whole(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise ArgumentTypeError(f"{quoted(text)} is not a whole number.") from None


def _date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{quoted(text)} is not a date such as 2026-03-01.") from None


def _fleet(text: str) -> tuple[int, ...]:
    try:
        return parse_fleet(text)
    except BattleshipError as error:
        raise ArgumentTypeError(str(error)) from None
