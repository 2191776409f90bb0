import pytest
from playwright.sync_api import expect

from tests.browser.looks import hurry, violations
from tests.support.deals import bet_deal


@pytest.fixture
def trail(screens, stage):
    """The trail of a match with one showdown, of 7 + 9 against 4 + 2, and a voided turn."""
    match = stage.start(red="Ana", blue="Bo", deal=bet_deal(7, 4))["match"]
    stage.showdown(9, 2)
    stage.do("host", "next")
    stage.do("host", "void")
    stage.do("host", "forfeit", seat="blue")
    return screens.open(screens.laptop(reduced_motion="reduce"), f"/matches/{match}/")


def test_a_host_finds_a_pick_sees_it_as_red_did_and_replays_it_on_the_overlay(
    screens, stage, trail
):
    overlay = hurry(screens.overlay(stage, reduced_motion="reduce"))
    assert violations(trail) == []
    trail.get_by_label("Seat").select_option("red")
    trail.get_by_label("Kind").select_option("move")
    trail.get_by_role("button", name="Filter").click()
    expect(trail.locator("td.sentence")).to_have_text(["Ana bets 1.", "Ana locks in the 9."])

    trail.get_by_role("row", name="locks in").get_by_role("link", name="Red").click()
    expect(trail.locator(".table .blue .blind")).to_contain_text("4")
    expect(trail.locator(".table .red .picked")).to_contain_text("9")
    assert violations(trail) == []
    trail.get_by_role("link", name="Blue", exact=True).click()
    expect(trail.locator(".table .red .blind")).to_contain_text("7")
    expect(trail.locator(".table .red .picked")).not_to_contain_text("9")

    trail.get_by_role("button", name="Send to the overlay").click()
    expect(overlay.locator("#eyebrow")).to_contain_text("Replay")
    expect(overlay.locator("#table .red .blind")).not_to_contain_text("7")
    expect(trail.get_by_text("The overlay follows each step.")).to_be_visible()
    trail.keyboard.press("ArrowRight")
    expect(overlay.locator("#table .red .blind")).to_contain_text("7")
    expect(trail.locator(".headline")).to_have_text("Ana takes 4")
    trail.reload()
    expect(trail.locator(".headline")).to_have_text("Ana takes 4")
    trail.get_by_role("button", name="Take it off the overlay").click()
    expect(overlay.locator("#eyebrow")).not_to_contain_text("Replay")

    stage.do("host", "replay", match=stage.view()["match"], seq=1)
    expect(trail.get_by_text("Another moment is on the overlay")).to_be_visible()


def test_the_report_prints_dark_on_white_on_one_sheet(screens, stage, trail):
    trail.get_by_role("link", name="Report").click()
    expect(trail.get_by_role("heading", name="Match report")).to_be_visible()
    assert violations(trail) == []
    trail.emulate_media(media="print")
    expect(trail.locator("html")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(trail.get_by_role("link", name="Download CSV")).to_be_hidden()
    assert trail.pdf(format="A4").count(b"/Type /Page\n") == 1
    trail.emulate_media(media="screen")
    trail.goto(f"/stages/{stage.id}/trail")
    assert violations(trail) == []
