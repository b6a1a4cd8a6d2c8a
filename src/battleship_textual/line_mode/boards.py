"""A game's state as text: in grids, and in sentences for a player who cannot scan a grid."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from rich.text import Text

from ..engine import Answer, Notation, Rules, Side, View
from ..engine.describe import in_series, plural
from ..engine.notation import cell_name, parse_row, row_label, row_letters
from ..session.coaching import odds_for, percent
from ..session.narration import progress
from ..session.state import BoardState, PlayState, Unranked
from .console import Console

_GAP = " " * 6
_LIKELIEST = 5  # cells to name in place of a heat map

Styled = tuple[str, str]  # a cell's text and its style
_NO_RECORD = {
    Unranked.PRACTICE: "it is practice",
    Unranked.ASSISTED: "it is assisted",
    Unranked.SEEN_BEFORE: "you have met this board before",
}


def grid(rules: Rules, cell: Callable[[int], Styled], width: int | None) -> list[Text]:
    """Cells under their axes. A board wider than `width` comes in bands of columns."""
    cells = [cell(index) for index in range(rules.cells)]
    pitch = 1 + max(len(str(rules.cols)), *(len(text) for text, _ in cells))
    labels = [row_label(rules, row) for row in range(rules.rows)]
    margin = max(map(len, labels))
    band = rules.cols if width is None else max(1, (width - margin) // pitch)
    lines = []
    for left in range(0, rules.cols, band):
        cols = range(left, min(left + band, rules.cols))
        lines.append(Text(" " * margin + "".join(f"{col + 1:>{pitch}}" for col in cols), "bold"))
        for row, label in enumerate(labels):
            in_row = (cells[row * rules.cols + col] for col in cols)
            padded = ((text.rjust(pitch), style) for text, style in in_row)
            lines.append(Text.assemble((label.rjust(margin), "bold"), *padded))
    return lines


def board(state: BoardState, width: int | None, *, own: bool = False) -> list[Text]:
    wrecked = {cell for cells in state.wrecks for cell in cells}

    def cell(index: int) -> Styled:
        answer = state.view.board[index]
        if index in state.marks:
            return "+", "bold yellow"
        if answer is Answer.MISS:
            return state.glyph(index), "cyan"
        if answer:
            return state.glyph(index), "bold magenta" if index in wrecked else "bold red"
        if index in state.ships:
            return state.glyph(index), "bold green"
        return "." if own else state.glyph(index), "blue"

    return grid(state.rules, cell, width)


def heat_map(view: View, chances: Sequence[float], width: int | None) -> list[Text]:
    """Each unopened cell's chance in percent, with a dot for no chance at all."""
    top = max((chances[cell] for cell in view.unopened), default=1)
    decimals = 0 if top >= 0.1 else 1 if top >= 0.01 else 2  # or a wide sea rounds to nothing
    state = BoardState(view)

    def cell(index: int) -> Styled:
        if view.board[index] or not chances[index]:
            return state.glyph(index) if view.board[index] else ".", "dim"
        hot = chances[index] >= 0.8 * top
        return f"{chances[index] * 100:3.{decimals}f}", "bold red" if hot else ""

    return grid(view.rules, cell, width)


def heat_lines(console: Console, target: BoardState) -> list[str | Text]:
    """Give each cell's chance of a ship, or in brief only the best chances."""
    found = odds_for(target.view, on_paper=target.on_paper)
    chances, kind = found.probabilities, "exact" if found.exact else "an estimate"
    cells = sorted(target.view.unopened, key=lambda cell: -chances[cell])[:_LIKELIEST]
    best = [f"{cell_name(target.rules, cell)}, {percent(chances[cell])}" for cell in cells]
    if console.brief:
        return [f"Likeliest ({kind}): {'; '.join(best)}."]
    return [
        *heat_map(target.view, chances, console.width),
        f"The chance of a ship in percent ({kind}); a dot is no chance at all.",
        f"Likeliest: {best[0]}.",
    ]


def together(left: Sequence[Text], right: Sequence[Text], width: int | None) -> list[Text]:
    """Side by side on a terminal that is wide enough, else one above the other."""
    widest = max(map(len, left))
    if width is None or widest + len(_GAP) + max(map(len, right)) > width:
        return [*right, Text(), *left]
    return [
        Text.assemble(first, " " * (widest - len(first)) + _GAP, second)
        for first, second in zip(left, right, strict=True)
    ]


