import json

import pytest

from showrunner import cli
from showrunner.lib import arrivals, limits
from showrunner.stages import expire
from tests.audience.phones import phone_of
from tests.support.deals import bid_deal
from tests.support.guests import Guest, welcome


@pytest.fixture
def ana(stage):
    (guest,) = welcome(stage, "Ana")
    stage.start("blind-bid", predict_seconds=None)
    return guest


def asked(stage):
    return stage.view("house")["audience"]["question"]


def test_the_lobby_asks_who_wins_and_each_deal_who_takes_it(stage):
    (ana,) = welcome(stage, "Ana")
    stage.set_up("blind-bid", predict_seconds=None)
    seen = [asked(stage)]
    assert ana.send("tie").status == 400
    for step in ("start", "void", "resume"):
        stage.do("host", step)
        seen.append(asked(stage))
    stage.pick(2, 1)
    seen.append(asked(stage))
    assert [each and each["about"] for each in seen] == ["match", "turn", None, "turn", None]
    ids = {each["id"] for each in seen if each}
    assert [ana.send("red", id_).body["error"]["code"] for id_ in ids] == ["stale"] * 3


def test_a_later_answer_replaces_an_earlier_one(stage, ana):
    assert [ana.says(choice)["guest"]["answer"] for choice in ("red", "tie")] == ["red", "tie"]
    assert stage.view()["audience"]["answered"] == 1
    assert stage.pick(3, 3)["audience"]["split"] == {"red": 0, "blue": 0, "tie": 1}
    assert ana.view()["guest"]["answer"] is None


def test_an_answer_that_is_sent_again_changes_nothing_even_after_its_question(stage, ana):
    question = asked(stage)["id"]
    ana.says("red", id="first")
    ana.says("blue", id="second")
    assert ana.says("red", id="first")["guest"]["answer"] == "blue"
    assert ana.send("tie", id="first").status == 409
    stage.pick(1, 2)
    stage.do("host", "next")
    assert ana.send("blue", question, id="second").status == 200
    assert (ana.send("blue", id="second").status, ana.points) == (409, 100)


@pytest.mark.parametrize(
    "fields",
    [{"question": None}, {"question": 4}, {"answer": "draw"}, {"answer": ["red"]}, {"id": ""}],
)
def test_a_malformed_answer_is_refused(stage, ana, fields):
    sound = {"question": asked(stage)["id"], "answer": "red"}
    assert stage.send("Ana", "predict", **sound | fields).status == 400
    assert ana.view()["guest"]["answer"] is None


def test_only_a_guest_predicts_and_a_guest_only_predicts(stage, ana):
    fields = {"question": asked(stage)["id"], "answer": "red", "card": 1, "seat": "red"}
    for role in ("host", "red", "house", "broadcast"):
        assert stage.send(role, "predict", **fields).status == 403
    for type_ in ("play", "next", "pause", "audience", "remove_guest", "rematch", "stand_in"):
        assert stage.send("Ana", type_, guest=ana.id, **fields).status == 403


def test_turning_the_audience_off_stops_predicting_and_keeps_the_points(stage, ana):
    ana.says("red")
    stage.pick(2, 1)
    question = stage.do("host", "next")["audience"]["question"]["id"]
    assert stage.do("host", "audience", on=False)["audience"]["question"] is None
    assert (ana.send("red", question).status, ana.points) == (409, 100)


def test_a_contestant_does_not_predict_their_own_match(stage, ana):
    red = Guest(stage, "red ONE")
    assert "own match" in red.send("red").ok(409)["error"]["message"]
    assert "You are in this match" in phone_of(red).text
    stage.do("host", "abandon")
    stage.set_up(red="Ana")
    assert (red.send("red").status, ana.send("red").status) == (200, 409)


def test_a_guest_who_is_given_a_seat_loses_their_answer_on_who_wins(stage):
    ana, ben = welcome(stage, "Ana", "Ben")
    stage.set_up()
    for guest in (ana, ben):
        guest.says("red")
    stage.do("host", "rename", seat="red", name="Ana", substitute=True)
    stage.do("host", "forfeit", seat="blue")
    assert (ana.points, ben.points) == (0, 500)


