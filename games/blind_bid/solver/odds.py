"""Red's chance of winning. Depth depends on a position's size, not on a timer, so it repeats."""

from collections.abc import Iterable
from itertools import islice

from games.blind_bid.solver.position import Position
from games.blind_bid.solver.search import Layer, chance, layers
from games.blind_bid.view import View
from games.contract import Odds

EXACT_SIZE = 90_000_000
"""In the units of `Layer.size`: under a second on one core."""
ESTIMATE_SIZE = 15_000_000
MOST_CARDS_EXACT = 8
"""With more, even laying out the rounds to learn their size takes too long."""
MOST_ROUNDS_AHEAD = 2


def red_chance(view: View) -> Odds:
    position = Position.of(view, "red")
    cards, stakes = len(position.mine), position.stakes
    if abs(stakes.lead) > stakes.reach:
        return Odds(float(stakes.lead > 0), exact=True)
    if cards <= MOST_CARDS_EXACT and len(ahead := _within(EXACT_SIZE, layers(position))) == cards:
        return Odds(round(chance(ahead), 9), exact=True)
    return Odds(round(estimated(position), 9), exact=False)


def estimated(position: Position) -> float:
    """Best play for a round or two, and an estimate of what that leaves."""
    return chance(_within(ESTIMATE_SIZE, islice(layers(position), MOST_ROUNDS_AHEAD)))


def _within(size: int, rounds: Iterable[Layer]) -> list[Layer]:
    ahead = []
    for layer in rounds:
        size -= layer.size
        if size < 0:
            break
        ahead.append(layer)
    return ahead
