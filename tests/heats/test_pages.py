"""Planning the night, the host's page of the tables, and a damaged record."""

import re

from showrunner.heats import loading, planning, upkeep
from showrunner.models import Match
from showrunner.web.asgi.audience import is_the_audiences
from tests.audience.phones import on_air, phone_of
from tests.evenings.reading import plain
from tests.support import damage


def test_the_host_is_offered_plans_short_forms_first_and_sets_one_up(party, console):
    stage = party(6).stage
    page = console.get(f"/stages/{stage.id}/heats/", follow=True)
    assert page.context["night"].cleaned_data == {"people": 6, "minutes": 90}
    form = page.context["plans"][0]
    assert form.plan.options == form.plan.game.short_form

    sent = {field.html_name: field.value() for field in form if field.value() is not False}
    sent |= {"plan": form.prefix, f"{form.prefix}-rounds": 2}
    done = console.post(f"/stages/{stage.id}/heats/new/?people=6&minutes=90", sent)
    assert done.url == f"/stages/{stage.id}/"
    book = loading.read(loading.require(stage.id))
    assert (book.length, book.set_up["finale"], book.set_up["minutes"]) == (2, form.plan.finale, 90)
    assert form.plan.options.items() <= book.options.items()
    assert "Start round 1" in on_air(stage, "next-step", "host")


def test_a_plan_with_a_clock_off_or_too_few_guests_is_refused_and_kept(party, console):
    path = f"/stages/{party(2).stage.id}/heats/new/"
    form = console.get(path).context["plans"][0]
    sent = {field.html_name: field.value() for field in form if field.value() is not False}
    sent |= {"plan": form.prefix, f"{form.prefix}-rounds": 7}
    page = console.post(path, sent)
    assert "Heats need at least 3 guests" in page.text
    assert page.context["plans"][0]["rounds"].value() == "7"
    sent[f"{form.prefix}-option-result_seconds"] = ""
    assert "Heats need every clock" in console.post(path, sent).text
    assert console.get(f"{path}?people=2&minutes=x").context["plans"] == []


def test_the_estimate_corrects_itself_and_says_when_the_slot_is_overrun(party, console, later):
    four = party(4)
    four.begin(rounds=3, minutes=30)
    path, book = f"/stages/{four.stage.id}/heats/", loading.read(loading.require(four.stage.id))
    guess = planning.round_ms(book.game, four.heats()["options"], 2)
    first = console.get(path).context
    assert (first["finish"].ms - book.entries[0].at_ms, first["minutes_over"]) == (3 * guess, 0)

    later(3 * guess / 1000)
    four.finish_round()
    four.next()
    # One round took three times the guess, which itself counts as one round.
    page = console.get(path)
    assert page.context["finish"].ms - book.entries[0].at_ms == (3 + 2 * 2) * guess
    assert "after your slot" in page.text


def test_the_page_says_who_is_holding_a_table_up(party, console, later):
    four = party(4)
    four.begin()
    four.table(2).do("red", "play", card=1)
    four.do("forfeit", table=1, seat="red")
    later(15)
    page = console.get(f"/stages/{four.stage.id}/heats/").text
    assert re.findall(r"(P\d) To move: 15 s", plain(page)) == [four.players(2)[1].name]
    assert "1 still playing" in page


def test_the_featured_table_is_only_watched_on_the_stages_console(party, console):
    four = party(4)
    four.begin()
    table = four.table()
    assert "2 tables playing" in on_air(four.stage, "next-step", "host")
    assert console.get(f"/stages/{four.stage.id}/stand-in").context["match"] is None
    assert console.get(f"/stages/{table.id}/stand-in").context["match"]
    assert table.id not in console.get("/").text
    four.do("pause")
    assert "Resume all" in on_air(four.stage, "next-step", "host")
    four.finish_round()
    assert "Back to the tables" in on_air(table, "next-step", "host")
    assert console.get(f"/matches/{table.view()['match']}/").status_code == 200


def test_a_guest_sits_out_from_their_phone_and_cannot_flood_the_chain(party):
    three = party(3)
    three.create().ok(201)
    phone, path = phone_of(three.named("P1")).client, f"/guest/{three.stage.id}/heats"
    assert "You are sitting out" in phone.post(path, {"choice": "sit_out"}, follow=True).text
    assert phone.post(path, {"choice": "next"}).status_code == 400
    assert 429 in {phone.post(path, {"choice": "play"}).status_code for _ in range(12)}


def test_a_phone_loads_its_table_behind_the_taps_however_many_it_has_had(party):
    four = party(4)
    four.begin()
    phone, page = phone_of(four.players()[0]).client, f"/play/{four.table().id}/red/"
    assert phone.get(page).status_code == 200
    cookies = phone.cookies.output(attrs=[], header="", sep=";")
    assert is_the_audiences(page, cookies)
    assert is_the_audiences(f"/guest/{four.stage.id}/", cookies)
    assert not is_the_audiences(f"{page}actions/play", cookies)


def test_damaged_heats_stop_nothing_else_and_can_be_ended(party, console):
    four = party(4)
    heats_id = four.begin()["id"]
    table = four.table()
    damage.damage(f"heats:{heats_id}")
    upkeep.run(four.stage.id)
    table.pick(1, 2)
    assert "End the heats" in console.get(f"/stages/{four.stage.id}/heats/").text
    assert console.post(f"/stages/{four.stage.id}/heats/actions/close").status_code == 204
    assert set(Match.objects.values_list("ended", flat=True)) == {"abandoned"}
    assert four.begin()["round"] == 1
