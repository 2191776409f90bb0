import pytest

from games.refusals import Illegal, Stale
from games.seats import ROLES
from tests.engine.matches import Studio
from tests.support.deals import bet_deal, bid_deal


def chips(studio):
    return tuple(side.chips for side in studio.view().table.seats)


@pytest.fixture
def betting():
    return Studio(deal=bet_deal(5, 9), bet_seconds=30).started()


def test_take_back_undoes_a_bet_and_leaves_the_match_paused_with_its_clock_restored(betting):
    betting.wait(12)
    betting.do("red", "bet", amount=5)
    betting.wait(7)
    betting.do("host", "take_back", reason="A slip")
    seen = betting.view()
    assert (chips(betting), seen.table.to_act, seen.pause) == ((29, 29), "red", "correction")
    assert betting.left_ms == 30_000
    assert betting.entries[-1].data["reason"] == "A slip"


def test_take_back_goes_back_through_a_pick_a_call_and_a_bet_but_no_further(betting):
    betting.to_picking().do("blue", "play", card=4)
    betting.do("host", "take_back")
    assert (betting.view().phase, betting.view("blue").table.seats.blue.played) == (
        "choosing",
        None,
    )
    betting.do("host", "take_back")
    assert betting.view().table.to_act == "blue"
    betting.do("host", "take_back")
    with pytest.raises(Illegal):
        betting.do("host", "take_back")


@pytest.mark.parametrize("ending", ["showdown", "fold"])
def test_take_back_never_crosses_a_reveal(betting, ending):
    betting.to_picking().pick(3, 4) if ending == "showdown" else betting.do("red", "fold")
    with pytest.raises(Illegal):
        betting.do("host", "take_back")


@pytest.mark.parametrize("correction", ["take_back", "void"])
def test_a_correction_makes_the_old_prompt_stale(betting, correction):
    prompt = betting.view().prompt
    betting.do("red", "bet", amount=1)
    betting.do("host", correction)
    betting.do("host", "resume")
    with pytest.raises(Stale):
        betting.do("red", "bet", amount=1, prompt=prompt)


def test_a_void_commits_to_a_new_shuffle_before_it_deals_again():
    studio = Studio().started()
    first = studio.view().commitment
    studio.do("host", "void")
    assert studio.kinds(2) == ["void", "shuffle"]
    assert studio.view().commitment != first
    assert (chips(studio), studio.view("red").table.seats.blue.blind) == ((30, 30), None)
    studio.do("host", "resume")
    assert chips(studio) == (29, 29)


def test_the_coin_flip_outlasts_a_void_of_the_first_turn():
    for seed in range(8):
        studio = Studio(seed=seed).started()
        opener = studio.view().table.to_act
        studio.do("host", "void")
        studio.do("host", "resume")
        assert studio.view().table.to_act == opener


def test_a_void_across_the_change_of_round_drops_the_shuffle_made_for_round_2():
    level_turns = [card for card in range(1, 11) for _seat in range(2)]
    studio = Studio(deal=bet_deal(*level_turns)).started()
    for card in range(1, 11):
        studio.to_picking().pick(card, card)
        if card < 10:
            studio.do("host", "next")
    assert len(studio.entries[-1].data["pool"]) == 24
    studio.do("host", "void")
    assert len(studio.entries[-1].data["pool"]) == 6
    studio.do("host", "resume")
    table = studio.view().table
    assert (table.round, table.turn, table.seats.red.hand) == (1, 10, (10,))


def test_voiding_the_deciding_turn_reopens_the_match(betting):
    betting.do("red", "bet", amount=29)
    betting.do("blue", "call")
    assert betting.pick(3, 4).view().winner == "blue"
    betting.do("host", "void")
    seen = betting.view()
    assert (seen.winner, seen.ended, seen.pause, chips(betting)) == (
        None,
        None,
        "correction",
        (30, 30),
    )


def test_there_is_nothing_to_void_in_the_lobby():
    with pytest.raises(Illegal):
        Studio().do("host", "void")


def test_adjust_moves_chips_between_turns_only(betting):
    with pytest.raises(Illegal, match="between turns"):
        betting.do("host", "adjust", seat="red", amount=4)
    betting.do("red", "fold")
    betting.wait(9)
    betting.do("host", "adjust", seat="red", amount=4)
    assert (chips(betting), betting.view().pause, betting.left_ms) == (
        (33, 27),
        "correction",
        15_000,
    )


def test_adjust_changes_one_score():
    studio = Studio("blind-bid", deal=bid_deal(7)).started().pick(2, 1)
    studio.do("host", "adjust", seat="blue", amount=-3)
    assert [side.score for side in studio.view().table.seats] == [7, -3]


@pytest.mark.parametrize(("ending", "winner"), [("abandon", None), ("forfeit", "blue")])
def test_an_ending_by_the_host_is_final_and_shows_no_hidden_card(betting, ending, winner):
    betting.to_picking().do("red", "play", card=7)
    before = {role: betting.view(role).table for role in ROLES}
    betting.do("host", ending, seat="red")
    assert (betting.view().phase, betting.view().winner, betting.left_ms) == (
        "finished",
        winner,
        None,
    )
    assert {role: betting.view(role).table for role in ROLES} == before
    with pytest.raises(Illegal, match="final"):
        betting.do("host", "void")


def test_a_name_is_corrected_without_disturbing_the_decision(betting):
    prompt = betting.view().prompt
    betting.do("host", "rename", seat="red", name="Right Name")
    assert (betting.view().names.red, betting.view().prompt) == ("Right Name", prompt)


def test_a_peek_needs_a_pause_and_logs_the_one_card_that_the_seat_may_see(betting):
    with pytest.raises(Illegal, match="Pause"):
        betting.do("host", "peek", seat="red")
    betting.do("host", "pause")
    _, reveal = betting.do("host", "peek", seat="red")
    assert reveal.data == {
        "what": "blind",
        "seat": "blue",
        "card": 9,
        "to": ["red", "host"],
        "turn": 1,
    }
    assert betting.view("host").table.seats.blue.blind is None
