"""A small change makes little work for the browser. The work is counted, and never timed."""

import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser import looks
from tests.browser.screens import PROJECTOR
from tests.browser.tablets import key, seated
from tests.support.deals import bet_deal

pytestmark = pytest.mark.once


@contextmanager
def work(page, name):
    """The details of each piece of work of that name that Chromium does for the block."""
    browser, found = page.context.browser, []
    page.screenshot()  # to finish what is under way
    browser.start_tracing(
        page=page, categories=["devtools.timeline", "disabled-by-default-devtools.timeline"]
    )
    try:
        yield found
        page.evaluate("new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))")
    finally:
        events = json.loads(browser.stop_tracing())["traceEvents"]
    found += [event["args"] for event in events if event["name"] == name]


def layers(page):
    session = page.context.new_cdp_session(page)
    trees = []
    session.on("LayerTree.layerTreeDidChange", lambda tree: trees.append(tree.get("layers")))
    session.send("LayerTree.enable")
    while not any(trees):
        page.screenshot()
    session.detach()
    return [layer for layer in next(filter(None, trees)) if layer["drawsContent"]]


def test_a_tablet_restyles_little_for_a_press_or_a_second_and_its_hand_is_one_layer(screens, stage):
    page = seated(screens, stage, "red")
    stage.start("blind-bid", bid_seconds=600)
    key(page, "Card 3").click()
    page.route("**/actions/play", lambda route: None)
    assert len(layers(looks.at_rest(page))) < 30

    with work(page, "UpdateLayoutTree") as restyles:
        page.get_by_role("button", name="Lock in").click()
        expect(page.locator(".clock")).not_to_have_text(page.inner_text(".clock"))
    assert 0 < max(each["elementCount"] for each in restyles) < 100


def test_a_reveal_never_paints_the_overlays_background_again(screens, stage):
    stage.start(deal=bet_deal(12, 1), card_seconds=600, result_seconds=600)
    stage.do("red", "bet", amount=3)
    stage.do("blue", "call")
    page = looks.at_rest(screens.overlay(stage))
    page.evaluate("document.documentElement.style.setProperty('--beat', '40ms')")
    (background,) = (each for each in layers(page) if each["height"] >= PROJECTOR[1])

    with work(page, "RasterTask") as tiles:
        stage.pick(2, 6)
        expect(page.locator("#plates .plate > b")).to_have_text(["44", "16"])
    painted = {str(tile["tileData"]["layerId"]) for tile in tiles}
    assert painted
    assert background["layerId"] not in painted
