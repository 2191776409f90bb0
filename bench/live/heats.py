"""Rounds of heats on 64 tables, whose phones load, play and come back as their pages would."""

import asyncio
import json
from contextlib import suppress
from random import Random
from statistics import median
from time import monotonic
from urllib.parse import urlencode, urlsplit

from bench.live.measures import another_server, lateness, megabytes, new_show, p99
from bench.live.wire import Poster, Socket
from tests.browser.chromium import chromium
from tests.heats.parties import Party
from tests.support import guests, phones

PEOPLE = 128
CARDS = 9
THINKING_SECONDS = 2, 8

_LOADED = "performance.getEntriesByType('resource').map((each) => each.toJSON())"


class Player:
    def __init__(self, server, phone: guests.Phone, seed: int) -> None:
        self._server, self.home, self._headers = server, phone.url, phone.headers
        self._cookie, self._random = phone.headers["Cookie"], Random(seed)
        self._socket, self._has_news, self.taps = None, asyncio.Event(), []

    async def go_to(self, page: str, files=()) -> None:
        if self._socket:
            self._socket.transport.close()
        browser = phones.Phone(page, self._cookie)
        await browser.load(files)
        browser.close()
        socket = f"{page}socket?viewer={int(page == self.home)}"
        self._socket = await Socket.open(socket, lambda _: self._has_news.set(), self._cookie)
        await self._until(lambda state: True)

    async def play(self, files) -> float:
        """One round. Gives the time at which this phone showed its table."""
        page = self._server.url + (await self._until(lambda state: state["seat"]))["seat"]
        await self.go_to(page, files)
        seated, poster = monotonic(), Poster(page)
        headers = "".join(f"{name}: {value}\r\n" for name, value in self._headers.items())
        hand, turn = [], 0
        while True:
            state = await self._until(
                lambda s, last=turn: (
                    s["phase"] == "finished" or (s["phase"] == "choosing" and s["turn"] > last)
                )
            )
            if state["phase"] == "finished":
                break
            hand, turn = hand or self._random.sample(range(1, CARDS + 1), CARDS), state["turn"]
            await asyncio.sleep(self._random.uniform(*THINKING_SECONDS))
            form = urlencode({"card": hand.pop(), "prompt": state["prompt"], "id": turn})
            sent = await poster.post(f"{urlsplit(page).path}actions/play", form, headers)
            self.taps.append((monotonic() - sent) * 1000)
        poster.close()
        while not self._socket.is_closed:
            await asyncio.sleep(0.1)
        await self.go_to(self.home)
        return seated

    async def _until(self, is_wanted):
        while True:
            self._has_news.clear()
            if self._socket.payload and is_wanted(
                state := json.loads(self._socket.payload)["state"]
            ):
                return state
            await self._has_news.wait()


async def heats(bench):
    """Blind Bid with nine cards, with the stage's console, overlay and page of tables open."""
    async with another_server(bench, "heats") as server:
        show = await new_show(server)
        await show.do("host", "abandon")
        ahead, files = await asyncio.to_thread(_files_of_a_table, server)
        party, players = Party(show.stage), []
        for number in range(PEOPLE):
            phone = guests.Phone().join(guests.listed(show.stage)["link"], f"Guest number {number}")
            players.append(player := Player(server, phone, number))
            await player.go_to(phone.url)
        clocks = {"bid_seconds": 20, "result_seconds": 4}
        await asyncio.to_thread(lambda: party.create(bench.size(3), options=clocks).ok(201))

        await asyncio.gather(*(each.go_to(each.home, ahead) for each in players))

        starts, late, watching = [], [], asyncio.create_task(_watch_the_tables(show))
        for number in range(bench.size(3)):
            playing = asyncio.gather(*(each.play(() if number else files) for each in players))
            pressed = monotonic()
            tables = (await asyncio.to_thread(party.next))["tables"]
            starts.append(max(await playing) - pressed)
            for table in tables:
                late += lateness(await asyncio.to_thread(server.api.audit, table["match"]))
        watching.cancel()

        taps = [ms for player in players for ms in player.taps]
        yield f"Round 1 is on {PEOPLE} phones in {starts[0]:.2f} s, with {len(files)} files each"
        yield f"The slowest later round is on them in {max(starts[1:]):.2f} s"
        yield f"{len(taps):,} taps: median {median(taps):.0f} ms, p99 {p99(taps):.0f} ms"
        yield f"{len(late):,} clocks: late by {median(late):.0f} ms, at most {max(late):.0f} ms"
        yield f"Memory with {PEOPLE // 2} tables: {megabytes(server):.0f} MB"
        show.screens.close()


def _files_of_a_table(server):
    """What Chromium fetches ahead, and what it still asks for when it first goes to a table."""
    party = Party(server.api.stage(), 3)
    party.do("sit_out", guest=party.create().ok(201)["standings"][0]["guest"])
    with chromium() as browser, browser.new_context(is_mobile=True, has_touch=True) as phone:
        page = phone.new_page()
        page.goto(guests.listed(party.stage)["link"])
        page.get_by_role("textbox").fill("A phone")
        page.get_by_role("button").tap()
        page.wait_for_url("**/guest/**")
        page.locator("#entrant > *").first.wait_for()
        page.wait_for_timeout(2000)  # as a room waits for the rules to be explained
        had = page.evaluate(_LOADED)
        ahead = [each["name"] for each in had if each["initiatorType"] == "fetch"]
        assert ahead
        party.do("sit_out", guest=party.heats()["standings"][1]["guest"])
        party.next()
        page.wait_for_url("**/play/**", wait_until="networkidle")
        had = page.evaluate(_LOADED)
        asked = [each["name"] for each in had if each["transferSize"]]
    party.do("close")
    paths = ([urlsplit(u).path for u in urls if "/static/" in u] for urls in (ahead, asked))
    return [list(dict.fromkeys(each)) for each in paths]


async def _watch_the_tables(show):
    with suppress(asyncio.CancelledError):
        while True:
            await asyncio.to_thread(show.host.open, f"{show.stage.links['host']}heats/")
            await asyncio.sleep(2)
