"""The desk, worked as a host works it."""

import re

import pytest
from playwright.sync_api import expect

from showrunner.web.links import PARTIAL_LAYOUTS
from tests.browser import looks
from tests.browser.screens import live
from tests.support.deals import bet_deal
from tests.support.sockets import Visitor

pytestmark = pytest.mark.once


def console(screens, stage):
    return looks.hurry(screens.console(stage, reduced_motion="reduce"))


def key(page, name):
    return page.get_by_role("button", name=name, exact=True)


def dialog(page):
    return page.locator("dialog[open]").last


def shortcut(page, letter):
    ready = page.locator(f"[aria-keyshortcuts~='{letter}']:not([data-new])")
    expect(ready.first).to_be_enabled()
    page.keyboard.press(letter if letter == "Space" else letter.lower())


def give_reason(page, reason):
    dialog(page).get_by_label("Why?").fill(reason)
    page.keyboard.press("Enter")
    expect(page.locator("dialog[open]")).to_have_count(0)


def test_a_host_goes_from_the_first_page_to_a_rematch_by_clicking(screens):
    page = screens.open(screens.laptop(reduced_motion="reduce"), "/")
    page.get_by_label("Name of the stage").fill("Hall A")
    key(page, "Make a stage").click()
    live(page).get_by_role("link", name="Set up a match").click()

    page.get_by_role("radio", name="Blind Bid").check()
    page.get_by_label("Red's name").fill("Mina")
    page.get_by_label("Blue is").select_option("easy")
    expect(page.get_by_label("Seconds to bid")).to_have_value("")
    key(page, "Put it on the stage").click()

    key(live(page), "Pair the tablets").click()
    expect(page.locator(".qr")).to_have_count(0)
    key(page, "Show pairing code").first.click()
    link = page.get_by_role("link", name="Open in a new tab").get_attribute("href")
    with Visitor().take_seat(f"http://127.0.0.1:{screens.server.port}{link}").socket():
        expect(dialog(page)).to_contain_text("Connected, not yet ready")
        expect(page.locator(".qr")).to_have_count(0)
        key(dialog(page), "Close").click()
        key(page, "Start the match").click()
        expect(page.locator("#go")).to_contain_text("Waiting for")
    expect(page.locator("[data-lamp=red]")).to_contain_text("Connection lost")
    expect(page.locator("#go")).to_have_text("Stand in for a tablet")

    key(page, "Forfeit").click()
    dialog(page).get_by_role("radio", name="Mina").check()
    give_reason(page, "Had a train to catch")
    expect(page.locator("#trail")).to_contain_text("Had a train to catch")
    key(page, "Rematch").click()
    expect(page.locator("#go")).to_have_text("Pair the tablets")


def test_the_desk_works_by_its_shortcuts(screens, stage):
    stage.start(deal=bet_deal(3, 9), result_seconds=600)
    page = console(screens, stage)

    for letter, name in {"B": "Blank", "P": "Pause", "C": "Cover", "1": "Standby"}.items():
        shortcut(page, letter)
        expect(key(page, name)).to_have_attribute("aria-pressed", "true")
    shortcut(page, "M")
    expect(page.locator("#health")).to_contain_text("Muted")
    shortcut(page, "Space")
    expect(page.locator("#go")).to_have_text("Waiting for Red")

    stage.do("red", "bet", amount=5)
    shortcut(page, "U")
    give_reason(page, "Pressed by a cable")
    assert (stage.view()["pot"], stage.view()["paused"]) == (2, True)

    stage.do("host", "resume")
    stage.showdown(4, 5)
    shortcut(page, "T")
    expect(page.locator("#trail li").first).to_contain_text("10 s")
    shortcut(page, "H")
    expect(page.locator("#next-step")).to_contain_text("held")
    shortcut(page, "A")
    dialog(page).get_by_role("radio", name="Red One").check()
    dialog(page).get_by_label("Chips").fill("-3")
    give_reason(page, "A side rule")
    expect(page.locator("#plates b")).to_have_text(["25", "35"])

    shortcut(page, "V")
    give_reason(page, "A light fell")
    expect(page.locator("#plates b")).to_have_text(["30", "30"])


