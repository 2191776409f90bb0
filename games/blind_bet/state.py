"""Blind Bet's constants, and the full state of a match, secrets included."""

from dataclasses import dataclass, field, replace
from typing import Literal

from games.seats import Pair, Seat

CHIPS = 30
ANTE = 1
OPEN_CARDS = tuple(range(1, 11))
BLIND_DECK = tuple(sorted([*range(1, 13)] * 2))
TURNS_A_ROUND = 10
BET_SIZES = (1, 3, 5)
PENALTY = 10
PENALTY_CARDS = (11, 12)
BONUS = 10
BONUS_CARDS = (1, 2)
DECIDER_CARDS = (4, 7, 10)
"""One for each of its turns. None of them earns the bonus."""
DECIDER_SET_ASIDE = tuple(sorted(set(BLIND_DECK)))
"""One of each number, so that two blind cards are never equal."""

Step = Literal["undealt", "betting", "choosing", "result", "finished"]


@dataclass(frozen=True)
class Options:
    card_ms: int | None = 20_000
    result_ms: int | None = 15_000
    bet_ms: int | None = None
    broadcast_cards: bool = False
    rounds: int = 2
    decider: bool = False


@dataclass(frozen=True)
class Wager:
    """One step of the betting."""

    seat: Seat
    type: Literal["bet", "raise", "call", "fold"]
    amount: int = 0
    """What a bet or raise added, or what a call matched."""
    all_in: bool = False

    def announced(self, matched: int) -> "Wager":
        """The wager as screens show it: an all-in raise includes the chips that it matched."""
        is_all_in_raise = self.all_in and self.type == "raise"
        return replace(self, amount=matched + self.amount) if is_all_in_raise else self


@dataclass(frozen=True)
class Turn:
    """A settled turn. All of it is public."""

    round: int
    turn: int
    opener: Seat
    wagers: tuple[Wager, ...]
    blind: Pair[int]
    played: Pair[int] | None
    sums: Pair[int] | None
    winner: Seat | None
    reason: Literal["showdown", "fold", "level", "split"]
    pot: int
    penalty: int
    bonus: int
    chips: Pair[int]
    """Once the turn was settled."""


@dataclass(frozen=True)
class State:
    options: Options
    step: Step = "undealt"
    number: int = 1
    """The turn, counted over both rounds. A decider counts as one more round."""
    deck: tuple[int, ...] | None = None
    """None until the shuffle that the next deal needs has come."""
    opener: Seat | None = None
    chips: Pair[int] = Pair(CHIPS, CHIPS)
    pot: int = 0
    hands: Pair[tuple[int, ...]] = Pair(OPEN_CARDS, OPEN_CARDS)
    seen: tuple[int, ...] = ()
    history: tuple[Turn, ...] = ()

    blind: Pair[int] | None = None
    to_act: Seat | None = None
    bets: Pair[int] = Pair(0, 0)
    wagers: tuple[Wager, ...] = ()
    picked: Pair[int | None] = Pair(None, None)

    before: "State | None" = field(default=None, compare=False, repr=False)
    """The state before the latest deal, which a void restores."""

    @property
    def round(self) -> int:
        return (self.number - 1) // TURNS_A_ROUND + 1

    @property
    def turn(self) -> int:
        return (self.number - 1) % TURNS_A_ROUND + 1

    @property
    def is_last_turn(self) -> bool:
        return self.number == self.options.rounds * TURNS_A_ROUND

    @property
    def is_decider(self) -> bool:
        return self.round > self.options.rounds

    @property
    def is_settled(self) -> bool:
        return self.step in ("result", "finished")
