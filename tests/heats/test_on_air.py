"""The featured table, the wall, the standings, and predicting while one waits."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from showrunner.heats import survey, upkeep
from showrunner.lib import db
from tests.audience.phones import on_air, phone_of
from tests.evenings.reading import plain
from tests.heats.parties import Party, red_wins


def waiting_in(party):
    return party.guests[party.heats()["tables"][-1]["red"]]


def test_the_stage_shows_the_featured_table_and_the_host_can_change_it(party):
    four = party(4)
    first, second = four.begin()["tables"]
    for role in ("house", "broadcast", "host", "P1"):
        assert (four.stage.view(role)["match"], four.stage.view(role)["legal"]) == (
            first["match"],
            [],
        )
    assert four.stage.view("red")["match"] is None
    four.do("feature", table=2)
    assert four.stage.view("house")["match"] == second["match"]
    for on_plates, on_wall in zip(four.players(2), four.players(1), strict=True):
        assert on_plates.name in on_air(four.stage, "plates")
        assert on_plates.name not in on_air(four.stage, "wall")
        assert on_wall.name in on_air(four.stage, "wall")


def test_a_waiting_guest_predicts_the_featured_table_and_keeps_the_points(party):
    five = party(5)
    five.begin()
    guest, table = waiting_in(five), five.table(1)
    question = guest.view()["audience"]["question"]["id"]
    assert five.players(1)[0].send("red").status == 409
    guest.says("red")
    table.do("red", "play", card=9)
    assert guest.view()["audience"]["split"] is None
    table.do("blue", "play", card=1)
    assert guest.send("blue", question).status == 409
    assert (guest.points, guest.view()["audience"]["split"]["red"]) == (100, 1)
    five.do("feature", table=2)
    assert guest.points == 100
    five.finish_round()
    five.next()
    assert guest.points == 100


def test_the_wall_and_the_places_wait_until_a_table_has_told_its_result(party, later):
    four = party(4)
    four.begin()
    table, (winner, _loser) = four.table(2), four.players(2)
    before = on_air(four.stage, "wall")
    table.pick(9, 1)
    later(4)
    assert on_air(four.stage, "wall") == before
    later(1)
    assert str(table.view()["seats"]["red"]["score"]) in on_air(four.stage, "wall").split()

    table.do("host", "forfeit", seat="blue")
    later(4)
    assert "2 points" not in plain(phone_of(winner).text)
    later(1)
    assert "Place 1 2 points" in plain(phone_of(winner).text)


def test_the_projector_moves_on_to_a_table_in_play_and_then_to_the_standings(party, later):
    four = party(4)
    first, second = four.begin()["tables"]
    red_wins(four.table(1))
    later(11)
    assert four.stage.view("house")["match"] == first["match"]
    later(1)
    assert four.stage.view("house")["match"] == second["match"]
    four.finish_round()
    later(12)
    assert four.stage.view("house")["stage"]["slate"] == "standings"
    names = [row["name"] for row in four.heats()["standings"]]
    assert [word for word in on_air(four.stage, "slate").split() if word in names] == names
    assert "Start round 2" in on_air(four.stage, "next-step", "host")
    assert upkeep.stages_due() == []


def test_a_void_after_the_round_brings_the_phones_and_the_projector_back(party, later):
    three = party(3)
    three.begin()
    (red, _blue), table = three.players(), three.table()
    match_id = red_wins(table)["match"]
    later(12)
    table.do("host", "void")
    later()
    assert red.view()["guest"]["seat"]["stage"] == table.id
    assert (red.view()["match"], red.view()["stage"]["slate"]) == (match_id, None)


def test_the_wall_turns_its_pages_so_that_every_table_is_shown(party, later):
    many = party(28)
    many.begin()
    seen = set(on_air(many.stage, "plates").split())
    for _ in range(2):
        later(5)
        seen |= set(on_air(many.stage, "wall").split())
    assert seen >= {guest.name for guest in many.guests.values()}


def test_upkeep_and_the_hosts_page_cost_no_more_queries_for_more_tables(api, console, later):
    counts = []
    for people in (4, 24):
        party = Party(api.stage(), people)
        party.begin()
        upkeep.run(party.stage.id)
        for number in range(1, people // 2 + 1):
            party.table(number).view()
        with CaptureQueriesContext(connection) as captured:
            upkeep.run(party.stage.id)
            assert console.get(f"/stages/{party.stage.id}/heats/").status_code == 200
        counts.append(len(captured))
    assert counts[0] == counts[1]


def test_how_to_play_teaches_the_heats_game_before_any_match(party):
    three = party(3)
    three.create().ok(201)
    three.stage.do("host", "slate", name="how")
    assert "Both seal a card from 1 to 9" in on_air(three.stage, "slate")


def test_upkeep_with_nothing_to_do_takes_no_lock(party, later, monkeypatch):
    four = party(4)
    four.begin()
    later(0)
    monkeypatch.setattr(db, "writing", lambda: pytest.fail("every tap would wait for it"))
    later(1)


def test_a_match_that_ends_while_upkeep_reads_is_not_on_the_wall_early(party, later, monkeypatch):
    four = party(4)
    four.begin()
    later(0)
    table, read = four.table(2), survey.records_of

    def ends_first(*tables):
        monkeypatch.setattr(survey, "records_of", read)
        red_wins(table)
        return read(*tables)

    before = on_air(four.stage, "wall")
    monkeypatch.setattr(survey, "records_of", ends_first)
    later(1)
    assert survey.records_of is read
    assert on_air(four.stage, "wall") == before
