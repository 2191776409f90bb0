from collections import Counter
from dataclasses import replace
from itertools import permutations, product
from random import Random

import pytest

from games.blind_bet import GAME
from games.blind_bet.state import DECIDER_CARDS
from games.contract import LEVELS, Outcome
from games.refusals import Illegal
from games.seats import ROLES, Pair
from games.shuffle import shuffle
from tests.games.blind_bet.tables import (
    adjust,
    chips,
    hands,
    level_until,
    pick,
    result,
    show_down,
    time_out,
    wager,
)

NAMES = Pair("Mina", "Jun")


def tied(rounds=1, **options):
    """On the last turn's result, with 30 chips each."""
    table = level_until(10 * rounds, rounds=rounds, **{"decider": True, **options})
    wager(table, "fold")
    assert chips(table) == (30, 30)
    return table


def decider(*deck, **options):
    """Its first turn. The deck is 1, 2, 3 and so on, unless another is given."""
    table = tied(**options)
    if deck:
        table.state = replace(table.state, deck=deck)
    table.next()
    return table


def said(words, table):
    return str(words(table.view("house"), NAMES))


def test_without_the_house_rule_equal_chips_are_a_draw():
    assert tied(decider=False).outcome == Outcome("draw", "last_turn")


def test_a_lead_after_the_last_turn_needs_no_decider():
    table = level_until(10, rounds=1, decider=True)
    show_down(table, red=3, blue=4)
    assert table.outcome == Outcome("blue", "last_turn")


@pytest.mark.parametrize("rounds", [1, 2])
def test_it_has_three_open_cards_one_of_each_blind_card_and_no_betting(rounds):
    table = tied(rounds)
    assert "we play a decider" in said(GAME.commentary.prompter, table)
    assert GAME.rules.wants(replace(table.state, deck=None)).cards == tuple(range(1, 13))
    table.next()
    view = table.view("house")
    assert (table.prompt.phase, chips(table), view.pot) == ("choosing", (29, 29), 2)
    assert hands(table) == Pair((4, 7, 10), (4, 7, 10))
    assert view.tracker == [(number, 1) for number in range(1, 13)]
    name = GAME.commentary.turn_name(table.prompt.turn, {"rounds": rounds})
    assert str(GAME.commentary.heading(view)) == str(name) == "Decider · Turn 1"


def test_the_first_to_take_two_turns_wins():
    table = decider()
    pick(table, red=10, blue=4)
    assert (table.outcome, chips(table)) == (None, (31, 29))
    table.next()
    time_out(table)
    assert result(table).played == Pair(4, 7)
    assert (table.outcome, chips(table)) == (None, (30, 30))
    table.next()
    pick(table, red=7, blue=10)
    assert (table.outcome, chips(table)) == (Outcome("blue", "decider"), (29, 31))

    table = decider()
    pick(table, red=10, blue=7)
    table.next()
    pick(table, red=7, blue=4)
    assert (table.outcome, chips(table)) == (Outcome("red", "decider"), (32, 28))


def test_equal_sums_go_to_the_higher_blind_card():
    table = decider(5, 8, broadcast_cards=True)
    shares = table.view("broadcast").shares
    assert (shares.red, shares.level, shares.blue) == (1, 0, 8)
    pick(table, red=7, blue=4)
    assert (result(table).sums, result(table).winner) == (Pair(12, 12), "blue")
    assert said(GAME.commentary.headline, table) == "Jun takes it on the higher blind card"
    assert "Both have 12, and Jun takes" in str(GAME.commentary.tell(table.facts[-1], NAMES))


def test_any_play_has_a_winner_and_swapping_the_seats_swaps_it():
    start = tied().state
    table, random = tied(), Random(1)

    def winner(deck, reds, blues):
        table.state = replace(start, deck=deck)
        for red, blue in zip(reds, blues, strict=True):
            if table.outcome is None:
                table.next()
                assert sum(chips(table)) + table.state.pot == 60
                pick(table, red=red, blue=blue)
        assert sum(chips(table)) == 60
        return table.outcome.winner

    for reds, blues in product(permutations(DECIDER_CARDS), repeat=2):
        for _ in range(5):
            deck = random.sample(range(1, 13), 6)
            swapped = tuple(deck[n ^ 1] for n in range(6))
            assert {winner(tuple(deck), reds, blues), winner(swapped, blues, reds)} == {
                "red",
                "blue",
            }


def test_only_the_opponent_can_tell_a_blind_card_and_only_its_seat_a_pick():
    def told_apart(one, two):
        return [role for role in ROLES if one.view(role) != two.view(role)]

    assert told_apart(decider(3, 7, 1, 2), decider(12, 7, 5, 6)) == ["blue"]
    one, two = decider(), decider()
    pick(one, red=4)
    pick(two, red=10)
    assert told_apart(one, two) == ["red"]


def test_a_void_reopens_it_and_deals_from_the_cards_not_yet_shown():
    table = decider()
    pick(table, red=4, blue=4)
    table.next()
    pick(table, red=7, blue=7)
    assert table.outcome
    assert GAME.rules.wants(GAME.rules.void(table.state)).cards == tuple(range(3, 13))
    table.void()
    table.next()
    assert (table.outcome, chips(table), hands(table).red) == (None, (28, 30), (7, 10))
    assert table.state.blind == Pair(3, 4)


def test_chips_are_adjusted_only_by_voiding_back_to_the_last_turn():
    table = tied()
    with pytest.raises(Illegal, match="in a decider"):
        adjust(table, "red", 1)
    table.next()
    table.void()
    with pytest.raises(Illegal, match="in a decider"):
        adjust(table, "red", 1)
    table.void()
    adjust(table, "red", 1)
    table.next()
    wager(table, "fold")
    assert table.outcome == Outcome("red", "last_turn")


@pytest.mark.parametrize("level", LEVELS)
def test_every_bot_plays_it_out(level):
    start, table, winners = tied().state, tied(), Counter()
    for seed in range(20):
        random, pool = Random(seed), GAME.rules.wants(replace(start, deck=None))
        table.state = GAME.rules.receive(start, shuffle(pool, f"{seed:064x}"))
        while table.outcome is None:
            table.next()
            for seat, moves in table.prompt.moves.items():
                table.move(seat, GAME.bot(table.view(seat), seat, moves, level, random))
        winners[table.outcome] += 1
    assert winners.keys() == {Outcome("red", "decider"), Outcome("blue", "decider")}
