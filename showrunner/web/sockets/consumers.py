"""A screen's socket. Frames go out and heartbeats come back. Taps are HTTP POSTs."""

import itertools
import json
import time
from typing import Any
from urllib.parse import parse_qsl

from autobahn.exception import Disconnected
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.contrib.auth.models import User
from django.db import Error as DatabaseError

from games.refusals import Refusal
from games.seats import Role
from games.words import _
from showrunner import stages
from showrunner.engine.chain import digest
from showrunner.lib import limits
from showrunner.models import Stage
from showrunner.web import access
from showrunner.web.errors import Unauthorised
from showrunner.web.links import PARTIAL_LAYOUTS
from showrunner.web.sockets import hub
from showrunner.web.sockets.frames import Frame
from showrunner.web.sockets.guest_frames import GuestFrame, Shown
from showrunner.web.sockets.presence import Connected, browser_id_in

REFUSED = 4401
"""The key or device has no access. After any other close code, a screen reconnects."""
AGAIN = 4000
FULL = 4429

MISSED_BEATS = 3

_STATES = {"sound": ("on", "locked", "none"), "wake": ("on", "off", "none")}
_serials = itertools.count()


class ScreenSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    # The hub listens once for all sockets. A channel for each would cost ten times as much.
    channel_layer_alias = None

    stage_id = ""
    role: Role
    is_viewer = False
    is_open = False
    house_key: str | None = None

    def authenticate(self) -> tuple[Stage, str]:
        """The stage and role of this socket, or a refusal. It runs on a database thread."""
        raise NotImplementedError

    def authenticate_from_memory(self) -> tuple[Stage, str] | None:
        """`authenticate` with no query, or None if one is needed."""
        return None

    async def connect(self) -> None:
        await self.accept()
        try:
            stage, role = self.authenticate_from_memory() or await hub.in_thread(self.authenticate)
        except (Refusal, DatabaseError) as error:
            await self.close(REFUSED if isinstance(error, Refusal) else AGAIN)
            return
        query = dict(parse_qsl(self.scope["query_string"].decode("latin-1")))
        self.stage_id, self.role, self.revision = stage.id, access.role_of(role), stage.revision
        self.serial = next(_serials)
        self.is_viewer = role == "house" and query.get("viewer") == "1"
        self.is_in_heats = stage.parent_id is not None
        self.main_stage_id = stage.parent_id or stage.id
        self.is_open = True
        self.connected = self._describe(query)
        self.epoch = stage.epochs.get(role, 0)
        self._frame: Frame | None = None
        self._beats = self._answered = self._messages = 0
        self._beat_at = 0.0
        if not await self.enter():
            await self._drop(FULL)
        elif self.is_open and self.connected.is_over_http:
            hub.current().over_http.add(self)

    async def enter(self) -> bool:
        return await hub.current().join(self)

    def depart(self) -> None:
        hub.current().leave(self)

    # Channels' versions of these two wait for its one database thread, to close old connections.

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        self._leave()
        raise StopConsumer

    async def dispatch(self, message: dict[str, Any]) -> None:
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def show(self, frame: Frame) -> None:
        if not self.is_open:
            return
        # The frame's own epoch is checked, so no frame drawn after a renewal reaches an old key.
        if frame.screen.stage.epochs.get(self.role, 0) > self.epoch:
            await self._drop(AGAIN)
        elif frame.is_change_from(self._frame):
            earlier, self._frame = self._frame, frame
            await self._send_text(frame.message(earlier))

    async def beat(self, every: float) -> None:
        """Drops a screen that has stopped reading, for which Daphne would buffer without end."""
        if self._beats - self._answered >= MISSED_BEATS:
            await self._drop(AGAIN)
        elif self.is_open:
            self._beats += 1
            self._beat_at, self._messages = time.perf_counter(), 0
            await self._send_text(
                json.dumps({"beat": self._beats, "every_ms": round(every * 1000)})
            )

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return
        self._messages += 1
        answer = _read_answer(text_data)
        if answer is None or self._messages > limits.MESSAGES_A_BEAT:
            await self._drop(AGAIN)
            return
        if self._answered < answer["beat"] <= self._beats:
            self._answered = answer["beat"]
            if self._answered == self._beats:
                self.connected.round_trip_ms = round((time.perf_counter() - self._beat_at) * 1000)
        for name, states in _STATES.items():
            if answer.get(name) in states:
                setattr(self.connected, name, answer[name])

    async def _send_text(self, text: str) -> None:
        try:
            await self.send(text)
        except Disconnected:
            # Raised before the disconnect event arrives. It must not stop the room's other sends.
            self._leave()

    async def _drop(self, code: int) -> None:
        if self.is_open:
            self._leave()
            await self.close(code)

    def _leave(self) -> None:
        if self.is_open:
            self.is_open = False
            hub.current().over_http.discard(self)
            self.depart()

    def _describe(self, query: dict[str, str]) -> Connected:
        browser_id = browser_id_in(query) or f"n{self.serial}"
        layout = query.get("layout")
        suffix = f"-{layout}" if layout in PARTIAL_LAYOUTS else ""
        user_agent = dict(self.scope["headers"]).get(b"user-agent", b"").decode("latin-1")
        return Connected(
            stage=self.stage_id,
            role=self.role,
            id=f"{self.role}-{browser_id}{suffix}",
            browser_id=browser_id,
            browser=access.browser_of(user_agent),
            address=(self.scope.get("client") or [""])[0],
            is_over_http=self.scope.get("is_over_http", False),
        )

    @property
    def route(self) -> dict[str, str]:
        return dict(self.scope["url_route"]["kwargs"])


