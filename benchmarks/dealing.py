"""How even and how quick dealing is. Run as `python -m benchmarks.dealing`."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from math import sqrt
from statistics import fmean, stdev
from time import process_time

from battleship_textual.engine import dealing
from battleship_textual.engine.errors import RulesError
from battleship_textual.engine.layout import Layout, is_vertical
from battleship_textual.engine.presets import ADMIRAL, CLASSIC, GAMES, RUSSIAN, SEVEN
from battleship_textual.engine.rules import Rules, fleet_of
from tests.deals import all_layouts, chi_square, stirred

SMALL = (
    Rules(name="small", rows=3, cols=4, fleet=fleet_of(4, 3, 2, 2)),
    Rules(name="small", rows=4, cols=5, fleet=fleet_of(3, 2, 2, 1), touching=False),
)
CROWDED = (
    RUSSIAN.adjust(fleet=CLASSIC.lengths * 2),
    CLASSIC.adjust(fleet=CLASSIC.lengths * 5),
    CLASSIC.adjust(fleet=[5] * 20),
)
HARD = (
    *CROWDED,
    SEVEN.adjust(fleet=[3] * 30),
    RUSSIAN.adjust(fleet=[1] * 25),
    ADMIRAL.adjust(size=25, fleet=[20] * 30),
    ADMIRAL.adjust(size=54, fleet=[20] * 30, touching=False),
    ADMIRAL.adjust(size=100, fleet=[20] * 30, touching=False),
    SEVEN.adjust(fleet=[4, 3, 3] * 10),
    RUSSIAN.adjust(fleet=[2] * 20),
    # These cannot fit, though they are not too large by area.
    CLASSIC.adjust(fleet=[4] * 25),
    RUSSIAN.adjust(fleet=[3] * 13),
    ADMIRAL.adjust(size=38, fleet=[20] * 30, touching=False),
)


def describe(rules: Rules) -> str:
    ships = Counter(rules.lengths).items()
    fleet = ", ".join(f"{count} of {length}" for length, count in ships)
    limits = ("" if rules.touching else ", apart") + (", across" if rules.horizontal else "")
    return f"{rules.rows}x{rules.cols}{limits}: {fleet}"


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|" + "---|" * len(cells))


def against_enumeration() -> None:
    heading("Board and fleet", "Layouts", "Deals", "Steps", "Chi-square", "Deviations")
    for rules in SMALL:
        layouts = all_layouts(rules)
        count = max(5 * len(layouts), 4000)
        for steps in (0, 120):
            statistic, excess = chi_square(stirred(rules, count, steps), layouts)
            row(describe(rules), len(layouts), count, steps, f"{statistic:.0f}", f"{excess:+.1f}")


def against_redraw(count: int = 1000) -> None:
    def shares(layouts: Iterable[Layout]) -> list[float]:
        counts = Counter(cell for layout in layouts for ship in layout for cell in ship)
        return [counts[cell] / count for cell in range(RUSSIAN.cells)]

    exact = shares(dealing.deal(RUSSIAN, seed) for seed in range(count))
    noise = sqrt(fmean(2 * share * (1 - share) / count for share in exact))
    heading("Deals", "Steps", "RMS difference", "RMS expected of noise", "Largest difference")
    for steps in (0, 600):
        ours = shares(stirred(RUSSIAN, count, steps))
        gaps = [abs(one - other) for one, other in zip(ours, exact, strict=True)]
        spread = sqrt(fmean(gap**2 for gap in gaps))
        row(count, steps, f"{spread:.2%}", f"{noise:.2%}", f"{max(gaps):.2%}")


def against_symmetry(count: int = 50) -> None:
    heading("Board and fleet", "Deals", "Ships lying down", "Standard error")
    for rules in CROWDED:
        layouts = stirred(rules, count, dealing._STIR_STEPS)
        down = [fmean(is_vertical(rules, ship) for ship in layout) for layout in layouts]
        row(describe(rules), count, f"{fmean(down):.1%}", f"{stdev(down) / sqrt(count):.1%}")


def timings(seeds: int = 2) -> None:
    heading("Board and fleet", "Dealt", "Slowest, s")
    for rules in (*GAMES.values(), *HARD):
        dealt, slowest = 0, 0.0
        for seed in range(seeds):
            start = process_time()
            with suppress(RulesError):
                dealt += bool(dealing.deal(rules, seed))
            slowest = max(slowest, process_time() - start)
        row(describe(rules), f"{dealt} of {seeds}", f"{slowest:.3f}")


if __name__ == "__main__":
    against_enumeration()
    against_redraw()
    against_symmetry()
    timings()
