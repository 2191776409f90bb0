"""What each role may know of a Blind Bet match."""

from collections import Counter
from dataclasses import dataclass, field

from games.blind_bet.rules import may_see_blind
from games.blind_bet.state import (
    BLIND_DECK,
    OPEN_CARDS,
    TURNS_A_ROUND,
    Options,
    State,
    Step,
    Turn,
    Wager,
)
from games.seats import Pair, Role, Seat, leader


@dataclass(frozen=True)
class SeatView:
    hand: tuple[int, ...]
    locked: bool
    played: int | None
    chips: int
    bet: int
    blind: int | None

    @property
    def cards(self) -> list[tuple[int, bool]]:
        """Every open card, and whether it is spent."""
        return [(card, card not in self.hand) for card in OPEN_CARDS]


@dataclass(frozen=True)
class Shares:
    """Over all pairs of unused open cards, how many Red wins, ties and loses."""

    red: int
    level: int
    blue: int
    decided: bool
    """Every pair gives the same result."""


@dataclass(frozen=True)
class View:
    options: Options
    step: Step
    round: int
    turn: int
    pot: int
    to_act: Seat | None
    wagers: tuple[Wager, ...]
    seen: tuple[int, ...]
    seats: Pair[SeatView]
    history: tuple[Turn, ...] = field(hash=False)
    shares: Shares | None

    @property
    def result(self) -> Turn | None:
        """The turn on the table, once it is settled."""
        return self.history[-1] if self.step in ("result", "finished") else None

    @property
    def is_decider(self) -> bool:
        return self.round > self.options.rounds

    @property
    def is_decider_next(self) -> bool:
        is_last_turn = (self.round, self.turn) == (self.options.rounds, TURNS_A_ROUND)
        return is_last_turn and self.step == "result"

    @property
    def announced(self) -> tuple[Wager, ...]:
        """The wagers as screens show them. Each first matches the previous wager's amount."""
        matched = (0, *(wager.amount for wager in self.wagers))
        return tuple(map(Wager.announced, self.wagers, matched))

    @property
    def tracker(self) -> list[tuple[int, int]]:
        """Each number of the blind deck, and how many of its copies everyone has seen."""
        return [(card, self.seen.count(card)) for card in sorted(set(BLIND_DECK))]


def view(state: State, role: Role) -> View:
    seats = Pair.of(lambda seat: _seat(state, seat, role))
    return View(
        options=state.options,
        step=state.step,
        round=state.round,
        turn=state.turn,
        pot=state.pot,
        to_act=state.to_act,
        wagers=state.wagers,
        seen=state.seen,
        seats=seats,
        history=state.history,
        shares=None if state.is_settled else _shares(seats, state.is_decider),
    )


def _seat(state: State, seat: Seat, role: Role) -> SeatView:
    sees_blind = state.is_settled or role in may_see_blind(state, seat)
    sees_pick = state.is_settled or role == seat
    return SeatView(
        hand=state.hands[seat],
        locked=state.picked[seat] is not None,
        played=state.picked[seat] if sees_pick else None,
        chips=state.chips[seat],
        bet=state.bets[seat],
        blind=state.blind[seat] if state.blind and sees_blind else None,
    )


def _shares(seats: Pair[SeatView], is_decider: bool) -> Shares | None:
    """Worked out from the view, so it cannot tell a role more than the view does."""
    red, blue = seats
    if red.blind is None or blue.blind is None:
        return None
    on_equal_sums = leader(Pair(red.blind, blue.blind)) if is_decider else None
    wins = Counter(
        leader(Pair(red.blind + ours, blue.blind + theirs)) or on_equal_sums
        for ours in red.hand
        for theirs in blue.hand
    )
    return Shares(wins["red"], wins[None], wins["blue"], decided=len(wins) == 1)
