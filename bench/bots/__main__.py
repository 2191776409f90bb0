"""Play each game's table of pairings, and print it as Markdown. Exits 1 if a target is missed."""

import argparse
import importlib
import sys

from games import catalogue
from tests.support.arena import Pairing, play

HEADER = """\
| Player | Opponent | Score, 95% interval | Target | p99 decision |
|---|---|--:|--:|--:|"""


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.bots", description=__doc__)
    parser.add_argument("game", nargs="?", choices=catalogue(), help="default: every game")
    parser.add_argument("--games", type=int, default=1000, help="for each pairing (default: 1000)")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if args.games < 2:
        parser.error("--games must be at least 2, so that each player has both seats")
    names = [args.game] if args.game else list(catalogue())
    met = [report(name, args.games, args.seed) for name in names]
    return 0 if all(met) else 1


def report(name: str, games: int, seed: int) -> bool:
    """Print one game's table, and say whether every target was met."""
    game = catalogue()[name]
    module = importlib.import_module(f"bench.bots.{name.replace('-', '_')}")
    pairings: list[Pairing] = module.PAIRINGS
    print(f"\n{game.title}: {games:,} games a pairing, seed {seed}\n\n{HEADER}")
    all_met = True
    for pairing in pairings:
        result = play(game, pairing, games, seed)
        target = "" if pairing.target is None else f"{pairing.target:.0%}"
        if result.score < (pairing.target or 0):
            all_met = False
            target += " MISSED"
        print(
            f"| {pairing.player.name} | {pairing.opponent.name} "
            f"| {result.score:.1%} ± {100 * result.margin:.1f} | {target} "
            f"| {result.p99_ms:.1f} ms |",
            flush=True,
        )
    return all_met


if __name__ == "__main__":
    sys.exit(main())
