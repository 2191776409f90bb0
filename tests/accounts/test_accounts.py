import re

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import resolve

from showrunner import accounts
from showrunner.models import Stage

PASSWORD, ANOTHER = "seven gold chips", "a level pile stays"


@pytest.fixture(autouse=True)
def _quick_hashes(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


def is_signed_in(browser):
    return browser.get("/").status_code == 200


def sign_in(name, password):
    browser = Client()
    browser.post("/sign-in/", {"username": name, "password": password})
    return browser


def follow_link(response):
    browser = Client()
    browser.post(re.search(r"/sign-in/[\w-]+/", response.text)[0])
    return browser


def set_password(browser, new, **old):
    return browser.post("/hosts/password", {"new_password1": new, "new_password2": new, **old})


def cut_offs(stage):
    return Stage.objects.get(id=stage.id).epochs.get("host", 0)


@pytest.fixture
def sora(console):
    console.post("/hosts/new", {"name": "Sora", "password": PASSWORD})
    return User.objects.get(username="Sora")


def test_a_host_added_with_a_password_signs_in_with_it_and_no_other(sora):
    assert is_signed_in(sign_in("Sora", PASSWORD))
    assert not is_signed_in(sign_in("Sora", ANOTHER))


def test_a_name_in_full_width_letters_can_sign_in(console):
    name = "\N{FULLWIDTH LATIN CAPITAL LETTER J}un"
    console.post("/hosts/new", {"name": name, "password": PASSWORD})
    assert is_signed_in(sign_in(name, PASSWORD))


def test_a_host_added_with_no_password_gets_a_link_that_works_once(console):
    response = console.post("/hosts/new", {"name": "<b>Sora"})
    assert "<b>Sora" not in response.text
    assert follow_link(response).get("/").context["user"].username == "<b>Sora"
    assert not is_signed_in(follow_link(response))


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"name": "HOST"}, "already a host"),
        ({"name": "bot"}, "for bots"),
        ({"name": ""}, "may not be empty"),
        ({"name": "Sora", "password": "password"}, "too common"),
    ],
)
def test_a_bad_account_is_not_made(console, fields, error):
    response = console.post("/hosts/new", fields)
    assert (response.status_code, User.objects.count()) == (400, 1)
    assert error in response.text


def test_the_first_host_sets_a_password_and_stays_signed_in(console):
    set_password(console, PASSWORD)
    assert is_signed_in(console)
    assert is_signed_in(sign_in("host", PASSWORD))


def test_a_change_of_password_needs_the_old_one_and_signs_other_browsers_out(sora, stage):
    here, there = sign_in("Sora", PASSWORD), sign_in("Sora", PASSWORD)
    assert set_password(here, ANOTHER, old_password="a guess").status_code == 400
    assert is_signed_in(there)
    set_password(here, ANOTHER, old_password=PASSWORD)
    assert (is_signed_in(here), is_signed_in(there), cut_offs(stage)) == (True, False, 1)


def test_a_link_lets_a_host_replace_a_forgotten_password(console, sora):
    set_password(follow_link(console.post(f"/hosts/{sora.id}/link")), ANOTHER)
    assert is_signed_in(sign_in("Sora", ANOTHER))


def test_a_host_that_is_turned_off_loses_every_way_in_for_good(console, sora, api, stage):
    browser, token, link = (
        sign_in("Sora", PASSWORD),
        accounts.new_token(sora),
        resolve(accounts.new_link(sora)).kwargs["token"],
    )
    console.post(f"/hosts/{sora.id}/turn-off")
    assert cut_offs(stage) == 1

    assert is_signed_in(follow_link(console.post(f"/hosts/{sora.id}/link")))
    assert not is_signed_in(browser)
    assert not is_signed_in(sign_in("Sora", PASSWORD))
    assert api.send("GET", f"stages/{stage.id}", key=token).status == 401
    assert accounts.use_link(link) is None


def test_a_host_cannot_turn_off_their_own_account(console):
    assert console.post(f"/hosts/{accounts.named('host').id}/turn-off").status_code == 409
    assert is_signed_in(console)


def test_a_token_works_until_it_is_revoked_and_other_hosts_keep_theirs(sora, api, stage):
    browser = sign_in("Sora", PASSWORD)
    token = re.search(r'value="([\w-]+)"', browser.post("/hosts/token").text)[1]
    assert api.send("GET", f"stages/{stage.id}", key=token).status == 200
    assert token not in browser.get("/hosts/").text
    browser.post(f"/hosts/{sora.id}/revoke")
    assert api.send("GET", f"stages/{stage.id}", key=token).status == 401
    assert api.send("GET", f"stages/{stage.id}").status == 200


def test_only_a_real_sign_out_closes_the_consoles_sockets(console, stage):
    Client().post("/sign-out/")
    assert cut_offs(stage) == 0
    console.post("/sign-out/")
    assert (is_signed_in(console), cut_offs(stage)) == (False, 1)
