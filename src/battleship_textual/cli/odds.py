"""`battleship odds`: the odds for a game played on paper."""

import json
from collections.abc import Sequence

from ..coach.adviser import Adviser
from ..engine import Rules, cell_name
from ..library import forecast
from ..line_mode.boards import heat_map
from ..odds.probability import odds
from ..session.coaching import percent
from ..session.paper.faults import checked_position


def show_odds(rules: Rules, answers: Sequence[str], as_json: bool) -> None:
    """Print each cell's chance of a ship after these answers, and the best shot."""
    view = checked_position(rules, answers)
    found = odds(view)
    afloat = any(found.probabilities[cell] for cell in view.unopened)
    best = Adviser(view).hint() if afloat else None
    if as_json:
        starts = range(0, rules.cells, rules.cols)
        report = {
            "layouts": found.layouts,
            "exact": found.exact,
            "probabilities": [found.probabilities[at : at + rules.cols] for at in starts],
            "best": cell_name(rules, best.cell) if best else None,
            "forecast": forecast(view),
        }
        print(json.dumps(report))
        return
    print(*heat_map(view, found.probabilities, None), "", sep="\n")
    hit, miss = rules.glyphs.hit, rules.glyphs.miss
    print(f"Chance of a ship in percent. {hit} hit, {miss} miss, . no ship can be here.")
    if found.exact:
        print(f"Exact, over {found.layouts:,} layout{'s' * (found.layouts != 1)}.")
    else:
        print(f"An estimate, over about {found.layouts:.3g} layouts.")
    if best:
        print(f"Best shot: {cell_name(rules, best.cell)} ({percent(best.chance)}). {best.reason}")
    else:
        print("No shot is left: every ship is sunk.")
