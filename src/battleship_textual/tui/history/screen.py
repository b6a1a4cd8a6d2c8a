"""Past games, and what they add up to."""

from collections.abc import Sequence
from dataclasses import replace

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup, Vertical
from textual.content import Content
from textual.widgets import Label, TabbedContent, TabPane, Tabs

from ...engine import plural
from ...session.train.syllabus import read_syllabus
from ...storage.database import Database
from ...storage.games import load
from ...storage.papers import checked
from ...storage.puzzles import load_puzzle
from ...storage.statistics import Statistics, statistics
from ..common import keymap
from ..common.controls import KeyButton, KeyFooter
from ..common.grading import Graded
from ..common.keys import PAGE_KEYS, command
from ..common.navigation import Open, Review, Train
from ..common.screens import STYLES, Page
from ..common.text import MUTED, STATE, fitting, spread
from ..common.work import errors_shown
from .lists import GameColumns, Listing, best_times_table, game_line, paper_line, puzzle_line
from .statistics import Figures, HabitNote, HistoryState, NextNote, SkillChart, read_history

_PROMISES = {
    "games": "Each game appears here from its first shot, to review or resume.",
    "statistics": "Finish a game, and your skill, wins and best scores appear here.",
    "puzzles": "Each puzzle appears here from its first move.",
    "papers": "Each game on paper appears here from its first answer.",
}


