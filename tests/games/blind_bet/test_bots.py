import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

from games.blind_bet import GAME
from games.blind_bet.bots.counting import own_card
from games.blind_bet.bots.habits import Habits, Reply
from games.blind_bet.bots.picks import Picks
from games.blind_bet.rules import CALL, FOLD
from games.contract import LEVELS, Move
from games.seats import other
from games.table import Table
from tests.games.blind_bet.tables import (
    chips,
    dealt,
    level_until,
    offered,
    show_down,
    wager,
)
from tests.support.arena import Pairing, bot, play


def decide(state, seat, level, seed):
    moves = GAME.rules.prompt(state).moves[seat]
    return GAME.bot(GAME.rules.view(state, seat), seat, moves, level, Random(seed))


def choices(table, seat, level="hard", tries=40):
    return Counter(decide(table.state, seat, level, seed) for seed in range(tries))


def decisions(matches):
    """Each state and seat to move in matches of random play, with few all-ins to cut them short."""
    for seed in range(matches):
        table, random = Table(GAME, seed, rounds=1 + seed % 2), Random(seed)
        while not table.outcome:
            for seat, moves in table.prompt.moves.items():
                yield table.state, seat
                weights = [1 / (move.amount or 1) for move in moves]
                table.move(seat, random.choices(moves, weights)[0])
            if table.prompt.cue:
                table.next()


def with_other_secrets(state, seat, random):
    """The same to `seat`, with its own card, the deck and the opponent's pick drawn again."""
    hidden = [state.blind[seat], *state.deck]
    own, *deck = random.sample(hidden, len(hidden))
    picked = state.picked[other(seat)] and random.choice(state.hands[other(seat)])
    return replace(
        state,
        blind=state.blind.put(seat, own),
        deck=tuple(deck),
        picked=state.picked.put(other(seat), picked),
    )


@pytest.mark.parametrize("level", LEVELS)
def test_a_bots_move_is_legal_and_the_same_whatever_is_hidden_from_it(level):
    random = Random(0)
    for seed, (state, seat) in enumerate(decisions(matches=8)):
        move = decide(state, seat, level, seed)
        assert move in GAME.rules.prompt(state).moves[seat]
        assert move == decide(with_other_secrets(state, seat, random), seat, level, seed)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("red_chips", [1, 2, 3, 57, 58, 59])
def test_bots_play_a_match_to_its_end_from_the_shortest_stacks(level, red_chips):
    table, random = dealt(red_chips=red_chips), Random(red_chips)
    while not table.outcome:
        for seat in table.prompt.moves:
            table.move(seat, decide(table.state, seat, level, random.random()))
        if table.prompt.cue:
            table.next()
    assert sum(chips(table)) == 60


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_mixes_its_bets_and_its_picks(level):
    table = dealt(7, 6)
    assert len(choices(table, "red", level, tries=100)) > 1
    wager(table, 1, "call")
    assert len(choices(table, "red", level, tries=100)) > 1


def test_importing_the_game_does_not_import_numpy():
    code = "import sys, games.blind_bet; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[3])


def test_the_count_leaves_out_cards_that_were_shown_and_the_one_in_sight():
    table = dealt(7, 7, 1, 9)
    wager(table, "fold")
    table.next()
    chances = own_card(table.view("red"), "red")
    assert (chances[7], chances[9], chances[1]) == (0, 1 / 21, 2 / 21)


def test_hard_learns_which_cards_an_opponent_goes_all_in_on():
    table = dealt(*(2, 5), *(9, 5), *(4, 8), *(6, 6), *(3, 7), *(8, 7), opener="blue")
    for _ in range(6):
        wager(table, offered(table)[-2] if table.state.blind.red <= 4 else 1, "fold")
        table.next()
    shoves = Habits(table.state.history, "blue").replies_to(None)[Reply.SHOVE]
    assert min(shoves[:3]) > 0.8
    assert max(shoves[6:]) < 0.1


def test_hard_learns_that_an_opponent_plays_their_highest_card():
    table = level_until(1)
    for card in (10, 9, 8):
        show_down(table, red=card, blue=card)
        table.next()
    assert Picks(table.state.history, "blue").chances(cards=7, pot=4)[:, -1].min() > 0.8


def test_hard_reads_an_all_in_as_a_sign_that_its_own_card_is_low():
    table = dealt(12, 5, opener="blue")
    wager(table, 29)
    assert choices(table, "red") == {FOLD: 40}


def test_hard_plays_its_best_card_for_the_match_and_saves_it_in_a_small_pot():
    big, small = dealt(7, 8), dealt(7, 8)
    wager(big, 29, "call")
    wager(small, 1, "call")
    best = Move("play", card=10)
    assert choices(big, "red")[best] > 35
    assert choices(small, "red")[best] < 20


def test_hard_goes_for_the_bonus_when_it_sees_a_1():
    table = dealt(7, 1)
    wager(table, 1, "call")
    assert all(move.card <= 2 for move in choices(table, "red"))


def test_hard_sometimes_bluffs_at_a_12_whose_fold_would_pay_the_penalty():
    assert any((move.amount or 0) > 1 for move in choices(dealt(7, 12), "red"))


def test_hard_calls_on_the_last_turn_when_a_fold_would_lose_the_match():
    table = level_until(20)
    wager(table, 28)
    assert choices(table, "red") == {CALL: 40}


@pytest.mark.parametrize(("lower", "higher"), list(combinations(LEVELS, 2)))
def test_each_level_beats_the_ones_below(lower, higher):
    pairing = Pairing(bot(GAME, higher), bot(GAME, lower))
    assert play(GAME, pairing, games=20, seed=1).score > 0.5
