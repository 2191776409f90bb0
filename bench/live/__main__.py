"""python -m bench.live [--venue] [--scale S] [MEASURE ...]"""

import argparse
import asyncio
import gc
import os
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from bench.live import measures
from bench.live.guests import guests
from bench.live.heats import heats
from bench.live.measures import interleaved, new_show
from bench.live.rigs import Floor, Show, floor_server
from tests.support.servers import Server
from tests.support.services import postgres_and_redis, scratch_folder

MEASURES = {**measures.MEASURES, "guests": guests, "heats": heats}
LONGEST_SECONDS = 900
"""For any one measure."""


@dataclass
class Bench:
    folder: Path
    scale: float
    server: Server
    show: Show
    floor: Floor

    def size(self, full: int) -> int:
        return max(2, round(full * self.scale))


async def run(options, folder: Path, server: Server, floor_url: str) -> None:
    bench = Bench(
        folder, options.scale, server, await new_show(server), await Floor(floor_url).open()
    )
    await interleaved(bench, 40)  # to load every template and fill every cache
    for name in options.measures or MEASURES:
        async with asyncio.timeout(LONGEST_SECONDS):
            async for line in MEASURES[name](bench):
                print(line, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help=", ".join(MEASURES))
    parser.add_argument("--venue", action="store_true", help="on its own PostgreSQL and Redis")
    parser.add_argument("--scale", type=float, default=1, help="0.2 takes a fifth of the samples")
    options = parser.parse_args()
    if unknown := set(options.measures) - MEASURES.keys():
        parser.error(f"there is no measure {min(unknown)}")

    with ExitStack() as stack:
        os.environ |= {"DATABASE_URL": "", "REDIS_URL": ""}
        if options.venue:
            postgres, redis = stack.enter_context(postgres_and_redis())
            os.environ |= {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        folder = stack.enter_context(scratch_folder())
        server = stack.enter_context(Server(folder / "show"))
        gc.freeze()
        asyncio.run(run(options, folder, server, stack.enter_context(floor_server(folder))))


if __name__ == "__main__":
    main()
