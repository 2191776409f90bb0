import re
from functools import partial
from unittest.mock import AsyncMock

import pytest
from asgiref.sync import async_to_sync
from django.test import Client

from showrunner import stages
from showrunner.models import Access
from showrunner.web.asgi import reached
from showrunner.web.sockets.frames import Frame
from tests.support.adapters import plug_in

WIFI, CABLE = "192.0.2.7", "198.51.100.9"
ON_WIFI, ON_CABLE, IN_A_VM = (WIFI, "Wi-Fi"), (CABLE, "eth0"), ("192.168.64.1", "bridge100")
QUESTION = "Which network are the tablets on?"
ASKED_FOR = ("pairing", "links", "links/broadcast", "keys", "address", "stand-in", "settings")


@pytest.fixture(autouse=True)
def adapters(monkeypatch):
    monkeypatch.setattr(reached, "addresses", set())
    plug_in(monkeypatch, ON_WIFI, ON_CABLE, IN_A_VM)
    return partial(plug_in, monkeypatch)


@pytest.fixture
def laptop(console, stage):
    """Asks as the console does when it is open on the laptop itself."""

    def ask(page, fields=None):
        send = console.get if fields is None else console.post
        return send(stage.path("host") + page, fields, headers={"Host": "localhost:8000"})

    return ask


def test_the_short_code_pairs_a_tablet(laptop, stage):
    invitation = laptop("pairing/blue", {}).text
    assert f"http://{WIFI}:8000/join" in invitation
    code = re.search(r'class="short-code">(\w+)', invitation)[1]
    assert Client().post("/join", {"code": code})["Location"] == f"/play/{stage.id}/blue/"


def test_only_a_seat_can_be_paired(laptop):
    assert laptop("pairing/broadcast", {}).status_code == 400


def test_no_code_link_or_key_is_in_a_frame_or_a_page_that_did_not_ask(laptop, console, stage):
    stage.start()
    for role in ("red", "blue", "table"):
        laptop(f"pairing/{role}", {})
    frame = Frame(stages.screen_for(stages.look(stage.id), "host")).message(None)
    pages = [laptop(page).text for page in ("", "pairing", "set-up/", "settings", "stand-in")]
    shown = "".join([frame, console.get("/").text, *pages]).lower()
    secrets = [s for row in Access.objects.values_list("key", "link", "code") for s in row if s]
    assert len(secrets) == 11
    assert [secret for secret in secrets if secret.lower() in shown] == []


def test_the_broadcast_link_comes_only_on_request_and_never_as_a_picture(laptop, stage):
    links, asked = laptop("feeds").text, laptop("links/broadcast").text
    assert not re.search("vmix|hx-get|hx-post", laptop("links").text), "beside Open the overlay"
    for layout in ("", "?layout=lower", "?layout=cameras", "?layout=score", "?chroma=00ff00"):
        assert f'"http://{WIFI}:8000{stage.path("house")}{layout}"' in links
        assert f'"http://{WIFI}:8000{stage.path("broadcast")}{layout}"' in asked
    assert [role for role, key in stage.keys.items() if key in links] == ["house"]
    assert not re.search("<(img|iframe) ", asked)
    assert all(tag.endswith(" download>") for tag in re.findall("<a .*?>", asked))


def test_a_renewed_key_is_listed_in_place_of_the_old_one(laptop, stage):
    assert stage.keys["red"] in laptop("keys").text
    laptop("actions/renew?role=red", {})
    keys = laptop("keys").text
    assert stage.keys["red"] not in keys
    assert Access.objects.get(role="red").key in keys


def test_links_use_the_address_that_the_host_chooses(laptop):
    assert f'value="{CABLE}" selected' in laptop("pairing", {"address": CABLE}).text
    assert f"http://{CABLE}:8000/join" in laptop("pairing/red", {}).text


@pytest.mark.parametrize(
    ("setting", "value"), [("BIND_ADDRESS", CABLE), ("PUBLIC_URL", "https://show.example")]
)
def test_an_address_set_at_start_up_cannot_be_chosen(laptop, settings, setting, value):
    setattr(settings, setting, value)
    page = laptop("pairing").text
    assert value in page
    assert "<select" not in page
    assert QUESTION not in page
    assert laptop("address").status_code == 204


def test_a_laptop_on_no_network_is_told_that_tablets_cannot_reach_it(laptop, adapters):
    assert "Only this computer" not in laptop("pairing").text
    adapters()
    assert "Only this computer" in laptop("pairing").text


def test_a_change_of_address_is_flagged_until_the_host_takes_the_new_one(laptop, adapters):
    adapters(ON_WIFI)
    assert laptop("address").status_code == 204
    adapters(ON_CABLE)
    assert f"from {WIFI} to {CABLE}" in laptop("address").text
    laptop("pairing", {"address": ""})
    assert laptop("address").status_code == 204
    adapters(IN_A_VM)
    assert "has left the network" in laptop("address").text


def test_a_network_that_was_joined_after_the_console_opened_is_missed_too(laptop, adapters):
    for plugged_in in [IN_A_VM], [IN_A_VM, ON_WIFI]:
        adapters(*plugged_in)
        assert laptop("address").status_code == 204
    adapters(IN_A_VM)
    assert "has left the network" in laptop("address").text


def test_a_link_of_no_stage_has_the_chosen_address_while_the_laptop_does(laptop, console, adapters):
    def page():
        return console.get("/practice/guests/", headers={"Host": "localhost:8000"}).text

    console.post("/practice/guests/", {"open": ""})
    laptop("pairing", {"address": CABLE})
    assert f"http://{CABLE}:8000/" in page()
    adapters(ON_WIFI)
    assert f"http://{WIFI}:8000/" in page()


def test_the_host_is_asked_which_of_two_networks_until_they_answer(laptop):
    assert "more than one network" in laptop("address").text
    offered = re.findall(r'<button[^>]* name="address"[^>]*>(.*?)<', laptop("pairing").text)
    assert offered == [f"Wi-Fi · {WIFI}", f"Network cable (eth0) · {CABLE}"]
    assert QUESTION not in laptop("pairing", {"address": WIFI}).text
    assert laptop("address").status_code == 204


def test_a_virtual_machine_is_named_but_neither_used_nor_asked_about(laptop, adapters):
    adapters(IN_A_VM, ON_CABLE)
    page = laptop("pairing").text
    assert "Virtual machine (bridge100) · 192.168.64.1" in page
    assert "notice warning" not in page
    assert f"http://{CABLE}:8000/join" in laptop("pairing/red", {}).text
    adapters(IN_A_VM)
    assert "tablets can rarely reach" in laptop("pairing").text


@pytest.mark.parametrize("kind", ["http", "websocket"])
def test_the_host_is_warned_until_another_device_gets_through_at_that_address(laptop, kind):
    def arrive(client, server):
        scope = {"type": kind, "client": [client, 50000], "server": [server, 8000]}
        async_to_sync(reached.noting_devices(AsyncMock()))(scope, None, None)

    assert 'hx-get="unreached"' in laptop("pairing/red", {}).text
    arrive(WIFI, WIFI)
    arrive("198.51.100.20", CABLE)
    assert f"reached this laptop at {WIFI} yet" in laptop("unreached").text
    assert laptop("unreached?shown").status_code == 204
    arrive("192.0.2.20", WIFI)
    cleared = laptop("unreached?shown")
    assert (cleared.status_code, cleared.text) == (200, "")


@pytest.mark.parametrize("page", ASKED_FOR)
def test_a_console_that_is_signed_out_is_refused(client, stage, page):
    assert client.get(stage.path("host") + page).status_code == 401
