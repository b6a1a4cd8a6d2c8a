"""Errors whose text is written for the player."""


class BattleshipError(ValueError):
    """Something asked of the game cannot be done. The text says why."""


class RulesError(BattleshipError):
    """The rules cannot be played, or a layout does not fit them."""


class ShotError(BattleshipError):
    """A shot was refused, and cost nothing."""


def printable(text: str, limit: int | None = None) -> str:
    """Make the player's text safe to show, by spelling out its control characters."""
    if limit is not None and len(text) > limit:
        text = text[: limit - 3] + "..."
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(text: str) -> str:
    """Shorten and quote the player's text, for a message to cite."""
    return f"'{printable(text, 30)}'"
