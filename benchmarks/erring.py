"""Simulated players who go wrong in ways that people do, to try the coach on."""

from random import Random

from battleship_textual.engine.view import View
from battleship_textual.players.pupils import Pupil

BASIC, CAREFUL, SOUND = Pupil(2), Pupil(3), Pupil(5)


def edge_hugger(view: View, rng: Random) -> int:
    """Search a checkerboard from the edge inwards."""

    def depth(cell: int) -> int:
        row, col = divmod(cell, view.rules.cols)
        return min(row, col, view.rules.rows - 1 - row, view.rules.cols - 1 - col)

    if follow_ups := SOUND.follow_ups(view):
        return rng.choice(follow_ups)
    return min(Pupil(4).searches(view), key=lambda cell: depth(cell) + rng.random())


def row_sweeper(view: View, rng: Random) -> int:
    """Search every cell in reading order."""
    return rng.choice(BASIC.follow_ups(view) or BASIC.searches(view)[:1])


def clumper(view: View, rng: Random) -> int:
    """Search close to the last shot."""
    follow_ups = CAREFUL.follow_ups(view)
    if follow_ups or not view.shots:
        return rng.choice(follow_ups or view.unopened)
    last_row, last_col = divmod(view.shots[-1].cell, view.rules.cols)

    def distance(cell: int) -> float:
        row, col = divmod(cell, view.rules.cols)
        return abs(row - last_row) + abs(col - last_col) + 2 * rng.random()

    return min(CAREFUL.searches(view), key=distance)


def wanderer(view: View, rng: Random) -> int:
    """Keep every habit, but seven times in ten search on although a hit is unfinished."""
    return rng.choice(SOUND.searches(view)) if rng.random() < 0.7 else SOUND(view, rng)


def dreamer(view: View, rng: Random) -> int:
    """Keep every habit, but fire one shot in five at random."""
    return rng.choice(view.unopened) if rng.random() < 0.2 else SOUND(view, rng)


def gap_filler(view: View, rng: Random) -> int:
    """Keep every habit, but often search a cell where no ship fits."""
    follow_ups, gaps = SOUND.follow_ups(view), set(view.unopened) - set(CAREFUL.searches(view))
    if gaps and not follow_ups and rng.random() < 0.6:
        return rng.choice(sorted(gaps))
    return SOUND(view, rng)


def circler(view: View, rng: Random) -> int:
    """Search well, but fire all around the hits, whichever way they run."""
    return rng.choice(Pupil(1).follow_ups(view) or SOUND.searches(view))