def test_any_string_can_be_an_id(ana):
    assert ana.says("red", id="a\0")["guest"]["answer"] == "red"


def test_a_tap_that_is_stuck_holds_answers_up_only_at_first(stage, ana, time, monkeypatch):
    with arrivals.waiting("another stage"):
        time.passes(arrivals.GIVES_WAY_MS / 1000)
        monkeypatch.setattr(arrivals.time, "sleep", pytest.fail)
        assert ana.says("red")["guest"]["answer"] == "red"


def test_one_guest_who_answers_too_fast_holds_up_no_other(no_refill, stage, ana):
    question = asked(stage)["id"]
    sent = [ana.send("red", question).status for _ in range(limits.ANSWERS_IN_5_SECONDS + 1)]
    assert (sent[-2:], Guest(stage, "Ben").send("red").status) == ([200, 429], 200)


def test_the_split_comes_when_both_cards_are_locked_and_then_no_pick_is_taken_back(stage, time):
    ana, ben = welcome(stage, "Ana", "Ben")
    stage.start("blind-bid")
    ana.says("blue")
    assert stage.do("red", "play", card=1)["audience"]["split"] is None
    assert {"type": "take_back"} in stage.view()["legal"]
    assert stage.do("blue", "play", card=2)["audience"]["split"] == {"red": 0, "blue": 1, "tie": 0}
    assert {"type": "take_back"} not in stage.view()["legal"]
    assert "Void the turn" in stage.send("host", "take_back").ok(409)["error"]["message"]

    assert ben.says("tie")["phase"] == "choosing"
    time.passes(6)
    expire(stage.id)
    assert stage.view()["audience"]["split"] == {"red": 0, "blue": 1, "tie": 1}
    assert (ana.points, stage.do("host", "next")["audience"]["split"]) == (100, None)


def test_guests_get_six_seconds_in_a_match_that_is_set_up_while_the_stage_is_open(stage, console):
    def seconds(view):
        stage.do("host", "abandon")
        return view["options"]["predict_seconds"]

    def offered():
        form = console.get(f"{stage.path('host')}set-up/").context["form"]
        return form.games["blind-bid"]["predict_seconds"].value()

    assert (seconds(stage.set_up()), offered()) == (None, None)
    stage.do("host", "audience")
    assert (offered(), seconds(stage.do("host", "rematch")), seconds(stage.set_up())) == (6, 6, 6)
    assert seconds(stage.set_up(predict_seconds=None)) is None
    assert [seconds(stage.set_up(predict_seconds=9)), seconds(stage.do("host", "rematch"))] == [
        9,
        9,
    ]
    stage.do("host", "audience", on=False)
    assert (offered(), seconds(stage.do("host", "rematch"))) == (None, None)


def test_a_tournaments_match_gives_them_six_seconds_too(evening):
    cup = evening(2)
    cup.stage.do("host", "audience")
    assert cup.next()["options"]["predict_seconds"] == 6


def test_guests_are_in_no_chain_and_the_export_verifies(stage, time, tmp_path):
    (ana,) = welcome(stage, "Anastasia")
    version = stage.start("blind-bid", deal=bid_deal(cards=9), cards=9)["version"]
    ana.says("red")
    Guest(stage, "Bartholomew").says("tie")
    assert stage.view()["version"] == version
    stage.do("host", "rename_guest", guest=ana.id, name="Annabel")
    stage.do("host", "wifi", name="Hall", password="swordfish")
    stage.pick(1, 2)
    time.passes(6)
    receipt = stage.do("host", "abandon")["receipt"]
    stage.do("host", "remove_guest", guest=ana.id)
    export = json.dumps(stage.audit())
    assert stage.audit()["receipt"] == receipt
    assert [w for w in ("Anastasia", "Annabel", "Bartholomew", "swordfish") if w in export] == []
    (tmp_path / "match.json").write_text(export)
    assert cli.main(["verify", str(tmp_path / "match.json")]) == 0
