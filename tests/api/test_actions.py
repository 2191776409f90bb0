"""The host's desk, as a Stream Deck drives it: a POST with a body of `{}`."""

import pytest

from showrunner import accounts, journal, stages
from showrunner.models import Match
from tests.support.deals import bet_deal


@pytest.fixture
def press(api, stage):
    return lambda button: api.send("POST", f"stages/{stage.id}/actions/{button}", {}).ok()


def test_every_match_action_works_with_an_empty_body(stage, press, time):
    stage.set_up(deal=bet_deal(5, 9), card_seconds=20, result_seconds=15)
    press("start")
    assert press("stand_in?seat=red&move=bet&amount=3")["pot"] == 5
    assert press("take_back?reason=Wrong+button")["pot"] == 2
    assert press("peek?seat=red")["shown"][0]["card"] == 9
    for button in ("resume", "host_paced", "stand_in?seat=red&move=bet&amount=1"):
        press(button)
    press("stand_in?seat=blue&move=call")
    assert press("add_time")["seconds_left"] == 30
    assert press("add_time?seconds=2.5")["seconds_left"] == 32.5
    stage.pick(3, 4)
    assert press("reveal_cards")["phase"] == "result"
    assert press("host_paced?on=false")["seconds_left"] == 15
    assert press("hold")["seconds_left"] is None
    assert press("adjust?seat=red&amount=2")["seats"]["red"]["chips"] == 30
    assert press("void")["history"] == []
    assert press("rename?seat=blue&name=123")["seats"]["blue"]["name"] == "123"
    assert (press("forfeit?seat=blue")["winner"], stage.view()["ended"]) == ("red", "forfeit")
    assert press("rematch")["seats"]["blue"]["name"] == "123"


def test_every_stage_action_works_with_an_empty_body(stage, press):
    assert press("blank")["stage"]["blank"]
    assert not press("blank?on=false")["stage"]["blank"]
    assert press("cover")["stage"]["covered"]
    assert press("privacy")["stage"]["privacy"]
    assert press("pause_when_away")["stage"]["pause_when_away"]
    assert press("slate?name=break&seconds=90")["stage"]["slate"] == "break"
    assert press("slate")["stage"]["slate"] is None
    assert len(press("invite?role=table")["code"]) == 6
    for button in ("sound?volume=40&muted=true", "sound_test", "identify?screen=red-a1", "close"):
        press(button)
    noted = journal.read(journal.stage_chain(stage.id))[0]
    assert [entry.data["event"] for entry in noted[-4:]] == [
        "sound",
        "sound_test",
        "identify",
        "close",
    ]


def test_the_trail_says_which_host_did_what(api, stage):
    stage.start(deal=bet_deal())
    second = accounts.new_token(accounts.named("second"))
    api.send("POST", f"stages/{stage.id}/actions/void?reason=Camera", key=second).ok()
    stage.do("host", "cover")
    (void,), (note,) = stage.entries("void"), stage.entries("note")
    assert (void["actor"], void["data"]["by"], void["data"]["reason"]) == (
        "host",
        "second",
        "Camera",
    )
    assert (note["data"]["by"], note["data"]["event"]) == ("host", "cover")


def test_a_pick_that_the_host_enters_is_not_shown_to_the_host(stage):
    stage.start("blind-bid")
    red = stage.do("host", "stand_in", seat="red", move="play", card=7)["seats"]["red"]
    assert (red["locked"], red["played"]) == (True, None)


def test_a_repeated_peek_shows_nothing_that_was_not_logged(stage):
    stage.start(deal=bet_deal(5, 9))
    stage.do("host", "pause")
    shown = stage.do("host", "peek", seat="red", id="a")["shown"]
    assert [each["card"] for each in shown] == [9]
    assert stage.do("host", "peek", seat="red", id="a")["shown"] == shown
    for role, type_ in (("host", "resume"), ("red", "fold"), ("host", "next"), ("host", "pause")):
        stage.do(role, type_)
    assert stage.do("host", "peek", seat="red", id="a")["shown"] == shown


