"""The sockets of one stage's guests in this process."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Protocol

from django.db import Error as DatabaseError

from showrunner import stages
from showrunner.lib import arrivals, db
from showrunner.web.sockets.guest_frames import GuestFrame

AT_ONCE = 32
AT_ONCE_WHILE_ANSWERING = 4
"""Each send can lose the GIL to an answer's thread, and a tap is read only between them."""
BEHIND_A_TAP_SECONDS = 0.003
REST_SECONDS_A_GUEST = 0.001
RETRY_SECONDS = 1

logger = logging.getLogger(__name__)

_drawing = ThreadPoolExecutor(1, "drawing for guests")


class Socket(Protocol):
    guest_id: str
    revision: int
    serial: int

    async def show_own(self, frame: GuestFrame) -> None: ...

    async def beat(self, every: float) -> None: ...


class Guests:
    def __init__(self) -> None:
        self.sockets: set[Socket] = set()
        self._frame: GuestFrame | None = None
        self._moment: stages.Moment | None = None
        self._question_changed = asyncio.Event()
        self._sender: asyncio.Task[None] | None = None

    async def admit(self, socket: Socket) -> bool:
        """False if the last frame is too old for it, as it is for a guest who has just joined."""
        frame = self._frame
        self.sockets.add(socket)
        if frame is None or frame.screen.stage.revision < socket.revision:
            return False
        await socket.show_own(frame)
        return True

    def show(self, moment: stages.Moment) -> None:
        """Changes that come while the phones are being sent one are all shown by the next."""
        if self._moment and self._moment.stage.question != moment.stage.question:
            self._question_changed.set()
        self._moment = moment
        if self.sockets and (self._sender is None or self._sender.done()):
            self._sender = asyncio.create_task(self._keep_current())

    async def _keep_current(self) -> None:
        loop, shown = asyncio.get_running_loop(), None
        while self.sockets and (moment := self._moment) and moment is not shown:
            self._question_changed.clear()
            try:
                self._frame = await loop.run_in_executor(_drawing, _frame_for, moment)
            except DatabaseError:
                await asyncio.sleep(RETRY_SECONDS)
                continue
            except Exception:
                logger.exception("The guests' screen could not be drawn.")
                return
            await self._send(self._frame)
            shown = moment
            if moment.stage.question:
                # Leaves the server time to take answers. A reveal or a new question cuts it short.
                rest = len(self.sockets) * REST_SECONDS_A_GUEST
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._question_changed.wait(), rest)

    async def _send(self, frame: GuestFrame) -> None:
        """A few at a time, so that a tap never waits for the whole audience."""
        at_once = AT_ONCE_WHILE_ANSWERING if frame.is_being_answered else AT_ONCE
        for count, socket in enumerate(list(self.sockets), 1):
            if socket.revision <= frame.screen.stage.revision:
                await socket.show_own(frame)
            if count % at_once == 0:
                await asyncio.sleep(BEHIND_A_TAP_SECONDS if arrivals.local_taps() else 0)


@db.job
def _frame_for(moment: stages.Moment) -> GuestFrame:
    return GuestFrame(stages.screen_for(moment, "house"))
