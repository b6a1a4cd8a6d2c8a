"""Every screen and dialog in its telling states. A new screen adds its scenes to SCENES.

The gallery draws them, the snapshots pin some, and a test checks that none has anything cut.
"""

from collections.abc import Callable
from contextlib import asynccontextmanager
from datetime import datetime, time, timedelta
from functools import partial
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from battleship_textual import GAMES
from battleship_textual.coach.lessons import lesson_for
from battleship_textual.engine.answers import on_paper
from battleship_textual.engine.codes import shared_result
from battleship_textual.engine.match import Turns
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
from battleship_textual.session.train import sitting
from battleship_textual.storage.training import Grade, LessonRecord
from battleship_textual.tui.common.navigation import Review
from battleship_textual.tui.common.work import BusyDialog
from tests.driver import playing
from tests.games import played, ships, water


class Scene(NamedTuple):
    """`stage(database)` stores what went before, and returns what to open, as `app_on` takes it."""

    shows: str  # some words that prove that the scene was reached
    stage: Callable = lambda database: None
    keys: str = ""
    place: bool = False
    dialog: Callable | None = None  # makes one that no key leaves open
    first: Callable | None = None  # does to the app what no fixed keys can


@asynccontextmanager
async def staged(scene, database, size):
    """The app, at rest on this scene."""
    with patch.object(sitting, "Random", partial(Random, 1)):  # the same exercises each time
        async with playing(database, scene.stage(database), size, scene.place) as ui:
            await reach(scene, ui)
            yield ui


async def reach(scene, ui):
    await ui.coach()  # a review opens its key moments only when the coach has found them
    if scene.first:
        await scene.first(ui)
    await ui.press(scene.keys)
    if scene.dialog:
        await ui.app.push_screen(scene.dialog())
    await ui.coach()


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


def lost(database, game, seed=4):
    record = Choices(game=game, seed=seed, shots=GAMES[game].shots or 30).deal()
    return stored(database, record, hunt(record, "easy"))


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


def careless_game(database):
    """One graded game, which leaves three drills."""
    record = CARELESS(database)
    keep_grade(database, record.key, [*GameReplay(record).review()][-1])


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


def review(stage, **choices):
    return lambda database: Review(stage(database, **choices))


def page(name, stage=lambda database: None):
    def opening(database):
        stage(database)
        return name

    return opening


def after_career(database, stage):
    career(database)
    return stage(database)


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


def lesson(game, habit):
    return lambda database: lesson_for(GAMES[game], habit)


async def answer(ui, wrong=0, right=0):
    """Fire some wrong or right shots in a lesson."""
    await ui.press("" if ui.app.screen.state.asking else "enter")
    for tried in range(wrong + right):
        exercise = ui.app.screen.state.exercise
        faulty = [*filter(exercise.fault, exercise.view.unopened)]
        ui.board.cursor = faulty[tried] if wrong else exercise.best
        await ui.press("enter")


async def to_a_ship(ui):
    ui.board.cursor = min(min(ship) for ship in ui.app.screen.state.fleet)
    await ui.settle()


def at_the_run(database):
    database.saver.save(LessonRecord("seven", "fit", (False,) * 5))
    return lesson_for(GAMES["seven"], "fit")


ANSWERS = "e5=miss c3=hit c4=hit c5=sunk:3 g7=miss h2=hit h3=miss g2=miss h1=miss b8=miss"
FOLD = "tab " * 4 + "space"
LATE = partial(solo, share=0.85, game="classic")
CARELESS = partial(lost, game="classic", seed=9)
LEARNER = page("train", learner)
WON = partial(won, game="classic")

