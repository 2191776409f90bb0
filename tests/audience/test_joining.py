import pytest
from django.test import Client

from showrunner.lib import limits, network
from tests.audience.phones import on_air, regions
from tests.support.guests import Guest, join, listed, welcome


@pytest.fixture
def link(stage):
    stage.do("host", "slate", name="join")
    return listed(stage)["link"]


def test_a_stage_that_was_never_opened_has_no_audience(stage):
    assert stage.start("blind-bid")["audience"] == {
        "open": False,
        "guests": 0,
        "question": None,
        "answered": None,
        "split": None,
        "leaders": [],
    }
    assert join(stage, "Ana").status == 409


def test_a_guest_sees_what_the_house_sees_and_their_own_score(stage):
    (ana,) = welcome(stage, "  Ana ")
    stage.start(broadcast_cards=True)
    view = ana.view()
    assert view.pop("guest") == {
        "id": ana.id,
        "name": "Ana",
        "points": 0,
        "rank": 1,
        "answer": None,
        "seat": None,
    }
    assert view == stage.view("house") | {"role": "guest"}
    assert (view["audience"]["open"], view["audience"]["guests"]) == (True, 1)


@pytest.mark.parametrize("name", ["ana maria", "ANA MARIA", "Ana  Maria", "Ａｎａ Maria\u200b"])
def test_a_name_is_taken_however_it_is_written(stage, name):
    welcome(stage, "Ana Maria")
    assert "already has that name" in join(stage, name).ok(409)["error"]["message"]


@pytest.mark.parametrize("name", [None, 7, "", " ", "\u3164", "a\nb", "a\0", "\u202eab", "x" * 41])
def test_what_is_no_name_is_refused(stage, name):
    welcome(stage, "x" * 40)
    assert join(stage, name).status == 400


def test_closed_doors_stop_only_joining_and_the_join_slate_opens_them(stage, link):
    ana = Guest(stage, "Ana")
    stage.set_up()
    view = stage.do("host", "close_doors")
    assert (view["audience"]["open"], view["stage"]["slate"]) == (False, None)
    assert "closed the doors" in join(stage, "Ben").ok(409)["error"]["message"]
    assert "closed the doors" in Client().get(link).text
    assert regions(stage)["latecomers"] == ""
    ana.says("red")
    stage.do("host", "slate", name="join")
    assert join(stage, "Ben").status == 201


def test_a_full_stage_says_so_and_has_room_again_after_a_removal(stage, monkeypatch):
    monkeypatch.setattr(limits, "GUESTS", 2)
    ana, _ben = welcome(stage, "Ana", "Ben")
    assert "It takes 2 guests" in join(stage, "Cy").ok(409)["error"]["message"]
    stage.do("host", "remove_guest", guest=ana.id)
    assert join(stage, "Cy").status == 201


@pytest.mark.once
def test_a_thousand_join_from_one_address_and_a_flood_is_refused(stage, no_refill):
    stage.do("host", "audience")
    assert {join(stage, f"Guest {n}").status for n in range(1000)} == {201}
    flood = [join(stage, "").status for _ in range(limits.JOINS_A_MINUTE - 999)]
    assert flood[-2:] == [400, 429]


def test_a_phone_joins_with_one_field_and_a_second_scan_leads_back(stage, link):
    phone = Client()
    assert phone.get(link.upper().replace("/G/", "/g/")).status_code == 200
    page = phone.post(link, {"name": "Ana"}, follow=True)
    assert (page.redirect_chain, "You are in" in page.text) == (
        [(f"/guest/{stage.id}/", 303)],
        True,
    )
    stage.do("host", "close_doors")
    assert phone.get(link)["Location"] == f"/guest/{stage.id}/"


def test_a_phone_whose_reply_was_lost_is_still_that_guest(stage, link):
    phone = Client()
    phone.get(link)
    cookies = {name: morsel.value for name, morsel in phone.cookies.items()}
    for _ in range(2):
        again = Client()
        again.cookies.load(cookies)
        assert again.post(link, {"name": "Ana"}).status_code == 303
    assert [each["name"] for each in listed(stage)["guests"]] == ["Ana"]


def test_a_refused_name_stays_in_its_field(stage, link):
    Guest(stage, "<Ana>")
    page = Client().post(link, {"name": "<ana>"})
    assert page.status_code == 409
    assert 'value="&lt;ana&gt;"' in page.text


def test_guessing_addresses_is_stopped_for_the_guesser_alone(link, client, no_refill):
    guesses = ["/g/wrong"] * limits.WRONG_AUDIENCE_CODES_A_MINUTE + [link]
    answers = [client.get(guess, REMOTE_ADDR="127.0.0.9").status_code for guess in guesses]
    assert (answers[-2:], client.get(link).status_code) == ([404, 429], 200)


def test_renewing_the_house_link_changes_the_address_and_keeps_the_guests(stage, link, client):
    ana = Guest(stage, "Ana")
    stage.do("host", "renew", role="house")
    assert (client.get(link).status_code, client.get(listed(stage)["link"]).status_code) == (
        404,
        200,
    )
    assert ana.points == 0


def test_closing_the_stage_ends_its_guests_keys(stage, link, client):
    Guest(stage, "Ana")
    stage.do("host", "close")
    assert (stage.send("Ana", "predict").status, client.get(link).status_code) == (401, 404)
    assert stage.send("host", "slate", name="join").status == 409


def test_the_address_is_the_laptops_on_the_guests_network(stage, link, settings, monkeypatch, time):
    monkeypatch.setattr(network, "addresses", lambda: ["192.0.2.1", "192.0.2.2"])
    settings.PORT, code = 8123, link.rpartition("/")[2]
    time.passes(12_345)

    def shown():
        assert listed(stage)["link"].partition("://")[2] in on_air(stage, "slate")
        return listed(stage)["link"].removesuffix(f"/g/{code}")

    assert shown() == "http://192.0.2.1:8123"
    stage.do("host", "settings", address="192.0.2.2")
    assert shown() == "http://192.0.2.2:8123"
    stage.do("host", "wifi", address="192.0.2.3")
    assert shown() == "http://192.0.2.3:8123"
    settings.PUBLIC_URL = "https://show.example"
    assert shown() == "https://show.example"
