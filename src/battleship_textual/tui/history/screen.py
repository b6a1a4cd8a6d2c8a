"""Past games, and what they add up to."""

from collections.abc import Sequence
from dataclasses import replace

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup, Vertical
from textual.content import Content
from textual.reactive import var
from textual.widget import Widget
from textual.widgets import Label, TabbedContent, TabPane, Tabs

from ...engine.describe import plural
from ...session.puzzle.history import stored_puzzles
from ...session.train.next_step import next_step
from ...session.train.progress import read_progress
from ...session.train.syllabus import Syllabus, read_syllabus
from ...storage.database import Database
from ...storage.errors import StorageError
from ...storage.games import Record, load
from ...storage.history import entries
from ...storage.papers import checked, stored_papers
from ...storage.puzzles import load_puzzle
from ...storage.statistics import statistics
from ..common import keymap
from ..common.controls import KeyButton, KeyFooter
from ..common.grading import Graded
from ..common.keys import BACK, HELP, QUIT, command
from ..common.navigation import Follow, Play, Review, Solve, Train
from ..common.readout import MUTED, fitting, spread
from ..common.screens import Page
from ..styles import STYLES
from .chart import SkillChart
from .figures import Figures, HabitNote, NextNote
from .games import GameColumns, game_line
from .listing import Listing
from .papers import paper_line
from .puzzles import best_times_table, puzzle_line
from .state import HistoryState