def describe(state: PlayState, call: str) -> list[str]:
    """Answer `board`, `row C`, `fleet` or `status`. Any other call gets no lines."""
    match call.lower().split():
        case ["board"]:
            own = ["Your fleet:", *board_words(state.own, "water")] if state.own else []
            return [*board_words(state.target), *own]
        case ["row", *name]:
            return [_asked_row(state.target, " ".join(name))]
        case ["fleet"]:
            own = ["Your fleet:", *fleet(state.own)] if state.own else []
            return [*fleet(state.target), *own]
        case ["status"]:
            return list(_status(state))
    return []


def no_record(causes: Sequence[Unranked]) -> str:
    return f"This game sets no record: {in_series([_NO_RECORD[cause] for cause in causes])}."


def span(rules: Rules, cells: Sequence[int]) -> str:
    """Name a ship's place by its two ends."""
    return " to ".join(cell_name(rules, cell) for cell in dict.fromkeys((cells[0], cells[-1])))


def fleet(board: BoardState) -> Iterator[str]:
    """Tell of each ship as much as the player may know."""
    rules, told = board.rules, not board.rules.hides_sinking
    unnamed = board.sinkings - sum(board.sunk) if told else 0
    yield f"{progress(board)}." + ("" if told else " Sinkings are not told.")
    for index, (ship, sunk) in enumerate(board.fleet):
        facts = [ship.name.capitalize(), f"length {ship.length}"]
        if board.layout:
            cells = board.layout[index]
            hits = sum(bool(board.view.board[cell]) for cell in cells)
            facts += [f"at {span(rules, cells)}", "sunk" if sunk else "afloat"]
            facts += [plural(hits, "hit")] if hits and not sunk else []
        elif told:
            facts.append("sunk" if sunk else "perhaps afloat" if unnamed else "afloat")
        yield f"{', '.join(facts)}."
    if unnamed:
        yield f"The answers do not yet tell the length of {plural(unnamed, 'sunk ship')}."


def board_words(board: BoardState, rest: str = "unopened") -> Iterator[str]:
    """Tell what is known in each row, and what the `rest` of the cells are."""
    rows = [(row, facts) for row in range(board.rules.rows) if (facts := _facts(board, row))]
    for row, facts in rows:
        yield f"Row {_row_name(board.rules, row)}: {facts}."
    yield f"Every {'other ' if rows else ''}cell is {rest}."


def _asked_row(board: BoardState, name: str) -> str:
    rules, row = board.rules, parse_row(board.rules, name)
    if row is None:
        last = _row_name(rules, rules.rows - 1)
        return f"Name a row, from row {_row_name(rules, 0)} to row {last}."
    unopened = board.view.board[row * rules.cols : (row + 1) * rules.cols].count(None)
    facts = f"{facts}; " if (facts := _facts(board, row)) else ""
    return f"Row {_row_name(rules, row)}: {facts}{plural(unopened, 'cell')} unopened."


def _row_name(rules: Rules, row: int) -> str:
    return row_letters(row) if rules.notation is Notation.LETTER_NUMBER else str(row + 1)


def _facts(board: BoardState, row: int) -> str:
    """What is known in a row, from left to right, with like neighbours told together."""
    rules, wrecked = board.rules, {cell for cells in board.wrecks for cell in cells}

    def kind(cell: int) -> str | None:
        if answer := board.view.board[cell]:
            return (Answer.SUNK if cell in wrecked else answer).value
        return "marked" if cell in board.marks else "ship" if cell in board.ships else None

    def place(cells: list[int]) -> str:
        if rules.notation is not Notation.ROW_COLUMN:
            return span(rules, cells)
        first, last = cells[0] % rules.cols + 1, cells[-1] % rules.cols + 1
        return f"column {first}" if first == last else f"columns {first} to {last}"

    runs = groupby(range(row * rules.cols, (row + 1) * rules.cols), kind)
    return ", ".join(f"{word} at {place(list(cells))}" for word, cells in runs if word)


def _status(state: PlayState) -> Iterator[str]:
    rules, view = state.rules, state.target.view
    left = "" if view.shots_left is None else f", {view.shots_left:,} left"
    yield f"{plural(len(view.shots), 'shot')} made{left}. {progress(state.target)}."
    if view.shots:
        last = view.shots[-1]
        yield f"Your last shot: {last.answer.value} at {cell_name(rules, last.cell)}."
    if state.own:
        yield f"Your fleet: {progress(state.own)}."
    for entry in state.last_turn(Side.COMPUTER):
        yield entry.text
    if state.salvo:
        marked = in_series([cell_name(rules, cell) for cell in state.target.marks]) or "none"
        yield f"Your salvo has {plural(state.salvo, 'shot')}. Marked: {marked}."
    if state.ending:
        yield f"{state.ending.message} {state.ending.score}."
    yield f"{state.title}, in {'open' if state.open else 'hidden'} mode."
    if state.unranked:
        yield no_record(state.unranked)
