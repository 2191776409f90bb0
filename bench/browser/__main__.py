"""python -m bench.browser [--turns N] [MEASURE ...]"""

import argparse

from bench.browser.matches import DEALS
from bench.browser.reveals import reveals
from bench.browser.taps import taps
from bench.soak import show
from tests.browser.chromium import chromium

MEASURES = {"taps": taps, "reveals": reveals}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help=", ".join(MEASURES))
    parser.add_argument("--turns", type=int, choices=range(1, 9), default=3, help="of each game")
    options = parser.parse_args()
    if unknown := set(options.measures) - MEASURES.keys():
        parser.error(f"there is no measure {min(unknown)}")

    with show(is_venue=False) as ([server], _), chromium() as browser:
        for name in options.measures or MEASURES:
            for game in DEALS:
                for line in MEASURES[name](browser, server, game, options.turns):
                    print(f"{game}: {line}", flush=True)


if __name__ == "__main__":
    main()
