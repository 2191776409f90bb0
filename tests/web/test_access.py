"""Every route and socket, against every role. Guests share the venue's Wi-Fi."""

import re
from dataclasses import dataclass, field
from itertools import product
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import transaction
from django.test import Client

from showrunner import accounts, stages
from showrunner.lib import limits
from showrunner.models import Entry
from showrunner.stages import pairing
from showrunner.web import access
from showrunner.web.sockets import consumers, routing
from tests.support.guests import welcome
from tests.support.routes import arguments_of, every_route, template_of
from tests.support.sockets import PolledSocket, Socket, Visitor
from tests.support.waiting import until
from tests.web.access_table import EVERYONE, ROUTES, SOCKETS

WRONG_KEY = "k" * 32
CSRF = "c" * 32
SAMPLES = {
    "role": "red",
    "type_": "next",
    "name": "blind-bet",
    "link": WRONG_KEY,
    "token": WRONG_KEY,
}


@dataclass
class Caller:
    key: str = WRONG_KEY
    cookies: dict = field(default_factory=dict)

    def ask(self, method, path, with_token=True):
        client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.key}"})
        client.cookies.load({**self.cookies, settings.CSRF_COOKIE_NAME: CSRF})
        with transaction.atomic():
            entries = Entry.objects.count()
            headers = {"X-CSRFToken": CSRF} if with_token else {}
            answer = client.generic(method, path, headers=headers)
            answer.has_recorded = Entry.objects.count() != entries
            transaction.set_rollback(True)
        return answer


def cast(stage, other, host_cookies, pair):
    """Everyone who might knock, with all that they hold."""
    stage.match_id = stage.view()["match"]
    keys = {**stage.keys, "table": stage.do("host", "renew", role="table")["key"]}
    callers = {f"{role} key": Caller(key) for role, key in keys.items() if role != "host"}
    callers |= {
        f"{role} device": Caller(cookies=pair(stage, role)) for role in pairing.PAIRED_ROLES
    }
    (guest, removed), (elsewhere,) = welcome(stage, "Ana", "Ben"), welcome(other, "Ana")
    stage.do("host", "remove_guest", guest=removed.id)
    cookie = access.GUEST_COOKIE.format(stage.id)
    return callers | {
        "guest's key": Caller(guest.key),
        "guest's phone": Caller(cookies={cookie: guest.key}),
        "removed guest": Caller(removed.key, {cookie: removed.key}),
        "another stage's guest": Caller(elsewhere.key, {cookie: elsewhere.key}),
        "stranger": Caller(),
        "host token": Caller(keys["host"]),
        "signed-in host": Caller(cookies=host_cookies),
        "another stage's red key": Caller(other.keys["red"]),
        "another stage's red device": Caller(cookies=pair(other, "red")),
    }


def pair_here(stage, role):
    with stages.changing(stage.id) as change:
        return {access.SEAT_COOKIE: pairing.pair(change, role, "Chrome").cookie}


@pytest.fixture
def callers(api, stage, console):
    stage.start("blind-bid")
    stage.pick(1, 2)
    session = {name: morsel.value for name, morsel in console.cookies.items()}
    return cast(stage, api.stage(), session, pair_here)


def filled(path, stage, caller):
    known = {**SAMPLES, "stage_id": stage.id, "match_id": stage.match_id, "key": caller.key}
    return path.format(**{name: known.get(name, "1") for name in arguments_of(path)})


def is_turned_away(path, answer):
    if answer.status_code == 302:
        to = urlsplit(answer["Location"]).path
        is_sent_home = path.startswith("/play/") and to.startswith("/guest/")
        return is_sent_home or (to == "/sign-in/" and path != "/sign-out/")
    # Where the address is itself the key, a wrong one is simply not there.
    is_by_address = path.startswith(("/watch/", "/seat/", "/api/{", "/try/", "/g/", "/members/"))
    is_by_address |= "/take-over/" in path
    return answer.status_code in (401, 403, 405) or (answer.status_code == 404 and is_by_address)


def test_the_table_has_every_route_and_socket():
    assert every_route().keys() == ROUTES.keys()
    assert {f"/{template_of(route.pattern)}" for route in routing.routes} == SOCKETS.keys()


@pytest.mark.once
def test_each_route_lets_in_those_whom_it_is_for_and_nobody_else(stage, callers):
    assert callers.keys() == EVERYONE
    found = {}
    for path in ROUTES:
        found[path] = set()
        for name, caller in callers.items():
            address = filled(path, stage, caller)
            for answer in (caller.ask("GET", address), caller.ask("POST", address)):
                assert answer.status_code < 500, (path, name)
                if not is_turned_away(path, answer):
                    found[path].add(name)
                else:
                    assert not answer.has_recorded, (path, name)
    assert found == ROUTES


def test_no_get_changes_a_match_and_no_post_from_another_site_is_taken(stage, callers):
    for path, let_in in ROUTES.items():
        if let_in and not path.startswith("/api/"):
            caller = callers[min(let_in)]
            address = filled(path, stage, caller)
            assert not caller.ask("GET", address).has_recorded, path
            assert caller.ask("POST", address, with_token=False).status_code == 403, path


