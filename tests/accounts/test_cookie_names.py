"""Two installations on one laptop share a browser's cookies, whatever their ports."""

import os
import subprocess
import sys

import pytest
from django.conf import settings
from django.test import Client

from tests.support.processes import ROOT

TOKEN = "c" * 32


def names_in(folder):
    script = "from showrunner.settings import *; print(SESSION_COOKIE_NAME, CSRF_COOKIE_NAME)"
    env = {"SHOWRUNNER_DATA": str(folder), "SHOWRUNNER_SECRET_KEY": "copied", "DATABASE_URL": ""}
    command = [sys.executable, "-c", script]
    return set(subprocess.check_output(command, cwd=ROOT, env=os.environ | env).split())


@pytest.mark.once
def test_each_installation_keeps_names_of_its_own_even_a_copy(tmp_path):
    first, copy, first_again = (names_in(tmp_path / name) for name in ("a", "b", "a"))
    assert first == first_again
    assert not first & copy


def test_another_installations_session_is_neither_taken_nor_ended(client, db):
    client.cookies["showrunner_host_0123abcd"] = "s" * 32
    answer = client.get("/")
    assert (answer.status_code, list(answer.cookies)) == (302, [])


@pytest.mark.parametrize("suffix", ["", "_0123abcd"], ids=["from 1.0.0", "before a restore"])
def test_a_host_stays_signed_in_and_an_open_page_still_posts(console, suffix):
    session = console.cookies[settings.SESSION_COOKIE_NAME].value
    browser = Client(enforce_csrf_checks=True, headers={"X-CSRFToken": TOKEN})
    browser.cookies.load({f"showrunner_host{suffix}": session, f"showrunner_csrf{suffix}": TOKEN})

    # A console knocks here before it opens its socket, which reads only the present name.
    assert browser.get("/ping").cookies[settings.SESSION_COOKIE_NAME].value == session
    assert browser.post("/hosts/token").status_code == 200
    browser.post("/sign-out/")
    del browser.cookies[settings.SESSION_COOKIE_NAME]
    assert browser.get("/").status_code == 302
