"""The review: a game's key moments to try again, and the whole game to step through."""

from asyncio import to_thread
from collections.abc import Sequence
from dataclasses import replace

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup

from ...odds import Odds
from ...session.coaching import MARKS, odds_for
from ...session.narration import already_fired
from ...session.review.account import EXPLANATION
from ...session.review.replay import Analysis, GameReplay, Replay, judgement_for
from ...storage.games import Record
from ..board.sea_map import SeaMap
from ..common import keymap
from ..common.controls import KeyButton
from ..common.keys import PAGE_KEYS, command, movement
from ..common.navigation import Open, Review
from ..common.panels import FleetPanel
from ..common.prompt import PromptPage, Typing
from ..common.screens import STYLES
from ..common.text import STATE
from ..common.work import HOLDS_INPUT, errors_shown, in_background
from .graphs import TotalGraph, WinGraph
from .state import Attempt, ReviewState
from .widgets import AccountLine, Commentary, OwnFleet, RetryNotes, ReviewBoard, ShotNotes


class ReviewScreen(PromptPage[ReviewState]):
    """A game, shot by shot. A finished one opens on its key moments."""

    CSS_PATH = STYLES / "review.tcss"
    BINDINGS = [
        command("enter,space", "fire", "Fire", "Try the cell at the cursor"),
        command("enter,space", "next_moment", "Next", "The next key moment"),
        command("enter", "try_again", "Retry", "Try this shot again"),
        keymap.ANSWER.bind("give_up", "Show the answer"),
        command("tab", "step(0)", "Whole game", "Step through the whole game"),
        command("tab", "learn", "Key moments", "Learn from your mistakes"),
        movement("right,l,space", "step(1)", "Next or previous shot", "←→", label="Step"),
        Binding("left,h", "step(-1)", show=False),
        movement("pagedown", "step(10)", "Ten shots on or back", "pgdn pgup"),
        Binding("pageup", "step(-10)", show=False),
        movement("end", "step(1_000_000)", "The end or the start", "end home"),
        Binding("home", "step(-1_000_000)", show=False),
        keymap.FLEET.bind("other_board", "Your fleet, or your shots"),
        keymap.RESUME.bind("resume", "Resume the game"),
        *PAGE_KEYS,
    ]

    def __init__(self, request: Review) -> None:
        game, self._known = request.game, request.analysis
        self.replay = GameReplay(game) if isinstance(game, Record) else Replay(game)
        seeking = request.step is None and self.replay.finished
        state = ReviewState(self.replay, request.step or 0, seeking=seeking)
        super().__init__(state, ReviewBoard(), Commentary)
        self._stepped = False  # the whole game has been shown

    def panels(self) -> ComposeResult:
        yield ShotNotes().data_bind(STATE)
        yield RetryNotes().data_bind(STATE)
        yield SeaMap()
        yield FleetPanel[ReviewState]().data_bind(STATE)
        if self.state.own:
            yield OwnFleet().data_bind(STATE)
        if self.replay.finished:
            if self.replay.view.rules.shots:
                self.add_class("-limited")
                yield WinGraph().data_bind(STATE)
            yield TotalGraph().data_bind(STATE)
            yield AccountLine().data_bind(STATE)
        with HorizontalGroup(id="steps"):
            yield KeyButton("", "◂", "screen.step(-1)", focus=False)
            yield KeyButton("", "▸", "screen.step(1)", focus=False)
            if self.replay.finished:
                yield KeyButton("enter", "Retry", "screen.try_again", id="try_again", focus=False)
            else:
                yield KeyButton(*keymap.RESUME, "screen.resume", focus=False)
        with HorizontalGroup(id="tries"):
            yield KeyButton(*keymap.ANSWER, "screen.give_up", id="give_up", focus=False)
            yield KeyButton("enter", "Next", "screen.next_moment", id="next_moment", focus=False)

    def on_mount(self) -> None:
        self._show(self.state)
        if self._known:
            self._take_analysis(self._known)
        elif self.replay.finished:  # in a game still open, the coach's view would be help
            in_background(self, "review", self.replay.review, self._take_analysis)

    @property
    def question(self) -> object:
        """Each key moment and verdict waits for a key or click of its own."""
        return self.state.attempt

    def explanation(self) -> tuple[str, Sequence[str]]:
        return "Review", [
            "A key moment is the clearest case of a habit that cost you shots.",
            "Each % is a chance of a ship.",
            "Under the graph, • is a find, # a sinking and ! a key moment. A click goes there.",
            *MARKS,
            *EXPLANATION,
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        state, attempt = self.state, self.state.attempt
        coached = state.stepping and not state.own_board
        return {
            "fire": bool(attempt and not attempt.done),
            "give_up": bool(attempt and not attempt.done),
            "next_moment": bool(attempt and attempt.done),
            "step": not state.stepping if parameters == (0,) else not attempt,
            "learn": coached and bool(state.moments),
            "try_again": coached and self.replay.finished and state.shot is not None,
            "other_board": state.stepping and state.own is not None,
            "resume": not self.replay.finished,
        }.get(action, True)

    def watch_state(self) -> None:
        self.refresh_bindings()

    def _show(self, state: ReviewState) -> None:
        """Show this state with the panels of its mode, and ask for its heat map."""
        self.state = state
        side = self.query_one(".side")
        side.update_classes({"-trying": not state.stepping, "-own": state.own_board})
        for action in ("give_up", "next_moment", "try_again"):
            self.query(f"#{action}").set(disabled=not self.check_action(action, ()))
        self._stepped |= state.stepping
        if self.replay.finished and state.stepping and state.shot:
            view, on_paper = state.target.view, state.target.on_paper
            in_background(
                self, "odds", lambda: [odds_for(view, on_paper=on_paper)], self._show_odds
            )

    def _show_odds(self, odds: Odds) -> None:
        self.state = replace(self.state, heat=odds)

    def _take_analysis(self, analysis: Analysis) -> None:
        self.state = replace(self.state, analysis=analysis)
        if self.state.reviewed and self.state.seeking:
            self.action_learn()

    def action_back(self) -> None:
        """Go back to the whole game if the player came from there, and otherwise leave."""
        if self._stepped and not self.state.stepping:
            self.action_step(0)
        else:
            self.dismiss()

    def action_step(self, by: int) -> None:
        step = max(0, min(self.state.step + by, len(self.replay.moves)))
        self._show(replace(self.state, step=step, seeking=False, attempt=None))

    def action_other_board(self) -> None:
        self._show(replace(self.state, own_board=not self.state.own_board))

    def action_resume(self) -> None:
        if isinstance(self.replay, GameReplay):
            self.post_message(Open(self.replay.record))

    def action_learn(self) -> None:
        self._try_first_of(self.state.moments)

    def action_try_again(self) -> None:
        self._try_first_of([self.state.step] if self.state.review else [])

    def action_next_moment(self) -> None:
        """Go to the next key moment, or after the last to the whole game."""
        moments, step = self.state.moments, self.state.step
        self._try_first_of(moments[moments.index(step) + 1 :] if step in moments else [])

    def _try_first_of(self, steps: Sequence[int]) -> None:
        """Hide the answer at the first of these steps. With none, go back to stepping."""
        if not steps:
            self.action_step(0)
            return
        attempt = Attempt(self.state.analysis.shots[steps[0]])
        self._show(replace(self.state, step=steps[0], seeking=False, attempt=attempt, heat=None))
        self.board.cursor = attempt.played.shot.cell

    def action_give_up(self) -> None:
        if attempt := self.state.attempt:
            self._show(replace(self.state, attempt=replace(attempt, given_up=True)))
            self.board.cursor = attempt.played.shot.cell

    @on(ReviewBoard.Chosen)
    @work(group=HOLDS_INPUT)
    async def action_fire(self) -> None:
        attempt, cell = self.state.attempt, self.board.cursor
        if not attempt or attempt.done or cell is None:
            self.mutate_reactive(STATE)  # a click must not move a shot of the game
            return
        if self.state.target.view.board[cell] and cell != attempt.played.shot.cell:
            self.prompt.typing = Typing(question=already_fired(self.replay.view.rules, cell))
            return
        with errors_shown(self):
            judgement = await to_thread(judgement_for, self.state.target, cell)
            tried = replace(attempt, cell=cell, judgement=judgement, tries=attempt.tries + 1)
            self._show(replace(self.state, attempt=tried))
