"""Phones that open the house link with nothing cached, and load all that a real one does."""

import asyncio
from urllib.parse import urlsplit

from tests.support.sockets import assert_loopback

CONNECTIONS = 6
"""The most that a browser opens to one server."""


def files_of_a_phone(browser, link):
    """What Chromium, as a phone, asks for after the page."""
    with browser.new_context(is_mobile=True, has_touch=True) as phone:
        page, asked = phone.new_page(), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(link, wait_until="networkidle")
        # A headless one never fetches the page's icon, so that must be in the page.
        assert page.locator("[rel=icon]").get_attribute("href").startswith("data:")
    return list(dict.fromkeys(urlsplit(url).path for url in asked[1:]))


class Phone:
    """Keeps its connections open afterwards, as a browser does."""

    def __init__(self, link, cookie=""):
        assert_loopback(link)
        self._cookie = f"Cookie: {cookie}\r\n" if cookie else ""
        self.address, self.bytes, self._writers = urlsplit(link), 0, []

    async def load(self, files):
        first, left = await self._connect(), list(files)
        await self._get(first, self.address.path)

        async def fetch_some(connection=None):
            connection = connection or await self._connect()
            while left:
                await self._get(connection, left.pop(0))

        others = min(CONNECTIONS, len(files)) - 1
        await asyncio.gather(fetch_some(first), *(fetch_some() for _ in range(others)))

    def close(self):
        for writer in self._writers:
            writer.close()

    async def _connect(self):
        reader, writer = await asyncio.open_connection(self.address.hostname, self.address.port)
        self._writers.append(writer)
        return reader, writer

    async def _get(self, connection, path):
        reader, writer = connection
        headers = f"Host: {self.address.netloc}\r\nAccept-Encoding: gzip\r\n{self._cookie}"
        writer.write(f"GET {path} HTTP/1.1\r\n{headers}\r\n".encode())
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        assert head.startswith(b"http/1.1 200"), (path, head)
        length = int(head.partition(b"content-length:")[2].split()[0])
        self.bytes += length
        await reader.readexactly(length)
