"""Setting heats up and playing their rounds, by the API."""

import json

import pytest

from showrunner.cli.verify import _first_fault
from showrunner.engine.export import Broken
from showrunner.engine.verify import verify
from showrunner.heats import loading
from showrunner.models import Match, Stage
from tests.audit.forging import rechained
from tests.heats.parties import red_wins


def test_a_round_pairs_everyone_and_starts_every_match(party):
    five = party(5)
    made = five.create(rounds=2).ok(201)
    assert (made["round"], made["rounds"], made["finished"], made["tables"]) == (0, 2, False, [])
    assert {row["guest"] for row in made["standings"]} == set(five.guests)

    *tables, bye = five.next()["tables"]
    assert (bye["blue"], bye["match"], bye["winner"]) == (None, None, "red")
    assert five.guests[bye["red"]].view()["guest"]["seat"] is None
    for listed in tables:
        table = five.table(listed["table"])
        for seat in ("red", "blue"):
            view = table.view(seat)
            assert (view["match"], view["phase"], view["role"]) == (
                listed["match"],
                "choosing",
                seat,
            )
            assert view["seats"][seat]["name"] == five.guests[listed[seat]].name
    assert five.heats("house") | {"expected_finish": 0} == five.heats("P1") | {"expected_finish": 0}


def test_the_standings_follow_the_results_and_each_heat_verifies(party):
    four = party(4)
    four.begin(rounds=1)
    (winner, loser), table = four.players(1), four.table(1)
    red_wins(table)
    assert four.send("next").status == 409
    assert winner.view()["guest"]["seat"] is None
    heats = four.finish_round(loser="red")
    assert [table["winner"] for table in heats["tables"]] == ["red", "blue"]
    assert (four.points()[winner.name], four.points()[loser.name]) == (2, 0)
    assert heats["finished"]
    assert four.send("next").status == 409
    assert verify(json.dumps(table.audit()).encode()).beats[-1].match.outcome.winner == "red"

    table.do("host", "void")
    assert (four.heats()["finished"], four.points()[winner.name]) == (False, 0)


def test_a_seats_key_gives_nothing_of_a_later_match_or_another_seat(party):
    four = party(4)
    four.begin()
    first, second = four.table(1), four.table(2)
    assert four.api.send("GET", f"stages/{second.id}", key=first.keys["red"]).status == 401
    assert four.api.send("GET", f"stages/{four.stage.id}", key=first.keys["red"]).status == 401
    four.finish_round()
    four.next()
    assert four.table(1).id == first.id
    for seat in ("red", "blue"):
        assert four.api.send("GET", f"stages/{first.id}", key=first.keys[seat]).status == 401


def test_a_key_from_a_tables_desk_gives_nothing_of_the_next_round(party):
    four = party(4)
    four.begin()
    table = four.table()
    key = table.do("host", "renew", role="red")["key"]
    assert four.api.send("GET", f"stages/{table.id}", key=key).ok()["role"] == "red"
    four.finish_round()
    four.next()
    assert four.api.send("GET", f"stages/{table.id}", key=key).status == 401


def test_no_round_starts_on_a_closed_stage(party):
    four = party(4)
    four.begin()
    four.finish_round()
    four.stage.do("host", "close")
    assert four.send("next").status == 409


def test_a_round_seals_the_one_before_and_a_table_takes_no_other_match(party):
    four = party(4)
    four.begin()
    table = four.table(1)
    match_id = red_wins(table)["match"]
    assert table.send("host", "rematch").status == 409
    body = {"game": "blind-bid", "red": {"name": "A"}, "blue": {"name": "B"}}
    for stage in (table, four.stage):
        assert four.api.send("POST", f"stages/{stage.id}/matches", body).status == 409
    four.finish_round()
    four.next()
    assert Match.objects.get(id=match_id).sealed
    assert Stage.objects.filter(parent=four.stage.id).count() == 2


def test_a_match_on_the_stage_holds_a_round_back_and_may_follow_one_at_once(party):
    three = party(3)
    three.create().ok(201)
    three.stage.set_up()
    assert three.send("next").status == 409
    three.stage.do("host", "abandon")
    three.next()
    three.finish_round()
    own = three.stage.set_up()
    assert (own["phase"], own["stage"]["featured"]) == ("lobby", None)


def test_a_press_that_is_sent_twice_or_late_starts_one_round(party):
    four = party(4)
    assert four.create(id="a").ok(201)["id"] == four.create(id="a").ok(201)["id"]
    four.next(id="b")
    four.finish_round()
    assert four.next(id="b")["round"] == 1
    assert four.send("next", round=1).body["error"]["code"] == "stale"


