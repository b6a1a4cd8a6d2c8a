"""The parts of the result card that say what a score means."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.reactive import var
from textual.widgets import Label, ProgressBar

from ...engine.describe import plural
from ...engine.match import Match
from ...session.coaching import describe_luck
from ...session.game.result import Band, Result, Rival, Standing
from ...session.review.replay import Analysis
from ..common.readout import GOOD, KEY, MUTED, Readout, lines, table

_NAME_WIDTH = 7
_LESSON = Content.from_markup("[@click=screen.lesson][b]t[/] Take the lesson[/]")


@dataclass(frozen=True, eq=False)
class CardState:
    """A game's result, with as much of the coach's view of it as has come."""

    result: Result
    standing: Standing | None
    rival: Rival | None
    duels: str = ""  # the running score against this duel's level
    analysis: Analysis | None = None  # None until every shot has been reviewed
    noticed: str = ""  # what an opponent that learns makes of the player's fleets

    @property
    def skill(self) -> float | None:
        """The player's skill in this game, once it is known."""
        return self.analysis.summary.skill if self.analysis and self.analysis.summary else None


class SkillGauge(HorizontalGroup):
    """The game's skill, as a bar and a figure."""

    state: var[CardState | None] = var(None)

    def compose(self) -> ComposeResult:
        yield Label("Skill", classes="muted")
        yield ProgressBar(100, show_eta=False, show_percentage=False)
        yield Label(id="skill")

    def watch_state(self, state: CardState | None) -> None:
        if state and state.skill is not None:
            self.query_one(ProgressBar).update(progress=100 * state.skill)
            self.query_one("#skill", Label).update(f"{state.skill:.0%}")


class Comparison(Readout[CardState]):
    """The game's luck, par and a friend's result, and then as much comment as there is room for."""

    def describe(self, state: CardState) -> Content:
        """The figures, and the comments that fit under them."""
        width = max(1, self.size.width)
        rows = table(_figures(state), width, _NAME_WIDTH).split()
        kept: list[list[Content]] = []
        room = self.size.height - len(rows)
        for comment in filter(None, _comments(state, width)):
            if len(wrapped := comment.wrap(width)) <= room:
                kept.append(wrapped)
                room -= len(wrapped)
        for place, wrapped in enumerate(kept):  # what room is left goes to gaps between them
            rows += [Content(), *wrapped] if place < room else wrapped
        return lines(rows)


def _figures(state: CardState) -> list[tuple[str, str]]:
    analysis, standing = state.analysis or Analysis(), state.standing
    luck = describe_luck(analysis.summary.luck) if analysis.summary else ""
    rows = [("Luck", luck), ("Par", str(analysis.par_result or ""))]
    if rival := state.rival:
        skill = "" if rival.skill is None else f", {rival.skill:.0%}"
        rows.append(("Friend", f"{rival.result}{skill}"))
    if standing and standing.games > 1 and standing.best is not None and not state.duels:
        average = "" if standing.average is None else f", average {standing.average:.1f}"
        rows.append(("Best", f"{standing.best:,}{average}"))
    return rows


def _comments(state: CardState, width: int) -> Iterator[Content]:
    """What else there is to say, the most telling first."""
    if state.rival and (lead := state.result.compared_with(state.rival.result)) is not None:
        words = ("You tied.", "You beat your friend!", "Your friend did better.")[lead]
        yield Content.styled(words, GOOD if lead > 0 else "")
    yield Content.styled(state.duels, "bold")
    if state.analysis is None:
        yield Content.styled("The coach is reviewing your shots.", MUTED)
    elif summary := state.analysis.summary:
        yield Content(summary.takeaway)
        yield _LESSON if summary.lesson else Content()
    yield Content.styled(state.noticed, "$text-accent")
    if (standing := state.standing) and standing.games > 1:
        place = Content.styled(f"No. {standing.place:,} of your {standing.games:,} games", MUTED)
        yield lines([place, *_histogram(standing.bands, width)])


def _histogram(bands: Sequence[Band], width: int) -> list[Content]:
    """The player's results under these rules, with the band of this game picked out."""
    margin = max((len(band.label) for band in bands), default=0)
    most = max((band.games for band in bands), default=0)
    room, rows = max(1, width - margin - len(str(most)) - 4), []
    for label, games, holds_this in bands:
        bar = ("▇" * -(-games * room // most), "$accent" if holds_this else "$secondary")
        count = (f" {games} ◂", KEY) if holds_this else f" {games}"
        rows.append(Content.assemble((f"{label:>{margin}} ", MUTED), bar, count))
    return rows


class DuelScore(Readout[Match]):
    """What each side fired and sank."""

    def describe(self, state: Match) -> Content:
        """A row for each side."""
        assert state.duel
        rows = [
            (name, f"{plural(len(game.view().shots), 'shot')}, {Result.of(game).sunk} sunk")
            for name, game in zip(("You", state.duel.level.title()), state.games, strict=True)
        ]
        return table(rows, self.size.width, _NAME_WIDTH)
