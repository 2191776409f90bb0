"""A paired device that has lost its page is led back to its seat, and no other device is."""

import pytest
from django.test import Client

from showrunner.web import access
from tests.practice.test_practice import BID

PAGE = {"Accept": "text/html"}


def seat_of(stage, role):
    return f"/play/{stage.id}/{role}/"


def invite(stage, role):
    return "/seat/" + stage.do("host", "invite", role=role)["link"].partition("/seat/")[2]


@pytest.fixture
def link(stage):
    return stage.path("red")


@pytest.fixture
def tablet(link):
    client = Client(headers=PAGE)
    client.post(link)
    return client


def test_its_link_and_the_bare_address_lead_it_back(stage, link, tablet):
    seat = seat_of(stage, "red")
    assert tablet.get(seat).status_code == 200
    answers = tablet.get(link), tablet.post(link), tablet.get("/")
    assert [answer["Location"] for answer in answers] == [seat] * 3
    assert f'href="{seat}"' in tablet.get("/join").text


def test_a_used_link_gives_any_other_device_nothing(stage, link, tablet):
    other = Client(headers=PAGE)
    for _paired_elsewhere in range(2):
        for answer in (other.get(link), other.post(link)):
            assert answer.status_code == 404
            assert seat_of(stage, "red") not in answer.text
        other.post(invite(stage, "blue"))


def test_what_points_to_a_seat_does_not_open_it(stage, tablet):
    pointer = tablet.cookies[access.WAY_BACK_COOKIE].value
    assert tablet.cookies[access.SEAT_COOKIE].value not in pointer
    for value in (pointer, pointer.partition(".")[0]):
        thief = Client()
        thief.cookies.load({access.WAY_BACK_COOKIE: pointer, access.SEAT_COOKIE: value})
        assert thief.get(seat_of(stage, "red")).status_code == 401


def test_a_device_that_has_lost_its_seat_is_led_nowhere(stage, link, tablet):
    Client().post(invite(stage, "red"))
    assert tablet.get(link).status_code == 404
    assert tablet.get("/")["Location"].startswith("/sign-in/")
    assert "/play/" not in tablet.get("/join").text


def test_it_can_take_another_seat_by_code_and_each_link_then_leads_to_its_own(stage, link, tablet):
    invited = stage.do("host", "invite", role="blue")
    assert 'name="code"' in tablet.get("/join").text
    assert tablet.post("/join", {"code": invited["code"]})["Location"] == seat_of(stage, "blue")

    assert tablet.get(link)["Location"] == seat_of(stage, "red")
    assert tablet.get(invited["link"])["Location"] == seat_of(stage, "blue")
    choice = tablet.get("/", follow=True).text
    assert [seat_of(stage, role) in choice for role in ("red", "blue")] == [True, True]


def test_a_device_paired_under_the_first_release_learns_the_way_at_its_seat(stage, link, tablet):
    del tablet.cookies[access.WAY_BACK_COOKIE]
    seat = seat_of(stage, "red")
    assert tablet.get(seat).status_code == 200
    assert tablet.get("/")["Location"] == seat
    assert f'href="{seat}"' in tablet.get(link).text


def test_a_host_with_a_seat_in_another_tab_keeps_the_console(console, link):
    console.post(link)
    assert console.get("/").context["stages"]


def test_a_practice_table_does_not_come_between_a_host_and_the_sign_in(console):
    assert console.get(console.post("/practice/play", BID)["Location"]).status_code == 200
    console.post("/sign-out/")
    assert console.get("/")["Location"].startswith("/sign-in/")


@pytest.mark.parametrize("value", ["", ".", "-.-", "0" * 64 + ".", "é" * 99])
def test_a_pointer_that_is_nonsense_matches_no_empty_seat(stage, client, value):
    client.cookies[access.WAY_BACK_COOKIE] = value
    assert "/play/" not in client.get("/join").text
