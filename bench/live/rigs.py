"""The two things that are tapped: a stage of the real server, and the floor."""

import asyncio
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import count, cycle
from pathlib import Path
from random import Random
from urllib.parse import urlencode, urlsplit

from bench.live.audience import Audience
from bench.live.wire import Poster, Screens
from tests.support.api import MOVES, SEATS
from tests.support.processes import Process, free_port
from tests.support.services import new_database
from tests.support.sockets import Visitor

QUIET_SECONDS = 0.03
"""Between taps, so that none is timed against what is left of the one before."""


@dataclass
class Tap:
    four: float
    """Milliseconds until console, both tablets and overlay had it."""
    viewers: float | None
    sizes: list[int]


class Rig:
    viewer_url: str

    def __init__(self) -> None:
        self.screens, self.audience, self.version = Screens(), None, 1

    async def seat_audience(self, viewers: int) -> float:
        self.audience = self.audience or Audience(self.viewer_url)
        return await self.audience.arrive(viewers, self.version)

    def dismiss_audience(self) -> None:
        if self.audience:
            self.audience.close()
        self.audience = None

    async def _time(self, posting) -> Tap:
        await asyncio.sleep(QUIET_SECONDS)
        self.version += 1
        sent, four = await asyncio.gather(posting, self.screens.reach(self.version))
        everyone = await self.audience.reach(self.version) if self.audience else None
        sizes = [socket.size for socket in self.screens.sockets]
        return Tap((four - sent) * 1000, everyone and (everyone - sent) * 1000, sizes)


class Show(Rig):
    """Paired tablets tap through the pages' own route, and the four screens get the real frames."""

    def __init__(self, server, host: Visitor) -> None:
        super().__init__()
        self.stage, self.host = server.api.stage(), host
        self._tablets = {seat: Visitor().take_seat(self.stage.links[seat]) for seat in SEATS}
        self._poster, self._ids = Poster(server.url), count()
        self._random, self._games = Random(1), cycle(("blind-bet", "blind-bid"))
        self.viewer_url = f"{self.stage.links['house']}socket?viewer=1"
        self.reconnects = False

    async def open(self) -> "Show":
        pages = [
            (self.host, self.stage.links["host"]),
            *((t, t.url) for t in self._tablets.values()),
        ]
        for visitor, page in pages:
            await self.screens.add(f"{page}socket", visitor.cookie_for(page))
        await self.screens.add(f"{self.stage.links['house']}socket")
        await self.start(next(self._games))
        return self

    async def start(self, game: str, **options) -> None:
        if self.stage.view()["phase"] not in (None, "finished"):
            self.stage.do("host", "abandon")
        self.version = self.stage.start(game, **options)["version"]
        await self.screens.reach(self.version)
        if self.audience:
            await self.audience.reach(self.version)

    async def do(self, role: str, type_: str, **fields) -> None:
        self.version = self.stage.do(role, type_, **fields)["version"]
        await self.screens.reach(self.version)

    async def any_tap(self) -> Tap:
        """A random legal move, in whole matches of each game in turn."""
        if self.stage.view()["phase"] == "finished":
            await self.start(next(self._games))
        views = {seat: self.stage.view(seat) for seat in SEATS}
        offers = [(s, a) for s in SEATS for a in views[s]["legal"] if a["type"] in (*MOVES, "next")]
        modest = [(seat, action) for seat, action in offers if action.get("amount", 0) <= 3]
        seat, action = self._random.choice(modest)
        return await self.tap(seat, {**action, "prompt": views[seat]["prompt"]})

    async def tap(self, seat: str, action: dict) -> Tap:
        tablet = self._tablets[seat]
        token = next(cookie.value for cookie in tablet.jar if "csrf" in cookie.name)
        headers = f"Cookie: {tablet.cookie_for(tablet.url)}\r\nX-CSRFToken: {token}\r\n"
        path = f"{urlsplit(tablet.url).path}actions/{action['type']}"
        id_ = next(self._ids)
        if self.reconnects and id_ % 2:
            self._poster.close()
        posting = self._poster.post(path, urlencode({**action, "id": id_}), headers)
        return await self._time(posting)


class Floor(Rig):
    def __init__(self, url: str) -> None:
        super().__init__()
        self._url, self._poster, self.viewer_url = url, Poster(url), f"{url}/?3"

    async def open(self) -> "Floor":
        for kind in range(4):
            await self.screens.add(f"{self._url}/?{kind}")
        await self.screens.reach(1)
        return self

    async def seat_audience(self, viewers: int) -> float:
        self.audience = self.audience or Audience(self.viewer_url)
        return await self.audience.arrive(viewers, 1)

    async def tap_like(self, real: Tap) -> Tap:
        form = urlencode({"version": self.version + 1, "sizes": ",".join(map(str, real.sizes))})
        return await self._time(self._poster.post("/tap", form))


@contextmanager
def floor_server(folder: Path) -> Iterator[str]:
    with ExitStack() as stack:
        env, port = {**os.environ, "SHOWRUNNER_DATA": str(folder / "floor")}, free_port()
        if env.get("DATABASE_URL"):
            env["DATABASE_URL"] = stack.enter_context(new_database(env["DATABASE_URL"]))
        command = [sys.executable, "-m", "bench.live.floor", port]
        stack.enter_context(Process(command, folder / "floor.log", "is running", env=env))
        yield f"http://127.0.0.1:{port}"