class ConsoleSocket(ScreenSocket):
    def authenticate(self) -> tuple[Stage, str]:
        stage = stages.look(self.route["stage_id"]).stage
        # Asked after the stage is read, so that a host turned off just now is refused or cut off.
        if not User.objects.filter(pk=self.scope["user"].pk, is_active=True).exists():
            raise Unauthorised(_("Sign in first."))
        return stage, "host"


class SeatSocket(ScreenSocket):
    def authenticate(self) -> tuple[Stage, str]:
        seat = access.seat(self.route["stage_id"], self.route["role"], self.scope["cookies"])
        return seat.stage, seat.role


class OverlaySocket(ScreenSocket):
    def authenticate_from_memory(self) -> tuple[Stage, str] | None:
        stage = hub.current().house_of(self.route["key"])
        return (stage, "house") if stage else None

    def authenticate(self) -> tuple[Stage, str]:
        watcher = access.overlay(self.route["key"])
        if watcher.role == "house":
            self.house_key = self.route["key"]
        return watcher.stage, watcher.role


class GuestSocket(ScreenSocket):
    _shown: Shown | None = None

    def authenticate(self) -> tuple[Stage, str]:
        self.guest_id = access.guest_id(self.route["stage_id"], self.scope["cookies"])
        self._key = digest(access.guest_key(self.route["stage_id"], self.scope["cookies"]) or "")
        return Stage.objects.get(id=self.route["stage_id"]), "house"

    async def enter(self) -> bool:
        return await hub.current().join_as_guest(self.stage_id, self)

    def depart(self) -> None:
        if room := hub.current().room(self.stage_id):
            room.guests.sockets.discard(self)

    async def show_own(self, frame: GuestFrame) -> None:
        guest = frame.guest(self.guest_id)
        if guest is None or frame.screen.audience.places[self.guest_id].key != self._key:
            await self._drop(REFUSED)
        elif self.is_open:
            earlier, self._shown = self._shown, (frame, guest)
            if text := frame.message(guest, earlier):
                await self._send_text(text)


def _read_answer(text: str | None) -> dict[str, Any] | None:
    if text is None or len(text) > limits.FRAME_BYTES:
        return None
    try:
        answer = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return answer if isinstance(answer, dict) and type(answer.get("beat")) is int else None
