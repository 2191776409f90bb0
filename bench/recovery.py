"""How long each fault takes to be noticed and to pass, in real browsers.

python -m bench.recovery [--rounds 10]
"""

import argparse
import time
from collections import defaultdict
from datetime import datetime
from random import Random
from statistics import median

from bench.soak import show
from tests.browser.chromium import chromium
from tests.browser.screens import Screens
from tests.faults.signs import health, reaches, stored
from tests.support.waiting import until
from tests.support.wifi import WiFi

CLOCK = 1.5

random = Random(1)
seconds = defaultdict(list)


def time_until(since, **conditions):
    """Polls all the conditions, and notes when each first holds."""
    while conditions:
        name = until(
            lambda: next((name for name, holds in conditions.items() if holds()), None), 60
        )
        seconds[name.replace("_", " ")].append(time.monotonic() - since)
        del conditions[name]


def has(page, selector):
    return lambda: page.locator(selector).count()


def lose_wifi(browser, server):
    with WiFi(server) as wifi, Screens(browser, wifi) as far, Screens(browser, server) as near:
        stage = server.api.stage()
        tablet, console = far.tablet(stage, "red"), near.console(stage)
        stage.start("blind-bid")
        until(has(console, ".lamp.red[data-state=connected]"))
        time.sleep(1 + random.random())
        with wifi.down():
            time_until(
                time.monotonic(),
                tablet_says_it_is_cut_off=has(tablet, "html[data-link=down]"),
                console_says_the_tablet_is_gone=has(
                    console, ".lamp.red:not([data-state=connected])"
                ),
            )
            stage.pick(1, 2)
            prompt = stage.do("host", "next")["prompt"]
            time.sleep(random.uniform(0, 5))
        present = f'html[data-link=up] [data-prompt="{prompt}"]'
        time_until(time.monotonic(), tablet_is_current_after_wifi_returns=has(tablet, present))


def crash(browser, server):
    with Screens(browser, server) as screens:
        tablet = screens.tablet(server.api.stage(), "red")
        server.process.kill()
        until(has(tablet, "html[data-link=down]"))
        began = time.monotonic()
        server.start()
        seconds["server starts again"].append(time.monotonic() - began)
        time_until(time.monotonic(), tablet_is_back_after_that=has(tablet, "html[data-link=up]"))


def kill_the_workers(servers):
    """Just before the deadline, which is the worst time: the task dies with them."""
    stage = servers[0].api.stage()
    stage.start("blind-bid", bid_seconds=CLOCK)
    time.sleep(CLOCK - random.uniform(0.1, 0.5))
    for server in servers:
        server.worker.kill()
    time_until(time.monotonic(), dead_worker_is_reported=lambda: not health(servers[0])["worker"])
    reaches(stage, phase="result")
    start, timeout = (
        datetime.fromisoformat(stage.entries(kind)[0]["at"]) for kind in ("start", "timeout")
    )
    seconds["clock is late with its worker killed"].append(
        (timeout - start).total_seconds() - CLOCK
    )
    for server in servers:
        server.revive()
    until(lambda: health(servers[0])["worker"])


def restart(postgres, server):
    stage = server.api.stage()
    postgres.kill()
    time.sleep(random.uniform(0, 8))
    postgres.start()
    time_until(
        time.monotonic(),
        tap_is_stored_after_PostgreSQL_returns=lambda: stored(stage, "host", "blank"),
    )
    time.sleep(2)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--rounds", type=int, default=10)
    rounds = range(parser.parse_args().rounds)
    with show(is_venue=False) as ([server], _), chromium() as browser:
        for _ in rounds:
            lose_wifi(browser, server)
            crash(browser, server)
    with show(is_venue=True) as (servers, victims):
        for _ in rounds:
            kill_the_workers(servers)
            restart(dict(victims)["PostgreSQL"], servers[0])
    print("median  worst")
    for name, times in seconds.items():
        print(f"{median(times):6.2f} {max(times):6.2f}  {name}")


if __name__ == "__main__":
    main()
