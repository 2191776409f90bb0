"""Phones that open the house link with nothing cached, and load all that a real one does."""

import asyncio
from time import monotonic
from urllib.parse import urlsplit

from bench.live.wire import Screens
from tests.browser.chromium import chromium

CONNECTIONS = 6
"""That a browser opens to one server."""


def files_of_a_phone(link: str) -> list[str]:
    """What Chromium, as a phone, asks for after the page. A headless one skips the page's icon."""
    with chromium() as browser:
        page = browser.new_page(is_mobile=True, has_touch=True)
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(link, wait_until="networkidle")
        icon = page.evaluate("document.querySelector('[rel=icon]').href")
    return list(dict.fromkeys(urlsplit(url).path for url in (*asked[1:], icon)))


async def rush(link: str, files: list[str], count: int, screens: Screens) -> tuple[float, float]:
    """Seconds until all have loaded and have a frame, and the bytes that each was sent."""
    began = monotonic()
    sizes = await asyncio.gather(*(_load(link, files, screens) for _ in range(count)))
    await screens.reach(1)
    return monotonic() - began, max(sizes)


async def _load(link: str, files: list[str], screens: Screens) -> int:
    address, left = urlsplit(link), list(files)
    assert address.hostname == "127.0.0.1"

    async def fetch_some(connection=None) -> int:
        connection, size = connection or await _connect(address), 0
        while left:
            size += await _get(connection, address, left.pop(0))
        connections.append(connection)  # a browser keeps them open
        return size

    connections, first = [], await _connect(address)
    size = await _get(first, address, address.path)
    size += sum(
        await asyncio.gather(fetch_some(first), *(fetch_some() for _ in range(CONNECTIONS - 1)))
    )
    await screens.add(f"{link}socket?viewer=1")
    screens.sockets[-1].kept = connections
    return size


async def _connect(address):
    return await asyncio.open_connection(address.hostname, address.port)


async def _get(connection, address, path: str) -> int:
    reader, writer = connection
    writer.write(
        f"GET {path} HTTP/1.1\r\nHost: {address.netloc}\r\nAccept-Encoding: gzip\r\n\r\n".encode()
    )
    head = (await reader.readuntil(b"\r\n\r\n")).lower()
    assert head.startswith(b"http/1.1 200"), (path, head)
    length = int(head.partition(b"content-length:")[2].split()[0])
    return len(await reader.readexactly(length))
