"""A game's account, as a small bar and as the sum that explains it."""

from textual.content import Content

from ...session.review.account import Account
from ..common.text import MUTED

_PAR, _MISTAKES = ("■", "$primary"), ("■", "$warning")
_BAD_LUCK, _GOOD_LUCK = ("■", "$error"), ("□", "$success")


def account_bar(account: Account, width: int) -> Content:
    """Par and mistakes in a row. Bad luck lengthens the bar, and good luck eats into its end."""
    expected = account.par + account.mistakes
    per_shot = width / max(expected, account.needed)
    # Each part ends at some cell. Luck and mistakes keep at least one, however small they are.
    shows_mistakes = account.mistakes > 0 and account.needed > account.par
    mistakes_end = min(round(min(expected, account.needed) * per_shot), width - bool(account.luck))
    par_end = min(round(account.par * per_shot), mistakes_end - shows_mistakes)
    parts = (
        (_PAR, par_end),
        (_MISTAKES, mistakes_end - par_end),
        (_luck(account), width - mistakes_end),
    )
    return Content.assemble(*((square * cells, colour) for (square, colour), cells in parts))


def account_rows(account: Account) -> list[Content]:
    """The sum, with each term beside the square that it has in the bar."""
    *terms, total = account.terms
    squares = _PAR, _MISTAKES, _luck(account)
    rows = [Content.assemble(key, f" {term}") for key, term in zip(squares, terms, strict=True)]
    rows[0] += Content.styled(" for the coach", MUTED)
    return [*rows, Content.styled(f"  {total}", "bold")]


def _luck(account: Account) -> tuple[str, str]:
    return _GOOD_LUCK if account.luck > 0 else _BAD_LUCK
