"""Plays matches while it kills things at random, and compares the answers with the journal.

python -m bench.soak [--venue] [--matches 200] [--seed 1]
"""

import argparse
import signal
import time
from contextlib import ExitStack, contextmanager

from tests.soak.killing import soak, victims_of
from tests.support.servers import Server
from tests.support.services import postgres_and_redis, scratch_folder


@contextmanager
def show(is_venue):
    """The servers of a laptop or of a venue, and everything of theirs that can be killed."""
    with ExitStack() as stack:
        folder, victims = stack.enter_context(scratch_folder()), []
        env = {"SHOWRUNNER_DATA": str(folder / "data"), "DATABASE_URL": "", "REDIS_URL": ""}
        if is_venue:
            postgres, redis = stack.enter_context(postgres_and_redis())
            env |= {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
            victims = [("PostgreSQL", postgres), ("Redis", redis)]
        names = ("one", "two") if is_venue else ("one",)
        servers = [stack.enter_context(Server(folder / name, **env)) for name in names]
        for server in servers:
            stack.enter_context(server.tormented())
            victims += victims_of(server)
        yield servers, victims


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--venue", action="store_true", help="two servers, PostgreSQL and Redis")
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options, began = parser.parse_args(), time.monotonic()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with show(options.venue) as (servers, victims):
        counts = soak(servers, victims, options.matches, options.seed)
        for name, count in sorted(counts.items()):
            print(f"{count:7,}  {name}")
    print(f"{time.monotonic() - began:7,.0f}  seconds")


if __name__ == "__main__":
    main()