class HistoryScreen(Page[None]):
    """The stored games, to review or resume, and their statistics."""

    CSS_PATH = STYLES / "history.tcss"
    AUTO_FOCUS = "Listing"
    BINDINGS = [
        command("enter", "review", "Review", "Step through the game"),
        command("enter", "open_puzzle", "Show", "Show the puzzle"),
        command("enter", "open_paper", "Show", "Show the game on paper"),
        command("enter", "example", "Example", "An example of your costliest mistake"),
        keymap.REVIEW.bind("review", "Step through the game", show=False),
        keymap.RESUME.bind("resume", "Resume the game"),
        keymap.TRAIN.bind("train", "Take the next step in training"),
        command("right,l,tab", "turn_page(1)", "Page", "Next page", shown="←→"),
        Binding("left,h,shift+tab", "turn_page(-1)", show=False),
        BACK,
        HELP,
        QUIT,
    ]

    state: var[HistoryState] = var(HistoryState(), init=False)

    def __init__(self, database: Database) -> None:
        super().__init__()
        self._database = database
        self.set_reactive(HistoryScreen.state, state := self._read())
        lists = {"games": state.games, "puzzles": state.puzzles, "papers": state.papers}
        self._pages = TabbedContent(initial=next(filter(lists.get, lists), "games"))

    def _read(self) -> HistoryState:
        database = self._database
        with database.notices.on_failure():
            games = entries(database)
            puzzles, papers = stored_puzzles(database), stored_papers(database)
            return HistoryState(games, statistics(games), puzzles, papers)
        return HistoryState()

    def compose(self) -> ComposeResult:
        games, rule_sets = self.state.games, self.state.rule_sets
        with self._pages:
            with TabPane("Games", id="games"), Vertical(classes="panel") as panel:
                panel.border_title = plural(len(games), "game")
                if games:
                    yield GameColumns()
                    yield Listing(len(games), self._game_line, id="game-list")
                else:
                    promise = "Each game appears here from its first shot, to review or resume."
                    yield Label(promise, classes="empty")
            with TabPane("Statistics", id="statistics"):
                if rule_sets:
                    yield SkillChart().data_bind(HistoryScreen.state)
                    with HorizontalGroup(id="habit"):
                        yield HabitNote().data_bind(HistoryScreen.state)
                        yield KeyButton("enter", "Example", "screen.example", focus=False)
                    with HorizontalGroup(id="next"):
                        yield NextNote().data_bind(HistoryScreen.state)
                        yield KeyButton(*keymap.TRAIN, "screen.train", focus=False)
                    with Horizontal():
                        count = len(rule_sets) + 1
                        yield Listing(count, self._rule_set_line, id="rule-sets").add_class("panel")
                        yield Figures().data_bind(HistoryScreen.state)
                else:
                    promise = "Finish a game, and your skill, wins and best scores appear here."
                    yield Label(promise, classes="empty")
            with TabPane("Puzzles", id="puzzles"):
                yield from self._puzzle_page()
            with TabPane("On paper", id="papers"):
                yield self._paper_page()
        yield KeyFooter()

    def _puzzle_page(self) -> ComposeResult:
        if not (puzzles := self.state.puzzles):
            yield Label("Each puzzle appears here from its first move.", classes="empty")
            return
        times = Label(best_times_table(puzzles), classes="panel")
        listing = Listing(len(puzzles), lambda at, w: puzzle_line(puzzles[at], w), id="puzzle-list")
        times.border_title, listing.border_title = "Best times", plural(len(puzzles), "puzzle")
        yield times
        yield listing.add_class("panel")

    def _paper_page(self) -> Widget:
        if not (papers := self.state.papers):
            return Label("Each game on paper appears here from its first answer.", classes="empty")
        listing = Listing(len(papers), lambda at, _: paper_line(papers[at]), id="paper-list")
        listing.border_title = plural(len(papers), "game")
        return listing.add_class("panel")

    def on_mount(self) -> None:
        self.query_one(Tabs).can_focus = False  # the arrows turn the pages from anywhere

    @on(Graded)
    def _show_grades(self, graded: Graded) -> None:
        games = graded.applied_to(self.state.games)
        self.state = replace(self.state, games=games, rule_sets=statistics(games))
        self.query("#game-list").refresh()
        self._read_syllabus()

    @on(events.ScreenResume)
    def _read_syllabus(self) -> None:
        if self._pages.active == "statistics":
            with self._database.notices.on_failure():
                self._show_syllabus(read_syllabus(self._database, self.state.rules))

    def _show_syllabus(self, syllabus: Syllabus) -> None:
        self.state = replace(self.state, syllabus=syllabus)
        self.query("#habit > KeyButton").set(visible=syllabus.progress.costliest is not None)
        self.refresh_bindings()

    def explanation(self) -> tuple[str, Sequence[str]]:
        """What the figures count."""
        return "History and statistics", [
            "↑↓ or a click picks a game out; a second click opens it.",
            "Played counts every finished game but practice, and Won those that can be lost.",
            "Skill grades your choices, and hit rate is the share of shots that hit.",
            "The other figures count only games for the record:",
            "not assisted, and on a board you had not seen.",
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Offer only what suits the page and the chosen row."""
        if action == "open_puzzle":
            return self._pages.active == "puzzles" and bool(self.state.puzzles)
        if action == "open_paper":
            return self._pages.active == "papers" and bool(self.state.papers)
        if action == "example":
            costliest = self.state.syllabus.progress.costliest
            return self._pages.active == "statistics" and costliest is not None
        if action == "train":
            return self._pages.active == "statistics"
        if action not in ("review", "resume"):
            return True
        game = self.state.game if self._pages.active == "games" else None
        return game is not None and (action == "review" or game.won is None)

    def action_turn_page(self, by: int) -> None:
        """Show the next or the previous page."""
        pages = [str(pane.id) for pane in self.query(TabPane)]
        self.set_focus(None)  # or the page with the focus would come back
        self._pages.active = pages[(pages.index(self._pages.active) + by) % len(pages)]

    def on_tabbed_content_tab_activated(self, activated: TabbedContent.TabActivated) -> None:
        self.set_focus(
            next((child for child in activated.pane.query("*") if child.can_focus), None)
        )
        self._read_syllabus()
        self.refresh_bindings()

    @on(Listing.Moved, "#game-list")
    def _pick_game(self, moved: Listing.Moved) -> None:
        before, self.state = self.state.game, replace(self.state, game_index=moved.listing.index)
        if before and self.state.game and (before.won is None) != (self.state.game.won is None):
            self.refresh_bindings()

    @on(Listing.Moved, "#rule-sets")
    def _pick_rule_set(self, moved: Listing.Moved) -> None:
        self.state = replace(self.state, rule_set_index=moved.listing.index)
        with self._database.notices.on_failure():  # the drills are the same for every game
            progress = read_progress(self._database, self.state.rules)
            self._show_syllabus(replace(self.state.syllabus, progress=progress))

    @on(Listing.Chosen, "#game-list")
    def action_review(self) -> None:
        """Review the chosen game."""
        if (game := self.state.game) and (record := self._load(game.key)):
            self.post_message(Review(record))

    def action_resume(self) -> None:
        """Go on with the chosen game."""
        if (game := self.state.game) and (record := self._load(game.key)):
            self.post_message(Play(record))

    @on(Listing.Moved, "#puzzle-list")
    def _pick_puzzle(self, moved: Listing.Moved) -> None:
        self.state = replace(self.state, puzzle_index=moved.listing.index)

    @on(Listing.Chosen, "#puzzle-list")
    def action_open_puzzle(self) -> None:
        """Open the chosen puzzle."""
        try:
            key = self.state.puzzles[self.state.puzzle_index].key
            self.post_message(Solve(load_puzzle(self._database, key)))
        except StorageError as error:
            self.notify(str(error), severity="error", markup=False)

    @on(Listing.Moved, "#paper-list")
    def _pick_paper(self, moved: Listing.Moved) -> None:
        self.state = replace(self.state, paper_index=moved.listing.index)

    @on(Listing.Chosen, "#paper-list")
    def action_open_paper(self) -> None:
        """Open the chosen game on paper, to go on with it, mend it or review it."""
        try:
            record = checked(self._database, self.state.papers[self.state.paper_index])
            self.post_message(Follow(record))
        except StorageError as error:
            self.notify(str(error), severity="error", markup=False)

    def action_example(self) -> None:
        """Open a review at an example of the costliest mistake."""
        progress = self.state.syllabus.progress
        if lesson := progress.costliest:
            key, shot = progress.example(lesson.habit)
            if record := self._load(key):
                self.post_message(Review(record, shot - 1))

    def action_train(self) -> None:
        """Open the lesson that is the next step, or else Train, which offers that step first."""
        step = next_step(self.state.syllabus)
        self.post_message(Train(step.rules, step.lesson))

    def _load(self, key: str) -> Record | None:
        try:
            return load(self._database, key)
        except StorageError as error:
            self.notify(str(error), severity="error", markup=False)
            return None

    def _game_line(self, index: int, width: int) -> Content:
        return game_line(self.state.games[index], width)

    def _rule_set_line(self, index: int, width: int) -> Content:
        picked = self.state.rule_sets[index - 1 : index] if index else self.state.rule_sets
        count = Content.styled(f"{sum(figures.played for figures in picked):,}", MUTED)
        names = picked[0].rule_set.titles if index else ["All games"]
        return spread(Content(fitting(names, width - len(count) - 1)), count, width)
