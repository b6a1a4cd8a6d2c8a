"""The kinds of mistake. No numpy here."""

from enum import Enum, auto


class Cause(Enum):
    """A kind of reason."""

    REPEAT = auto()
    NO_FIT = auto()
    OFF_THE_LINE = auto()
    LEFT_HIT = auto()
    WEAKER_LEAD = auto()
    EDGE = auto()
    CRAMPED = auto()
    LESS_LIKELY = auto()
    OFF_PATTERN = auto()


FAULTS = {
    Cause.REPEAT: "firing where no ship fits",
    Cause.NO_FIT: "firing where no ship fits",
    Cause.OFF_THE_LINE: "leaving a hit",
    Cause.LEFT_HIT: "leaving a hit",
    Cause.WEAKER_LEAD: "following a hit the less likely way",
    Cause.EDGE: "searching where few ships fit",
    Cause.CRAMPED: "searching where few ships fit",
    Cause.LESS_LIKELY: "searching where few ships fit",
    Cause.OFF_PATTERN: "searching off the pattern",
}
