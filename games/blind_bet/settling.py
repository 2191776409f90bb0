"""How a turn of Blind Bet ends: by a fold or a showdown."""

from dataclasses import replace
from typing import Literal

from games.blind_bet.state import (
    ANTE,
    BONUS,
    BONUS_CARDS,
    DECIDER_CARDS,
    PENALTY,
    PENALTY_CARDS,
    TURNS_A_ROUND,
    State,
    Turn,
)
from games.contract import Fact, reveal
from games.seats import SEATS, Pair, Seat, add, both, leader, other, spend


def fold(state: State, folder: Seat) -> tuple[State, list[Fact]]:
    assert state.blind
    penalty = min(PENALTY, state.chips[folder]) if state.blind[folder] in PENALTY_CARDS else 0
    return _settle(state, other(folder), "fold", penalty=penalty)


def showdown(state: State) -> tuple[State, list[Fact]]:
    played, blind = both(state.picked), state.blind
    assert played
    assert blind
    sums = Pair.of(lambda seat: blind[seat] + played[seat])
    state = replace(state, hands=spend(state.hands, played))
    winner = leader(sums) or (leader(blind) if state.is_decider else None)
    if winner is None:
        is_split = 0 in state.chips or state.is_last_turn
        return _settle(state, None, "split" if is_split else "level", sums)
    bonus = min(BONUS, state.chips[other(winner)]) if played[winner] in BONUS_CARDS else 0
    return _settle(state, winner, "showdown", sums, bonus=bonus)


def _settle(
    state: State,
    winner: Seat | None,
    reason: Literal["showdown", "fold", "level", "split"],
    sums: Pair[int] | None = None,
    *,
    penalty: int = 0,
    bonus: int = 0,
) -> tuple[State, list[Fact]]:
    assert state.blind
    assert state.opener
    chips = state.chips
    if winner:
        chips = add(
            add(chips, winner, state.pot + penalty + bonus), other(winner), -penalty - bonus
        )
    elif reason == "split":
        # Both seats put in the same, in this turn and in any that carried, so the pot is even.
        chips = Pair(chips.red + state.pot // 2, chips.blue + state.pot // 2)

    turn = Turn(
        round=state.round,
        turn=state.turn,
        opener=state.opener,
        wagers=state.wagers,
        blind=state.blind,
        played=both(state.picked),
        sums=sums,
        winner=winner,
        reason=reason,
        pot=state.pot,
        penalty=penalty,
        bonus=bonus,
        chips=chips,
    )
    settled = replace(
        state,
        step="finished" if _is_over(state, chips) else "result",
        deck=None if state.turn == TURNS_A_ROUND else state.deck,
        opener=winner or state.opener,
        to_act=None,
        chips=chips,
        pot=state.pot if reason == "level" else 0,
        seen=tuple(sorted((*state.seen, *state.blind))),
        history=(*state.history, turn),
    )
    facts = _facts(turn)
    if state.is_last_turn and settled.step == "result":
        facts.append(Fact("decider", {}))
    return settled, facts


def _is_over(state: State, chips: Pair[int]) -> bool:
    """Whether the match ends with this turn, which has left these chips."""
    if state.is_decider:
        turns_left = len(DECIDER_CARDS) - state.turn
        return abs(chips.red - chips.blue) > 2 * ANTE * turns_left
    if state.is_last_turn:
        return leader(chips) is not None or not state.options.decider
    return 0 in chips


def _facts(turn: Turn) -> list[Fact]:
    shown = [reveal("blind", turn.blind[seat], seat=seat) for seat in SEATS]
    if turn.played:
        shown += [reveal("played", turn.played[seat], seat=seat) for seat in SEATS]
    result = {
        "winner": turn.winner,
        "reason": turn.reason,
        "sums": dict(turn.sums.items()) if turn.sums else None,
        "pot": turn.pot,
        "penalty": turn.penalty,
        "bonus": turn.bonus,
        "chips": dict(turn.chips.items()),
    }
    return [*shown, Fact("result", result)]