def test_each_socket_lets_in_those_whom_it_is_for_and_nobody_else(server):
    def cookies_of(visitor):
        return {cookie.name: cookie.value for cookie in visitor.jar}

    def pair(stage, role):
        return cookies_of(Visitor().take_seat(stage.do("host", "invite", role=role)["link"]))

    host, stage = Visitor(), server.api.stage()
    host.open(
        server.run("link", "--port", server.port).stdout.strip().replace("localhost", "127.0.0.1")
    )
    found = {kind: {path: set() for path in SOCKETS} for kind in (Socket, PolledSocket)}
    for name, caller in cast(stage, server.api.stage(), cookies_of(host), pair).items():
        cookie = "; ".join(f"{name}={value}" for name, value in caller.cookies.items())
        headers = {"Cookie": cookie, "Authorization": f"Bearer {caller.key}"}
        for kind, path in product(found, SOCKETS):
            page = server.url + filled(path, stage, caller).removesuffix("socket")
            with kind(page, headers) as socket:
                if until(lambda: socket.texts or socket.is_closed) is True:
                    assert socket.closes() == consumers.REFUSED
                else:
                    found[kind][path].add(name)
    assert found == {Socket: SOCKETS, PolledSocket: SOCKETS}


def test_every_page_has_the_policy_and_sends_no_referrer_elsewhere(stage, callers):
    for path in ("/join", "/watch/{key}/", "/nothing"):
        answer = callers["house key"].ask("GET", filled(path, stage, callers["house key"]))
        policy = dict(
            part.strip().split(" ", 1) for part in answer["Content-Security-Policy"].split(";")
        )
        assert (policy["default-src"], policy["frame-ancestors"]) == ("'self'", "'none'")
        assert re.fullmatch(r"'self' 'sha256-\S+'", policy["script-src"])
        assert "'unsafe-inline'" in policy["style-src"]  # how OBS adds its custom CSS
        assert (answer["Referrer-Policy"], answer["Cache-Control"]) == ("same-origin", "no-store")


def test_a_seats_link_pairs_once_and_only_when_its_button_is_pressed(stage, client):
    link = stage.path("red")
    assert [client.get(link).status_code for _ in range(2)] == [200, 200]
    paired = client.post(link)
    assert (
        paired.cookies[access.SEAT_COOKIE]["path"] == paired["Location"] == f"/play/{stage.id}/red/"
    )
    assert Client().post(link).status_code == 404


def test_a_code_pairs_once_however_it_is_typed_and_runs_out(stage, client, time):
    code = stage.do("host", "invite", role="blue")["code"]
    assert client.post("/join", {"code": f" {code[:3].lower()}-{code[3:]} "}).status_code == 303
    assert client.post("/join", {"code": code}).status_code == 404
    code = stage.do("host", "invite", role="blue")["code"]
    time.passes(pairing.CODE_LASTS_MS / 1000)
    assert [client.post("/join", {"code": typed}).status_code for typed in (code, "")] == [404, 404]


def test_guessing_codes_is_stopped_for_the_guesser_alone(stage, client):
    code = stage.do("host", "invite", role="red")["code"]
    guesses = ["wrong1"] * limits.GUESSES_A_MINUTE + [code]
    answers = [client.post("/join", {"code": guess}, REMOTE_ADDR="127.0.0.9") for guess in guesses]
    assert [answer.status_code for answer in answers[-2:]] == [404, 429]
    assert client.post("/join", {"code": code}).status_code == 303


def test_guessing_the_hosts_password_does_not_lock_the_host_out(client, db):
    host = accounts.named("host")
    host.set_password("correct horse")
    host.save()

    def sign_in(password, address):
        form = {"username": "host", "password": password}
        return client.post("/sign-in/", form, REMOTE_ADDR=address).status_code

    guesses = [sign_in("guess", "127.0.0.9") for _ in range(limits.GUESSES_A_MINUTE + 1)]
    assert (guesses[-1], sign_in("correct horse", "127.0.0.1")) == (429, 302)


def test_a_sign_in_link_works_once_and_a_new_host_has_no_password(client, db):
    link = accounts.new_link(accounts.owner())
    assert (client.get(link).status_code, Client().get(link).status_code) == (302, 401)
    assert not accounts.owner().has_usable_password()


def test_a_name_is_text_on_every_page(stage, callers):
    name = '<img src=x onerror="1">'
    for seat in ("red", "blue"):
        stage.do("host", "rename", seat=seat, name=name)
    stage.do("host", "settings", name=name, title=name)
    stage.do("host", "void", reason=name)
    stage.do("host", "rename_guest", guest=stage.view("Ana")["guest"]["id"], name=name)
    stage.do("host", "wifi", name=name, password=name)
    stage.do("host", "slate", name="join")
    shown = 0
    for type_, fields in (("resume", {}), ("forfeit", {"seat": "red", "reason": name})):
        stage.do("host", type_, **fields)
        for path, let_in in ROUTES.items():
            if let_in:
                caller = callers[min(let_in)]
                page = caller.ask("GET", filled(path, stage, caller))
                if "html" in page.get("Content-Type", ""):
                    assert not re.search(rb'<img src=x|onerror="1"', page.getvalue()), path
                    shown += b"&lt;img src=x" in page.getvalue()
    assert shown > 10
