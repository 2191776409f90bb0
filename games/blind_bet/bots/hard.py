"""Hard: looks ahead to the end of the turn, against what it has learned of the opponent.

A *belief* gives each number a weight for being the bot's own blind card. It starts from the deck's
count, and every wager of the opponent's scales it. A *value* is a chance of winning the match,
summed over a belief, so the values of the opponent's replies simply add up.
"""

from dataclasses import dataclass
from random import Random

import numpy as np

from games.blind_bet import rules
from games.blind_bet.bots.counting import in_sight, own_card
from games.blind_bet.bots.habits import CARDS, Floats, Habits, Reply
from games.blind_bet.bots.picks import Picks
from games.blind_bet.bots.worth import hand_worth, match_chance
from games.blind_bet.state import (
    BONUS,
    BONUS_CARDS,
    PENALTY,
    PENALTY_CARDS,
    TURNS_A_ROUND,
    Wager,
)
from games.blind_bet.view import View
from games.contract import Move
from games.seats import Pair, Seat, add, other

TEMPERATURE = 0.003
"""A move that is worth this much less than another is made e times less often."""
USUAL_RAISE = 3
IS_PENALTY_CARD = np.isin(CARDS, PENALTY_CARDS).astype(float)


def choose(view: View, seat: Seat, moves: tuple[Move, ...], random: Random) -> Move:
    values = Lookahead(view, seat).values(moves)
    weights = np.exp((values - values.max()) / TEMPERATURE)
    return random.choices(moves, weights.tolist())[0]


@dataclass(frozen=True)
class Stakes:
    chips: Pair[int]
    bets: Pair[int]
    pot: int

    def cap(self, seat: Seat) -> int:
        return rules.cap(self.chips, self.bets, seat)

    def after(self, seat: Seat, added: int = 0) -> "Stakes":
        """The stakes after `seat` matches the bet and raises by `added`."""
        paid = rules.owed(self.bets, seat) + added
        return Stakes(add(self.chips, seat, -paid), add(self.bets, seat, paid), self.pot + paid)


class Lookahead:
    def __init__(self, view: View, seat: Seat) -> None:
        self.view, self.me, self.them = view, seat, other(seat)
        self.habits = Habits(view.history, self.them)
        self.picks = Picks(view.history, self.them)
        self.in_sight = in_sight(view, seat)
        left_in_round = TURNS_A_ROUND - view.turn
        self.turns_left = left_in_round + TURNS_A_ROUND * (view.options.rounds - view.round)

        mine, theirs = view.seats[self.me].hand, view.seats[self.them].hand
        self.cards_lead = hand_worth(mine, left_in_round) - hand_worth(theirs, left_in_round)
        # A showdown has three axes: the bot's pick, its blind card, and the opponent's pick.
        self.my_pick, blind, self.their_pick = np.ix_(np.array(mine), CARDS, np.array(theirs))
        self.margin = blind + self.my_pick - self.in_sight - self.their_pick
        self.cards_lead_after = np.subtract.outer(
            _worth_without_each(mine, left_in_round), _worth_without_each(theirs, left_in_round)
        )[:, None, :]

    def values(self, moves: tuple[Move, ...]) -> Floats:
        """The chance of winning the match after each move."""
        seats = self.view.seats
        chips, bets = Pair.of(lambda s: seats[s].chips), Pair.of(lambda s: seats[s].bet)
        stakes = Stakes(chips, bets, self.view.pot)
        belief = np.array(list(own_card(self.view, self.me).values()))
        belief *= self.habits.likelihood(self.view.wagers)
        belief /= belief.sum()
        if self.view.step == "choosing":
            return self._showdown(stakes, belief)
        return np.array([self._wager(move, stakes, belief) for move in moves])

    def _wager(self, move: Move, stakes: Stakes, belief: Floats) -> float:
        if move.amount:
            return self._bet(move.amount, stakes, belief)
        if move == rules.CALL:
            return float(self._showdown(stakes.after(self.me), belief).max())
        chips = stakes.chips[self.me]
        return self._fold(chips - min(PENALTY, chips) * IS_PENALTY_CARD, belief)

    def _bet(self, amount: int, stakes: Stakes, belief: Floats) -> float:
        bet = Wager(self.me, "bet", amount, all_in=amount == stakes.cap(self.me))
        stakes = stakes.after(self.me, amount)
        replies = self.habits.replies_to(bet).items()
        return sum(self._reply(reply, stakes, belief * chances) for reply, chances in replies)

    def _reply(self, reply: Reply, stakes: Stakes, belief: Floats) -> float:
        if reply is Reply.FOLD:
            penalty = min(PENALTY, stakes.chips[self.them]) * (self.in_sight in PENALTY_CARDS)
            chips = stakes.chips[self.me] + stakes.pot + penalty
            return self._fold(np.full(len(CARDS), chips), belief)
        if reply is Reply.STAY:
            return float(self._showdown(stakes.after(self.them), belief).max())
        cap = stakes.cap(self.them)
        raised = stakes.after(self.them, cap if reply is Reply.SHOVE else min(USUAL_RAISE, cap))
        # The search ends here: it plans no second raise of its own.
        return max(self._wager(move, raised, belief) for move in (rules.CALL, rules.FOLD))

    def _fold(self, chips: Floats, belief: Floats) -> float:
        return float(match_chance(chips, self.cards_lead, self.turns_left) @ belief)

    def _showdown(self, stakes: Stakes, belief: Floats) -> Floats:
        """The value of each of the bot's open cards. A level pot counts as shared."""
        mine, theirs = stakes.chips[self.me], stakes.chips[self.them]
        won = mine + stakes.pot + min(BONUS, theirs) * (self.my_pick <= max(BONUS_CARDS))
        lost = mine - min(BONUS, mine) * (self.their_pick <= max(BONUS_CARDS))
        level = mine + stakes.pot / 2
        chips = np.where(self.margin > 0, won, np.where(self.margin < 0, lost, level))
        chances = match_chance(chips, self.cards_lead_after, self.turns_left)
        picks = self.picks.chances(self.their_pick.size, stakes.pot)
        values: Floats = (chances * picks).sum(axis=2) @ belief
        return values


def _worth_without_each(hand: tuple[int, ...], turns: int) -> list[float]:
    return [hand_worth([card for card in hand if card != spent], turns) for spent in hand]
