"""Guards against what a POSIX terminal can do to Textual's driver."""

import asyncio
import os
import signal
import sys
from codecs import getincrementaldecoder
from contextlib import suppress
from functools import partial
from typing import Any

from textual.app import App

_SECONDS_TO_LEAVE = 5


def prepare_driver() -> None:
    """Mend the driver's faults. Call before it starts."""
    # It prefers these to the terminal's real size, and so would never see a resize.
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)
    if sys.platform == "win32":
        return
    from textual.drivers import linux_driver

    # The driver decodes input strictly, so one byte that is not UTF-8 would end the app.
    vars(linux_driver)["getincrementaldecoder"] = lambda encoding: partial(
        getincrementaldecoder(encoding), errors="replace"
    )
    # It draws on standard error, which `2>log` would leave with no screen to show.
    if os.isatty(1) and not os.isatty(2):
        vars(sys)["__stderr__"] = sys.__stdout__


def leave_on_signals(app: App[Any]) -> None:
    """Restore the terminal when told to stop. Call from the event loop."""
    if sys.platform == "win32":
        return
    loop = asyncio.get_running_loop()

    def leave(signum: int, frame: object) -> None:
        # Every shot is saved already. What is left is to restore the terminal, and the driver
        # waits for ever to write to one that has gone.
        if not os.isatty(1):
            os._exit(128 + signum)
        signal.alarm(_SECONDS_TO_LEAVE)
        with suppress(RuntimeError):  # the loop has closed, so the app is leaving anyway
            loop.call_soon_threadsafe(app.exit)

    for signum in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        signal.signal(signum, leave)


def stop_job() -> None:
    """Stop the whole job until the shell continues it. Call with the app suspended.

    Textual stops only its own process, so the shell goes on waiting for a parent such as make.
    """
    if sys.platform != "win32":
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(os.getpgrp(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
