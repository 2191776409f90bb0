"""Every picture that the overlay can show fits every window, whatever the names."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser import looks
from tests.browser.screens import PHONE
from tests.support import deals

FULL_HD, HD = (1920, 1080), (1280, 720)
LIMITS = {FULL_HD: {"least_px": 28, "margin": 0.05}, HD: {"margin": 0.05}, PHONE: {}}
AXED = ("lobby", "all-in", "forfeit", "golden prize")
LONGEST_NAMES = ("W" * 80, "가나다라 " * 15 + "마바사아자")


def slates(stage, *names):
    for name in names:
        stage.do("host", "slate", name=name, seconds=300)
        yield name
    stage.do("host", "slate", name="")


def blind_bet(stage, names):
    stage.do("host", "settings", title=names[0], accent="#ff40a0")
    stage.do("host", "hashes")
    yield "empty stage"
    deal = deals.bet_deal(12, 1, 12, 3, 5, 5)
    stage.set_up("blind-bet", *names, deal=deal, broadcast_cards=True, bet_seconds=600)
    yield "lobby"
    stage.do("host", "start")
    stage.showdown(2, 10)
    yield "bonus"
    stage.do("host", "next")
    stage.do("red", "fold")
    yield "penalty"
    stage.do("host", "next")
    stage.do("blue", "bet", amount=5)
    stage.do("red", "bet", amount=stage.view()["seats"]["blue"]["chips"])
    yield "all-in"
    stage.do("host", "pause")
    yield "paused"
    yield from slates(stage, "how", "story", "break")
    stage.do("host", "forfeit", seat="blue")
    yield "forfeit"


def blind_bid(stage, names):
    deal = deals.bid_deal(5, 9, 11, 2, 13, golden=13)
    stage.start("blind-bid", *names, deal=deal, best_of=3, minus=True)
    for red, blue in (2, 1), (3, 2), (4, 3):
        stage.pick(red, blue)
        stage.do("host", "next")
    stage.pick(10, 10)
    yield "tie"
    stage.do("host", "next")
    stage.do("red", "play", card=13)
    yield "golden prize"
    stage.do("blue", "play", card=12)
    yield "pile won"
    yield from slates(stage, "how", "story")
    stage.do("host", "abandon")
    yield "abandoned"


def watch(screens, stage, **where):
    page = looks.hurry(screens.overlay(stage, "broadcast", reduced_motion="reduce", **where))
    page.evaluate(
        "document.addEventListener('frame', ({detail}) => {"
        "document.body.dataset.version = detail.state.version })"
    )
    return page


def pictures(page, stage, story):
    for picture in story:
        version = str(stage.view()["version"])
        expect(page.locator("body")).to_have_attribute("data-version", version)
        yield picture


@pytest.mark.parametrize(
    ("game", "names", "query", "sizes"),
    [
        (blind_bet, looks.AWKWARD_NAMES[0], "", (FULL_HD, HD, PHONE)),
        (blind_bid, looks.AWKWARD_NAMES[1], "", (FULL_HD, HD, PHONE)),
        (blind_bet, LONGEST_NAMES, "layout=lower", (FULL_HD,)),
        (blind_bid, looks.AWKWARD_NAMES[0], "layout=lower", (FULL_HD,)),
        (blind_bet, looks.AWKWARD_NAMES[1], "layout=cameras", (FULL_HD,)),
        (blind_bid, looks.AWKWARD_NAMES[0], "layout=score", (FULL_HD,)),
    ],
    ids=["bet", "bid", "bet-lower", "bid-lower", "bet-cameras", "bid-score"],
)
def test_every_picture_fits_and_is_accessible(screens, stage, game, names, query, sizes):
    page = watch(screens, stage, query=query)
    faults = []
    for picture in pictures(page, stage, game(stage, names)):
        for width, height in sizes:
            page.set_viewport_size({"width": width, "height": height})
            found = looks.faults(page, **LIMITS[width, height])
            faults += [f"{picture} at {width}: {fault}" for fault in found]
        if not query and picture in AXED:
            faults += [f"{picture}: {violation}" for violation in looks.violations(page)]
    assert faults == []


def test_the_survey_finds_faults_that_are_planted(screens, stage):
    stage.start("blind-bet", "Mina", "Jun")
    stage.do("host", "hashes")
    page = watch(screens, stage, size=FULL_HD)
    page.add_style_tag(
        content="#headline { top: 2.5rem } #tracker { top: 32rem } .seal { font-size: 27px }"
    )
    found = " ".join(looks.faults(page, **LIMITS[FULL_HD]))
    for fault in "overlaps", "off the screen", "is 27 px":
        assert fault in found
    assert looks.violations(page) == []
    page.evaluate("document.documentElement.removeAttribute('lang')")
    assert looks.violations(page)[0].startswith("html-has-lang: ")


def picture_of(page):
    return Image.open(BytesIO(page.screenshot(omit_background=True))).convert("RGBA")


def colours(picture):
    return {colour for _, colour in picture.getcolors(1 << 24)}


@pytest.mark.parametrize(
    ("query", "ground"), [("layout=lower", (0, 0, 0, 0)), ("chroma=00ff00", (0, 255, 0, 255))]
)
def test_the_lower_third_leaves_the_picture_free_and_blanks(screens, stage, query, ground):
    stage.start("blind-bet", broadcast_cards=True)
    page = watch(screens, stage, query=query)
    picture = picture_of(page)
    assert colours(picture.crop((0, 0, 1280, 480))) == {ground}
    plate = picture.getpixel((300, 600))
    assert plate[3] == 255
    assert plate != ground

    stage.do("host", "blank", on=True)
    expect(page.locator(".canvas")).to_be_hidden()
    assert colours(picture_of(page)) == {ground}
