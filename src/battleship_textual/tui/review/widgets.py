"""The review's board and panels."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.reactive import var
from textual.widgets import Label

from ...engine.describe import plural
from ...engine.notation import cell_name
from ...session.coaching import describe_summary, percent
from ...session.narration import describe_replies, narrate, progress
from ...session.state import Tone
from ..board import layers
from ..board.board import Board
from ..board.scene import Battle, Layer, OwnBattle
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


class ReviewBoard(Board):
    """The board as it stood, shaded by the odds, with the player's shot and the coach's."""

    state: var[ReviewState | None] = var(None)

    def watch_state(self, state: ReviewState | None) -> None:
        if state is None:
            return
        shot = state.shot
        if state.own_board and state.own:
            self.scene = OwnBattle(state.own, [layers.pinned([s.cell for s in state.replies])])
        else:
            self.scene = Battle(state.target, list(_layers(state)))
        self.cursor = shot.cell if shot and not state.own_board else None


def _layers(state: ReviewState) -> Iterator[Layer]:
    if state.shot is None:
        yield from [layers.revealed(state.target)] if state.replay.finished else []
        return
    if state.heat:
        yield layers.heat(state.target.view, state.heat, figures=False)
    yield layers.salvo(state.target.marks)
    if state.review:
        yield layers.pinned([state.review.expert_cell], water="mark")


class ShotNotes(Readout[ReviewState]):
    """The player's shot beside the coach's, each with its chance."""

    DEFAULT_CLASSES = "panel"

    def describe(self, state: ReviewState) -> Content:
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
        coach = Content.assemble(("» « ", GOOD), f"Coach  {cell_name(rules, review.expert_cell)}")
        return lines(
            [
                spread(own, Content.styled(about + percent(review.chance), "bold"), width),
                spread(coach, Content.styled(about + percent(review.expert_chance), "bold"), width),
                heat_legend(*layers.heat_scale(state.target.view, state.heat))
                if state.heat
                else "",
            ]
        )


class OwnFleet(Readout[ReviewState]):
    """The player's ships in a duel, as they stood."""

    DEFAULT_CLASSES = "panel"
    BORDER_TITLE = "Ships"

    def describe(self, state: ReviewState) -> Content:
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
        analysis = state.analysis
        done, count = len(analysis.shots), len(state.replay.moves)
        self.border_subtitle = f"reviewing {done}/{count}" * (done < count)
        figures = dict(describe_summary(analysis.summary, analysis.par) if analysis.summary else ())
        figures.pop("Par", None)  # on screen it is put as a score is
        par = {"Par": str(analysis.par_result)} if analysis.par_result else {}
        return table(
            list((figures | par).items()),
            self.size.width,
            _NAME_WIDTH,
        )


class Commentary(Readout[ReviewState]):
    """What the game said at this step, and why another shot was better."""

    def describe(self, state: ReviewState) -> Content:
        replay = state.replay
        if state.own_board:
            return Content(describe_replies(replay.view.rules, state.replies))
        if state.shot:
            entry = narrate(replay.view.rules, replay.moves[state.step])
            reason = state.review and state.review.reason
            return lines(
                [Content.styled(entry.text, TONES[entry.tone]), reason.sentence if reason else ""]
            )
        if end := replay.ending:
            return Content.assemble((f"{end.message}  ", "bold"), end.score)
        if replay.finished:
            return Content.styled("The whole fleet is sunk.", "bold")
        return Content.styled(
            "The game stands here. Its ships and the coach stay hidden until it ends.", MUTED
        )
