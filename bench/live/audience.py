"""Viewers, in a process of their own so that reading their frames delays no stage screen's."""

import asyncio
import gc
import multiprocessing
from time import monotonic

from bench.live.wire import Screens
from showrunner.server import raise_open_file_limit
from tests.support.phones import Phone

AT_ONCE = 1000


class Audience:
    """Times come from the system's monotonic clock, which every process shares."""

    def __init__(self, url: str, kind: type | None = None) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(
            target=_watch, args=(kind or Viewers, url, theirs), daemon=True
        )
        self._process.start()

    async def arrive(self, count: int, version: int) -> float:
        """Whoever is there leaves, and `count` connect. How long until all are current."""
        return await self.ask("arrive", count, version)

    async def rush(self, count: int, link: str, files: list[str]) -> tuple[float, float]:
        """The same for phones that load the page and its files first. Also the bytes of each."""
        return await self.ask("rush", count, link, files)

    async def reach(self, version: int) -> float:
        return await self.ask("reach", version)

    async def stall_one(self) -> float:
        """One viewer stops reading. How long until the server has dropped it."""
        return await self.ask("stall_one")

    def close(self) -> None:
        self._process.kill()
        self._process.join()

    async def ask(self, *question):
        self._pipe.send(question)
        return await asyncio.to_thread(self._pipe.recv)


class Viewers:
    def __init__(self, url: str) -> None:
        self.url, self.screens = url, Screens()

    async def arrive(self, count: int, version: int) -> float:
        self.screens.close()
        began = monotonic()
        for done in range(0, count, AT_ONCE):
            await asyncio.gather(
                *(self.screens.add(self.url) for _ in range(min(AT_ONCE, count - done)))
            )
            await self.screens.reach(version)
        return monotonic() - began

    async def rush(self, count: int, link: str, files: list[str]) -> tuple[float, float]:
        async def arrive(phone: Phone) -> None:
            await phone.load(files)
            await self.screens.add(self.url)

        self.screens.close()
        began, phones = monotonic(), [Phone(link) for _ in range(count)]
        await asyncio.gather(*map(arrive, phones))
        await self.screens.reach(1)
        return monotonic() - began, max(phone.bytes for phone in phones)

    async def reach(self, version: int) -> float:
        return await self.screens.reach(version)

    async def stall_one(self) -> float:
        socket, began = self.screens.sockets.pop(), monotonic()
        socket.transport.pause_reading()
        # Reading is how a close is noticed, so it is found by a write that fails.
        while not socket.is_closed and monotonic() - began < 60:
            socket.transport.write(b"\x8a\x80\0\0\0\0")  # a pong, which answers no heartbeat
            await asyncio.sleep(0.25)
        return monotonic() - began


def _watch(kind: type, url: str, pipe) -> None:
    async def serve() -> None:
        viewers = kind(url)
        while True:
            name, *arguments = await asyncio.to_thread(pipe.recv)
            pipe.send(await getattr(viewers, name)(*arguments))

    raise_open_file_limit()
    gc.disable()
    asyncio.run(serve())
