"""The parts of the result card that say what a score means."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Label, ProgressBar

from ...coach.review import Summary
from ...engine import Match, Rules, plural
from ...session.game.result import Band, Result, Standing
from ...session.review.account import Account, coach_wins, skill_note
from ...session.review.replay import Analysis
from ...session.train.syllabus import NextStep
from ..common import keymap
from ..common.text import GOOD, KEY, MUTED, Bound, BoundStatic, fitting, lines, table

_NAME_WIDTH = 7
_AIRY = 14  # rows from which the skill gets its whole note, and a blank line after it
_NEXT = f"[@click=screen.train][b]{keymap.TRAIN.key}[/] Next: $words[/]"
_PAR, _MISTAKES = ("■", "$primary"), ("■", "$warning")
_BAD_LUCK, _GOOD_LUCK = ("■", "$error"), ("□", "$success")


@dataclass(frozen=True, eq=False)
class CardState:
    """A game's result, with as much of the coach's view of it as has come."""

    rules: Rules
    result: Result
    standing: Standing | None
    rival: Result | None
    duels: str = ""  # the running score for these rules and this opponent
    analysis: Analysis | None = None  # None until every shot has been reviewed
    noticed: str = ""  # what an opponent that learns makes of the player's fleets
    step: NextStep | None = None  # None until this game's grade has had its say

    @property
    def out_of_shots(self) -> bool:
        """Whether the game was lost on its shot limit. A duel has none."""
        return self.rules.shots is not None and not self.result.won

    @property
    def summary(self) -> Summary | None:
        return self.analysis.summary if self.analysis else None


class SkillGauge(HorizontalGroup, Bound[CardState | None]):
    def compose(self) -> ComposeResult:
        yield Label("Skill", classes="muted")
        yield ProgressBar(100, show_eta=False, show_percentage=False)
        yield Label(id="skill")

    def watch_state(self, state: CardState) -> None:
        if state.summary:
            self.query_one(ProgressBar).update(progress=100 * state.summary.skill)
            self.query_one("#skill", Label).update(f"{state.summary.skill:.0%}")


class Comparison(BoundStatic[CardState]):
    """The game's account and a friend's result, and then as much comment as there is space for."""

    def describe(self, state: CardState) -> Content:
        width = max(1, self.size.width)
        rows = [*_account(state, width, airy=self.size.height >= _AIRY)]
        kept: list[list[Content]] = []
        space = self.size.height - len(rows)
        for comment in filter(None, _comments(state, width)):
            if len(wrapped := comment.wrap(width)) <= space:
                kept.append(wrapped)
                space -= len(wrapped)
        for place, wrapped in enumerate(kept):  # what space is left goes to gaps between them
            rows += [Content(), *wrapped] if place < space else wrapped
        return lines(rows)


def _account(state: CardState, width: int, *, airy: bool) -> Iterator[Content]:
    """The sum, with the sentences without which it or the skill would mislead."""
    if state.analysis is None:
        yield from Content.styled("The coach is reviewing your shots.", MUTED).wrap(width)
    elif summary := state.summary:
        account = Account.of(summary)
        if note := skill_note(state.rules, summary, brief=not airy):
            yield from Content.styled(note, MUTED).wrap(width)
        yield from [Content()] * airy
        yield account_bar(account, width)
        yield from _account_rows(account, width)
        if account.cut_short:
            yield from Content(account.course()).wrap(width)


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


def _account_rows(account: Account, width: int) -> list[Content]:
    """The sum, with each term beside the square that it has in the bar."""
    *terms, total = account.terms
    squares = _PAR, _MISTAKES, _luck(account)
    rows = [Content.assemble(key, f" {term}") for key, term in zip(squares, terms, strict=True)]
    rows[0] += Content.styled(fitting([" for the coach", ""], width - len(rows[0])), MUTED)
    return [*rows, Content.styled(f"  {total}", "bold")]


def _luck(account: Account) -> tuple[str, str]:
    return _GOOD_LUCK if account.luck > 0 else _BAD_LUCK


def _comments(state: CardState, width: int) -> Iterator[Content]:
    """What else there is to say, the most telling first."""
    if state.out_of_shots:
        yield Content.styled(coach_wins(state.rules), "bold")
    if rival := state.rival:
        skill = "" if rival.skill is None else f", {rival.skill:.0%}"
        yield table([("Friend", f"{rival}{skill}")], width, _NAME_WIDTH)
        if (lead := state.result.compared_with(rival)) is not None:
            words = ("You tied.", "You beat your friend!", "Your friend did better.")[lead]
            yield Content.styled(words, GOOD if lead > 0 else "")
    if state.duels:
        yield table([("So far", state.duels)], width, _NAME_WIDTH)
    if step := state.step:
        words = fitting(step.wordings, 2 * width - len("t Next: "))
        yield Content.from_markup(_NEXT, words=words)
    yield Content.styled(state.noticed, "$text-accent")
    if summary := state.summary:
        habit = summary.lesson
        if not (step and step.lesson and step.lesson.habit is habit):  # or it is named twice
            yield Content(f"Cost most here: {habit.label}." if habit else summary.takeaway)
    if (standing := state.standing) and standing.games > 1:
        if standing.best is not None and not state.duels:
            average = "" if standing.average is None else f", average {standing.average:.1f}"
            yield table([("Best", f"{standing.best:,}{average}")], width, _NAME_WIDTH)
        yield Content.styled(f"No. {standing.place:,} of your {standing.games:,} games", MUTED)
        yield lines(_histogram(standing.bands, width))


def _histogram(bands: Sequence[Band], width: int) -> list[Content]:
    """The player's results under these rules, with the band of this game picked out."""
    margin = max((len(band.label) for band in bands), default=0)
    most = max((band.games for band in bands), default=0)
    space, rows = max(1, width - margin - len(str(most)) - 4), []
    for label, games, holds_this in bands:
        bar = ("▇" * -(-games * space // most), "$accent" if holds_this else "$secondary")
        count = (f" {games} ◂", KEY) if holds_this else f" {games}"
        rows.append(Content.assemble((f"{label:>{margin}} ", MUTED), bar, count))
    return rows


def duel_score(match: Match, level: str) -> Content:
    rows = []
    for name, game in zip(("You", level.title()), match.games, strict=True):
        score = f"{plural(len(game.view().shots), 'shot')}, sank {Result.of(game).sunk}"
        rows.append(Content.assemble((name.ljust(_NAME_WIDTH), MUTED), score))
    return lines(rows)
