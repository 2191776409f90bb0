"""Blind Bet's bots. Each decides from its seat's view alone, and remembers nothing."""

from random import Random

from games.blind_bet.bots import decider, simple
from games.blind_bet.view import View
from games.contract import Level, Move
from games.seats import Seat


def choose(view: View, seat: Seat, moves: tuple[Move, ...], level: Level, random: Random) -> Move:
    if level == "easy":
        return simple.easy(view, seat, moves, random)
    if view.is_decider:
        return decider.pick(view, seat, moves, random)
    if level == "normal":
        return simple.normal(view, seat, moves, random)
    # Only the process that runs Hard should pay for importing NumPy.
    from games.blind_bet.bots import hard

    return hard.choose(view, seat, moves, random)