@pytest.mark.parametrize(
    "body",
    [
        *({"rounds": rounds} for rounds in (0, 21, 1.5, "3", True)),
        *({"options": o} for o in ({"cards": 4}, {"face_off": True}, {"nonsense": 1})),
        *({"finale": 3}, {"finale": [2]}, {"minutes": -1}, {"minutes": []}, {"nonsense": 1}),
    ],
)
def test_bad_heats_are_refused(party, body):
    three = party(3)
    assert three.create(**body).status == 400
    assert three.send("next").status == 409


def test_heats_take_from_3_to_128_and_the_rest_watch(party):
    few = party(2)
    assert few.create().status == 409
    for n in range(127):
        few.join(f"Late {n}")
    few.create().ok(201)
    heats = few.next()
    assert (len(heats["tables"]), len(heats["standings"])) == (64, 128)
    assert few.named("Late 126").view()["guest"]["seat"] is None


@pytest.mark.parametrize(("people", "rounds"), [(3, 3), (4, 3), (5, 5), (6, 5), (7, 3), (9, 4)])
def test_with_no_number_of_rounds_a_few_people_all_meet(party, people, rounds):
    assert party(people).create(rounds=None).ok(201)["rounds"] == rounds


def test_every_clock_is_on_unless_the_host_turns_it_off(party):
    three = party(3)
    made = three.api.send("POST", f"stages/{three.stage.id}/heats", {"game": "blind-bet"}).ok(201)
    three.next()
    view = three.table().view("red")
    assert view["options"] == made["options"]
    assert (view["options"]["bet_seconds"], view["seconds_left"] > 0) == (20, True)


def test_only_the_host_runs_them(party):
    three = party(3)
    path = f"stages/{three.stage.id}/heats"
    for role in ("house", "red", "P1"):
        assert three.api.send("POST", path, {}, three.stage.keys[role]).status == 403
    three.create().ok(201)
    for role in ("house", "red", "P1"):
        assert {three.send(t, role).status for t in ("next", "pause", "close", "finale")} == {403}
    assert three.send("leave", "P1", guest=three.named("P2").id).status == 403


def test_pause_all_and_resume_all(party):
    four = party(4)
    four.begin()
    four.table(2).do("host", "pause")
    four.do("pause")
    assert [four.table(n).view()["paused"] for n in (1, 2)] == [True, True]
    four.do("resume")
    assert [four.table(n).view()["paused"] for n in (1, 2)] == [False, False]


def test_a_correction_changes_the_standings_and_the_results_even_a_round_later(party):
    four = party(4)
    four.begin()
    red, blue = four.players(1)
    match_id = four.finish_round()["tables"][0]["match"]
    four.next()
    assert four.send("correct", round=1, table=1, seat="red").status == 409
    four.do("correct", round=1, table=1, seat="blue", reason="The wrong key")
    assert (four.points()[red.name], four.points()[blue.name]) == (0, 2)
    assert Match.objects.get(id=match_id).standing_winner == "blue"


def test_the_host_changes_the_number_of_rounds(party):
    four = party(4)
    four.begin(rounds=3)
    four.finish_round()
    assert four.do("rounds", rounds=1)["finished"]
    assert not four.do("rounds", rounds=2)["finished"]
    four.next()
    assert four.send("rounds", rounds=1).status == 409


def test_ending_them_abandons_the_tables_and_new_ones_can_follow(party):
    four = party(4)
    match_id = four.begin()["tables"][0]["match"]
    assert four.create().status == 409
    four.do("close")
    assert Match.objects.get(id=match_id).ended == "abandoned"
    assert four.named("P1").view()["guest"]["seat"] is None
    assert (four.begin()["round"], set(four.points().values())) == (1, {0})


def test_the_chain_verifies_and_a_forged_draw_does_not(party, console):
    five = party(5)
    heats_id = five.create().ok(201)["id"]
    assert console.get(f"/heats/{heats_id}/export.json").status_code == 409
    five.next()
    five.finish_round()
    export = loading.export(loading.find(heats_id))
    verify(json.dumps(export).encode(), draws=_first_fault)
    drawn = next(entry for entry in export["entries"] if entry["kind"] == "drawn")
    drawn["data"]["order"].reverse()
    with pytest.raises(Broken, match="not the draw that was committed to"):
        verify(json.dumps(rechained(export)).encode(), draws=_first_fault)
