"""Which keys ask before they act. The same key again confirms."""

from textual.binding import Binding

from ...engine.notation import parse_row
from ...session.play import Session
from ...session.state import Unranked

_HELP = {"hint": "A hint", "heat_map": "The heat map", "switch_mode": "Open mode"}


def question(session: Session, binding: Binding) -> str | None:
    """What to ask before this binding acts, or None to go ahead."""
    key, action = binding.key, binding.action
    state, again = session.state, f"Press {key.replace('escape', 'Esc')} again"
    if state.ending:
        return None
    if action in _HELP and not state.unranked:
        return f"{_HELP[action]} means that this game sets no record. {again} to go ahead."
    if session.under_way and state.unsaved and action in ("new_game", "back"):
        return f"This game is not being saved. {again} to leave it."
    if session.under_way and action == "new_game":
        return f"{again} for a new game. This one stays in your history."
    harmless = action == "hint" and Unranked.ASSISTED in state.unranked
    if len(key) == 1 and parse_row(state.rules, key) is not None and not harmless:
        return f"Type a column to call row {key.upper()}. {again} for {binding.description}."
    return None
