"""Making the duel's expert forget."""

from typing import Any

from textual.app import App

from ...storage.database import Database, StorageError
from ...storage.memory import forget_fleets


def forget(app: App[Any], database: Database) -> bool:
    """Wipe what the expert has learnt, tell the player, and return whether it worked."""
    try:
        forget_fleets(database)
    except StorageError as error:
        app.notify(f"The expert cannot forget: {error.cause}.", severity="error", markup=False)
        return False
    app.notify("The expert has forgotten your fleets. Your games stay in the history.")
    return True