def test_take_back_does_not_cross_a_peek(stage):
    stage.start(deal=bet_deal(5, 9))
    stage.do("red", "bet", amount=1)
    stage.do("host", "pause")
    stage.do("host", "peek", seat="blue")
    assert stage.send("host", "take_back").status == 409


def test_no_clock_runs_while_the_tablets_are_covered(stage, time):
    stage.start("blind-bid", bid_seconds=20)
    time.passes(5)
    assert stage.do("host", "cover")["pause_cause"] == "covered"
    time.passes(60)
    view = stage.do("host", "cover", on=False)
    assert (view["paused"], view["seconds_left"], view["history"]) == (False, 15, [])


def test_no_match_runs_under_the_cover(stage):
    stage.set_up()
    stage.do("host", "cover")
    assert stage.do("host", "start")["pause_cause"] == "covered"
    stage.do("host", "void")
    view = stage.do("host", "resume")
    assert (view["paused"], view["stage"]["covered"]) == (False, False)
    assert [note["data"]["about"] for note in stage.entries("note")] == [
        {"on": True},
        {"on": False},
    ]


def test_a_seat_that_went_away_under_the_cover_is_still_waited_for(stage):
    stage.do("host", "pause_when_away")
    stage.start()
    stage.do("host", "cover")
    stages.submit(stage.id, stages.Caller("system"), "away", {"role": "red"})
    assert stage.do("host", "cover", on=False)["pause_cause"] == "away"


def test_uncovering_lifts_no_other_pause(stage):
    stage.start()
    stage.do("host", "pause")
    stage.do("host", "cover")
    assert stage.do("host", "cover", on=False)["pause_cause"] == "host"


def test_the_reveal_is_never_behind_a_slate(stage):
    stage.start("blind-bid", host_paced=True)
    stage.do("host", "slate", name="story")
    stage.pick(1, 2)
    assert stage.do("host", "reveal_cards")["stage"]["slate"] is None


def test_a_closed_stage_is_not_reopened_by_a_void(stage):
    stage.start()
    stage.play_out()
    assert stage.do("host", "close")["legal"] == []
    assert stage.send("host", "void").status == 409


@pytest.mark.parametrize("name", ["\u3164", "\u2800 \u115f", "\ufe0f", "\u200b"])
def test_a_name_that_draws_nothing_is_empty(stage, name):
    stage.set_up()
    assert stage.send("host", "rename", seat="red", name=name).status == 400


def test_working_the_stage_after_a_match_leaves_its_receipt_alone(stage):
    stage.start()
    receipt = stage.play_out()["receipt"]
    assert stage.do("host", "slate", name="winner")["receipt"] == receipt


def test_starting_a_match_clears_the_slate(stage):
    stage.do("host", "slate", name="contestants")
    assert stage.start()["stage"]["slate"] is None


def test_a_renewed_key_replaces_the_old_one(api, stage):
    new = stage.do("host", "renew", role="red")["key"]
    assert api.send("GET", f"stages/{stage.id}", key=stage.keys["red"]).status == 401
    assert api.send("GET", f"stages/{stage.id}", key=new).ok()["role"] == "red"


def test_the_list_of_matches_follows_the_journal(stage):
    stage.start()
    winner = stage.play_out()["winner"]
    assert Match.objects.get().winner == winner
    stage.do("host", "void")
    assert (Match.objects.get().winner, Match.objects.get().ended_at) == ("", None)


def test_a_sealed_result_cannot_be_voided_or_renamed(stage):
    stage.start()
    ended = stage.play_out()
    Match.objects.update(sealed=True)
    assert "has begun" in stage.send("host", "void").body["error"]["message"]
    assert stage.send("host", "rename", seat="red", name="New").status == 409
    assert stage.view()["receipt"] == ended["receipt"]


def test_a_hint_comes_from_the_solver_and_is_paid_for_once(stage):
    stage.start("blind-bid", blue={"bot": "hard"}, cards=9)
    first = stage.do("red", "hint", id="a")
    assert first["hint"]["card"] in first["seats"]["red"]["hand"]
    assert stage.do("red", "hint", id="a") == first
    assert first["seats"]["red"]["coins"] == 80
    assert [entry["data"]["card"] for entry in stage.entries("hint")] == [first["hint"]["card"]]
