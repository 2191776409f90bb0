"""Easy and Normal: rules of thumb that never ask what the opponent's bets mean."""

from random import Random

from games.blind_bet.bots.counting import BLIND_CARDS, in_sight, own_card
from games.blind_bet.rules import CALL, FOLD
from games.blind_bet.state import BET_SIZES, PENALTY, PENALTY_CARDS
from games.blind_bet.view import View
from games.contract import Move
from games.seats import Seat, other

EASY_WHIMS = 0.3
NORMAL_BLUFFS = 0.1
NORMAL_BETS = ((0.9, None), (0.75, 5), (0.6, 3))
"""From this chance of winning, Normal adds this much. None is all-in."""


def easy(view: View, seat: Seat, moves: tuple[Move, ...], random: Random) -> Move:
    """Folds less often the lower the opponent's card is, and picks an open card at random."""
    if view.step == "choosing":
        return random.choice(moves)
    if random.random() < EASY_WHIMS:
        return random.choice([move for move in moves if (move.amount or 0) <= max(BET_SIZES)])
    is_scared = in_sight(view, seat) > max(random.choices(BLIND_CARDS, k=2))
    return FOLD if is_scared else _stay(moves)


def normal(view: View, seat: Seat, moves: tuple[Move, ...], random: Random) -> Move:
    """Counts the deck, bets by its chance of winning, and calls by the pot odds."""
    if view.step == "choosing":
        return _card_for_the_pot(view, seat, moves, random)
    mine, theirs = view.seats[seat], view.seats[other(seat)]
    own = own_card(view, seat)
    to_beat = in_sight(view, seat) + max(theirs.hand) - max(mine.hand)
    chance = sum(p for card, p in own.items() if card > to_beat) + own.get(to_beat, 0) / 2

    if not mine.bet:
        if random.random() < NORMAL_BLUFFS:
            return _add(moves, random.choice(BET_SIZES))
        for least, size in NORMAL_BETS:
            if chance >= least:
                return _add(moves, size)

    price = theirs.bet - mine.bet or min(BET_SIZES)
    penalty = min(PENALTY, mine.chips) * sum(own[card] for card in PENALTY_CARDS)
    # The more of its chips a call would risk, the more the bot discounts its chance.
    wary = chance ** (1 + price / mine.chips)
    return _stay(moves) if wary * (view.pot + price) - price > -penalty else FOLD


def _card_for_the_pot(view: View, seat: Seat, moves: tuple[Move, ...], random: Random) -> Move:
    """Picks a higher card when more of the bot's chips are in the pot."""
    staked = view.pot / (view.pot + view.seats[seat].chips)
    return random.choice(moves[min(int(2 * staked * len(moves)), len(moves) - 1) :])


def _stay(moves: tuple[Move, ...]) -> Move:
    """The cheapest way to stay in."""
    return CALL if CALL in moves else _add(moves, min(BET_SIZES))


def _add(moves: tuple[Move, ...], size: int | None) -> Move:
    """The largest bet up to `size`, or a call where nothing can be added."""
    bets = [move for move in moves if move.amount and move.amount <= (size or move.amount)]
    return bets[-1] if bets else CALL
