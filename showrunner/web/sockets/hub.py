"""All the sockets of this process: passes changes on to their rooms, and sends heartbeats."""

import asyncio
import logging
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from django.db import Error as DatabaseError

from showrunner import stages
from showrunner.background import health, relay
from showrunner.lib import db, limits, signals
from showrunner.models import Stage
from showrunner.stages import solvers
from showrunner.stages.change import SYSTEM
from showrunner.stages.pairing import PAIRED_ROLES
from showrunner.web.sockets import frames, guests, presence
from showrunner.web.sockets.absences import Absences
from showrunner.web.sockets.room import Room, Socket

T = TypeVar("T")

BEAT_SECONDS = 1.0
VIEWER_BEATS = 5
"""A viewer gets every fifth heartbeat, or fewer if that would exceed `VIEWERS_A_BEAT`."""
VIEWERS_A_BEAT = 500
HEAD_START_SECONDS = 0.05

logger = logging.getLogger(__name__)

_query_threads = ThreadPoolExecutor(2, "socket queries")
_hubs: WeakKeyDictionary[asyncio.AbstractEventLoop, "Hub"] = WeakKeyDictionary()


def current() -> "Hub":
    loop = asyncio.get_running_loop()
    if loop not in _hubs:
        _hubs[loop] = Hub(loop)
    return _hubs[loop]


async def in_thread(function: Callable[..., T], *args: Any) -> T:
    """Like `database_sync_to_async`, whose one thread would queue every socket's queries."""
    return await asyncio.get_running_loop().run_in_executor(_query_threads, db.job(function), *args)


def let_frames_go_first(stage_id: str) -> None:
    """Block a tap's thread briefly, so that its response does not compete with drawing frames."""
    for loop, hub in list(_hubs.items()):
        if loop.is_running() and (room := hub.room(stage_id)):
            with suppress(TimeoutError):
                asyncio.run_coroutine_threadsafe(room.drawn(), loop).result(HEAD_START_SECONDS)