def test_space_takes_the_next_step_and_not_the_key_that_was_last_clicked(screens, stage):
    stage.set_up(red={"bot": "easy"}, blue={"bot": "easy"}, bot_seconds=600)
    page = console(screens, stage)
    key(page, "Blank").click()
    expect(key(page, "Blank")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Space")
    expect(page.locator("#go")).to_contain_text("Waiting for")
    expect(key(page, "Blank")).to_have_attribute("aria-pressed", "true")


def test_a_second_console_neither_wipes_a_reason_nor_has_the_wrong_turn_voided(screens, stage):
    stage.start(deal=bet_deal(3, 9))
    stage.do("red", "fold")
    first, second = (console(screens, stage) for _ in range(2))
    key(first, "Void turn").click()
    first.keyboard.type("A bad deal")

    key(second, "Resume").click()
    key(second, "Next turn").click()
    expect(first.locator("#heading")).to_contain_text("Turn 2")
    first.keyboard.press("Enter")
    expect(first.locator("#toast")).to_have_text("Too late: the match has moved on.")
    expect(dialog(first).get_by_label("Why?")).to_have_value("A bad deal")
    assert len(stage.view()["history"]) == 1


def test_the_host_stands_in_and_sees_a_card_only_while_holding_it(screens, stage):
    stage.start(deal=bet_deal(3, 11))
    page = console(screens, stage)
    key(page, "Stand in").click()
    key(dialog(page), "Pause").click()
    dialog(page).locator("[data-peek]").first.hover()
    page.mouse.down()
    expect(page.locator(".peeked .card")).to_have_text("11")
    page.mouse.up()
    expect(page.locator(".peeked .card")).to_have_count(0)

    key(dialog(page), "Resume").click()
    key(page, "Bet 3").click()
    key(page, "Call 3").click()
    dialog(page).locator("[type=password]").first.fill("7")
    page.keyboard.press("Enter")
    expect(dialog(page).locator("[type=password]")).to_have_count(1)
    assert stage.view("red")["seats"]["red"]["played"] == 7


def test_a_refresh_that_a_newer_one_replaces_is_no_failure(screens, stage):
    stage.start()
    page, held = console(screens, stage), []
    page.route("**/stand-in", lambda route: held.append(route), times=1)
    with page.expect_request("**/stand-in"):
        key(page, "Stand in").click()
    stage.do("host", "pause")
    expect(key(dialog(page), "Resume")).to_be_visible()
    assert (len(held), page.text_content("#toast")) == (1, "")


def test_nothing_gives_the_result_away_before_the_verdict(screens, stage):
    stage.start(deal=bet_deal(12, 1), host_paced=True)
    stage.do("red", "bet", amount=29)
    stage.do("blue", "call")
    stage.pick(10, 3)
    page = console(screens, stage)
    page.evaluate("document.documentElement.style.setProperty('--beat', '600000ms')")
    told = page.locator("#plates, #headline, #tracker, #prompter, #next-step, #trail, .desk, #cues")
    before = [each.inner_html() for each in told.all()]

    stage.do("host", "reveal_cards")
    page.wait_for_selector("html[data-awaits~=verdict]", state="attached")
    assert [each.inner_html() for each in told.all()] == before


def test_a_link_is_copied_with_no_secure_context_and_renewed_only_once_confirmed(screens, stage):
    page = console(screens, stage)
    key(page, "Overlay links").click()
    key(page, "Mixers, feeds and API keys").click()
    key(page, "Show the broadcast link").press("Enter")
    expect(dialog(page).locator(":focus").get_by_label("Full screen")).to_be_visible()
    key(page, "Copy").first.click()
    expect(page.locator("#toast")).to_have_text("Copied.")

    for answer in ("Cancel", "Renew"):
        assert stage.send("house", "next").status != 401
        key(page.locator("#feeds"), "Renew").first.click()
        key(page.locator("#confirm"), answer).click()
    house = page.get_by_label("Full screen").first
    expect(house).not_to_have_value(re.compile(stage.keys["house"]))
    assert stage.send("house", "next").status == 401


def test_the_open_console_of_a_host_who_is_turned_off_gets_no_more(screens, stage):
    accounts = screens.open(screens.laptop(), "/hosts/")
    accounts.get_by_label("Name", exact=True).fill(f"Sora {stage.id}")
    key(accounts, "Add the host").click()
    link = accounts.get_by_role("textbox", name="Sign-in link").input_value()
    theirs = screens.open(screens.device(), link)
    with theirs.expect_navigation():
        theirs.get_by_role("button", name="Sign in").click()
    theirs.goto(stage.path("host"))
    live(theirs)

    key(accounts.get_by_role("row", name=f"Sora {stage.id}"), "Turn off").click()
    key(dialog(accounts), "Turn off").click()
    expect(theirs.get_by_text("You are signed out.")).to_be_visible()


def test_a_lost_connection_and_a_press_that_went_nowhere_are_both_shown(screens, stage):
    page = screens.laptop().new_page()
    page.route_web_socket("**/socket*", lambda socket: socket.close())
    page.route("**/ping", lambda route: route.abort())
    page.route("**/actions/*", lambda route: route.fulfill(status=502))
    page.goto(stage.path("host"))
    expect(page.get_by_text("No connection to the server")).to_be_visible()
    key(page, "Blank").click()
    expect(page.locator("#toast")).to_have_text("That did not reach the server. Try again.")
    expect(key(page, "Blank")).to_have_attribute("aria-pressed", "false")


def test_an_overlay_in_any_layout_answers_to_the_name_that_preflight_has_for_it(screens, stage):
    page, mixer = console(screens, stage), screens.device(reduced_motion="reduce").new_page()
    page.get_by_role("button", name="Pre-flight").click()
    for layout in PARTIAL_LAYOUTS:
        mixer.goto(f"{stage.path('house')}?layout={layout}")
        page.locator(f"#preflight [hx-post$='-{layout}']").click()
        expect(mixer.locator("#identify")).to_be_visible()


def test_the_host_sets_the_volume_and_finds_a_screen(screens, stage):
    overlay = screens.overlay(stage)
    page = console(screens, stage)
    key(page, "Sound").click()
    page.get_by_label("Volume").fill("35")
    expect(page.locator(".htmx-request")).to_have_count(0)
    page.reload()
    live(page)
    expect(page.get_by_label("Volume")).to_have_value("35")

    page.get_by_role("button", name="Pre-flight").click()
    key(page.get_by_role("row", name="House overlay"), "Identify").click()
    expect(overlay.locator("#identify")).to_be_visible()
    expect(page.locator("#identify")).to_be_hidden()
