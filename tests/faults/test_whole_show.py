"""A whole match with its clocks on, through a rush of phones and a restart."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.browser.screens import Screens, live
from tests.browser.tablets import key, lock_in, seated, shows
from tests.faults.signs import plays, reaches
from tests.support.deals import bid_deal
from tests.support.phones import Phone, files_of_a_phone

PHONES = 100


async def rush(link, files):
    phones = [Phone(link) for _ in range(PHONES)]
    await asyncio.gather(*(phone.load(files) for phone in phones))
    for phone in phones:
        phone.close()


def test_no_card_is_lost_to_a_rush_of_phones_or_a_restart(victim, browser):
    stage = victim.api.stage()
    bids = [(card % 9 + 1, card) for card in range(1, 10)]
    with Screens(browser, victim) as screens, ThreadPoolExecutor(1) as audience:
        files = files_of_a_phone(browser, stage.links["house"])
        assert len(files) <= 4
        red, blue = (seated(screens, stage, seat) for seat in ("red", "blue"))
        console = screens.console(stage, reduced_motion="reduce")
        stage.start(
            "blind-bid", deal=bid_deal(cards=9), cards=9, bid_seconds=60, result_seconds=0.1
        )

        for round_, (reds, blues) in enumerate(bids, 1):
            view = reaches(stage, round=round_, phase="choosing", paused=False)
            if round_ == 2:
                arriving = audience.submit(asyncio.run, rush(stage.links["house"], files))
            shows(red, view)
            lock_in(red, reds)
            if round_ == 5:
                arriving.result()
                expect(red.get_by_role("button", name="Lock in")).to_have_count(0)
                victim.process.kill()
                expect(blue.locator("html")).to_have_attribute("data-link", "down")
                victim.revive()
                expect(live(blue).get_by_text("The server was interrupted")).to_be_visible()
                key(live(console), "Resume").first.click()
            shows(blue, view)
            lock_in(blue, blues)

        assert reaches(stage, phase="finished")["winner"] == "red"
        expect(red.get_by_role("heading", name="You win")).to_be_visible()
    played = plays(stage)
    assert [card for actor, card in played if actor == "red"] == [each for each, _ in bids]
    assert [card for actor, card in played if actor == "blue"] == [each for _, each in bids]
