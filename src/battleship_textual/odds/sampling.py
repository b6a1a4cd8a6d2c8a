"""Estimated odds for a crowded board: covers are completed at random, one ship at a time."""

from .arrays import np
from .boxes import NOWHERE, overlap
from .chart import Chart, Heat
from .covers import Covers, resample


def sample(chart: Chart, covers: Covers, draws: int, rng: "np.random.Generator") -> Heat | None:
    """None if no layout came through. Layouts that clash drop out, and the rest are copied."""
    weights = covers.completions(chart)
    layouts = weights.sum()
    columns = resample(weights, draws, rng)
    boxes = covers.boxes.take(columns, 1)
    kinds = np.repeat(np.arange(len(chart.ships)), chart.ships)
    for ship, kind in enumerate(kinds):
        needy = boxes[ship] == NOWHERE
        if not needy.any():
            continue
        places = chart.unhit[kind]
        tried = places[rng.integers(len(places), size=draws)]
        fits = ~(needy & overlap(boxes, tried).any(0))
        np.copyto(boxes[ship], tried, where=needy)
        survivors = np.flatnonzero(fits)
        if not len(survivors):
            return None
        layouts *= len(survivors) / draws
        chosen = survivors[np.arange(draws) * len(survivors) // draws]
        boxes, columns = boxes.take(chosen, 1), columns[chosen]
    struck = chart.coverage(covers.boxes, np.bincount(columns, minlength=len(weights)) / draws)
    places, copies = np.unique(boxes, return_counts=True)
    return Heat(struck, chart.coverage(places, copies / draws) - struck, layouts)
