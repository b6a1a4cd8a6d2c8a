"""The review's board, the panels beside it, and the status line."""

from collections.abc import Iterator

from textual.content import Content

from ...engine import Rules, cell_name, plural
from ...session.coaching import describe_luck, percent
from ...session.narration import describe_replies, narrate, progress
from ...session.review.account import Account, skill_note
from ..board.board import Board
from ..board.scene import (
    Battle,
    Layer,
    OwnBattle,
    Scene,
    heat_scale,
    heat_shades,
    incoming,
    legend,
    marked,
    revealed,
    swatch,
)
from ..board.steered import SteeredBoard
from ..board.tiles import Look
from ..common.fleet import fleet_picture
from ..common.prompt import HOW_TO_FIRE, Call, PromptLine
from ..common.text import (
    BAD,
    GOOD,
    KEY,
    MUTED,
    TONES,
    BoundStatic,
    Panel,
    fitting,
    heat_legend,
    lines,
    set_titles,
    spread,
)
from .state import Attempt, ReviewState

_LEARN = "Learn from your mistakes."


class ReviewBoard(SteeredBoard[ReviewState]):
    """The board as it stood. Its cursor follows the shot that was fired, or aims another try."""

    @property
    def _aiming(self) -> bool:
        return bool(self.state and self.state.attempt)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Steer the cursor only while a shot is being tried again."""
        return self._aiming  # otherwise the arrows step

    def action_scroll_cells(self, cols: int, rows: int) -> None:
        """Only a cursor that aims is taken along. A shot of the game stays where it fell."""
        if self._aiming:
            super().action_scroll_cells(cols, rows)
        else:
            Board.action_scroll_cells(self, cols, rows)

    def look(self, scene: Scene, cell: int) -> Look:
        """The board's look. The cursor shows only while it aims, since a shot has its ring."""
        look = super().look(scene, cell)
        return look if self._aiming else look._replace(frame="")

    def watch_state(self, state: ReviewState) -> None:
        if state.own_board and state.own:
            self.scene = OwnBattle(state.own, incoming(state.own.rules, state.replies))
        else:
            self.scene = Battle(state.target, list(_layers(state)))
        if not state.attempt:
            shows_shot = state.stepping and not state.own_board
            self.cursor = state.shot.cell if state.shot and shows_shot else None


def _layers(state: ReviewState) -> Iterator[Layer]:
    target = state.target
    if state.shot is None and state.replay.finished:
        yield revealed(target)
    if state.shot is None or state.seeking:
        return
    if state.heat and state.stepping and not state.picture_marks:
        yield heat_shades(target.view, state.heat)
    yield marked(target.rules, state.marks)


class ShotNotes(Panel[ReviewState]):
    """The player's shot beside the coach's, each with its chance."""

    def describe(self, state: ReviewState) -> Content:
        replay, shot, review = state.replay, state.shot, state.review
        rules, count, width = replay.view.rules, len(replay.moves), self.size.width
        if state.own_board and state.own:
            set_titles(self, ["Your fleet"], [progress(state.own)])
            return Content(f"{plural(len(state.own.view.shots), 'shot')} fired at it")
        if shot is None:
            set_titles(self, ["The end" if replay.finished else "So far"], [progress(state.target)])
            name = fitting(replay.titles, width)
            return lines([name, f"{plural(count, 'shot')} fired", *_skill(state)])
        set_titles(self, [f"Shot {state.step + 1} of {count}"], [review.verdict] if review else ())
        ring = "coach" if review and review.better == shot.cell else "shot"
        own = swatch(self, ring) + f"You    {cell_name(rules, shot.cell)}"
        if review is None:
            return own
        about = "" if review.exact else "~"
        lost = "under 0.1" if 0 < review.lost < 0.05 else f"{review.lost:.1f} shots"
        coach = swatch(self, "coach") + f"Coach  {cell_name(rules, review.better)}"
        rows = [
            spread(own, Content.styled(percent(review.chance, about), "bold"), width),
            spread(coach, Content.styled(percent(review.better_chance, about), "bold"), width),
            self._legend(state),
            Content.assemble(("Choice ", MUTED), f"cost {lost}"),
            Content.assemble(("Luck ", MUTED), describe_luck(review.luck)),
        ]
        return lines([*rows, review.note] if review.note else rows)

    def _legend(self, state: ReviewState) -> Content:
        """What colours the board: the coach's picture, or else the heat map."""
        if state.heat and not state.picture_marks:
            scale = heat_legend(*heat_scale(state.target.view, state.heat))
            return Content.assemble(("Odds ", MUTED), scale)
        return legend(self, state.picture_marks)


def _skill(state: ReviewState) -> list[Content]:
    if not (summary := state.summary):
        return []
    note = Content.styled(skill_note(state.replay.view.rules, summary), MUTED)
    return [Content.styled(f"Skill {summary.skill:.0%}", "bold"), note]


class OwnFleet(Panel[ReviewState]):
    BORDER_TITLE = "Ships"

    def describe(self, state: ReviewState) -> Content:
        assert state.own
        return fleet_picture(state.own.fleet, self.size)


class AccountLine(BoundStatic[ReviewState]):
    """The game's account, as a caption for the graph."""

    def describe(self, state: ReviewState) -> Content:
        if not (summary := state.summary):
            done, count = len(state.analysis.shots), len(state.replay.moves)
            return Content.styled(f"Reviewing {done:,} of {count:,}", MUTED)
        account = Account.of(summary)
        *terms, total = account.terms
        rows = [""]
        for term in *terms, total + f"; you had {account.fired:,}" * account.cut_short:
            joined = f"{rows[-1]} {term}".strip()
            rows[-1:] = [joined] if len(joined) <= self.size.width else [rows[-1], term]
        return lines(filter(None, rows))


class RetryNotes(Panel[ReviewState]):
    """How a try came out, the habit at stake, and what its picture shows."""

    def describe(self, state: ReviewState) -> Content:
        attempt, moments = state.attempt, state.moments
        self.set_class(bool(attempt and attempt.right), "-right")
        if attempt is None:
            set_titles(
                self, ["Key moments"], [f"{len(state.analysis.shots)}/{len(state.replay.moves)}"]
            )
            return Content.styled("The coach is going through your shots.", MUTED)
        title = "Retry"
        if state.step in moments:
            title = f"Key moment {moments.index(state.step) + 1} of {len(moments)}"
        set_titles(self, [title], [f"shot {state.step + 1}"])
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
        return Call(state.target.rules) if state.attempt and not state.attempt.done else None

    def report(self, state: ReviewState) -> Content:
        if state.attempt:
            return _on_attempt(state.attempt)
        if state.seeking:
            return Content.assemble((_LEARN, "bold"), " Or press Tab to step through the game.")
        replay, takeaway = state.replay, state.summary.takeaway if state.summary else ""
        if state.own_board:
            ring = swatch(self, "shot") if any(shot.hit for shot in state.replies) else Content()
            return ring + describe_replies(replay.view.rules, state.replies)
        if state.shot:
            entry = narrate(replay.view.rules, replay.moves[state.step])
            if state.remark:
                answer = f"{state.shot.answer.value.title()}. "
                return Content.assemble((answer, TONES[entry.tone]), state.remark)
            told = Content.styled(entry.text, TONES[entry.tone])
            return lines([told, "" if state.step else takeaway])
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
