"""The panels beside a game that is being stepped through."""

from textual.content import Content

from ...engine.describe import plural
from ...engine.notation import cell_name
from ...session.coaching import describe_lost, describe_luck, percent
from ...session.narration import progress
from ...session.review.account import Account, skill_note
from ..board.layers import heat_scale
from ..board.marks import legend, swatch
from ..common.fleet import fleet_picture
from ..common.readout import MUTED, Readout, fitting, frame, heat_legend, lines, spread
from .state import ReviewState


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
            return lines(
                [fitting(replay.titles, width), f"{plural(count, 'shot')} fired", *_skill(state)]
            )
        frame(self, [f"Shot {state.step + 1} of {count}"], [review.verdict] if review else ())
        ring = "coach" if review and review.better == shot.cell else "shot"
        own = swatch(self, ring) + f"You    {cell_name(rules, shot.cell)}"
        if review is None:
            return own
        about = "" if review.exact else "~"
        coach = swatch(self, "coach") + f"Coach  {cell_name(rules, review.better)}"
        effects = [
            Content.assemble(("Choice ", MUTED), f"cost {describe_lost(review.lost)}"),
            Content.assemble(("Luck ", MUTED), describe_luck(review.luck)),
        ]
        return lines(
            [
                spread(own, Content.styled(percent(review.chance, about), "bold"), width),
                spread(coach, Content.styled(percent(review.better_chance, about), "bold"), width),
                self._legend(state),
                *effects,
                *filter(None, [review.note]),
            ]
        )

    def _legend(self, state: ReviewState) -> Content:
        """What colours the board: the coach's picture, or else the heat map."""
        if state.heat and not state.picture_marks:
            scale = heat_legend(*heat_scale(state.target.view, state.heat))
            return Content.assemble(("Odds ", MUTED), scale)
        return legend(self, state.picture_marks)


def _skill(state: ReviewState) -> list[Content]:
    if not (state.reviewed and (summary := state.analysis.summary)):
        return []
    note = Content.styled(skill_note(state.replay.view.rules, summary), MUTED)
    return [Content.styled(f"Skill {summary.skill:.0%}", "bold"), note]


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


class AccountLine(Readout[ReviewState]):
    """The game's account, as a caption for the graph."""

    def describe(self, state: ReviewState) -> Content:
        """The sum, broken only between its terms."""
        if not (state.reviewed and (summary := state.analysis.summary)):
            done, count = len(state.analysis.shots), len(state.replay.moves)
            return Content.styled(f"Reviewing {done:,} of {count:,}", MUTED)
        account = Account.of(summary)
        *terms, total = account.terms
        rows = [""]
        for term in *terms, total + f"; you had {account.fired:,}" * account.cut_short:
            joined = f"{rows[-1]} {term}".strip()
            rows[-1:] = [joined] if len(joined) <= self.size.width else [rows[-1], term]
        return lines(filter(None, rows))
