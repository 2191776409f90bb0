"""The routes and the view, as the API's contract has them."""

import hashlib

import pytest
import rfc8785

from showrunner import stages
from tests.support.deals import bet_deal, bid_deal

EVERYONE = ["host", "red", "blue", "house", "broadcast"]


def blinds(view):
    return view["seats"]["red"]["blind"], view["seats"]["blue"]["blind"]


def test_a_new_stage_has_four_keys_five_links_and_no_match(api):
    made = api.send("POST", "stages", {"name": "Hall"}).ok(201)
    assert made["keys"].keys() == {"red", "blue", "house", "broadcast"}
    assert made["links"].keys() == {"host", *made["keys"]}
    assert all(link.startswith("http://") for link in made["links"].values())
    assert api.send("GET", f"stages/{made['id']}", key=made["keys"]["red"]).ok()["match"] is None


def test_links_use_the_address_that_the_server_is_bound_to(api, settings):
    settings.BIND_ADDRESS = "127.0.0.7"
    assert all(link.startswith("http://127.0.0.7/") for link in api.stage().links.values())


@pytest.mark.parametrize(
    ("game", "defaults"),
    [
        ("blind-bet", {"card_seconds": 20, "result_seconds": 15, "bet_seconds": None}),
        ("blind-bet", {"broadcast_cards": False, "bot_seconds": 1.5}),
        ("blind-bid", {"cards": 13, "best_of": 1, "golden": True, "streak": True, "minus": False}),
        ("blind-bid", {"blind_prize": False, "bid_seconds": 20, "result_seconds": 4, "coins": 100}),
    ],
)
def test_a_match_starts_in_the_lobby_with_its_defaults(api, stage, game, defaults):
    body = {"game": game, "red": {"name": "A"}, "blue": {"name": "B"}}
    view = api.send("POST", f"stages/{stage.id}/matches", body).ok(201)
    assert (view["phase"], view["rehearsal"], view["seconds_left"]) == ("lobby", False, None)
    assert defaults.items() <= view["options"].items()


@pytest.mark.parametrize(
    "alone", [{"blue": {"bot": "hard"}}, {"options": {"face_off": True}}], ids=["bot", "face-off"]
)
def test_the_bid_clock_is_off_unless_there_are_two_tablets(api, stage, alone):
    body = {"game": "blind-bid", "red": {"name": "A"}, "blue": {"name": "B"}, **alone}
    assert (
        api.send("POST", f"stages/{stage.id}/matches", body).ok(201)["options"]["bid_seconds"]
        is None
    )


@pytest.mark.parametrize(
    ("role", "cards_on", "sees"),
    [
        ("red", False, (None, 9)),
        ("blue", False, (5, None)),
        ("host", True, (None, None)),
        ("house", True, (None, None)),
        ("broadcast", False, (None, None)),
        ("broadcast", True, (5, 9)),
    ],
)
def test_each_role_sees_the_blind_cards_that_it_may(stage, role, cards_on, sees):
    stage.start(deal=bet_deal(5, 9), broadcast_cards=cards_on)
    assert blinds(stage.view(role)) == sees


def test_a_pick_is_known_to_its_seat_and_stays_in_the_public_hand(stage):
    stage.start("blind-bid")
    assert stage.do("red", "play", card=7)["seats"]["red"]["played"] == 7
    for role in ("blue", "host", "house", "broadcast"):
        red = stage.view(role)["seats"]["red"]
        assert (red["locked"], red["played"], 7 in red["hand"]) == (True, None, True)


def test_a_blind_bet_result_shows_the_turn_just_played_already_settled(stage):
    stage.start(deal=bet_deal(5, 9))
    assert stage.view("red")["legal"] == [
        *({"type": "bet", "amount": amount} for amount in (1, 3, 5, 29)),
        {"type": "fold"},
    ]
    view = stage.showdown(10, 3)
    assert (view["phase"], view["turn"], view["pot"], view["seen"]) == ("result", 1, 0, [5, 9])
    assert (blinds(view), view["seats"]["red"]["chips"], view["to_act"]) == ((5, 9), 32, None)
    assert view["history"][0]["played"] == {"red": 10, "blue": 3}
    assert view["legal"] == [{"type": "next"}]


