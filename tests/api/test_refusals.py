"""A refusal is clear and changes nothing, and a repeat counts once."""

import pytest

from showrunner import journal
from showrunner.models import Entry
from tests.support.deals import bet_deal

MATCH = {"game": "blind-bet", "red": {"name": "A"}, "blue": {"name": "B"}}


@pytest.mark.parametrize(
    ("role", "type_", "fields", "status"),
    [
        ("red", "bet", {}, 400),
        ("red", "bet", {"amount": "3"}, 400),
        ("red", "bet", {"amount": True}, 400),
        ("red", "bet", {"amount": 3.5}, 400),
        ("red", "bet", {"amount": 10**30}, 400),
        ("red", "fold", {"id": "x" * 129}, 400),
        ("red", "fold", {"id": 7}, 400),
        ("red", "fold", {"prompt": ["a"]}, 400),
        ("host", "rename", {"seat": "red", "name": ""}, 400),
        ("host", "add_time", {"seconds": -1}, 400),
        ("host", "slate", {"name": "nothing"}, 400),
        ("host", "bet", {"amount": 1, "seat": "red"}, 403),
        ("house", "fold", {}, 403),
        ("house", "next", {}, 403),
        ("broadcast", "pause", {}, 403),
        ("red", "abandon", {}, 403),
        ("red", "add_time", {}, 403),
        ("red", "blank", {}, 403),
        ("red", "stand_in", {"seat": "red", "move": "fold"}, 403),
        ("blue", "fold", {"seat": "red"}, 403),
        ("red", "check", {}, 404),
        ("host", "timeout", {}, 404),
        ("host", "note", {"event": "paired", "about": {}}, 404),
        ("blue", "bet", {"amount": 1}, 409),
        ("red", "bet", {"amount": 2}, 409),
        ("red", "bet", {"amount": 30}, 409),
        ("red", "call", {}, 409),
        ("red", "play", {"card": 1}, 409),
        ("red", "next", {}, 409),
        ("red", "hint", {}, 409),
        ("red", "fold", {"prompt": "another"}, 409),
        ("host", "start", {}, 409),
        ("host", "resume", {}, 409),
        ("host", "close", {}, 409),
    ],
)
def test_a_refused_action_changes_nothing(stage, role, type_, fields, status):
    before, entries = stage.start(deal=bet_deal()), Entry.objects.count()
    answer = stage.send(role, type_, **fields)
    assert answer.status == status
    assert answer.body["error"].keys() == {"code", "message"}
    assert (stage.view(), Entry.objects.count()) == (before, entries)


@pytest.mark.parametrize(
    "change",
    [
        {"game": "poker"},
        {"red": "A"},
        {"red": {"name": ""}},
        {"red": {"name": " \u200b "}},
        {"red": {"name": "x" * 81}},
        {"red": {"name": "two\nlines"}},
        {"red": {"name": "\u202eturned"}},
        {"red": {"name": "\ud800"}},
        {"blue": {"bot": "perfect"}},
        {"options": {"cards": 9}},
        {"options": {"card_seconds": 0}},
        {"options": {"card_seconds": 3600.5}},
        {"options": {"card_seconds": "20"}},
        {"options": {"card_seconds": True}},
        {"options": {"bot_seconds": None}},
        {"options": {"broadcast_cards": 1}},
        {"rehearsal": {"opener": "red", "decks": [[1], [2]]}},
        {"game": "blind-bid", "options": {"best_of": 2}},
        {"game": "blind-bid", "options": {"face_off": True}, "blue": {"bot": "easy"}},
        {"colour": "green"},
    ],
    ids=ascii,
)
def test_a_malformed_match_is_not_made(api, stage, change):
    assert api.send("POST", f"stages/{stage.id}/matches", MATCH | change).status == 400
    assert stage.view()["match"] is None


@pytest.mark.parametrize("name", ["x" * 80, "김민아", "ليلى", "👩‍👩‍👧 <b>", "=1+1", "007"])
def test_any_real_name_is_kept_as_it_is(stage, name):
    assert stage.set_up(red=name)["seats"]["red"]["name"] == name


def test_a_second_match_waits_for_the_first_to_end(api, stage):
    stage.set_up()
    assert api.send("POST", f"stages/{stage.id}/matches", MATCH).status == 409


