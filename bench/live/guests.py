"""A thousand guests who join, answer and are told their scores, as their phones' pages would."""

import asyncio
from random import Random
from statistics import median
from time import monotonic
from urllib.parse import urlencode, urlsplit

from bench.live.audience import Audience, Viewers
from bench.live.measures import another_server, compared, megabytes, new_show
from bench.live.wire import Poster
from tests.support.guests import Phone, listed

GUESTS = 1000
ANSWER_SECONDS = 5
TAP_SECONDS = 0.25
"""Between the stage's taps: faster than any two people."""
POINTS = {"red": 100, "blue": 100, "tie": 300}


class Guests(Viewers):
    async def join(self, count: int) -> float:
        began, self.phones, self.random = monotonic(), [], Random(1)
        for done in range(0, count, 8):
            names = (f"Guest number {n}" for n in range(done, min(count, done + 8)))
            self.phones += await asyncio.gather(*map(self._join, names))
        await self.screens.reach(1)
        return monotonic() - began

    async def answer(self, question: str, seconds: float) -> tuple[list[str], list[float]]:
        """Each at a random time, on a new connection. Their answers, and how long each waited."""
        answers = self.random.choices(list(POINTS), k=len(self.phones))

        async def send(phone: Phone, answer: str) -> float:
            await asyncio.sleep(self.random.uniform(0, seconds))
            poster, headers = (
                Poster(phone.url),
                "".join(f"{k}: {v}\r\n" for k, v in phone.headers.items()),
            )
            form = urlencode({"question": question, "answer": answer, "id": question})
            sent = await poster.post(f"{urlsplit(phone.url).path}actions/predict", form, headers)
            poster.close()
            return monotonic() - sent

        return answers, await asyncio.gather(*map(send, self.phones, answers))

    async def sizes(self) -> list[int]:
        return [socket.size for socket in self.screens.sockets]

    async def _join(self, name: str) -> Phone:
        phone = await asyncio.to_thread(Phone().join, self.url, name)
        await self.screens.add(f"{phone.url}socket?viewer=1", phone.headers["Cookie"])
        return phone


async def guests(bench):
    """On a server of its own, since another measure's viewers would count in its memory."""
    async with another_server(bench, "guests") as server:
        async for line in _play_along(bench, server):
            yield line


async def _play_along(bench, server):
    """In each turn of Blind Bet the seats raise by 1 while the room answers, and then show."""
    show, quiet = await new_show(server), await new_show(server)
    await show.do("host", "audience")
    room = Audience(listed(show.stage)["link"], Guests)
    yield f"{GUESTS:,} guests joined in {await room.ask('join', GUESTS):.1f} s"
    await bench.floor.seat_audience(GUESTS)

    waits, busy, calm, reveals, floors, owed = [], [], [], [], [], [0] * GUESTS
    for _ in range(bench.size(10)):
        await quiet.start("blind-bet")
        calm += await _raising(quiet, asyncio.sleep(ANSWER_SECONDS))
        await show.start("blind-bet", predict_seconds=None)
        question = show.stage.view()["audience"]["question"]["id"]
        answering = asyncio.ensure_future(room.ask("answer", question, ANSWER_SECONDS))
        busy += await _raising(show, answering)
        answers, waited = answering.result()
        waits += waited

        await show.do(show.stage.view()["to_act"], "call")
        await show.do("red", "play", card=5)
        await room.reach(show.version)
        await asyncio.sleep(1)
        show.audience = room
        reveal = await show.tap("blue", {"type": "play", "card": 5})
        show.audience = None
        reveal.sizes[3] = round(median(await room.ask("sizes")))  # the floor's viewers get this one
        reveals.append(reveal.viewers)
        floors.append((await bench.floor.tap_like(reveal)).viewers)
        result = show.stage.view()["history"][-1]["winner"] or "tie"
        owed = [
            had + POINTS[result] * (said == result) for had, said in zip(owed, answers, strict=True)
        ]

    points = {each["name"]: each["points"] for each in listed(show.stage)["guests"]}
    wrong = sum(points[f"Guest number {n}"] != due for n, due in enumerate(owed))
    yield (
        f"{len(waits):,} answers, {GUESTS:,} in each {ANSWER_SECONDS} s: {wrong} guests with wrong "
        f"points; acknowledged in {median(waits) * 1000:.0f} ms, slowest {max(waits) * 1000:.0f} ms"
    )
    yield compared("The stage's taps meanwhile, median", busy, calm, "quiet")
    yield compared(f"A reveal on {GUESTS:,} phones, with their scores", reveals, floors, "floor")
    yield f"Memory with {GUESTS:,} guests: {megabytes(server):.0f} MB"
    room.close()
    bench.floor.dismiss_audience()
    for each in (show, quiet):
        each.screens.close()


async def _raising(show, until) -> list[float]:
    """The time that each tap takes, until the awaitable is done."""
    until, taps, seat = asyncio.ensure_future(until), [], show.stage.view()["to_act"]
    while not (await asyncio.wait([until], timeout=TAP_SECONDS))[0]:
        if len(taps) < 26:  # after which a seat is all-in
            taps.append((await show.tap(seat, {"type": "bet", "amount": 1})).four)
            seat = "blue" if seat == "red" else "red"
    return taps
