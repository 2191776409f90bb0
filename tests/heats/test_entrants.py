"""Latecomers, leavers, lost phones, and the host's say over names."""

import re
from urllib.parse import urlsplit

import pytest
from django.test import Client

from games.refusals import Illegal
from showrunner import stages
from showrunner.audience.models import Guest
from showrunner.models import Contestant, Match
from showrunner.roster import merging, returning
from tests.audience.phones import on_air, phone_of
from tests.heats.parties import seated
from tests.tournaments.evenings import HOST

CLOCKS = {"blind-bid": {"bid_seconds": 20}, "blind-bet": {"card_seconds": 20, "bet_seconds": 20}}


def paired(heats):
    return {table[seat] for table in heats["tables"] for seat in ("red", "blue")} - {None}


def states(party):
    return {row["name"]: row["state"] for row in party.heats()["standings"]}


def test_a_latecomer_plays_from_the_next_round_and_none_enters_after_the_last(party, later):
    three = party(3)
    three.begin(rounds=2)
    late = three.join("Late")
    later()
    assert (three.points()["Late"], late.id in paired(three.heats())) == (0, False)
    three.finish_round()
    assert late.id in paired(three.next())
    three.join("Too late")
    later()
    assert "Too late" not in three.points()


def test_sitting_out_skips_rounds_but_gives_up_no_match(party):
    four = party(4)
    four.begin()
    guest = four.players()[0]
    four.send("sit_out", guest.name).ok()
    assert guest.view()["guest"]["seat"]
    four.finish_round()
    assert guest.id not in paired(four.next())
    four.finish_round()
    four.do("play", guest=guest.id)
    assert guest.id in paired(four.next())


def test_leaving_forfeits_and_keeps_the_points(party):
    four = party(4)
    four.begin()
    leaver, opponent = four.players()
    four.send("leave", leaver.name).ok()
    assert (four.points()[opponent.name], states(four)[leaver.name]) == (2, "left")
    four.finish_round()
    assert leaver.id not in paired(four.next())


def test_a_round_needs_two(party):
    three = party(3)
    three.create().ok(201)
    for name in ("P1", "P2"):
        three.send("sit_out", name).ok()
    assert three.send("next").status == 409


def run_out(table, later, playing=()):
    """Those seats play on, and the clock moves for the others. Gives how often it did."""
    times = 0
    while (view := table.view())["phase"] != "finished":
        if view["phase"] == "result":
            table.do("host", "next")
            continue
        for seat in playing:
            for move in [m for m in table.view(seat)["legal"] if m["type"] != "fold"][:1]:
                table.do(seat, move.pop("type"), **move)
        if table.view()["prompt"] == view["prompt"]:
            later(20.1)
            stages.expire(table.id)
            later(0)
            times += 1
    return times


@pytest.mark.parametrize("game", CLOCKS)
def test_three_missed_moves_forfeit_and_a_lost_phone_then_sits_out(party, later, game):
    three = party(3)
    Guest.objects.update(device="Safari/iPhone")
    three.begin(game=game, options=CLOCKS[game])
    (red, blue), table = three.players(), three.table()
    assert run_out(table, later, playing=["red"]) == 3
    assert (table.view()["winner"], table.view()["ended"]) == ("red", "forfeit")
    assert (states(three)[red.name], states(three)[blue.name]) == ("playing", "sitting_out")


@pytest.mark.parametrize("game", CLOCKS)
def test_a_table_that_both_have_left_ends_with_no_points(party, later, game):
    three = party(3)
    three.begin(game=game, options=CLOCKS[game])
    players, table = three.players(), three.table()
    run_out(table, later)
    assert table.view()["ended"] == "abandoned"
    assert [three.points()[each.name] for each in players] == [0, 0]
    assert three.next()["round"] == 2


def test_two_missed_moves_do_not_cost_the_win_against_one_who_has_gone(party, later):
    three = party(3)
    three.begin(options=CLOCKS["blind-bid"])
    table = three.table()
    table.do("blue", "play", card=1)
    assert run_out(table, later) == 3
    assert (table.view()["winner"], table.view()["ended"]) == ("blue", "forfeit")


def test_a_move_between_missed_ones_starts_the_count_again(party, later):
    three = party(3)
    three.begin(options=CLOCKS["blind-bid"])
    table = three.table()
    for turn in range(1, 7):
        table.do("red", "play", card=turn)
        if turn % 3:
            later(20.1)
            stages.expire(table.id)
        else:
            table.do("blue", "play", card=12 - turn if turn == 3 else 8)
        later(0)
        assert table.do("host", "next")["phase"] == "choosing"