def test_an_action_needs_a_match(stage):
    assert stage.send("host", "start").status == 409


@pytest.mark.parametrize("path", ["stages/nothing", "matches/nothing/audit", "anything"])
def test_what_does_not_exist_is_unknown(api, path):
    assert api.send("GET", path).body["error"]["code"] == "unknown"


def test_a_repeat_answers_200_and_changes_nothing_even_after_a_restart(stage, monkeypatch):
    prompt = stage.start(deal=bet_deal())["prompt"]
    first = stage.do("red", "bet", amount=3, id="a", prompt=prompt)
    monkeypatch.setattr(journal, "_cache", journal._Cache())
    assert stage.do("red", "bet", amount=3, id="a", prompt=prompt) == first


def test_an_id_belongs_to_one_action_of_one_caller_in_one_match(stage):
    stage.start(deal=bet_deal())
    stage.do("red", "bet", amount=3, id="a")
    assert stage.do("blue", "bet", amount=1, id="a")["pot"] == 9
    assert stage.send("red", "bet", amount=5, id="a").status == 409
    assert stage.send("red", "call", id="a").status == 409
    stage.do("host", "abandon")
    stage.start(deal=bet_deal())
    assert stage.do("red", "bet", amount=5, id="a")["pot"] == 7


def test_a_refusal_does_not_use_up_its_id(stage):
    stage.start(deal=bet_deal())
    assert stage.send("red", "bet", amount=2, id="a").status == 409
    assert stage.do("red", "bet", amount=3, id="a")["pot"] == 5


@pytest.mark.parametrize("in_a_match", [True, False])
def test_a_repeated_renewal_renews_once(stage, in_a_match):
    if in_a_match:
        stage.start()
    first = stage.do("host", "renew", role="house", id="a")
    assert stage.do("host", "renew", role="house", id="a") == first
    assert stage.send("host", "renew", role="red", id="a").status == 409


def test_a_renewal_is_not_repeated_because_the_match_has_ended_meanwhile(stage):
    stage.start()
    key = stage.do("host", "renew", role="house", id="a")["key"]
    stage.do("host", "abandon")
    assert stage.do("host", "renew", role="house", id="a")["key"] == key


def test_a_repeated_rematch_makes_one_match_even_after_a_restart(stage, monkeypatch):
    stage.start()
    stage.do("host", "abandon")
    first = stage.do("host", "rematch", id="a")
    monkeypatch.setattr(journal, "_cache", journal._Cache())
    assert stage.do("host", "rematch", id="a") == first


def test_the_consoles_pause_holds_even_if_a_bet_lands_just_before_it(stage, console):
    prompt = stage.start(deal=bet_deal())["prompt"]
    stage.do("red", "bet", amount=1)
    console.post(f"/stages/{stage.id}/actions/pause", {"prompt": prompt})
    assert stage.view()["paused"]


def test_a_prompt_outlives_the_opponents_pick_a_pause_and_added_time(stage):
    prompt = stage.start("blind-bid", bid_seconds=600)["prompt"]
    stage.do("red", "play", card=5, prompt=prompt)
    for type_ in ("pause", "add_time", "resume"):
        stage.do("host", type_, prompt=prompt)
    assert stage.do("blue", "play", card=6, prompt=prompt)["phase"] == "result"


def test_a_tap_from_an_earlier_turn_never_lands(stage):
    prompt = stage.start("blind-bid")["prompt"]
    result = stage.pick(1, 2)["prompt"]
    stage.do("red", "next", prompt=result)
    assert stage.send("red", "play", card=13, prompt=prompt).body["error"]["code"] == "stale"
    stage.pick(2, 3)
    assert stage.send("blue", "next", prompt=result).status == 409


def test_two_taps_on_next_advance_once(stage):
    stage.start("blind-bid")
    stage.pick(1, 2)
    assert [stage.send(role, "next").status for role in ("red", "blue")] == [200, 409]
    assert stage.view()["round"] == 2


def test_a_picked_card_cannot_be_changed(stage):
    stage.start("blind-bid")
    stage.do("red", "play", card=5)
    assert stage.send("red", "play", card=6).status == 409


def test_nobody_else_moves_for_a_bot(stage):
    stage.start("blind-bid", blue={"bot": "easy"})
    assert stage.view("blue")["legal"] == []
    assert stage.send("blue", "play", card=5).status == 409
