"""Normal's and Hard's pick in the decider: a high card goes where it changes the most."""

from random import Random

from games.blind_bet.bots.counting import in_sight, own_card
from games.blind_bet.view import View
from games.contract import Move
from games.seats import Seat, other

PIP = 0.06
"""Roughly what one more on an open card adds to the chance of taking a later turn."""


def pick(view: View, seat: Seat, moves: tuple[Move, ...], random: Random) -> Move:
    theirs, blind, own = view.seats[other(seat)].hand, in_sight(view, seat), own_card(view, seat)

    def worth(move: Move) -> float:
        assert move.card
        wins = sum(
            chance
            for card, chance in own.items()
            for their_pick in theirs
            if (card + move.card, card) > (blind + their_pick, blind)
        )
        return wins / len(theirs) - PIP * move.card

    # Shuffled, so that picks of equal worth are equally likely.
    return max(random.sample(moves, len(moves)), key=worth)
