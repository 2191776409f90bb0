"""The overlay in the engine of OBS 30."""

import pytest

from showrunner.web.overlay.obs import LAYOUTS
from tests.engines.old_chromium import old_chromium
from tests.support.deals import bet_deal, bid_deal

pytestmark = pytest.mark.once

WATCH = """
document.documentElement.style.setProperty("--beat", "20ms");
window.moments = [];
document.addEventListener("moment", ({ detail }) => moments.push(detail.name));
"""
SCORES = "[...document.querySelectorAll('.plate > b')].slice(0, 2).map((b) => b.innerText).join()"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with old_chromium(tmp_path_factory.mktemp("qt")) as page:
        assert "Chrome/102." in page.evaluate("navigator.userAgent")
        yield page


@pytest.fixture
def stage(server):
    return server.api.stage()


def watch(browser, stage, layout="full"):
    browser.open(stage.links["broadcast"] + LAYOUTS[layout])
    browser.evaluate(WATCH)


def reveal(browser, play, scores):
    browser.evaluate("moments = []")
    play()
    browser.wait_for(f"moments.includes('verdict') && {SCORES} === '{scores}'")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_plays_a_reveal_of_each_game(browser, stage, layout):
    stage.start("blind-bet", deal=bet_deal(12, 1))
    watch(browser, stage, layout)
    reveal(browser, lambda: stage.showdown(2, 6), "42,18")
    stage.do("host", "abandon")
    stage.start("blind-bid", deal=bid_deal(9, golden=9))
    browser.wait_for(f"{SCORES} === '0,0'")
    reveal(browser, lambda: stage.pick(2, 6), "0,18")
    assert browser.errors == []


def test_a_script_that_needs_a_newer_chromium_is_caught(browser, stage):
    stage.start("blind-bet", deal=bet_deal(12, 1))
    watch(browser, stage)
    browser.evaluate("document.addEventListener('moment', () => moments.toSorted())")
    reveal(browser, lambda: stage.showdown(2, 6), "42,18")
    assert "toSorted is not a function" in browser.errors[0]
