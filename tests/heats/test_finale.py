"""The top of the heats on the stage, and the evening's close."""

import io
import zipfile

import pytest

from games.refusals import Illegal
from showrunner import stages
from showrunner.evenings import archive, closing
from showrunner.models import Contestant
from showrunner.tournaments import loading, running, upkeep
from showrunner.tournaments.editing import editing
from tests.audience.phones import phone_of
from tests.heats.parties import seated

HOST = stages.Caller("host", by="host")


@pytest.fixture
def nine(party):
    made = party(9)
    made.begin(rounds=1)
    made.finish_round()
    return made


def call(party):
    return party.api.send("POST", f"stages/{party.stage.id}/tournament/next").ok(201)


def call_to_phones(party):
    return [party.named(side["name"]) for side in call(party)["seats"].values()]


def test_the_top_four_who_have_not_left_are_seeded_by_their_places(nine):
    best, *ranked = nine.heats()["standings"]
    nine.do("leave", guest=best["guest"])
    nine.do("finale", size=4)
    ties = nine.api.send("GET", f"stages/{nine.stage.id}/tournament").ok()["ties"]
    first, second, third, fourth = (row["name"] for row in ranked[:4])
    assert [{t["red"], t["blue"]} for t in ties[:2]] == [{first, fourth}, {second, third}]
    assert not Contestant.objects.exclude(seed=None).exists()
    view = call(nine)
    assert (view["options"]["cards"], view["stage"]["featured"]) == (9, None)
    assert nine.named(first).view()["guest"]["seat"] is None, "it is on the stage's tablets"
    for refused in (
        {"type_": "next"},
        {"type_": "finale", "size": 2},
        {"type_": "rounds", "rounds": 3},
    ):
        assert nine.send(**refused).status == 409
    assert nine.send("correct", table=1, seat="blue").status == 409


def test_on_the_same_phones_each_finalist_has_the_seat_for_their_match_alone(nine):
    nine.do("finale", size=4, own_phones=True)
    semi = seated(*(guests := call_to_phones(nine)))
    assert (semi.id, semi.view("red")["role"]) == (nine.stage.id, "red")
    assert semi.keys["red"] != nine.stage.keys["red"]
    semi.do("host", "forfeit", seat="blue")
    call(nine)
    upkeep.run(nine.stage.id)
    assert [guest.view()["guest"]["seat"] for guest in guests] == [None, None]
    assert nine.api.send("GET", f"stages/{semi.id}", key=semi.keys["red"]).status == 401


def test_a_finalist_who_is_removed_loses_the_seat_at_once(nine):
    nine.do("finale", size=2, own_phones=True)
    final = seated(*(guests := call_to_phones(nine)))
    phone = phone_of(guests[0]).client
    assert phone.get(f"/play/{final.id}/red/").status_code == 200
    nine.stage.do("host", "remove_guest", guest=guests[0].id)
    assert phone.get(f"/play/{final.id}/red/").status_code == 302
    assert nine.api.send("GET", f"stages/{final.id}", key=final.keys["red"]).status == 401
    assert final.view("blue")["role"] == "blue"


def test_a_late_void_brings_the_finalists_phones_back(nine, time):
    nine.do("finale", size=4, own_phones=True)
    semi = seated(*(guests := call_to_phones(nine)))
    semi.do("host", "start")
    for card in range(1, 10):
        semi.pick(card, card)
        time.passes(6)  # the room predicts
        stages.expire(semi.id)
        if semi.do("host", "reveal_cards")["phase"] != "finished":
            semi.do("host", "adjust", seat="red", amount=1)
            semi.do("host", "resume")
            semi.do("host", "next")
    time.passes(25)
    upkeep.run(nine.stage.id)
    assert [guest.view()["guest"]["seat"] for guest in guests] == [None, None]
    nine.stage.do("host", "void")
    upkeep.run(nine.stage.id)
    assert [seated(*guests).view(seat)["role"] for seat in ("red", "blue")] == ["red", "blue"]


def test_changing_a_finale_keeps_its_seeds_and_its_phones(nine, console):
    finale = loading.find(nine.do("finale", size=4, own_phones=True)["finale"])
    before = loading.read(finale)
    form = {"name": "Finale", "reason": "A bronze", "seeded": "on", "third_place": "on"}
    page = f"/tournaments/{finale.id}/entrants/"
    assert "Seed by the standings" in console.get(page).text
    assert console.post(page, form | {"entrants": before.contestant_ids}).status_code == 302
    with editing(finale.id, HOST) as edit:
        running.make_draw(edit)
    assert (edit.book.entrants, edit.book.has_third_place) == (before.entrants, True)
    assert [each.seed for each in before.entrants] == [1, 2, 3, 4]
    assert seated(*call_to_phones(nine)).view("red")["role"] == "red"


def test_a_guest_can_leave_until_the_finale_is_made_and_the_host_sees_who_is_out(
    nine, later, console
):
    later(20)
    best, second = (nine.guests[row["guest"]] for row in nine.heats()["standings"][:2])
    nine.do("sit_out", guest=second.id)
    page = console.get(f"/stages/{nine.stage.id}/heats/").text
    assert f"<li><bdi>{second.name}</bdi></li>" in page.partition("gone home")[2]
    assert ["heats/leaving" in phone_of(each).text for each in (best, second)] == [True, True]
    nine.do("finale", size=2)
    assert "heats/leaving" not in phone_of(best).text


def test_a_finale_waits_for_the_round_and_needs_enough_people(party):
    three = party(3)
    three.begin()
    assert three.send("finale", size=2).status == 409
    three.finish_round()
    assert [three.send("finale", size=size).status for size in (3, 4, 2)] == [400, 409, 200]
    assert three.heats()["finished"]


@pytest.mark.parametrize("was_played", [True, False])
def test_a_second_finale_takes_the_stage_from_the_first(nine, was_played):
    nine.do("finale", size=2)
    if was_played:
        call(nine)
        nine.stage.do("host", "forfeit", seat="blue")
    nine.begin(rounds=1)
    nine.finish_round()
    assert nine.do("finale", size=2)["finale"]
    assert call(nine)["phase"] == "lobby"


def test_the_evening_waits_for_the_round_and_its_zip_has_the_heats(party, console):
    five = party(5)
    heats_id = five.begin()["id"]
    with pytest.raises(Illegal, match="still on Table"):
        closing.close(HOST, 1)
    leader = five.finish_round()["standings"][0]["name"]
    evening = closing.close(HOST, 1)
    files = zipfile.ZipFile(io.BytesIO(b"".join(archive.pieces(evening))))
    assert f"heats/{heats_id}.json" in files.namelist()
    assert f",1,{leader},2," in files.read("heats.csv").decode("utf-8-sig").splitlines()[1]
    assert "Heats: round 1, table 2" in files.read("results.csv").decode()
    assert f"/heats/{heats_id}/trail/" in console.get("/results/").text
    assert "has the bye" in console.get(f"/heats/{heats_id}/trail/").text
    assert five.api.send("GET", f"stages/{five.stage.id}/heats").status == 409
    assert closing.close(HOST, 2).heats == []
