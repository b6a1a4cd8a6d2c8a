"""Every screen and dialog in its telling states. A new screen adds its scenes to SCENES.

The gallery draws them, the snapshots pin some, and a test checks that none has anything cut.
"""

from collections.abc import Callable
from contextlib import asynccontextmanager
from functools import partial
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from battleship_textual import GAMES
from battleship_textual.coach.lessons import lesson_for
from battleship_textual.engine.match import Turns
from battleship_textual.session.train import sitting
from battleship_textual.storage.training import LessonRecord
from battleship_textual.tui.common.navigation import Review
from battleship_textual.tui.common.work import BusyDialog
from tests.driver import playing
from tests.stages import (
    ANSWERS,
    career,
    careless,
    careless_game,
    challenge,
    daily_week,
    doubtful_sinking,
    duel,
    large,
    learner,
    lost,
    lost_duel,
    paper,
    paper_waiting,
    puzzle,
    puzzle_after_others,
    shots,
    solo,
    stuck,
    unsaved,
    waiting,
    won,
)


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


FOLD = "tab " * 4 + "space"
LATE = partial(solo, share=0.85, game="classic")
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
    "learn": Scene("Key moment 1 of 3", review(careless)),
    "learn-wrong": Scene("Try another", review(careless), "enter"),
    "learn-answer": Scene("The coach:", review(careless), "w enter w"),
    "learn-third": Scene("Key moment 3 of 3", review(careless), "w enter w enter enter"),
    "learn-room": Scene("room for a ship", review(shots, cells="a1 a3 j10"), "enter enter"),
    "learn-gap": Scene("1 cell long", review(shots, cells="a2 b1 a1"), "tab end h enter enter"),
    "help-review": Scene("key moment is", review(careless), "tab ?"),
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
