"""The parts of the result card that say what a score means."""

from dataclasses import dataclass

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.reactive import var
from textual.widgets import Label, ProgressBar

from ...session.grading import verdict
from ...session.replay import Analysis
from ...session.result import Result, Standing
from ...session.sharing import Rival
from ..common.readout import GOOD, KEY, MUTED, Readout, lines

_NAME_WIDTH = 7


@dataclass(frozen=True, eq=False)
class CardState:
    """A game's result, with as much of the coach's view of it as has come."""

    result: Result
    standing: Standing | None
    rival: Rival | None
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
        yield Label("…", id="skill")

    def watch_state(self, state: CardState | None) -> None:
        if state and state.skill is not None:
            self.query_one(ProgressBar).update(progress=100 * state.skill)
            self.query_one("#skill", Label).update(f"{state.skill:.0%}")


class Comparison(Readout[CardState]):
    """The game's luck, how the expert and a friend did on this board, and a sentence on it all."""

    def describe(self, state: CardState) -> Content:
        analysis = state.analysis
        summary, expert = (analysis.summary, analysis.expert) if analysis else (None, None)
        rows = [
            _row("Luck", f"{summary.luck:+.1f} hits" if summary else "…"),
            _row("Expert", _outcome(expert) if expert else "…"),
        ]
        if rival := state.rival:
            skill = "" if rival.skill is None else f", {rival.skill:.0%}"
            rows.append(_row("Friend", f"{rival.result}{skill}"))
            if (lead := state.result.compared_with(rival.result)) is not None:
                words = ("You tied.", "You beat your friend!", "Your friend did better.")[lead]
                rows.append(Content.styled(words, GOOD if lead > 0 else ""))
        waiting = "" if analysis else "Reviewing your shots…"
        sentence = verdict(summary.skill, summary.luck) if summary else waiting
        rows.append(Content.styled(sentence, "italic"))
        return lines(
            [*rows, *([Content.styled(state.noticed, "$text-accent")] if state.noticed else [])]
        )


def _row(name: str, value: str) -> Content:
    return Content.assemble((name.ljust(_NAME_WIDTH), MUTED), value)


def _outcome(result: Result) -> str:
    return f"won, {result}" if result.won else str(result)


class ResultChart(Readout[CardState]):
    """Where this game falls among the player's others of these rules."""

    def describe(self, state: CardState) -> Content:
        standing, (width, height) = state.standing, self.size
        if standing is None:
            return Content.styled("This game is not for the record.", MUTED)
        if standing.games == 1:
            return Content.styled("Your first game of these rules.", MUTED)
        rows = [Content.styled(f"No. {standing.place:,} of your {standing.games:,} games", MUTED)]
        margin = max(len(band.label) for band in standing.bands)
        most = max(band.games for band in standing.bands)
        room = max(1, width - margin - len(str(most)) - 4)
        for label, games, holds_this in standing.bands if height > len(standing.bands) else ():
            bar = ("▇" * -(-games * room // most), "$accent" if holds_this else "$secondary")
            count = (f" {games} ◂", KEY) if holds_this else f" {games}"
            rows.append(Content.assemble((f"{label:>{margin}} ", MUTED), bar, count))
        return lines(rows)
