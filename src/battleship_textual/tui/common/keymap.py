"""The key map. A letter means one thing on every screen, and each thing has one key and one name.

Enter does a screen's main action, Esc goes back, and `h` `j` `k` `l` move as the arrows do. Only
the marks of a puzzle and the answers on paper use some of these letters again.
"""

from typing import NamedTuple

from textual.binding import Binding


class Key(NamedTuple):
    """A key, with the name that footers and buttons give to what it does."""

    key: str
    name: str

    def bind(self, action: str, meaning: str, *, show: bool = True) -> Binding:
        """Bind the key to an action. The help and the command palette show its `meaning`."""
        return Binding(self.key, action, self.name, show=show, tooltip=meaning)


PAPER = Key("a", "Paper game")
DUEL = Key("b", "Duel")
SHARE = Key("c", "Share")
DAILY = Key("d", "Daily")
EVEN_ODDS = Key("e", "Even odds")
FLEET = Key("f", "Fleet")
HISTORY = Key("g", "History")
HINT = Key("i", "Hint")
HEAT = Key("m", "Heat")
NEW = Key("n", "New")
OPEN = Key("o", "Open")
PUZZLE = Key("p", "Puzzle")
QUIT = Key("q", "Quit")
RESUME = Key("r", "Resume")
FRONT = Key("s", "Front screen")
TRAIN = Key("t", "Train")
UNDO = Key("u", "Undo")
REVIEW = Key("v", "Review")
ANSWER = Key("w", "Answer")
SHUFFLE = Key("x", "Shuffle")
REDO = Key("y", "Redo")
RESTART = Key("z", "Restart")
