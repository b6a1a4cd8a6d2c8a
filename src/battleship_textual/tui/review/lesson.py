"""The coach's words: the verdict on another try, and the status line."""

from textual.content import Content

from ...engine.notation import cell_name
from ...engine.rules import Rules
from ...session.narration import describe_replies, narrate
from ...session.review.attempt import Attempt
from ..board.marks import legend, swatch
from ..common.calls import Call
from ..common.prompt import HOW_TO_FIRE, PromptLine
from ..common.readout import BAD, GOOD, KEY, MUTED, TONES, Readout, frame, lines
from .state import ReviewState

_LEARN = "Learn from your mistakes."


class Verdict(Readout[ReviewState]):
    """How a try came out, the habit at stake, and what its picture shows."""

    DEFAULT_CLASSES = "panel"

    def describe(self, state: ReviewState) -> Content:
        """The question of a key moment, or what came of the try."""
        attempt, moments = state.attempt, state.moments
        self.set_class(bool(attempt and attempt.right), "-right")
        if attempt is None:
            frame(self, ["Key moments"], [f"{len(state.analysis.shots)}/{len(state.replay.moves)}"])
            return Content.styled("The coach is going through your shots.", MUTED)
        title = "Retry"
        if state.step in moments:
            title = f"Key moment {moments.index(state.step) + 1} of {len(moments)}"
        frame(self, [title], [f"shot {state.step + 1}"])
        rows = _outcome(state.target.rules, attempt)
        if attempt.explained and attempt.explained.habit:
            rows.append(Content.styled(attempt.explained.habit.label, KEY))
        return Content("\n\n").join(filter(None, [lines(rows), legend(self, state.marks)]))


def _outcome(rules: Rules, attempt: Attempt) -> list[Content]:
    if attempt.given_up:
        return []
    if attempt.cell is None or attempt.judgement is None:
        task = "Is there a better shot?" if attempt.played.good else "Find a better shot."
        return [Content.styled(task, "bold")]
    name = cell_name(rules, attempt.cell)
    if attempt.same:
        return [Content(f"{name} is your own shot."), Content.styled("Try another cell.", "bold")]
    if attempt.right:
        return [Content.styled(f"{name} is right!", GOOD)]
    cost = f"It loses {max(attempt.judgement.lost, 0.1):.1f} shots."
    return [Content.styled(f"Not {name}. Try another.", BAD), Content(cost)]


class Commentary(PromptLine[ReviewState]):
    """What the game said at this step, and why another shot was better."""

    def blank_call(self, state: ReviewState) -> Call | None:
        """A try can be typed like any shot."""
        return Call(state.target.rules) if state.attempt and not state.attempt.done else None

    def report(self, state: ReviewState) -> Content:
        """The coach's remark, or else what happened or what to do."""
        if state.attempt:
            return _on_attempt(state.attempt)
        if state.seeking:
            return Content.assemble((_LEARN, "bold"), " Or press Tab to step through the game.")
        replay, summary = state.replay, state.analysis.summary
        takeaway = summary.takeaway if summary and state.reviewed else ""
        if state.own_board:
            ring = swatch(self, "shot") if any(shot.hit for shot in state.replies) else Content()
            return ring + describe_replies(replay.view.rules, state.replies)
        if state.shot:
            entry = narrate(replay.view.rules, replay.moves[state.step])
            if state.remark:
                answer = f"{state.shot.answer.value.title()}. "
                return Content.assemble((answer, TONES[entry.tone]), state.remark)
            return lines(
                [Content.styled(entry.text, TONES[entry.tone]), "" if state.step else takeaway]
            )
        if end := replay.ending:
            return lines([Content.assemble((f"{end.message}  ", "bold"), end.score), takeaway])
        if replay.finished:
            return lines([Content.styled("The whole fleet is sunk.", "bold"), takeaway])
        hidden = "The game stands here. Its ships and the coach stay hidden until it ends."
        return Content.styled(hidden, MUTED)


def _on_attempt(attempt: Attempt) -> Content:
    if attempt.explained is None:
        return lines([Content.styled(_LEARN, "bold"), Content.styled(HOW_TO_FIRE, MUTED)])
    reason = attempt.words or "Your shot was as good as any."
    return Content.assemble(("In the game: " if attempt.done else "", MUTED), reason)
