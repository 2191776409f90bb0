"""Hard's mixture of bids: the equilibrium, adjusted to exploit the opponent's habits."""

from itertools import islice

import numpy as np

from games.blind_bid.habits import HABITS, Choice, by_rank, past_bids
from games.blind_bid.solver import matrices
from games.blind_bid.solver.matrices import Floats
from games.blind_bid.solver.position import Position
from games.blind_bid.solver.search import layers, payoffs
from games.blind_bid.view import View
from games.seats import Seat, other

EXACT_FROM = 5
"""Cards left."""
MOST_TRUST = 0.9
TIE_BREAK = 1e-6
"""Enough trust to choose among equilibria, and too little to leave them."""

SLIPS = np.array([0.04, 0.2, 0.55])
"""How often an opponent with a habit may bid at random instead."""
PRIOR = np.log([0.6, 0.08, *[0.32 / (len(HABITS) * len(SLIPS))] * (len(HABITS) * len(SLIPS))])
"""Before any bid: that the opponent plays soundly, at random, or by each habit with each slip."""
MEMORY = 0.95
"""The decay of a bid's evidence per round, so that a change of habit is noticed."""


def plan(view: View, seat: Seat) -> dict[int, float]:
    """How often to bid each card."""
    position = Position.of(view, seat)
    is_exact = len(position.mine) <= EXACT_FROM
    game = payoffs(list(islice(layers(position), None if is_exact else 1)))
    if np.ptp(game) < matrices.TOLERANCE:
        # Best play has decided the game, but the opponent may yet fall short of it.
        return _by_card(position, _sound(Choice.of(view, seat)))
    expected, trust = predict(view, other(seat))
    trust = min(trust, TIE_BREAK if is_exact else MOST_TRUST)
    # A restricted Nash response: they bid as expected this often, and otherwise as hurts most.
    leaning = (1 - trust) * game + trust * (game @ expected)[:, None]
    return _by_card(position, matrices.strategy(leaning))


def predict(view: View, seat: Seat) -> tuple[Floats, float]:
    """How often a seat bids each card if its play is unsound, and the chance that it is."""
    evidence = np.zeros_like(PRIOR)
    for choice, card in past_bids(view, seat):
        evidence = MEMORY * evidence + np.log(_styles(choice)[:, choice.hand.index(card)])
    belief = np.exp(PRIOR + evidence - evidence.max())
    unsound = belief[1:].sum()
    return belief[1:] @ _styles(Choice.of(view, seat))[1:] / unsound, unsound / belief.sum()


def _styles(choice: Choice) -> Floats:
    """How often each kind of opponent bids each card, in the order of `PRIOR`."""
    hand, cards = choice.hand, len(choice.hand)
    usual = np.equal.outer([habit(choice) for habit in HABITS], hand)
    slipping = np.multiply.outer(1 - SLIPS, usual) + SLIPS[:, None, None] / cards
    return np.vstack([_sound(choice), np.full(cards, 1 / cards), *slipping])


def _sound(choice: Choice) -> Floats:
    """Roughly how an equilibrium bids: spread widely, around the card that fits the pile."""
    cards = len(choice.hand)
    distance = (np.arange(cards) - choice.hand.index(by_rank(choice))) / cards
    weights: Floats = 0.2 + np.exp(-8 * distance**2)
    return weights / float(weights.sum())


def _by_card(position: Position, weights: Floats) -> dict[int, float]:
    return dict(zip(position.mine, weights.tolist(), strict=True))
