"""Hangul is wider than the condensed capitals that the screens were drawn for."""

import pytest
from playwright.sync_api import expect

from tests.browser import looks
from tests.browser.screens import PHONE
from tests.browser.tablets import seated
from tests.support.deals import bet_deal, bid_deal

pytestmark = pytest.mark.once

SAFE = {"margin": 0.05}
NAMES = ("김민아", "남궁민수")


def test_the_live_screens_fit_in_korean(screens, stage):
    stage.do("host", "settings", language="ko")
    still = {"reduced_motion": "reduce"}
    phone = screens.overlay(stage, size=PHONE, **still)
    pages = {
        "phone": (phone, {}),
        "projector": (screens.overlay(stage, **still), SAFE),
        "lower third": (screens.overlay(stage, query="layout=lower", **still), SAFE),
        "tablet": (seated(screens, stage, "red", PHONE), {}),
        "console": (screens.console(stage, **still), {}),
    }
    for page, _ in pages.values():
        looks.hurry(page)

    def check(words, *only):
        for name in only or pages:
            page, limits = pages[name]
            expect(page.locator("body")).to_contain_text(words)
            assert (name, looks.faults(page, **limits)) == (name, [])

    stage.start("blind-bet", *NAMES, bet_deal(12, 1))
    stage.showdown(2, 10)
    check("14 획득")
    blind, picked = (card.bounding_box() for card in phone.locator("#table .red .slot").all())
    assert blind["y"] == picked["y"]

    stage.do("host", "abandon")
    stage.start("blind-bid", *NAMES, bid_deal(13), best_of=3, minus=True)
    stage.pick(5, 5)
    check("더미가 쌓입니다")
    stage.do("host", "slate", name="how")
    check("게임 방법", "phone", "projector")