class HistoryScreen(Page[HistoryState]):
    CSS_PATH = STYLES / "history.tcss"
    WAY_BACK = "history"
    AUTO_FOCUS = "Listing"
    BINDINGS = [
        command("enter", "review", "Review", "Step through the game"),
        command("enter", "show", "Show", "Show the puzzle, or the game on paper"),
        command("enter", "example", "Example", "An example of your costliest mistake"),
        keymap.REVIEW.bind("review", "Step through the game", show=False),
        keymap.RESUME.bind("resume", "Resume the game"),
        keymap.TRAIN.bind("train", "Take the next step in training"),
        command("right,l,tab", "turn_page(1)", "Page", "Next page", shown="←→"),
        Binding("left,h,shift+tab", "turn_page(-1)", show=False),
        *PAGE_KEYS,
    ]

    def __init__(self, database: Database) -> None:
        super().__init__(state := read_history(database))
        self._database = database
        lists = {"games": state.games, "puzzles": state.puzzles, "papers": state.papers}
        self._pages = TabbedContent(initial=next(filter(lists.get, lists), "games"))
        self._games = Listing(state.games, game_line, "screen.review")
        self._puzzles = Listing(state.puzzles, puzzle_line, "screen.show")
        self._papers = Listing(state.papers, paper_line, "screen.show")
        self._rule_sets = Listing([None, *state.rule_sets], self._rule_set_line)

    def compose(self) -> ComposeResult:
        state = self.state
        with self._pages:
            with TabPane("Games", id="games"), Vertical(classes="panel") as panel:
                panel.border_title = plural(len(state.games), "game")
                yield from [GameColumns(), self._games] if state.games else [_empty("games")]
            with TabPane("Statistics", id="statistics"):
                yield from self._statistics_page() if state.rule_sets else [_empty("statistics")]
            with TabPane("Puzzles", id="puzzles"):
                yield from self._puzzle_page() if state.puzzles else [_empty("puzzles")]
            with TabPane("On paper", id="papers"):
                self._papers.border_title = plural(len(state.papers), "game")
                yield self._papers.add_class("panel") if state.papers else _empty("papers")
        yield KeyFooter()

    def _statistics_page(self) -> ComposeResult:
        yield SkillChart().data_bind(STATE)
        with HorizontalGroup(id="habit"):
            yield HabitNote().data_bind(STATE)
            yield KeyButton("enter", "Example", "screen.example", focus=False)
        with HorizontalGroup(id="next"):
            yield NextNote().data_bind(STATE)
            yield KeyButton(*keymap.TRAIN, "screen.train", focus=False)
        with Horizontal():
            yield self._rule_sets.add_class("panel")
            yield Figures().data_bind(STATE)

    def _puzzle_page(self) -> ComposeResult:
        times = Label(best_times_table(self.state.puzzles), classes="panel")
        times.border_title = "Best times"
        self._puzzles.border_title = plural(len(self.state.puzzles), "puzzle")
        yield times
        yield self._puzzles.add_class("panel")

    def on_mount(self) -> None:
        self.query_one(Tabs).can_focus = False  # the arrows turn the pages from anywhere
        self.watch(self._games, "index", self.refresh_bindings, init=False)
        self.watch(self._rule_sets, "index", self._pick_rule_set, init=False)

    @on(Graded)
    def _show_grades(self, graded: Graded) -> None:
        """Put the grades into the list of games, which is far quicker than reading it again."""
        new = graded.grades
        games = [it._replace(**new[it.key]) if it.key in new else it for it in self.state.games]
        self.state = replace(self.state, games=games, rule_sets=statistics(games))
        self._games.items = games
        self._games.refresh()
        self._read_syllabus()

    @on(events.ScreenResume)
    def _read_syllabus(self) -> None:
        if self._pages.active == "statistics":
            rules = self.state.figures.rule_set.rules if self.state.figures else None
            with self._database.notices.on_failure():
                syllabus = read_syllabus(self._database, rules)
                self.state = replace(self.state, syllabus=syllabus)
                self.query("#habit > KeyButton").set(visible=bool(syllabus.progress.costliest))
        self.refresh_bindings()

    def explanation(self) -> tuple[str, Sequence[str]]:
        return "History and statistics", [
            "↑↓ or a click picks a game out; a second click opens it.",
            "Played counts every finished game but practice, and Won those that can be lost.",
            "Skill grades your choices, and hit rate is the share of shots that hit.",
            "The other figures count only games for the record:",
            "not assisted, and on a board you had not seen.",
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        page, state = self._pages.active, self.state
        game = self._games.picked if page == "games" and state.games else None
        return {
            "review": game is not None,
            "resume": game is not None and game.won is None,
            "show": bool({"puzzles": state.puzzles, "papers": state.papers}.get(page)),
            "example": page == "statistics" and state.syllabus.progress.costliest is not None,
            "train": page == "statistics",
        }.get(action, True)

    def action_turn_page(self, by: int) -> None:
        pages = [str(pane.id) for pane in self.query(TabPane)]
        self.set_focus(None)  # or the page with the focus would come back
        self._pages.active = pages[(pages.index(self._pages.active) + by) % len(pages)]

    def on_tabbed_content_tab_activated(self, activated: TabbedContent.TabActivated) -> None:
        self.set_focus(next(iter(activated.pane.query(Listing)), None))
        self._read_syllabus()

    def _pick_rule_set(self, index: int) -> None:
        self.state = replace(self.state, rule_set_index=index)
        self._read_syllabus()

    def action_review(self) -> None:
        with errors_shown(self):
            self.post_message(Review(load(self._database, self._games.picked.key)))

    def action_resume(self) -> None:
        with errors_shown(self):
            self.post_message(Open(load(self._database, self._games.picked.key)))

    def action_show(self) -> None:
        with errors_shown(self):
            if self._pages.active == "puzzles":
                self.post_message(Open(load_puzzle(self._database, self._puzzles.picked.key)))
            else:
                self.post_message(Open(checked(self._database, self._papers.picked)))

    def action_example(self) -> None:
        progress = self.state.syllabus.progress
        if lesson := progress.costliest:
            key, shot = progress.example(lesson.habit)
            with errors_shown(self):
                self.post_message(Review(load(self._database, key), shot - 1))

    def action_train(self) -> None:
        """Open the lesson that is the next step, or else Train, which offers that step first."""
        step = self.state.syllabus.next_step
        self.post_message(Open(step.lesson) if step.lesson else Train(step.rules))

    def _rule_set_line(self, figures: Statistics | None, width: int) -> Content:
        played = figures.played if figures else sum(each.played for each in self.state.rule_sets)
        count = Content.styled(f"{played:,}", MUTED)
        names = figures.rule_set.titles if figures else ["All games"]
        return spread(Content(fitting(names, width - len(count) - 1)), count, width)


def _empty(page: str) -> Label:
    return Label(_PROMISES[page], classes="empty")
