"""Grading the backlog while the player is idle, in a process that cannot hold up a key."""

import asyncio
import json
import sys
import time
from asyncio.subprocess import DEVNULL, PIPE, Process
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from textual.app import App
from textual.message import Message

from ...storage.database import Database

_GRADER = sys.executable, "-P", "-m", "battleship_textual.session.review.grading"
_IDLE_SECONDS = 2.0
_REPORT_SECONDS = 3.0


@dataclass
class Graded(Message, bubble=False):
    """Sent to every open screen: these games have been given their skill and luck."""

    grades: dict[str, dict[str, Any]]  # by the game's key, the new fields of its `Entry`


class IdleGrader:
    """Has the backlog graded step by step, for as long as no input comes."""

    def __init__(self, app: App[Any], database: Database) -> None:
        self._app, self._database = app, database
        self._last_input = time.monotonic()
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    def postpone(self) -> None:
        self._last_input = time.monotonic()

    async def stop(self) -> None:
        """End the process. Only the grade that was being worked out is lost."""
        if self._task:
            self._task.cancel()
            with suppress(asyncio.CancelledError):
                await self._task

    async def _run(self) -> None:
        await self._until_idle()
        with suppress(OSError, ValueError):  # the games can wait for the next start
            process = await asyncio.create_subprocess_exec(
                *_GRADER, self._database.path, stdin=PIPE, stdout=PIPE, stderr=DEVNULL
            )
            try:
                await self._lead(process)
            finally:
                with suppress(ProcessLookupError):
                    process.kill()
                await process.communicate()

    async def _lead(self, process: Process) -> None:
        assert process.stdin
        assert process.stdout
        unreported: dict[str, dict[str, Any]] = {}
        reported = 0.0
        process.stdin.write(b"\n")
        async for line in process.stdout:
            grades, notices = json.loads(line)
            unreported |= grades
            if notices:
                self._database.notices.post(notices)
            await self._until_idle()
            if unreported and time.monotonic() > reported + _REPORT_SECONDS:
                self._report(unreported)
                unreported, reported = {}, time.monotonic()
            process.stdin.write(b"\n")
        await process.wait()
        if unreported:
            self._report(unreported)

    def _report(self, grades: dict[str, dict[str, Any]]) -> None:
        for screen in self._app.screen_stack:
            screen.post_message(Graded(grades))

    async def _until_idle(self) -> None:
        while (left := self._last_input + _IDLE_SECONDS - time.monotonic()) > 0:
            await asyncio.sleep(left)
