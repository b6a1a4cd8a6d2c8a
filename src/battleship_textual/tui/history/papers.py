"""The history's page of games on paper."""

from textual.content import Content

from ...engine.describe import plural
from ...storage.papers import PaperRecord
from ..common.readout import GOOD, MUTED
from .games import when


def paper_line(record: PaperRecord) -> Content:
    """One game of the list."""
    return Content.assemble(
        (when(record.updated).ljust(14), MUTED),
        record.title.ljust(27),
        ("all sunk    ", GOOD) if record.finished else ("unfinished  ", "$text-primary"),
        plural(len(record.answers), "shot"),
    )
