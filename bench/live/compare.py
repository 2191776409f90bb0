"""python -m bench.live.compare CHECKOUT ...: a tap on each checkout in turn, and on the floor.

The machine's speed drifts by more than most changes gain, so separate runs cannot be compared.
"""

import asyncio
import os
import sys
from contextlib import ExitStack
from pathlib import Path

from bench.live.measures import compared, new_show
from bench.live.rigs import Floor, floor_server
from tests.support.servers import Server
from tests.support.services import scratch_folder

WARM_UP, TAPS = 40, 400


async def run(servers: dict[str, Server], floor_url: str) -> None:
    shows = {checkout: await new_show(server) for checkout, server in servers.items()}
    floor = await Floor(floor_url).open()
    times, floors = {checkout: [] for checkout in shows}, []
    for _ in range(WARM_UP + TAPS):
        for checkout, show in shows.items():
            tap = await show.any_tap()
            times[checkout].append(tap.four)
        floors.append((await floor.tap_like(tap)).four)
    for checkout, taken in times.items():
        print(compared(checkout, taken[WARM_UP:], floors[WARM_UP:], "floor"))


def main() -> None:
    os.environ |= {"DATABASE_URL": "", "REDIS_URL": ""}
    with ExitStack() as stack:
        folder = stack.enter_context(scratch_folder())
        servers = {
            checkout: stack.enter_context(Server(folder / str(number), cwd=Path(checkout)))
            for number, checkout in enumerate(sys.argv[1:])
        }
        asyncio.run(run(servers, stack.enter_context(floor_server(folder))))


if __name__ == "__main__":
    main()