class Hub:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._rooms: dict[str, Room] = {}
        self.over_http: set[Socket] = set()
        self._absences = Absences()
        self._shown: dict[str, object] = {}
        self._poll: asyncio.Task[None] | None = None
        self._heartbeats = loop.create_task(self._beat())
        threading.Thread(target=frames.compile_templates, daemon=True).start()

    async def join(self, socket: Socket) -> bool:
        """False if the limit on that role's screens, or on viewers, is reached."""
        room = self._rooms.setdefault(socket.stage_id, Room(socket.stage_id))
        if sum(each.role == socket.role for each in room.screens) >= limits.SCREENS_A_ROLE:
            if socket.role != "house":
                return False
            socket.is_viewer = True
        if socket.is_viewer and self._phones() >= limits.VIEWERS:
            return False
        if socket.role in PAIRED_ROLES:
            self._absences.connected((socket.stage_id, socket.role))
        if socket.house_key:
            room.verified_house_key = socket.house_key, socket.epoch
        await room.admit(socket)
        if not socket.is_viewer:
            self._report_on(socket)
        return True

    async def join_as_guest(self, stage_id: str, socket: guests.Socket) -> bool:
        """False if the limit on viewers, which counts guests too, is reached."""
        if self._phones() >= limits.VIEWERS:
            return False
        room = self._rooms.setdefault(stage_id, Room(stage_id))
        if not await room.guests.admit(socket):
            room.audience_changed()
        return True

    def room(self, stage_id: str) -> Room | None:
        return self._rooms.get(stage_id)

    def house_of(self, key: str) -> Stage | None:
        """The stage that this key has opened before, if it has not been renewed since.

        This saves a query for each viewer. If another process has just renewed the key, the epoch
        check in `ScreenSocket.show` closes the socket before its next frame.
        """
        for room in self._rooms.values():
            stage = room.moment.stage if room.moment else None
            if stage and room.verified_house_key == (key, stage.epochs.get("house", 0)):
                return stage
        return None

    def leave(self, socket: Socket) -> None:
        if room := self._rooms.get(socket.stage_id):
            room.viewers.discard(socket)
            if socket in room.screens:
                room.screens.discard(socket)
                self._report_on(socket)

    def _phones(self) -> int:
        return sum(room.phones for room in self._rooms.values())

    def _audience_changed(self, stage_id: str, **kwargs: Any) -> None:
        if room := self._rooms.get(stage_id):
            self._loop.call_soon_threadsafe(room.audience_changed)

    def _stage_changed(self, stage_id: str, **kwargs: Any) -> None:
        if room := self._rooms.get(stage_id):
            self._loop.call_soon_threadsafe(room.changed, kwargs.get("moment"))

    def _screens_reported(self, **kwargs: Any) -> None:
        self._loop.call_soon_threadsafe(self._update_consoles)

    async def _beat(self) -> None:
        signals.stage_changed.connect(self._stage_changed)
        signals.audience_changed.connect(self._audience_changed)
        signals.screens_reported.connect(self._screens_reported)
        try:
            for beat in count(1):
                await asyncio.sleep(BEAT_SECONDS / 10)
                # A tenth of the sockets at a time, so that many viewers never stall the event loop.
                await self._send_beats(beat)
                if beat % 10 == 0:
                    self._report()
                    # Not awaited: heartbeats go on however slow the database is.
                    if self._poll is None or self._poll.done():
                        self._poll = asyncio.create_task(self._catch_up())
        finally:
            signals.stage_changed.disconnect(self._stage_changed)
            signals.audience_changed.disconnect(self._audience_changed)
            signals.screens_reported.disconnect(self._screens_reported)

    async def _send_beats(self, tenth: int) -> None:
        rooms = list(self._rooms.values())
        # The interval changes rarely, because each change reschedules every viewer.
        slow = VIEWER_BEATS * (self._phones() // (VIEWER_BEATS * VIEWERS_A_BEAT) + 1)
        for room in rooms:
            for sockets, every in (
                (room.screens, 1),
                (room.viewers, slow),
                (room.guests.sockets, slow),
            ):
                for socket in [s for s in sockets if (s.serial + tenth) % (10 * every) == 0]:
                    await socket.beat(every * BEAT_SECONDS)

    def _report_on(self, socket: Socket) -> None:
        """A round of heats moves all its phones at once, so those wait for the next beat."""
        if not socket.is_in_heats:
            self._report()

    def _report(self) -> None:
        rooms = self._rooms.values()
        screens = [socket.connected for room in rooms for socket in room.screens]
        phones = {room.stage_id: room.phones for room in rooms if room.phones}
        with_heats = (room for room in rooms if room.moment and room.moment.stage.has_heats)
        guest_ids = {r.stage_id: [each.guest_id for each in r.guests.sockets] for r in with_heats}
        over_http = Counter(s.main_stage_id for s in self.over_http if s.is_viewer or s.is_in_heats)
        presence.report(screens, phones, guest_ids, dict(over_http))

    def _update_consoles(self) -> None:
        working = health.worker_is_alive(), solvers.are_working()
        for stage_id, room in self._rooms.items():
            if "host" not in room.roles:
                continue
            phones = presence.viewers(stage_id), presence.phones_over_http(stage_id)
            now = presence.screens(stage_id), phones, working
            if self._shown.get(stage_id) != now:
                self._shown[stage_id] = now
                room.redraw({"host"})

    async def _catch_up(self) -> None:
        try:
            await self._record_absences()
            watched = self._absences.stages
            for stage_id, room in list(self._rooms.items()):
                if not (room.roles or room.phones) and stage_id not in watched:
                    del self._rooms[stage_id]
                    self._shown.pop(stage_id, None)
            # A signal from another process can be lost, so the revisions are polled too.
            for stage_id, revision in (
                await in_thread(_revisions, list(self._rooms)) if self._rooms else ()
            ):
                if (behind := self._rooms.get(stage_id)) and behind.revision < revision:
                    behind.catch_up()
        except DatabaseError as error:
            logger.debug("The screens could not be checked: %s", error)

    async def _record_absences(self) -> None:
        present = {
            (stage_id, each.role)
            for stage_id in self._rooms
            for each in presence.screens(stage_id)
            if each.role in PAIRED_ROLES
        }
        own = (each for room in self._rooms.values() for each in room.screens)
        here = present & {(each.stage_id, each.role) for each in own}
        for stage_id, role in self._absences.check(present, here, relay.is_connected()):
            await in_thread(stages.submit, stage_id, SYSTEM, "away", {"role": role})
            self._absences.forget((stage_id, role))
        for stage_id, role in present:
            moment = self._rooms[stage_id].moment
            if moment and role in moment.stage.away:
                await in_thread(stages.submit, stage_id, SYSTEM, "back", {"role": role})


def _revisions(stage_ids: list[str]) -> list[tuple[str, int]]:
    found = Stage.objects.filter(id__in=stage_ids)
    versions = found.only("version", "guests_version", "answers_version", "heats_version")
    return [(stage.id, stage.revision) for stage in versions]
