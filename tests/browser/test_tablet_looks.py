"""Play fits every size, whatever the names. The other phases are tried where room is least."""

import pytest
from playwright.sync_api import expect

from tests.browser import looks
from tests.browser.screens import PHONE, SIDEWAYS_PHONE
from tests.browser.tablets import faults_at, key, seated
from tests.support.deals import bet_deal, bid_deal

pytestmark = pytest.mark.once

LONG_AND_KOREAN, ARABIC_AND_EMOJI = looks.AWKWARD_NAMES
PHONES = (PHONE, SIDEWAYS_PHONE)
# Tall phones, and then iPads, all with the browser's bars taken off.
EVERY_SIZE = (*PHONES, (360, 740), (740, 360), (768, 920), (1024, 665), (1366, 920))


@pytest.fixture
def survey():
    """Looks a page over once it says this, and fails the test with all that it found."""
    found = []

    def look(page, words, sizes=PHONES, axe=False):
        expect(page.locator("body")).to_contain_text(words)
        faults = faults_at(page, sizes) + (looks.violations(page) if axe else [])
        found.extend(f"{words}: {fault}" for fault in faults)

    yield look
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("seat", "names", "is_private"),
    [("red", LONG_AND_KOREAN, False), ("blue", ARABIC_AND_EMOJI, True)],
)
def test_blind_bet_fits(screens, stage, survey, seat, names, is_private):
    rival = "blue" if seat == "red" else "red"
    page = seated(screens, stage, seat)
    survey(page, "You are connected")
    stage.do("host", "privacy", on=is_private)
    stage.do("host", "settings", title="The Friday Night Duels of the Northern League")
    stage.set_up("blind-bet", *names, bet_deal(12, 12, 11, 11, opener=rival), card_seconds=600)
    survey(page, "Ready to play?", axe=not is_private)
    stage.do("host", "start")
    stage.do(rival, "bet", amount=5)
    survey(page, "Your move", EVERY_SIZE, axe=is_private)
    stage.do(seat, "call")
    stage.do(rival, "play", card=1)
    survey(page, "Choose your open card", EVERY_SIZE, axe=not is_private)
    stage.do(seat, "play", card=2)
    survey(page, "Next turn", EVERY_SIZE, axe=is_private)
    stage.do("host", "forfeit", seat="blue")
    survey(page, "by forfeit", axe=not is_private)


@pytest.mark.parametrize(
    ("seat", "names", "face_off"),
    [("blue", LONG_AND_KOREAN, False), ("table", ARABIC_AND_EMOJI, True)],
)
def test_blind_bid_fits(screens, stage, survey, seat, names, face_off):
    page = seated(screens, stage, seat)
    deal = bid_deal(13, 12, 11, 10, golden=12)
    stage.set_up("blind-bid", *names, deal, best_of=5, face_off=face_off, bid_seconds=600)
    survey(page, "Ready to play?")
    stage.do("host", "start")
    survey(page, "Your bid for 13", EVERY_SIZE, axe=face_off)
    for red, blue in ((13, 13), (12, 12)):
        stage.pick(red, blue)
        stage.do("host", "next")
    stage.pick(10, 11)
    survey(page, "3 in a row", EVERY_SIZE, axe=not face_off)
    stage.do("host", "void")
    survey(page, "making a correction")
    stage.do("host", "cover")
    survey(page, "Cards covered", axe=not face_off)
    stage.do("host", "cover", on=False)
    stage.do("host", "abandon")
    survey(page, "Match abandoned")


def test_the_pages_on_the_way_to_a_seat_fit(screens, stage, survey):
    stage.set_up("blind-bet", *LONG_AND_KOREAN)
    device = screens.device()
    survey(screens.open(device, stage.links["red"]), "Take this seat", axe=True)
    survey(screens.open(device, "/no/such/page"), "There is nothing at this address.")
    page = screens.open(device, f"/play/{stage.id}/red/")
    survey(page, "Signed out")
    page.get_by_label("Pairing code").fill("wrong")
    key(page, "Join").click()
    survey(page, "That code is wrong", axe=True)


def test_a_first_load_is_under_200_kb(screens, stage):
    stage.start("blind-bid")
    seat = screens.tablet(stage, "red")
    key(seat, "Show my cards").click()
    key(seat, "Card 1").wait_for()
    device = screens.device(storage_state=seat.context.storage_state())
    page = looks.at_rest(screens.open(device, seat.url))
    sizes = page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
    assert 100_000 < sum(sizes) < 200_000
