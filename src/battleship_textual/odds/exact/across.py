"""Exact odds where ships lie only across and may touch, by dynamic programming.

The rows then read as one long line. `before[bit][state]` counts the ways to fill the line up to a
bit, and `after[bit][state]` the ways to fill the rest. The state is the ships not yet placed, as a
number with a digit for each length. The layouts with a ship in some place are the ways before its
bow times the ways after its stern.
"""

from collections import Counter
from math import prod

from ...engine.bitgrid import bits
from ..evidence import Evidence

_MOST_STEPS = 400_000


def can_count_across(evidence: Evidence) -> bool:
    rules, fleet = evidence.rules, evidence.fleet
    states = prod(ships + 1 for ships in fleet.values())
    steps = rules.cells * (states + 20) * len(fleet)
    return rules.horizontal and rules.touching and rules.cells <= 400 and steps <= _MOST_STEPS


def count_across(evidence: Evidence) -> tuple[int, list[int]]:
    """Count the layouts, and how many of them have a ship on each bit."""
    size = evidence.rules.rows * evidence.grid.width
    units, unit = {}, 1
    for length, ships in evidence.fleet.items():
        units[length] = (unit, ships + 1)
        unit *= ships + 1
    starts: list[list[int]] = [[] for _ in range(size)]
    for length, _, bows in evidence.unhit + evidence.damaged:
        for bow in bits(bows):
            starts[bow].append(length)
    for places in evidence.sinkings:
        for place in places:
            starts[place.bow].append(place.length)

    before: list[Counter[int]] = [Counter() for _ in range(size + 1)]
    before[0][unit - 1] = 1
    for bit in range(size):
        if not evidence.hits >> bit & 1:
            before[bit + 1].update(before[bit])
        for length in starts[bit]:
            unit, base = units[length]
            for state, ways in before[bit].items():
                if state // unit % base:
                    before[bit + length][state - unit] += ways

    after: list[Counter[int]] = [Counter() for _ in range(size + 1)]
    after[size][0] = 1
    covered = [0] * size
    for bit in reversed(range(size)):
        if not evidence.hits >> bit & 1:
            after[bit].update(after[bit + 1])
        for length in starts[bit]:
            (unit, base), through = units[length], 0
            for state, ways in before[bit].items():
                if state // unit % base and (rest := after[bit + length].get(state - unit)):
                    after[bit][state] += rest
                    through += ways * rest
            for at in range(bit, bit + length):
                covered[at] += through
    return before[size][0], covered
