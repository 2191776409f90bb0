"""One stage's sockets in this process, and the frames that they were last sent."""

import asyncio
import logging
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol

from django.db import Error as DatabaseError

from games.seats import Role
from showrunner import stages
from showrunner.lib import db
from showrunner.web.sockets import first_frames
from showrunner.web.sockets.frames import Frame
from showrunner.web.sockets.guests import Guests
from showrunner.web.sockets.presence import Connected

VIEWERS_AT_ONCE = 16
AUDIENCE_SECONDS = 0.4
"""How long guests' arrivals and answers are gathered before the screens are drawn again."""

logger = logging.getLogger(__name__)

# Apart from the hub's threads, so that many sockets connecting cannot delay a frame.
_drawing = ThreadPoolExecutor(2, "drawing")


class Socket(Protocol):
    """What a room and the hub need of a consumer."""

    stage_id: str
    main_stage_id: str
    """For a table of the heats, the stage that holds those heats."""
    role: Role
    revision: int
    epoch: int
    serial: int
    is_viewer: bool
    is_in_heats: bool
    house_key: str | None
    connected: Connected

    async def show(self, frame: Frame) -> None: ...

    async def beat(self, every: float) -> None: ...


class Room:
    def __init__(self, stage_id: str) -> None:
        self.stage_id = stage_id
        self.screens: set[Socket] = set()
        self.viewers: set[Socket] = set()
        self.guests = Guests()
        self.moment: stages.Moment | None = None
        self.verified_house_key: tuple[str, int] | None = None
        """The `house` key, and the epoch in which the database confirmed it."""
        self._frames: dict[Role, Frame] = {}
        self._must_read = True
        self._to_draw: set[Role] = set()
        self._drawer: asyncio.Task[None] | None = None
        self._viewer_sender: asyncio.Task[None] | None = None
        self._is_gathering = False
        self._is_for_guests = False
        """Whether the next drawing is of a change that guests' phones must get too."""

    @property
    def revision(self) -> int:
        return self.moment.stage.revision if self.moment and not self._must_read else 0

    @property
    def roles(self) -> set[Role]:
        return {socket.role for socket in self.screens} | ({"house"} if self.viewers else set())

    @property
    def phones(self) -> int:
        return len(self.viewers) + len(self.guests.sockets)

    async def admit(self, socket: Socket) -> None:
        is_watched = socket.role in self.roles
        (self.viewers if socket.is_viewer else self.screens).add(socket)
        if is_watched and socket.role in self._frames and socket.revision <= self.revision:
            await socket.show(self._frames[socket.role])
        else:
            self._frames.pop(socket.role, None)
            self._must_read |= socket.revision > self.revision
            self.redraw({socket.role})

    def changed(self, moment: stages.Moment | None = None) -> None:
        """With no `moment`, the stage is read from the database."""
        if moment is None:
            self._must_read = True
        else:
            self._take(moment)
        self._is_for_guests = True
        self.redraw(self.roles)

    def audience_changed(self) -> None:
        if not self._is_gathering:
            self._is_gathering = True
            asyncio.get_running_loop().call_later(AUDIENCE_SECONDS, self._show_audience)

    def catch_up(self) -> None:
        if not self._is_gathering:
            self.changed()

    def _show_audience(self) -> None:
        self._is_gathering = False
        self.changed()

    def redraw(self, roles: Collection[Role]) -> None:
        """Changes that come while a frame is being drawn are all shown by the next one."""
        self._to_draw.update(roles)
        if self._drawer is None or self._drawer.done():
            self._drawer = asyncio.create_task(self._draw())

    async def drawn(self) -> None:
        """Wait until the stage's own screens have been sent every change so far."""
        if self._drawer:
            await asyncio.wait([self._drawer])

    def _take(self, moment: stages.Moment) -> None:
        # Two threads can signal their changes in either order.
        if self.moment is None or moment.stage.revision >= self.moment.stage.revision:
            self.moment = moment

    async def _draw(self) -> None:
        loop = asyncio.get_running_loop()
        while self._to_draw or self._is_for_guests:
            is_for_guests, self._is_for_guests = self._is_for_guests or self._must_read, False
            known = None if self._must_read else self.moment
            roles = self.roles if known is None else self._to_draw & self.roles
            self._to_draw, self._must_read = set(), False
            try:
                moment, frames = await loop.run_in_executor(
                    _drawing, _frames_for, self.stage_id, known, roles
                )
            except DatabaseError:
                # The hub's next poll finds this room behind, and tries again.
                self._must_read = True
                return
            self._take(moment)
            self._frames.update(frames)
            for socket in list(self.screens):
                if socket.role in frames:
                    await socket.show(frames[socket.role])
            if is_for_guests:
                self.guests.show(moment)
            if (
                "house" in frames
                and self.viewers
                and (self._viewer_sender is None or self._viewer_sender.done())
            ):
                self._viewer_sender = asyncio.create_task(self._show_viewers())

    async def _show_viewers(self) -> None:
        """A few at a time, so that a tap never waits for the whole audience."""
        shown = None
        while (frame := self._frames.get("house")) not in (None, shown):
            shown = frame
            for count, socket in enumerate(list(self.viewers)):
                if count % VIEWERS_AT_ONCE == 0:
                    await asyncio.sleep(0)
                if latest := self._frames.get("house"):
                    await socket.show(latest)


@db.job
def _frames_for(
    stage_id: str, moment: stages.Moment | None, roles: Collection[Role]
) -> tuple[stages.Moment, dict[Role, Frame]]:
    moment = moment or stages.look(stage_id)
    frames = {}
    for role in roles:
        try:
            kept = first_frames.take(moment, role)
            frames[role] = kept or Frame(stages.screen_for(moment, role))
        except DatabaseError:
            raise
        except Exception:
            logger.exception("The %s screen could not be drawn.", role)
    return moment, frames
