"""A season, from its start to the projector and a member's phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.looks import AWKWARD_NAMES, faults, hurry, violations
from tests.browser.screens import PHONE, Screens
from tests.seasons.club import beats, start_in_browser
from tests.support.guests import welcome
from tests.support.servers import Server


@pytest.fixture
def screens(browser, tmp_path):
    """On a server of its own, since a season takes every result of the evening."""
    with Server(tmp_path) as server, Screens(browser, server) as opened:
        yield opened


@pytest.mark.once
def test_results_reach_the_slate_by_themselves_and_every_page_fits(screens):
    stage, host = screens.server.api.stage(), screens.laptop().new_page()
    link = start_in_browser(host, "The Thursday Night Card Duel League of Upper Springfield, 2027")
    pairs = [*AWKWARD_NAMES, *((f"Winner {n}", f"Loser {n}") for n in range(4))]
    for pair in pairs:
        beats(stage, *pair)
    welcome(stage, "winner 1", "Cy")
    host.get_by_role("button", name="Show the Season slate").click()
    assert violations(host) == []

    for query in ("", "layout=lower"):
        overlay = hurry(screens.overlay(stage, size=(1920, 1080), query=query))
        expect(overlay.locator(".season-slate li.first")).to_have_count(6, timeout=15_000)
        assert faults(overlay, least_px=28, margin=0.05) == []
    assert faults(hurry(screens.overlay(stage, size=PHONE))) == []

    host.get_by_role("link", name="Match returning guests").click()
    assert violations(host) == []
    host.get_by_role("button", name="Match the ticked guests").click()
    expect(host.get_by_role("status")).to_have_text("2 guests are matched.")

    phone = screens.open(screens.device(PHONE), link)
    assert faults(phone, scrolls=True) + violations(phone) == []
    phone.get_by_role("link", name=pairs[0][0]).click()
    expect(phone.get_by_role("heading", name="Head to head")).to_be_visible()
    assert faults(phone, scrolls=True) + violations(phone) == []
