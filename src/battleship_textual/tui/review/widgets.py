"""The panels beside a game that is being stepped through."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.reactive import var
from textual.widgets import Label

from ...engine.describe import plural
from ...engine.notation import cell_name
from ...session.coaching import describe_summary, percent
from ...session.narration import progress
from ...session.state import Tone
from ..board.layers import heat_scale
from ..common.fleet import fleet_picture
from ..common.plot import Plot
from ..common.readout import (
    GOOD,
    KEY,
    MUTED,
    TONES,
    Readout,
    fitting,
    frame,
    heat_legend,
    lines,
    spread,
    table,
)
from .state import ReviewState

_NAME_WIDTH = 10
_ROOM_FOR_BOTH = 6  # lines for the two shots, a note on the verdict and a legend


class ShotNotes(Readout[ReviewState]):
    """The player's shot beside the coach's, each with its chance."""

    DEFAULT_CLASSES = "panel"

    def describe(self, state: ReviewState) -> Content:
        """The shot that is shown, beside the coach's."""
        replay, shot, review = state.replay, state.shot, state.review
        rules, count, width = replay.view.rules, len(replay.moves), self.size.width
        if state.own_board and state.own:
            frame(self, ["Your fleet"], [progress(state.own)])
            return Content(f"{plural(len(state.own.view.shots), 'shot')} fired at it")
        if shot is None:
            frame(self, ["The end" if replay.finished else "So far"], [progress(state.target)])
            return lines([fitting(replay.titles, width), f"{plural(count, 'shot')} fired"])
        frame(self, [f"Shot {state.step + 1} of {count}"], [review.verdict] if review else ())
        own = Content.assemble(("[ ] ", KEY), f"You    {cell_name(rules, shot.cell)}")
        if review is None:
            return own
        about = "" if review.exact else "~"
        coach = Content.assemble(("» « ", GOOD), f"Coach  {cell_name(rules, review.better)}")
        notes = [Content(review.note)] if review.note else []
        if not notes or self.size.height >= _ROOM_FOR_BOTH:
            notes.append(_legend(state))
        return lines(
            [
                spread(own, Content.styled(about + percent(review.chance), "bold"), width),
                spread(coach, Content.styled(about + percent(review.better_chance), "bold"), width),
                *notes,
            ]
        )


def _legend(state: ReviewState) -> Content:
    """What is drawn on the board: the coach's picture, or else the heat map."""
    if state.legend:
        return Content.styled(state.legend, MUTED)
    return heat_legend(*heat_scale(state.target.view, state.heat)) if state.heat else Content()


class OwnFleet(Readout[ReviewState]):
    """The player's ships in a duel, as they stood."""

    DEFAULT_CLASSES = "panel"
    BORDER_TITLE = "Ships"

    def describe(self, state: ReviewState) -> Content:
        """The player's ships, with those that are sunk marked."""
        assert state.own
        return fleet_picture(
            list(zip(state.own.rules.fleet, state.own.sunk, strict=True)), self.size
        )


class ChancePlot(Vertical):
    """The chance of each shot, coloured by whether it hit."""

    DEFAULT_CLASSES = "panel"
    BORDER_TITLE = "Chance of each shot"

    state: var[ReviewState | None] = var(None)

    def compose(self) -> ComposeResult:
        yield Plot()
        hit, miss = ("█", TONES[Tone.HIT]), ("█", TONES[Tone.MISS])
        yield Label(
            Content.assemble(hit, " hit ", miss, " miss ", ("▲", KEY), " shown"), classes="muted"
        )

    def watch_state(self, state: ReviewState | None) -> None:
        if state:
            shots = state.analysis.shots
            top = max((shot.chance for shot in shots), default=0)
            self.border_subtitle = f"0 to {percent(top)}" if top else ""
            bars = [
                (s.chance / (top or 1), TONES[Tone.HIT if s.shot.hit else Tone.MISS]) for s in shots
            ]
            self.query_one(Plot).show(bars, len(state.replay.moves), state.step)


class SummaryNotes(Readout[ReviewState]):
    """What the whole game's shots add up to."""

    DEFAULT_CLASSES = "panel"
    BORDER_TITLE = "Whole game"

    def describe(self, state: ReviewState) -> Content:
        """The game's figures, as far as it has been reviewed."""
        analysis = state.analysis
        done, count = len(analysis.shots), len(state.replay.moves)
        self.border_subtitle = f"reviewing {done}/{count}" * (done < count)
        figures = dict(describe_summary(analysis.summary, analysis.par) if analysis.summary else ())
        rows = [(name, figures[name]) for name in ("Skill", "Lost", "Luck") if figures]
        if state.moments:
            rows.append(("Key shots", ", ".join(str(step + 1) for step in state.moments)))
        if analysis.par_result:
            rows.append(("Par", str(analysis.par_result)))
        return table(
            rows,
            self.size.width,
            _NAME_WIDTH,
        )
