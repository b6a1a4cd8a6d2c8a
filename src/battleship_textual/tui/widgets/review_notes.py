"""The review's words: on one shot, and on the whole game."""

from collections.abc import Sequence
from textwrap import wrap
from typing import TYPE_CHECKING

from ...engine.notation import cell_name
from ...session.coaching import describe_summary, percent
from ...session.narration import ending, narrate
from ...session.replay import Analysis, Replay
from .board.scene import Scene, heat_scale
from .lines import Lines, Row, heading, spread
from .panels import legend

if TYPE_CHECKING:
    from ...coach.review import ShotReview

_NAME_WIDTH = 10


def said(replay: Replay, step: int) -> Row:
    """What the game said at this step."""
    if step < len(replay.moves):
        line = narrate(replay.record.rules, replay.moves[step])
        return [(line.text, line.tone.value)]
    if end := ending(replay.match):
        return [(f"{end.message}  ", "end"), (end.score, "")]
    return [("The game stands here. Its ships and the coach stay hidden until it ends.", "muted")]


class ShotNotes(Lines):
    _told: "tuple[Replay, int, ShotReview | None, Scene] | None" = None

    def tell(self, replay: Replay, step: int, review: "ShotReview | None", scene: Scene) -> None:
        self._told = replay, step, review, scene
        self.redraw()

    def rows(self, width: int) -> Sequence[Row]:
        if not self._told:
            return ()
        replay, step, review, scene = self._told
        rules, count = replay.record.rules, len(replay.moves)
        if step == count:
            return [heading("The end" if replay.finished else "So far", width, f"{count:,} fired")]
        shot = replay.moves[step].shot
        title = heading(
            f"Shot {step + 1} of {count}", width, review.verdict if review else "", "key"
        )
        own: Row = [("[ ] ", "key"), (f"You     {cell_name(rules, shot.cell)}", "")]
        if review is None:
            return [title, own]
        about = "" if review.exact else "~"
        expert = [("» « ", "good"), (f"Expert  {cell_name(rules, review.expert_cell)}", "")]
        scale = legend(*heat_scale(scene.waters.view, scene.heat)) if scene.heat else ()
        return [
            title,
            spread(own, [(about + percent(review.chance), "strong")], width),
            spread(expert, [(about + percent(review.expert_chance), "strong")], width),
            spread(scale, [("exact" if review.exact else "estimate", "muted")], width),
        ]


class SummaryNotes(Lines):
    _told: tuple[Replay, Analysis] | None = None

    def tell(self, replay: Replay, analysis: Analysis) -> None:
        self._told = replay, analysis
        self.redraw()

    def rows(self, width: int) -> Sequence[Row]:
        if not self._told:
            return ()
        replay, analysis = self._told
        done, count = len(analysis.shots), len(replay.moves)
        rows = [heading("Summary", width, f"reviewing {done}/{count}" * (done < count), "key")]
        if analysis.summary:
            for name, words in describe_summary(analysis.summary, analysis.par):
                for at, part in enumerate(wrap(words, max(1, width - _NAME_WIDTH))):
                    rows.append([(("" if at else name).ljust(_NAME_WIDTH), "muted"), (part, "")])
        return rows
