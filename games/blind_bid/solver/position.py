"""A position, cut down to what best play depends on, from the side of one seat.

It falls into two parts that change independently: the hands, of which only the order of the cards
matters, and the stakes.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from games.blind_bid.solver.matrices import Ints
from games.blind_bid.view import View
from games.seats import Seat, other


class Stakes(NamedTuple):
    left: tuple[int, ...]
    """What the unseen prizes are worth, before any gold."""
    gold_hidden: bool
    pile: int
    lead: int

    @property
    def reach(self) -> int:
        """The most by which the lead can still change."""
        sizes = list(map(abs, self.left))
        return abs(self.pile) + sum(sizes) + (max(sizes) if self.gold_hidden else 0)

    def draws(self) -> list[tuple["Stakes", float]]:
        """The stakes once the next prize has joined the pile, and how likely each is."""
        count = len(self.left)
        golden = 1 / count if self.gold_hidden else 0
        found = []
        for place, value in enumerate(self.left):
            left = self.left[:place] + self.left[place + 1 :]
            plain = Stakes(left, self.gold_hidden and count > 1, self.pile + value, self.lead)
            doubled = Stakes(left, False, self.pile + 2 * value, self.lead) if golden else plain
            found += [(plain, (1 - golden) / count), (doubled, golden / count)]
        return found

    def outcomes(self) -> list["Stakes"]:
        """The stakes after a lower, a level and a higher bid for the pile."""
        left, gold_hidden, pile, lead = self
        lost, won = (Stakes(left, gold_hidden, 0, lead + change) for change in (-pile, pile))
        return [stakes.simplified() for stakes in (lost, self, won)]

    def simplified(self) -> "Stakes":
        """Merges all stakes in which the lead can no longer be overturned, to save work."""
        if abs(self.lead) <= self.reach:
            return self
        return Stakes((0,) * len(self.left), False, 0, 1 if self.lead > 0 else -1)


@dataclass(frozen=True)
class Position:
    mine: tuple[int, ...]
    theirs: tuple[int, ...]
    stakes: Stakes
    face_up: bool
    """This round's prize is known, and already in the pile."""
    blind: bool

    @classmethod
    def of(cls, view: View, seat: Seat) -> Self:
        """Reads nothing about this round's bids, not even whether one is sealed."""
        me, opponent = view.seats[seat], view.seats[other(seat)]
        face_up = view.step == "choosing" and view.prize is not None
        stakes = Stakes(
            left=tuple(view.options.prize(number).value for number in view.prizes_left),
            gold_hidden=view.gold_hidden,
            pile=view.stake if face_up else view.carry,
            lead=me.score - opponent.score,
        )
        return cls(me.hand, opponent.hand, stakes, face_up, view.options.blind_prize)

    @property
    def hands(self) -> Ints:
        """The two hands as one row: for each of my cards, 2 for each it beats and 1 for a tie."""
        row = [sum((a > b) + (a >= b) for b in self.theirs) for a in self.mine]
        return np.array([row], dtype=np.int64)


def clashes(hands: Ints) -> Ints:
    """For each row of hands, each card of mine against each of theirs: -1, 0 or 1."""
    theirs = 2 * np.arange(hands.shape[1]) + 1
    signs: Ints = np.sign(hands[:, :, None] - theirs)
    return signs


def after_bids(hands: Ints) -> tuple[Ints, Ints]:
    """The distinct hands that a round can leave, and to which of them each pair of bids leads."""
    count, cards = hands.shape
    kept = np.nonzero(~np.eye(cards, dtype=bool))[1].reshape(cards, cards - 1)
    without_theirs = hands[:, :, None] - 1 - clashes(hands)
    left = without_theirs[:, kept].swapaxes(2, 3).reshape(count * cards**2, cards - 1)
    keys = left @ (2 * cards) ** np.arange(cards - 1)
    _, first, leads_to = np.unique(keys, return_index=True, return_inverse=True)
    return left[first], leads_to.reshape(count, cards, cards)