def test_a_blind_bid_view_has_the_prize_the_carry_and_the_prizes_left(stage):
    stage.start("blind-bid", deal=bid_deal(2, 7, golden=2), minus=True)
    assert stage.view()["prize"] == {"number": 2, "value": -4, "golden": True}
    assert stage.pick(1, 1)["carry"] == -4
    assert stage.do("blue", "next")["prizes_left"] == [1, 3, 4, 5, 6, 8, 9, 10, 11, 12, 13]
    red = stage.pick(9, 2)["seats"]["red"]
    assert (red["score"], red["streak"], red["games_won"]) == (3, 2, 0)


def test_the_version_rises_with_every_change_and_from_match_to_match(stage):
    versions = [stage.view()["version"], stage.set_up()["version"]]
    versions += [
        stage.do("host", type_)["version"] for type_ in ("start", "blank", "abandon", "rematch")
    ]
    assert versions == sorted(set(versions))


def test_fields_may_come_in_the_query_string_with_no_body(api, stage):
    stage.start(deal=bet_deal())
    path = f"stages/{stage.id}/actions/bet?amount=3"
    assert api.send("POST", path, key=stage.keys["red"]).ok()["seats"]["red"]["bet"] == 3


def test_the_clock_counts_down_and_acts_with_nobody_looking(stage, time):
    stage.start("blind-bid", bid_seconds=2.5)
    time.passes(1)
    assert stage.view()["seconds_left"] == 1.5
    stages.expire(stage.id)
    assert stage.view()["phase"] == "choosing"
    time.passes(1.5)
    stages.expire(stage.id)
    assert stage.view()["history"][0]["played"] == {"red": 1, "blue": 1}


def test_a_late_tap_is_refused_and_the_clocks_card_stands(stage, time):
    stage.start("blind-bid", bid_seconds=2)
    time.passes(2)
    assert stage.send("red", "play", card=13).status == 409
    assert stage.view()["history"][0]["played"]["red"] == 1


def test_a_rematch_keeps_the_options_but_no_fixed_deal_and_no_broadcast_cards(stage):
    stage.start(deal=bet_deal(), broadcast_cards=True, card_seconds=7)
    assert stage.send("host", "rematch").status == 409
    stage.do("host", "abandon")
    view = stage.do("host", "rematch")
    assert (view["phase"], view["rehearsal"]) == ("lobby", False)
    assert (view["options"]["card_seconds"], view["options"]["broadcast_cards"]) == (7, False)


@pytest.mark.parametrize("game", ["blind-bet", "blind-bid"])
def test_the_export_is_one_hash_chain_that_ends_in_the_receipt(api, stage, game):
    match = stage.start(game)["match"]
    assert api.send("GET", f"matches/{match}/audit").status == 409
    ended = stage.play_out()
    export, previous = stage.audit(), "0" * 64
    for seq, entry in enumerate(export["entries"], 1):
        fields = {name: value for name, value in entry.items() if name != "hash"}
        assert fields.keys() == {"seq", "at", "actor", "kind", "data", "nonce", "prev"}
        assert (entry["seq"], entry["prev"]) == (seq, previous)
        previous = hashlib.sha256(rfc8785.dumps(fields)).hexdigest()
        assert entry["hash"] == previous
    assert (export["format"], export["receipt"], ended["receipt"]) == (1, previous, previous)
    assert export["seeds"].keys() == {str(entry["seq"]) for entry in stage.entries("shuffle")}


def test_the_export_closes_again_when_a_void_reopens_the_match(api, stage):
    match = stage.start()["match"]
    stage.play_out()
    stage.do("host", "void")
    assert api.send("GET", f"matches/{match}/audit").status == 409


def test_each_reveal_says_which_card_was_shown_to_whom(stage):
    stage.start(deal=bet_deal(5, 9), broadcast_cards=True)
    stage.showdown(10, 3)
    shown = [
        tuple(e["data"][k] for k in ("what", "seat", "card", "to")) for e in stage.entries("reveal")
    ]
    assert shown == [
        ("blind", "red", 5, ["blue", "broadcast"]),
        ("blind", "blue", 9, ["red", "broadcast"]),
        ("blind", "red", 5, EVERYONE),
        ("blind", "blue", 9, EVERYONE),
        ("played", "red", 10, EVERYONE),
        ("played", "blue", 3, EVERYONE),
    ]


def test_healthz_says_that_the_show_can_be_run(client, db):
    answer = client.get("/healthz")
    assert (answer.status_code, answer.json()["failing"]) == (200, [])
