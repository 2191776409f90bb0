"""Blind Bet's pairings, and the fixed strategies that its bots are measured against."""

from collections.abc import Callable
from random import Random

from games.blind_bet import GAME
from games.blind_bet.bots.counting import in_sight
from games.blind_bet.rules import CALL, FOLD
from games.blind_bet.view import View
from games.contract import LEVELS, Move
from games.seats import Seat, other
from tests.support.arena import RANDOM, Pairing, Player, bot

Betting = Callable[[View, Seat, tuple[Move, ...]], Move]
Picking = Callable[[View, Seat, tuple[Move, ...], Random], Move]

LOW = 4
SMALL_POT = 10


def all_in(view: View, seat: Seat, moves: tuple[Move, ...]) -> Move:
    bets = [move for move in moves if move.amount]
    return bets[-1] if bets else CALL


def low_or_one(view: View, seat: Seat, moves: tuple[Move, ...]) -> Move:
    """All-in on seeing 4 or less. Otherwise it opens with 1, and calls only 1."""
    if in_sight(view, seat) <= LOW:
        return all_in(view, seat, moves)
    owed = view.seats[other(seat)].bet - view.seats[seat].bet
    return {0: Move("bet", amount=1), 1: CALL}.get(owed, FOLD)


def low_or_out(view: View, seat: Seat, moves: tuple[Move, ...]) -> Move:
    """The same, but it folds where that would open with 1."""
    move = low_or_one(view, seat, moves)
    return FOLD if not view.wagers and in_sight(view, seat) > LOW else move


def highest(view: View, seat: Seat, moves: tuple[Move, ...], random: Random) -> Move:
    return moves[-1]


def thrifty(view: View, seat: Seat, moves: tuple[Move, ...], random: Random) -> Move:
    """Its lowest card for a small pot, and its highest for any other."""
    return moves[0] if view.pot < SMALL_POT and view.seats[seat].chips else moves[-1]


def fixed(name: str, betting: Betting, picking: Picking) -> Player:
    def strategy(view: View, seat: Seat, moves: tuple[Move, ...], random: Random) -> Move:
        if view.step == "betting":
            return betting(view, seat, moves)
        return picking(view, seat, moves, random)

    return Player(name, strategy)


EASY, NORMAL, HARD = (bot(GAME, level) for level in LEVELS)

PAIRINGS = [
    Pairing(HARD, RANDOM, 0.90),
    Pairing(HARD, fixed("All-in, highest card", all_in, highest), 0.75),
    Pairing(HARD, fixed("All-in, random card", all_in, RANDOM.strategy), 0.75),
    Pairing(HARD, fixed("Four or less, highest card", low_or_one, highest), 0.55),
    Pairing(HARD, fixed("Four or less, thrifty cards", low_or_one, thrifty), 0.55),
    Pairing(HARD, fixed("Four or less, never opens with 1", low_or_out, thrifty), 0.55),
    Pairing(HARD, NORMAL, 0.50),
    Pairing(HARD, EASY, 0.50),
    Pairing(NORMAL, EASY, 0.50),
    Pairing(EASY, RANDOM),
]
