"""What chips and open cards are worth, as a chance of winning the match.

The turns to come are taken as a random walk of the chips, a little in the bot's favour. So the bot
avoids an even all-in while turns remain, protects a late lead, and gambles when behind at the end.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from games.blind_bet.bots.habits import Floats
from games.blind_bet.state import CHIPS

ALL_CHIPS = 2 * CHIPS
STACKS = np.arange(ALL_CHIPS + 1)

SWINGS = {1: 0.2, 2: 0.3, 4: 0.25, 12: 0.2, CHIPS: 0.05}
"""How often a turn moves this many chips: an ante, small bets, a penalty or bonus, an all-in."""
EDGE = 0.62
"""The share of turns that the bot expects to win."""
PIP = 0.6
"""What one more on the highest open card is worth, in chips."""
FADE = 0.8
"""A card's weight relative to the next higher card, which is likelier to decide a big pot."""


def match_chance(chips: Floats, cards_lead: Floats | float, turns_left: int) -> Floats:
    """With `chips` after this turn, and open cards worth `cards_lead` more than the opponent's."""
    is_over = (chips <= 0) | (chips >= ALL_CHIPS)
    worth = np.where(is_over, chips, np.clip(chips + cards_lead, 1, ALL_CHIPS - 1))
    return np.interp(worth, STACKS, _by_stack(turns_left))


def hand_worth(hand: Sequence[int], turns_left_in_round: int) -> float:
    """In chips. Only as many cards count as the round has turns for."""
    playable = sorted(hand, reverse=True)[:turns_left_in_round]
    return PIP * sum(card * FADE**place for place, card in enumerate(playable))


@cache
def _by_stack(turns_left: int) -> Floats:
    if not turns_left:
        return np.heaviside(STACKS - CHIPS, 0.5).astype(float)
    later = _by_stack(turns_left - 1)
    chances = np.zeros(len(STACKS))
    for swing, share in SWINGS.items():
        moved = np.minimum(swing, np.minimum(STACKS, ALL_CHIPS - STACKS))
        chances += share * (EDGE * later[STACKS + moved] + (1 - EDGE) * later[STACKS - moved])
    return chances
