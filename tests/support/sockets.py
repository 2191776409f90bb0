"""A screen's socket with no browser: it answers heartbeats, and keeps what it is sent."""

import http.cookiejar
import json
import re
import socket
import threading
import urllib.request
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlencode, urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.waiting import until


def assert_loopback(url):
    """A server that is not bound to loopback puts its address on the network in its links."""
    assert urlsplit(url).hostname in ("127.0.0.1", "localhost"), url


class Visitor:
    """Cookies and forms, as a browser has them."""

    def __init__(self):
        self.jar = http.cookiejar.CookieJar()
        handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(self.jar)
        self._opener = urllib.request.build_opener(*handlers)

    def open(self, url, form=None):
        return self.fetch(url, form).decode()

    def fetch(self, url, form=None):
        assert_loopback(url)
        data = None if form is None else urlencode(form).encode()
        with self._opener.open(url, data, timeout=30) as response:
            self.url = response.url
            return response.read()

    def take_seat(self, link):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.open(link))[1]
        self.open(link, {"csrfmiddlewaretoken": token})
        return self

    def cookie_for(self, url):
        request = urllib.request.Request(url)
        self.jar.add_cookie_header(request)
        return request.get_header("Cookie", "")

    def socket(self, page=None, kind=None, **options):
        page = page or self.url
        return (kind or Socket)(page, headers={"Cookie": self.cookie_for(page)}, **options)


class Socket:
    def __init__(self, page, headers=None, query="", origin=None):
        assert_loopback(page)
        self.texts, self.regions, self.state = [], {}, {}
        self.answers, self.is_closed = True, False
        self.connection = self._connect(urlsplit(page), headers, query, origin)
        threading.Thread(target=self._listen, daemon=True).start()

    def _connect(self, page, headers, query, origin):
        return connect(
            f"ws://{page.netloc}{page.path}socket?{query}",
            additional_headers=headers,
            origin=origin,
            proxy=None,
            ping_interval=None,
            close_timeout=1,
        ).__enter__()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.connection.close()

    def reaches(self, version):
        until(lambda: self.state.get("version", 0) >= version, what=f"version {version}")
        return self

    @property
    def html(self):
        return "".join(self.regions.values())

    def try_to_send(self, text):
        with suppress(ConnectionClosed):
            self.connection.send(text)

    def closes(self):
        until(lambda: self.is_closed, what="the socket to close")
        return self.connection.close_code

    def _listen(self):
        with suppress(ConnectionClosed):
            for text in self.connection:
                message = json.loads(text)
                if "beat" not in message:
                    self.texts.append(text)
                    self.regions = self.regions | message["regions"]
                    self.state = message["state"]
                elif self.answers:
                    self.connection.send(json.dumps({"beat": message["beat"]}))
        self.is_closed = True


class PolledSocket(Socket):
    """The same screen, over plain HTTP."""

    def _connect(self, page, headers, query, origin):
        return Polls(page.netloc, f"{page.path}socket?{query}", headers or {})


class Polls:
    """What `Socket` uses of a WebSocket's connection."""

    def __init__(self, host, path, headers):
        self.close_code = None
        self._path, self._headers, self._unsent = path, headers, []
        self._http = HTTPConnection(host, timeout=30)
        self._http.connect()
        self._http.auto_open = False

    def __iter__(self):
        ticket = None
        with suppress(OSError, HTTPException), closing(self._http):
            while self.close_code is None:
                body, self._unsent = json.dumps({"ticket": ticket, "messages": self._unsent}), []
                self._http.request("POST", self._path, body, self._headers)
                answer = json.load(self._http.getresponse())
                ticket, self.close_code = answer.get("ticket"), answer.get("closed")
                yield from [] if self.close_code else answer["messages"]

    def send(self, text):
        self._unsent.append(text)

    def close(self):
        with suppress(OSError, AttributeError):
            self._http.sock.shutdown(socket.SHUT_RDWR)