SCENES = {
    "setup": Scene("Strong play wins"),
    "setup-resume": Scene("Russian 10x10, at shot 13", waiting),
    "setup-chosen": Scene("r Resume", daily_week, "j j j"),
    "setup-resume-paper": Scene("10 answers in", paper_waiting),
    "setup-resume-unfolded": Scene("enter Resume", waiting, FOLD),
    "setup-house-rules": Scene("Board file", keys=FOLD),
    "setup-bad-value": Scene("must be from", keys="tab 9"),
    "daily-new": Scene("0 of 6 done", page("daily")),
    "daily": Scene("4-day streak", page("daily", daily_week)),
    "daily-past": Scene("1 of 6 done", page("daily", daily_week), "left"),
    "help-daily": Scene("midnight UTC", page("daily"), "?"),
    "choose-duel": Scene("1 won, 0 lost", career, "j j j b"),
    "choose-paper": Scene("Whose rules?", keys="a"),
    "choose-paper-own": Scene("Admiral 12x12", keys="tab 1 2 a"),
    "choose-puzzle": Scene("logic alone", keys="p"),
    "browse": Scene("Cancel", keys=f"{FOLD} tab tab tab enter"),
    "busy": Scene("its station", dialog=partial(BusyDialog, "The computer takes its station")),
    "help-setup": Scene("Sink 4 hidden ships", keys="?"),
    **{
        f"{game}-{moment}": scene
        for game in GAMES
        for moment, scene in {
            "early": Scene("Log", partial(solo, share=0.25, game=game), "l"),
            "late": Scene("Log", partial(solo, share=0.85, game=game)),
            "won": Scene("Victory", partial(won, game=game)),
            "lost": Scene("Game over", partial(lost, game=game)),
        }.items()
    },
    "doubtful-sinking": Scene("length 2 or 3", doubtful_sinking),
    "open": Scene("assisted", partial(solo, share=0.4, game="classic", open=True)),
    "heat-map": Scene("Hint: ", partial(solo, share=0.3, game="numbers"), "m m i"),
    "question": Scene("Press i again", LATE, "i"),
    "large": Scene("Map", large, "pagedown"),
    "not-saved": Scene("NOT SAVED", unsaved, "enter"),
    "quit-unsaved": Scene("Quit without saving?", unsaved, "enter q"),
    "help-play": Scene("Call a cell by name", LATE, "?"),
    "card-tenth-game": Scene("of your 15", partial(after_career, stage=partial(WON, seed=5))),
    "card-friend": Scene("Friend", challenge),
    "share": Scene("--code", WON, "c"),
    "help-card": Scene("Par is", WON, "?"),
    "placement": Scene("Sunk in about", duel, place=True),
    "placement-in-hand": Scene(
        "touches", partial(duel, game="russian"), "enter l l", place=True, first=to_a_ship
    ),
    "duel": Scene("The computer fires at", partial(duel, shots=30)),
    "duel-salvo": Scene(
        "marked",
        partial(duel, shots=22, game="russian", vs="normal", turns=Turns.SALVO),
        "home pageup l enter j enter l",
    ),
    "duel-heat-map": Scene("Heat map", partial(duel, shots=12, game="admiral"), "m m"),
    "duel-doubt": Scene("length 2 or 3", partial(doubtful_sinking, vs="easy")),
    "duel-large": Scene("Your fleet", partial(duel, shots=9, game="admiral", size=40, vs="easy")),
    "duel-won": Scene("You won the duel", partial(duel, shots=17, player=None)),
    "duel-lost": Scene("You lost", lost_duel),
    "learn": Scene("Key moment 1 of 3", review(CARELESS)),
    "learn-wrong": Scene("Try another", review(CARELESS), "enter"),
    "learn-answer": Scene("The coach:", review(CARELESS), "w enter w"),
    "learn-third": Scene("Key moment 3 of 3", review(CARELESS), "w enter w enter enter"),
    "learn-room": Scene("room for a ship", review(shots, cells="a1 a3 j10"), "enter enter"),
    "learn-gap": Scene("1 cell long", review(shots, cells="a2 b1 a1"), "tab end h enter enter"),
    "help-review": Scene("key moment is", review(CARELESS), "tab ?"),
    "train-new": Scene("No drill is due", page("train")),
    "train": Scene("drills due today", LEARNER),
    "train-numbers": Scene("Know when a ship is done", LEARNER, "left left"),
    "train-left-out": Scene("not a lesson", page("train"), "left"),
    "train-round-done": Scene("comes tomorrow", LEARNER, "0" + " w enter" * 3 + " enter"),
    **{
        f"lesson-{game}-{habit}": Scene(f"{game.title()}, lesson", lesson(game, habit))
        for game, habit in [
            ("classic", "finish"),
            ("numbers", "done"),
            ("russian", "fit"),
            ("seven", "fit"),
            ("admiral", "pattern"),
            ("seven", "pattern"),
        ]
    },
    "exercise-wrong": Scene(
        "Try another", lesson("classic", "room"), first=partial(answer, wrong=1)
    ),
    "exercise-wrong-twice": Scene(
        "The coach:", lesson("classic", "pattern"), first=partial(answer, wrong=2)
    ),
    "exercise-right": Scene("Right shot", lesson("seven", "fit"), first=partial(answer, right=1)),
    "lesson-summary": Scene("0 of 5 right", at_the_run, "enter", first=partial(answer, right=10)),
    "drill": Scene("Drill 1 of", LEARNER, "0"),
    "drill-answer": Scene("Your old mistake:", LEARNER, "0 w"),
    "drills-summary": Scene("Tomorrow brings", page("train", careless_game), "0" + " w enter" * 3),
    "hint": Scene("Search on a pattern", partial(solo, share=0.5, game="classic"), "i i"),
    "review": Scene("Shot 10 of", review(lost, game="admiral"), "tab home" + " l" * 9),
    "review-end": Scene("The end", review(WON), "tab end"),
    "review-duel": Scene("Shot 21 of", review(lost_duel), "tab home pagedown pagedown"),
    "review-own-fleet": Scene("Your fleet", review(lost_duel), "tab home pagedown pagedown f"),
    "review-unfinished": Scene("So far", page("history", waiting), "enter end"),
    **{
        f"history-{tab}{state}": Scene(shows, page("history", stage), "right " * turns)
        for turns, (tab, empty, full) in enumerate(
            [
                ("games", "Each game appears", "20 games"),
                ("statistics", "Finish a game", "Overall record"),
                ("puzzles", "Each puzzle appears", "Best times"),
            ]
        )
        for state, shows, stage in [("-empty", empty, lambda _: None), ("", full, career)]
    },
    "history-papers": Scene("unfinished", page("history", paper_waiting)),
    "history-next-step": Scene("Costs most in Classic", page("history", learner), "right"),
    "history-rule-set": Scene("Best", page("history", career), "right end"),
    "paper-new": Scene("Best shot", partial(paper, game="russian")),
    "paper": Scene("Call I2", partial(paper, answers=ANSWERS)),
    "paper-impossible": Scene("is impossible", partial(paper, answers=ANSWERS), "m"),
    "paper-must-have-sunk": Scene(
        "Press s", partial(paper, answers="c3=hit c4=hit c5=hit", game="russian"), "c 6 enter x"
    ),
    "paper-which-ship": Scene("Which ship", partial(paper, answers="a1=hit a2=hit"), "s"),
    "paper-h": Scene("Enter gives I2 hit", partial(paper, answers=ANSWERS), "h"),
    "paper-large": Scene("Map", partial(paper, answers="e5=hit", game="admiral", size=40)),
    "paper-sunk": Scene("whole fleet", partial(paper, answers="a1=hit a2=sunk", fleet=(2,))),
    "puzzle": Scene("Rules", puzzle),
    "puzzle-hint": Scene("make the marks", puzzle, "i " * 15),
    "puzzle-chain": Scene("Suppose", stuck, "i i i"),
    "puzzle-trial": Scene("in pencil", stuck, ". j j j l l l l s f l"),
    "puzzle-solved": Scene("Usual", puzzle_after_others),
    "help-puzzle": Scene("never guess", puzzle, "?"),
}
