"""Closing the evening, on a server of its own: it would cut off the other tests' stages."""

import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.looks import AWKWARD_NAMES, faults, violations
from tests.browser.screens import Screens
from tests.support.servers import Server

pytestmark = pytest.mark.once


@pytest.fixture
def screens(browser, tmp_path):
    with Server(tmp_path) as server, Screens(browser, server) as opened:
        yield opened


def test_results_fit_a_phone(screens):
    stage = screens.server.api.stage()
    for red, blue in AWKWARD_NAMES:
        stage.start(red=red, blue=blue)
        stage.do("host", "forfeit", seat="blue")
    page = screens.open(screens.laptop((360, 640)), "/results/")
    expect(page.get_by_text("29 : 29")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert (faults(page, least_px=12, scrolls=True), violations(page)) == ([], [])


def test_a_host_finds_a_result_closes_the_evening_and_takes_the_zip(screens):
    stage = screens.server.api.stage()
    stage.start(red="Émile")
    stage.do("host", "forfeit", seat="blue")
    stage.start()
    still = {"reduced_motion": "reduce"}
    tablet, overlay = screens.tablet(stage, "red", **still), screens.overlay(stage, **still)

    page = screens.open(screens.laptop(), "/results/")
    page.get_by_role("searchbox").fill("emile")
    page.get_by_role("button", name="Search").click()
    expect(page.get_by_role("heading", name="1 match", exact=True)).to_be_visible()
    assert violations(page) == []

    page.get_by_role("link", name="Close the evening").click()
    close = page.get_by_role("button", name="Close the evening")
    expect(close).to_be_disabled()
    assert violations(page) == []
    stage.do("host", "abandon")
    page.reload()
    close.click()
    page.locator("#confirm-yes").click()

    with page.expect_download() as download:
        page.get_by_role("link", name="Download the zip").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        assert sum(name.startswith("matches/") for name in archive.namelist()) == 2
    assert violations(page) == []
    for screen in (tablet, overlay):
        expect(screen.locator("html")).not_to_have_attribute("data-link", "up")
