import re
from argparse import Namespace
from contextlib import nullcontext

import pytest
from django.conf import settings as configured
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from showrunner import accounts
from showrunner.cli import Failure, link, startup
from showrunner.models import HostToken


def signed_in_as(browser):
    page = browser.get("/")
    return page.context["user"].username if page.status_code == 200 else None


def printed(name):
    return accounts.new_link(accounts.named(name))


@pytest.fixture
def invitation(console):
    return re.search(r"/sign-in/[\w-]+/", console.post("/hosts/new", {"name": "Sora"}).text)[0]


def test_a_preview_of_a_link_from_the_hosts_page_neither_spends_it_nor_is_signed_in(invitation):
    chat_app, sora = Client(), Client()
    chat_app.head(invitation)
    assert chat_app.get(invitation).status_code == 200
    sora.post(invitation)
    assert (signed_in_as(chat_app), signed_in_as(sora)) == (None, "Sora")
    assert [chat_app.get(invitation).status_code, chat_app.post(invitation).status_code] == [
        401
    ] * 2


def test_such_a_link_runs_out(invitation):
    HostToken.objects.update(created_at=timezone.now() - accounts.LINK_LASTS)
    assert [Client().get(invitation).status_code, Client().post(invitation).status_code] == [
        401
    ] * 2


@pytest.mark.parametrize(("name", "query"), [("host", ""), ("host", "?stay"), ("Sora", "?stay")])
def test_the_link_that_a_restart_opens_leaves_open_consoles_working(client, db, name, query):
    client.get(printed(name) + query)
    token = client.cookies[configured.CSRF_COOKIE_NAME].value
    client.get(again := printed("host") + query)
    assert client.cookies[configured.CSRF_COOKIE_NAME].value == token
    assert signed_in_as(client) == name
    assert Client().get(again).status_code == 401


def test_a_link_that_is_opened_by_hand_changes_the_host(console):
    console.get(printed("Sora"))
    assert signed_in_as(console) == "Sora"


def test_with_host_turned_off_the_terminal_signs_in_the_last_who_did(client, db, monkeypatch):
    monkeypatch.setattr(startup, "open_database", lambda: None)
    monkeypatch.setattr(startup, "using_database", nullcontext)
    first, _never_signed_in = accounts.owner(), accounts.named("Stream Deck")
    client.get(printed("Sora"))
    client.post(f"/hosts/{first.id}/turn-off")

    assert accounts.owner().username == "Sora"
    assert not User.objects.get(username="host").is_active
    assert "signs in Sora" in accounts.why_not_first_host(accounts.owner())
    with pytest.raises(Failure, match="These are: Sora, Stream Deck"):
        link.run(Namespace(name="host", port=None))


def test_with_every_account_turned_off_there_is_still_a_way_in(client, db):
    accounts.turn_off(accounts.owner())
    client.get(accounts.new_link(accounts.owner()))
    assert signed_in_as(client) == "host"


def test_pages_name_the_command_that_started_this_server(client, db, settings):
    settings.COMMAND = "py run.py"
    for path in ("/sign-in/", f"/sign-in/{'k' * 32}/"):
        assert "py run.py link" in client.get(path, headers={"Accept": "text/html"}).text