def test_a_removed_guest_forfeits_and_their_name_leaves_every_screen(party, later):
    five = party(4)
    five.join("Rude name")
    rude = five.named("Rude name")
    five.begin()
    while not (seat := rude.view()["guest"]["seat"]):
        five.finish_round()
        five.next()
    table = seated(rude)
    five.stage.do("host", "remove_guest", guest=rude.id)
    assert "Rude name" not in five.points()
    later()
    assert table.view()["ended"] == "forfeit"
    assert five.api.send("GET", f"stages/{table.id}", key=seat["key"]).status == 401
    assert all("Rude" not in on_air(five.stage, region) for region in ("wall", "plates"))
    assert not Contestant.objects.filter(name="Rude name").exists()
    assert "Rude" not in str(list(Match.objects.values_list("red", "blue")))


def test_a_name_plays_under_its_number_until_it_is_approved(party, later):
    three = party(3)
    three.stage.do("host", "approve_names")
    newcomer = three.join("Unchecked")
    three.begin()
    table = seated(newcomer)
    role = newcomer.view()["guest"]["seat"]["role"]
    assert (table.view()["seats"][role]["name"], "Guest 4" in three.points()) == ("Guest 4", True)
    three.stage.do("host", "approve_guest", guest=newcomer.id)
    later()
    assert table.view()["seats"][role]["name"] == "Unchecked"
    assert "Unchecked" in three.points()


def test_a_guest_with_a_members_name_is_not_taken_for_them(party):
    member = Contestant.objects.create(name="P1")
    party(3).begin()
    assert not Match.objects.played_by(member).exists()
    assert Contestant.objects.filter(on_roster=False).count() == 3


def test_a_phone_goes_to_its_table_and_comes_back(party, later):
    four = party(4)
    four.begin()
    guest, table = four.players()[0], four.table()
    phone = phone_of(guest).client
    own, other = f"/play/{table.id}/red/", f"/play/{table.id}/blue/"
    assert phone_of(guest).url == own
    assert phone.get(own).status_code == 200
    assert phone.get(other).url == f"/guest/{four.stage.id}/"
    assert phone.post(f"{other}actions/play", {"card": 1}).status_code == 401
    assert phone.post(f"{own}actions/play", {"card": 1}).status_code == 204

    four.do("forfeit", table=1, seat="blue")
    later(11)
    assert phone.get(own).status_code == 200, "it stays to see the ending"
    later(2)
    assert "Place 1" in phone.get(own, follow=True).text


def test_a_guests_place_moves_to_another_phone_once(party, console):
    four = party(4)
    four.begin()
    guest, table = four.players()[0], four.table()
    old, new, seat = phone_of(guest).client, Client(), f"/play/{table.id}/red/"
    page = console.get(f"/stages/{four.stage.id}/guests/{guest.id}/phone").text
    link = urlsplit(re.search(r'readonly value="([^"]+)"', page)[1]).path
    assert guest.name in new.get(link).text
    assert old.get(seat).status_code == 200, "a preview of the link changes nothing"

    assert new.post(link, follow=True).redirect_chain[-1][0] == seat
    assert new.post(f"{seat}actions/play", {"card": 1}).status_code == 204
    assert old.get(seat, follow=True).status_code == 401
    assert four.api.send("GET", f"stages/{table.id}", key=table.keys["red"]).status == 401
    assert Client().post(link).status_code == 404


def test_a_spare_tablet_that_the_host_pairs_keeps_the_seat(party, later):
    four = party(4)
    four.begin()
    table, tablet = four.table(), Client()
    tablet.post(urlsplit(table.do("host", "invite", role="red")["link"]).path)
    later()
    assert tablet.get(f"/play/{table.id}/red/").status_code == 200
    four.finish_round()
    four.next()
    assert tablet.get(f"/play/{table.id}/red/").status_code == 302


def test_a_member_who_is_removed_and_joins_again_is_one_person(party, later):
    four, member = party(4), Contestant.objects.create(name="Member")
    returning.match(four.stage.id, {four.named("P1").id: member.id}, HOST)
    four.begin()
    four.finish_round()
    four.stage.do("host", "remove_guest", guest=four.named("P1").id)
    again = four.join("Member")
    four.next()
    four.finish_round()
    returning.match(four.stage.id, {again.id: member.id}, HOST)
    later()
    assert Match.objects.played_by(member).count() == 2
    assert four.next()["round"] == 3
    assert list(four.points()).count("Member") == 1


def test_two_who_played_in_one_round_are_not_merged(party):
    tables = party(4).begin()["tables"]
    one, other = (Match.objects.get(id=table["match"]).red_contestant_id for table in tables)
    with pytest.raises(Illegal, match="same round of heats"):
        merging.merge(one, other, HOST)
