import pytest

from games.refusals import Forbidden, Illegal, Stale
from tests.engine.matches import Studio
from tests.support.deals import bet_deal


@pytest.fixture
def picking():
    return Studio(deal=bet_deal(5, 9)).started().to_picking()


def test_a_pick_has_20_seconds_and_a_result_15(picking):
    assert picking.left_ms == 20_000
    assert picking.pick(3, 4).left_ms == 15_000


def test_betting_has_no_clock_unless_the_host_sets_one():
    assert Studio().started().left_ms is None


def test_a_seat_that_runs_out_the_betting_clock_folds_and_pays_the_penalty():
    studio = Studio(deal=bet_deal(12, 3), bet_seconds=8).started()
    studio.wait(8)
    result = studio.view().table.result
    assert (result.winner, result.reason, result.penalty) == ("blue", "fold", 10)


def test_each_raise_gets_a_full_betting_clock():
    studio = Studio(deal=bet_deal(), bet_seconds=8).started()
    studio.wait(5)
    studio.do("red", "bet", amount=1)
    assert studio.left_ms == 8000


def test_the_clock_plays_the_lowest_card_of_a_seat_that_has_not_picked(picking):
    picking.do("red", "play", card=7)
    picking.wait(19.999)
    assert picking.view().phase == "choosing"
    picking.wait(0.001)
    assert tuple(picking.view().table.result.played) == (7, 1)


def test_one_pick_does_not_restart_the_clock(picking):
    picking.wait(6)
    picking.do("red", "play", card=7)
    assert picking.left_ms == 14_000


def test_a_result_moves_on_by_itself(picking):
    picking.pick(3, 4).wait(15)
    assert (picking.view().phase, picking.view().table.turn) == ("betting", 2)


def test_a_pause_freezes_the_clock(picking):
    picking.wait(6)
    picking.do("host", "pause")
    picking.wait(600)
    assert picking.left_ms == 14_000
    picking.do("host", "resume")
    picking.wait(13)
    assert picking.left_ms == 1000


def test_no_move_is_legal_while_paused(picking):
    picking.do("host", "pause")
    assert picking.view("red").legal == ()
    with pytest.raises(Illegal, match="paused"):
        picking.do("red", "play", card=7)


def test_a_tap_after_the_deadline_is_too_late_even_if_the_clock_has_not_acted(picking):
    picking.now += 20_000
    with pytest.raises(Stale):
        picking.do("red", "play", card=7)


def test_the_clock_cannot_act_early(picking):
    with pytest.raises(Illegal):
        picking.do("clock", "timeout")


def test_a_deadline_three_seconds_overdue_still_plays(picking):
    picking.wait(23)
    assert picking.view().phase == "result"


def test_a_deadline_further_overdue_plays_no_card_and_restores_the_clock(picking):
    picking.wait(23.001)
    seen = picking.view()
    assert (seen.phase, seen.pause, picking.left_ms) == ("choosing", "overdue", 20_000)
    assert not any(side.locked for side in seen.table.seats)


def test_added_time_keeps_the_prompt(picking):
    prompt = picking.view().prompt
    picking.wait(15)
    picking.do("host", "add_time", ms=10_000)
    assert (picking.left_ms, picking.view().prompt) == (15_000, prompt)


def test_time_cannot_be_added_to_no_clock():
    with pytest.raises(Illegal, match="No clock"):
        Studio().started().do("host", "add_time", ms=1000)


def test_a_held_result_waits_for_the_host_alone(picking):
    picking.pick(3, 4).do("host", "hold")
    picking.wait(600)
    assert (picking.view().phase, picking.view("red").legal) == ("result", ())
    with pytest.raises(Forbidden):
        picking.do("red", "next")
    picking.do("host", "next")
    assert picking.to_picking().pick(5, 6).left_ms == 15_000


def test_host_paced_picks_stay_sealed_until_the_cue():
    studio = Studio(deal=bet_deal(), host_paced=True).started().to_picking().pick(3, 4)
    studio.wait(600)
    blue = studio.view("blue")
    assert (blue.phase, blue.table.seats.red.played, blue.legal) == ("choosing", None, ())
    studio.do("host", "reveal_cards")
    assert (studio.view().phase, studio.left_ms, studio.view("red").legal) == ("result", None, ())


def test_a_time_out_in_a_host_paced_match_seals_and_does_not_reveal():
    studio = Studio("blind-bid", host_paced=True).started()
    studio.wait(20)
    assert studio.view().cue == "reveal"


def test_leaving_host_paced_mode_reveals_what_is_sealed():
    studio = Studio("blind-bid", host_paced=True).started().pick(3, 4)
    studio.do("host", "host_paced", on=False)
    assert (studio.view().phase, studio.left_ms) == ("result", 4000)


def test_blind_bid_pauses_after_three_rounds_that_the_clock_played_for_both():
    studio = Studio("blind-bid").started()
    for seconds in (20, 4, 20, 4):
        studio.wait(seconds)
        assert studio.view().pause is None
    studio.wait(20)
    assert (studio.view().pause, studio.match.deadline) == ("idle", None)
    studio.do("host", "resume")
    studio.wait(4)
    assert studio.view().table.round == 4
