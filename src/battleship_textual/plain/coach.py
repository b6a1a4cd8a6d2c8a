"""The coach's words in line mode."""

from ..engine.notation import cell_name
from ..session.coaching import describe_hint, describe_summary, hint_for, odds_for, percent
from ..session.play import Session
from ..session.replay import Replay
from ..session.state import BoardState
from .boards import heat_map
from .console import Console


def say_hint(console: Console, target: BoardState) -> None:
    """Print the expert's shot."""
    console.say(describe_hint(target.rules, hint_for(target)))


def say_heat(console: Console, target: BoardState) -> None:
    """Print each cell's chance of a ship."""
    found = odds_for(target.view)
    chances = found.probabilities
    best = max(target.view.unopened, key=chances.__getitem__)
    for line in heat_map(target.view, chances, console.width):
        console.say(line)
    kind = "exact" if found.exact else "an estimate"
    console.say(f"The chance of a ship in percent ({kind}); a dot is no chance at all.")
    console.say(f"Likeliest: {cell_name(target.rules, best)}, {percent(chances[best])}.")


def say_review(console: Console, session: Session) -> None:
    """Print what a finished game's shots add up to."""
    console.say("Reviewing...", "dim")
    *_, analysis = Replay(session.record).analyse()
    if analysis.summary:
        for name, figure in describe_summary(analysis.summary, analysis.par):
            console.say(f"{name}: {figure}")
