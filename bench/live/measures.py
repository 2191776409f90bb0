"""Each measure takes the running bench, and yields its lines of the report."""

import asyncio
import re
import subprocess
import sys
from contextlib import asynccontextmanager
from datetime import datetime
from pathlib import Path
from statistics import median
from time import monotonic

from bench.live.rigs import Show
from bench.live.wire import Screens
from tests.browser.chromium import chromium
from tests.support.phones import files_of_a_phone
from tests.support.servers import Server
from tests.support.sockets import Visitor
from tests.support.waiting import until


def p99(values):
    return sorted(values)[round(0.99 * (len(values) - 1))]


def compared(what, ours, theirs, against, of=median):
    mine, other = of(ours), of(theirs)
    return f"{what}: {mine:.1f} ms; {against} {other:.1f} ms; {mine / other:.2f}x"


def megabytes(server):
    """The resident memory of `serve` itself. Linux only."""
    status = Path(f"/proc/{server.process.popen.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024


@asynccontextmanager
async def another_server(bench, name):
    """Started and stopped on a thread, since screens that stop answering heartbeats are dropped."""
    server = Server(bench.folder / name)
    await asyncio.to_thread(server.__enter__)
    try:
        await asyncio.to_thread(lambda: server.api)
        yield server
    finally:
        await asyncio.to_thread(server.__exit__)


async def new_show(server):
    if not hasattr(server, "host"):
        server.host = Visitor()
        server.host.open(server.sign_in_link)
    return await Show(server, server.host).open()


async def interleaved(bench, taps):
    pairs = []
    for _ in range(taps):
        real = await bench.show.any_tap()
        pairs.append((real, await bench.floor.tap_like(real)))
    return zip(*pairs, strict=True)


async def tap(bench):
    ours, floor = await interleaved(bench, bench.size(400))
    sizes = [round(median(each.sizes[n] for each in ours)) for n in range(4)]
    ours, floor = [each.four for each in ours], [each.four for each in floor]
    yield compared("A tap on four screens, median", ours, floor, "floor")
    yield compared("A tap on four screens, p99", ours, floor, "floor", p99)
    yield f"Median frames of console, tablets and overlay: {sizes} bytes"


async def full_house(bench, viewers=1000, taps=150):
    # A second stage with no viewers, tapped in turn, so that both see the same machine.
    alone, empty = [], await new_show(bench.server)
    for rig in (bench.show, bench.floor):
        await rig.seat_audience(viewers)
    ours, floor = [], []
    for _ in range(bench.size(taps)):
        (real,), (bare,) = await interleaved(bench, 1)
        ours.append(real)
        floor.append(bare)
        alone.append((await empty.any_tap()).four)
    four, floors = [each.four for each in ours], [each.viewers for each in floor]
    yield compared(f"The four with {viewers:,} viewers", four, alone, "with none")
    yield compared(f"The four with {viewers:,} viewers", four, floors, "floor for all")
    yield compared(f"All {viewers:,} viewers", [each.viewers for each in ours], floors, "floor")
    yield f"Memory with {viewers:,} viewers: {megabytes(bench.server):.0f} MB"
    empty.screens.close()
    for rig in (bench.show, bench.floor):
        rig.dismiss_audience()


async def arena(bench):
    async for line in full_house(bench, 10_000, 15):
        yield line


async def meanwhile(show, happening):
    """The stage's taps while something happens to its audience, and what that came to."""
    task, taps = asyncio.ensure_future(happening), []
    audience, show.audience = show.audience, None
    while not task.done():
        taps.append((await show.any_tap()).four)
    show.audience = audience
    return taps, await task


async def reconnect(bench):
    show, taps, times = bench.show, [], []
    await show.seat_audience(1000)
    for _ in range(bench.size(5)):
        during, seconds = await meanwhile(show, show.audience.arrive(1000, show.version))
        taps += during
        times.append(seconds)
    yield (
        f"1,000 viewers reconnecting: all current in {max(times):.1f} s at worst; "
        f"{len(taps)} taps meanwhile, median {median(taps):.0f} ms, slowest {max(taps):.0f} ms"
    )
    yield f"Memory after that: {megabytes(bench.server):.0f} MB"
    await show.seat_audience(10)
    taps, seconds = await meanwhile(show, show.audience.stall_one())
    yield f"A stalled viewer: dropped in {seconds:.0f} s; taps meanwhile {median(taps):.1f} ms"
    show.dismiss_audience()


async def rush(bench, phones=300):
    """Every other tap opens a new connection, which waits behind the phones' to be accepted."""
    show = await new_show(bench.server)
    link, logo = show.stage.links["house"], [sys.executable, "-m", "bench.live.logo", show.stage.id]
    await asyncio.to_thread(subprocess.check_call, logo, env=bench.server.env)
    await show.start("blind-bet")
    files = await asyncio.to_thread(_files_of_a_phone, link)
    taps, times = [], []
    show.reconnects = True
    for _ in range(bench.size(5)):
        await show.seat_audience(1)
        during, (seconds, size) = await meanwhile(show, show.audience.rush(phones, link, files))
        show.dismiss_audience()
        taps += during
        times.append(seconds)
    show.screens.close()
    yield (
        f"{phones} phones arriving, with {len(files) + 1} requests and {size / 1000:.0f} KB each: "
        f"all current in {max(times):.1f} s at worst; {len(taps)} taps meanwhile, "
        f"median {median(taps):.0f} ms, slowest {max(taps):.0f} ms"
    )


def _files_of_a_phone(link):
    with chromium() as browser:
        return files_of_a_phone(browser, link)


async def busy(bench):
    """Each on a server that has just started, beside two processes that never rest."""
    spin = [sys.executable, "-c", "import time\nwhile time.process_time() < 120: pass"]
    for what, wait in (("bot move, past its pause", _bot_move), ("hint", _hint), ("odds", _odds)):
        async with another_server(bench, f"busy{wait.__name__}") as server:
            hogs = [subprocess.Popen(spin) for _ in range(2)]
            try:
                seconds = await asyncio.to_thread(wait, server.api.stage())
            finally:
                for hog in hogs:
                    hog.kill()
                    hog.wait()
        yield f"Beside two busy processes, the first {what}: {seconds:.2f} s"


def _bot_move(stage):
    view = stage.start("blind-bid", blue={"bot": "hard"})
    began = monotonic()
    until(lambda: stage.view()["seats"]["blue"]["locked"])
    return monotonic() - began - view["options"]["bot_seconds"]


def _hint(stage):
    stage.start("blind-bid", blue={"bot": "hard"})
    began = monotonic()
    stage.do("red", "hint")
    return monotonic() - began


def _odds(stage):
    stage.start("blind-bid")
    began = monotonic()
    until(lambda: stage.view("broadcast")["win_chance"])
    return monotonic() - began


async def long_match(bench):
    """Red takes games 1, 3 and 5. The same three taps are timed in the first and last rounds."""
    show, first, last = bench.show, [], []
    cards = list(range(1, 14))
    for _ in range(bench.size(8)):
        await show.start("blind-bid", best_of=5, golden=False)
        for game in range(5):
            winner, loser = ("red", "blue") if game % 2 == 0 else ("blue", "red")
            for low in cards:
                bids = [(winner, low % 13 + 1), (loser, low)]
                timed = {(0, 1): first, (4, 13): last}.get((game, low))
                for seat, card in bids:
                    if timed is None:
                        await show.do(seat, "play", card=card)
                    else:
                        timed.append((await show.tap(seat, {"type": "play", "card": card})).four)
                if timed is not last:
                    await show.do("host", "next")
    for name, part in (("first bid", slice(0, None, 2)), ("revealing bid", slice(1, None, 2))):
        yield compared(f"A best-of-5's last round, {name}", last[part], first[part], "first round")


async def archive(bench):
    stored = 10_000
    async with another_server(bench, "archive") as full, another_server(bench, "new") as new:
        stage = full.api.stage()
        stage.start("blind-bid")
        await asyncio.to_thread(stage.play_out)
        command = [sys.executable, "-m", "bench.live.archive", str(stored)]
        filled = await asyncio.to_thread(subprocess.check_output, command, env=full.env)
        shows, taps = [await new_show(full), await new_show(new)], ([], [])
        for _ in range(bench.size(150)):
            for show, times in zip(shows, taps, strict=True):
                times.append((await show.any_tap()).four)
        what = f"A tap with {stored:,} matches ({int(filled):,} entries) stored"
        yield compared(what, *taps, "with none")
        for show in shows:
            show.screens.close()


async def clocks(bench):
    """Hard plays Hard on 50 stages, each with a house and a broadcast overlay, and so with odds."""
    stages, screens, hard = [], Screens(), {"bot": "hard"}
    for number in range(50):
        stage = await asyncio.to_thread(bench.server.api.stage)
        for role in ("house", "broadcast"):
            await screens.add(f"{stage.links[role]}socket")
        game, options = ("blind-bid", {"best_of": 5}) if number % 2 else ("blind-bet", {})
        await asyncio.to_thread(stage.start, game, hard, hard, result_seconds=4, **options)
        stages.append(stage)
        await asyncio.sleep(0.1)
    await asyncio.sleep(bench.size(60))
    late = [ms for stage in stages for ms in await asyncio.to_thread(_lateness, stage)]
    screens.close()
    yield (
        f"A clock's lateness with 50 stages: median {median(late):.0f} ms, p99 {p99(late):.0f} ms, "
        f"of {len(late)} clocks"
    )


def _lateness(stage):
    stage.entries("timeout")
    return lateness(stage.audit())


def lateness(export):
    """Of each result's clock of four seconds, in milliseconds."""
    late, began = [], None
    for entry in export["entries"]:
        at = datetime.fromisoformat(entry["at"]).timestamp() * 1000
        if entry["kind"] == "result":
            began = at
        elif entry["actor"] == "clock":
            late.append(at - began - 4000)
    return late


async def memory(bench):
    """On a new server, with the four screens attached."""
    async with another_server(bench, "memory") as server:
        show, readings, matches = await new_show(server), [], bench.size(500)
        await asyncio.to_thread(show.stage.play_out)
        for number in range(1, matches + 1):
            game, options = ("blind-bid", {"cards": 9}) if number % 2 else ("blind-bet", {})
            show.stage.start(game, **options)
            await asyncio.to_thread(show.stage.play_out, number)
            if number % max(1, matches // 5) == 0:
                readings.append(f"{megabytes(server):.0f} MB at {number}")
        show.screens.close()
    yield f"Memory over {matches} matches: {', '.join(readings)}"


MEASURES = {
    each.__name__: each
    for each in (tap, long_match, clocks, busy, full_house, reconnect, rush, arena, archive, memory)
}
