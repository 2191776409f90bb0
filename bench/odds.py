"""Time Blind Bid's odds, and measure the estimate against exact values. Prints Markdown."""

import argparse
import statistics
import time
from random import Random
from typing import Any

from bench.positions import played_to
from games.blind_bid.solver.odds import estimated, red_chance
from games.blind_bid.solver.position import Position
from games.blind_bid.solver.search import chance, layers
from games.blind_bid.view import View

OPTIONS: dict[str, dict[str, Any]] = {
    "Default": {},
    "Minus cards, blind prize": {"minus": True, "blind_prize": True},
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.odds", description=__doc__)
    parser.add_argument("--positions", type=int, default=40, help="for each row (default: 40)")
    parser.add_argument("--deepest", type=int, default=8, help="most cards to solve (default: 8)")
    parser.add_argument("--seed", type=int, default=2)
    args = parser.parse_args()
    random = Random(args.seed)

    print("| Options | Cards left | Exact | Median | Slowest |\n|---|--:|--:|--:|--:|")
    for name, options in OPTIONS.items():
        for cards in (5, 6, 7, 8, 9, 13):
            views = [undecided(cards, random, options) for _ in range(args.positions)]
            print(f"| {name} | {cards} | {timings(views)} |", flush=True)

    print("\n| Options | Cards left | Positions | Mean error | Largest |\n|---|--:|--:|--:|--:|")
    for name, options in OPTIONS.items():
        for cards in range(7, args.deepest + 1):
            # Each further card makes an exact value several times slower.
            count = max(1, args.positions // 2 ** (cards - 7))
            views = [undecided(cards, random, options) for _ in range(count)]
            print(f"| {name} | {cards} | {count} | {errors(views)} |", flush=True)


def undecided(cards: int, random: Random, options: dict[str, Any]) -> View:
    while True:
        view = played_to(cards, ("normal", "hard"), random, **options)
        stakes = Position.of(view, "red").stakes
        if abs(stakes.lead) <= stakes.reach:
            return view


def timings(views: list[View]) -> str:
    exact, ms = 0, []
    for view in views:
        started = time.process_time()
        exact += red_chance(view).exact
        ms.append(1000 * (time.process_time() - started))
    return f"{exact / len(views):.0%} | {statistics.median(ms):.0f} ms | {max(ms):.0f} ms"


def errors(views: list[View]) -> str:
    positions = [Position.of(view, "red") for view in views]
    points = [100 * abs(estimated(each) - chance(list(layers(each)))) for each in positions]
    return f"{statistics.fmean(points):.1f} | {max(points):.1f}"


if __name__ == "__main__":
    main()
