"""Games, puzzles and whole careers to store before a test or a scene begins."""

from datetime import datetime, time, timedelta
from functools import cache
from random import Random

from battleship_textual import GAMES
from battleship_textual.engine.answers import on_paper
from battleship_textual.engine.codes import shared_result
from battleship_textual.players.strategies import PLAYERS, play
from battleship_textual.puzzle.hints import find_hint
from battleship_textual.puzzle.marks import SHIP
from battleship_textual.puzzle.solving import only_solution
from battleship_textual.session.daily import today
from battleship_textual.session.game.choices import Choices
from battleship_textual.session.game.play import Session
from battleship_textual.session.paper.play import PaperSession, new_paper
from battleship_textual.session.puzzle.choices import daily_puzzle, new_puzzle
from battleship_textual.session.puzzle.play import PuzzleSession
from battleship_textual.session.review.grading import keep_grade
from battleship_textual.session.review.replay import GameReplay
from battleship_textual.storage.training import Grade, LessonRecord
from tests.games import played, ships, water

ANSWERS = "e5=miss c3=hit c4=hit c5=sunk:3 g7=miss h2=hit h3=miss g2=miss h1=miss b8=miss"


def hunt(record, player="hunter"):
    """The cells at which a simulated player would fire, until all is sunk."""
    return [
        shot.cell for shot in play(record.rules, record.layout, PLAYERS[player].shot, Random(1))
    ]


def stored(database, record, cells):
    """A solo game, after as many of these shots as it lasts."""
    record.cells = cells[: record.rules.shots]
    database.saver.save(record)
    return record


def solo(database, share=1.0, **choices):
    record = Choices(**{"seed": 4} | choices).deal()
    cells = hunt(record)[: record.rules.shots]
    return stored(database, record, cells[: int(share * len(cells))])


def won(database, **choices):
    record = Choices(**{"seed": 4} | choices).deal()
    cells, fleet = hunt(record), ships(record)
    spare = (record.rules.shots or 200) - len(fleet) - 3
    misses = [cell for cell in cells if cell not in fleet][:spare]
    return stored(database, record, [cell for cell in cells if cell in fleet or cell in misses])


def lost_game(game, seed):
    record = Choices(game=game, seed=seed, shots=GAMES[game].shots or 30).deal()
    record.cells = hunt(record, "easy")[: record.rules.shots]
    return record


def lost(database, game, seed=4):
    database.saver.save(record := lost_game(game, seed))
    return record


def shots(database, cells):
    """A game of classic that ends with these shots."""
    record = Choices(game="classic", seed=4, shots=len(cells.split())).deal()
    return played(database, record, cells.split()).record


def doubtful_sinking(database, **choices):
    """The patrol boat or the destroyer has gone down, and the answers do not say which."""
    record = Choices(seed=4, **choices).deal()
    record.layout = ((60, 61, 62, 63), (13, 14, 15), (2, 12), (45,))
    session = Session(record, database)
    for cell in [45, 60, 61, 62, 63, 12, 13, 14, 15, 88]:
        session.fire(cell)
    return record


def duel(database, shots=0, player="hunter", **choices):
    record = Choices(**{"game": "classic", "vs": "expert", "seed": 8} | choices).deal()
    session = Session(record, database)
    for cell in (ships(record) if player is None else hunt(record, player))[:shots]:
        if not session.match.over:
            session.fire(cell)
    return record


def career(database):
    """Three weeks of games and puzzles, by a simulated player. The grades are made up."""
    chance = Random(2)
    kinds = [*[{"game": "classic"}] * 14, {"game": "admiral"}, {"game": "seven"}]
    for number, choices in enumerate(kinds):
        record = solo(database, seed=100 + number, **choices)
        skill = 0.45 + 0.02 * number + 0.15 * chance.random()
        grade = Grade(record.key, skill, chance.uniform(-2, 2), {"room": (1.5, 3)})
        database.saver.save(grade)
    others = [
        duel(database, 17, None, vs="easy", seed=9),
        won(database, daily=True, seed=None, open=True),
        won(database, game="russian", fleet=(4, 3, 2), touching=True, shots=60),
    ]
    for record in others:
        database.saver.save(Grade(record.key, 0.8, 0.0, {}))
    solved(database, new_puzzle(6, "easy", 1))
    solo(database, 0.5, game="numbers")
    noon = datetime.combine(today(), time(12))
    start = (noon - timedelta(days=22)).timestamp()
    backdate = "UPDATE {} SET updated = ? + id * 90000"
    database.write(lambda file: file.execute(backdate.format("games"), (start,)))
    database.write(lambda file: file.execute(backdate.format("puzzles"), (start,)))


