"""The rules, on a page of their own and over a seat."""

import pytest
from playwright.sync_api import expect

from tests.browser import looks
from tests.browser.tablets import key, seated

pytestmark = pytest.mark.once


@pytest.mark.parametrize(("game", "rulings"), [("blind-bet", 8), ("blind-bid", 5)])
def test_a_rules_page_lists_the_rulings_and_reads_on_a_phone(screens, game, rulings):
    page = screens.open(screens.device((360, 740)), f"/rules/{game}/")
    expect(page.locator(".rulings li")).to_have_count(rulings)
    expect(page.get_by_role("heading", name="Tips")).to_be_visible()
    expect(page.get_by_role("term")).to_contain_text(["Take back", "Void", "Adjust", "Abandon"])
    assert ("pieced together by fans" in page.content()) == (game == "blind-bet")
    assert looks.faults(page, scrolls=True) + looks.violations(page) == []


def test_the_rules_open_over_a_seat_while_play_goes_on(screens, stage):
    page = seated(screens, stage, "red")
    stage.start("blind-bid")
    key(page, "Card 5").click()
    key(page, "Rules").click()
    rules = page.get_by_role("dialog", name="Rules")
    expect(rules.get_by_role("heading", name="Blind Bid")).to_be_visible()
    stage.do("host", "pause")
    expect(rules.locator("form")).to_contain_text("Paused")
    assert looks.violations(page) == []
    stage.do("host", "resume")
    key(page, "Back to the game").click()
    expect(key(page, "Rules")).to_be_focused()
    expect(key(page, "Lock in 5")).to_be_enabled()

    key(page, "Rules").click()
    stage.do("host", "abandon")
    stage.set_up(rounds=1)
    expect(rules).to_contain_text("There is one round")
