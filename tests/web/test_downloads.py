"""A file that is sent as it is made, through the ASGI handler."""

import asyncio
import io
import itertools
import zipfile

import pytest
from django.db import connection
from django.utils import translation

from showrunner import journal
from showrunner.evenings import archive, closing
from showrunner.lib import arrivals
from showrunner.web import downloads
from showrunner.web.asgi.handler import PooledHandler
from tests.tournaments.evenings import HOST


class Download:
    def __init__(self, pieces, method="GET"):
        self.pieces, self.method, self.sent = pieces, method, []
        self._heard = asyncio.Queue()
        self._heard.put_nowait({"type": "http.request"})

    def run(self):
        scope = {"type": "http", "http_version": "1.1", "method": self.method, "path": "/file"}
        scope |= {"query_string": b"", "headers": []}
        application = PooledHandler()
        application.get_response = self._view
        asyncio.run(application(scope, self._heard.get, self.receive))
        return self

    async def receive(self, message):
        self.sent.append(message)

    def hang_up(self):
        self._heard.put_nowait({"type": "http.disconnect"})

    @property
    def body(self):
        return b"".join(message.get("body", b"") for message in self.sent)

    @property
    def is_whole(self):
        return not self.sent[-1].get("more_body")

    def _view(self, request):
        with translation.override("ko"):
            return downloads.streamed(request, self.pieces(self), "text/plain", "a")


def test_each_piece_is_sent_before_the_next_is_made_and_in_the_views_language():
    def pieces(download):
        yield b"one "
        assert download.body == b"one "
        yield translation.get_language().encode()

    download = Download(pieces).run()
    assert (download.body, download.is_whole) == (b"one ko", True)


def test_a_head_request_makes_nothing():
    download = Download(lambda _download: iter([b"one"]), "HEAD").run()
    assert (download.body, download.is_whole) == (b"", True)


def test_no_more_is_made_once_the_download_is_cancelled():
    class Cancelled(Download):
        async def receive(self, message):
            await super().receive(message)
            self.hang_up()

    assert len(Cancelled(lambda _download: itertools.repeat(b"x", 1000)).run().body) < 5


def test_one_that_fails_is_never_ended_as_if_it_were_whole():
    def pieces(_download):
        yield b"one"
        raise OSError

    download = Download(pieces)
    with pytest.raises(OSError):  # noqa: PT011
        download.run()
    assert (download.body, download.is_whole) == (b"one", False)


def test_a_tap_goes_before_the_next_piece(monkeypatch):
    taps = [1, 1, 1]
    monkeypatch.setattr(arrivals, "earliest", lambda: taps.pop() if taps else None)
    download = Download(lambda _download: (b"%d waiting" % len(taps) for _ in "a"))
    assert download.run().body == b"0 waiting"


def test_an_evenings_zip_comes_a_match_at_a_time_and_opens_only_when_whole(
    transactional_db, stage, monkeypatch
):
    for _ in range(3):
        stage.start()
        stage.do("host", "abandon")
    read, read_match = [], journal.read_match
    monkeypatch.setattr(journal, "read_match", lambda id_: read.append(id_) or read_match(id_))
    pieces = archive.pieces(closing.close(HOST, 1))
    first = next(pieces)
    assert (first[:2], len(read), connection.in_atomic_block) == (b"PK", 1, False)

    *most, last = first, *pieces
    assert not zipfile.is_zipfile(io.BytesIO(b"".join(most)))
    with zipfile.ZipFile(io.BytesIO(b"".join([*most, last]))) as whole:
        assert (whole.testzip(), len(whole.namelist())) == (None, 5)