def careless(database):
    return lost(database, "classic", seed=9)


@cache
def careless_analysis():
    """Worked out once, since many tests begin with this game."""
    return [*GameReplay(lost_game("classic", seed=9)).review()][-1]


def careless_game(database):
    """One graded game, which leaves three drills."""
    keep_grade(database, careless(database).key, careless_analysis())


def learner(database):
    """Twenty games with made-up grades, in which most habits improve, and one real one."""
    for number in range(19):
        record = Choices(game="classic", seed=200 + number, shots=1).deal()
        stored(database, record, water(record))
        left = 1 - number / 22
        costs = {
            "finish": 6 * left**3,
            "line": left,
            "fit": 4 * left,
            "pattern": 3,
            "room": 5 - left,
        }
        mistakes = {habit: (lost, 1) for habit, lost in costs.items()}
        database.saver.save(Grade(record.key, 0.5, 0, mistakes))
    careless_game(database)
    database.saver.save(LessonRecord("classic", "finish", (True,) * 6, True, today()))


def solved(database, record, seconds=247):
    solution = only_solution(record.puzzle)
    record.seconds = seconds
    PuzzleSession(record, database).mark(dict.fromkeys(record.puzzle.cells(solution), SHIP))
    return record


def challenge(database):
    record = Choices(daily=True, game="seven").deal()
    record.rival = shared_result("Lost. 5 of 7 sunk, 17 cells hit · Skill 71%")
    return stored(database, record, hunt(record))


def unsaved(database):
    database.path.parent.write_text("a file is in the way")
    return Choices(daily=True, open=True).deal()


def waiting(database):
    record = Choices(game="russian", seed=1).deal()
    played(database, record, water(record)[:12])


def daily_week(database):
    """A board on each of the last days but one, and today most of what there is."""
    for ago in (6, 5, 3, 2, 1):
        record = Choices(daily=True, game="classic", date=today() - timedelta(ago)).deal()
        record.late = ago == 6
        stored(database, record, hunt(record))
    backdate = "UPDATE games SET started = strftime('%s', daily, '+12 hours') + 0"
    database.write(lambda file: file.execute(backdate))
    solo(database, daily=True, seed=None)
    won(database, daily=True, seed=None, game="classic")
    won(database, daily=True, seed=None, game="seven", open=True)
    solved(database, daily_puzzle(today()))
    solo(database, 0.5, daily=True, seed=None, game="numbers")


def puzzle(database):
    return new_puzzle(10, "medium", 3)


def stuck(database):
    """A hard puzzle, up to where it needs a supposition."""
    session = PuzzleSession(new_puzzle(10, "hard", 8), database)
    while not (hint := find_hint(session.record.puzzle, session.state.marks)).chain:
        session.mark(hint.marking)
    return session.record


def puzzle_after_others(database):
    for seed, seconds in enumerate((190, 301, 420)):
        solved(database, new_puzzle(10, "medium", seed), seconds)
    return solved(database, puzzle(database))


def lost_duel(database):
    return duel(database, 100, "easy")


def large(database):
    rules = {"size": 100, "shots": 2500, "fleet": (9, 7, 5, 5, 3, 2), "touching": False}
    record = Choices(seed=1, **rules).deal()
    return stored(database, record, [*record.layout[1], *water(record)[:500:7]])


def paper(database, answers="", game="classic", **changes):
    session = PaperSession(new_paper(on_paper(game).adjust(**changes)), database)
    for answer in answers.split():
        assert not session.accept(session.consider_text(answer)).refusal
    return session.record


def paper_waiting(database):
    paper(database, ANSWERS)
