"""A contestant's own tablet: pairing, moves, and what it says when something is wrong."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser import looks
from tests.browser.screens import live
from tests.browser.tablets import key, lock_in, order_of, seated
from tests.support.deals import bet_deal, bid_deal
from tests.support.waiting import until

pytestmark = pytest.mark.once


@pytest.fixture
def red(screens, stage):
    return seated(screens, stage, "red")


def cue(page):
    return expect(page.locator("#cue"))


def test_a_typed_code_pairs_a_spare_which_starts_covered_and_signs_the_first_out(
    screens, stage, red
):
    stage.start(deal=bet_deal(7, 9))
    red.reload()
    expect(red.get_by_role("img", name="Blue card 9")).to_be_visible()

    spare = screens.open(screens.device(), "/join")
    spare.get_by_label("Pairing code").fill(stage.do("host", "invite", role="red")["code"].upper())
    key(spare, "Join").click()
    expect(red.get_by_role("heading", name="Signed out")).to_be_visible()
    expect(live(spare).locator(".card, .tile")).to_have_count(0)
    key(spare, "Show my cards").click()
    expect(spare.get_by_role("img", name="Blue card 9")).to_be_visible()


def test_only_the_host_lifts_the_hosts_cover(stage, red):
    stage.start(deal=bet_deal(7, 9))
    expect(key(red, "Bet 1")).to_be_visible()
    stage.do("host", "cover")
    expect(red.get_by_role("heading", name="Cards covered")).to_be_visible()
    expect(red.locator(".card, .tile")).to_have_count(0)
    expect(red.get_by_role("button")).to_have_count(0)
    stage.do("host", "cover", on=False)
    expect(key(red, "Bet 1")).to_be_visible()


def test_the_opponents_card_is_largest_and_each_choice_names_its_cost(stage, red):
    stage.start(deal=bet_deal(7, 9, opener="blue"))
    cue(red).to_contain_text("Waiting for Blue Two")
    stage.do("blue", "bet", amount=3)
    raises = [f"Raise +{size} Costs {size + 3}" for size in (1, 3, 5)]
    expect(red.locator(".choice > button")).to_have_text(
        ["Call 3 Match the bet", *raises, "All-in 29", "Fold Give up the pot"]
    )
    theirs = red.get_by_role("figure", name="Blue Two's blind card").locator(".card")
    mine = red.get_by_role("figure", name="Your blind card").locator(".card")
    assert (theirs.text_content(), mine.text_content()) == ("9", "")
    assert theirs.evaluate("card => card.offsetWidth") > mine.evaluate("card => card.offsetWidth")
    expect(red.locator("#tracker [aria-current]")).to_have_text("9")


def test_a_fold_and_an_all_in_are_confirmed(stage, red):
    version = stage.start(deal=bet_deal(7, 9))["version"]
    red.get_by_role("button", name="Fold").click()
    key(red, "Go back").click()
    key(red, "All-in 29").click()
    expect(red.get_by_role("dialog")).to_contain_text("That puts 29 of your 29 chips in the pot.")
    assert stage.view()["version"] == version
    key(red, "Yes, all-in").click()
    cue(red).to_contain_text("Waiting for Blue Two")
    assert stage.view()["seats"]["red"]["chips"] == 0


def test_a_choice_outlives_a_pause_and_a_press_outlives_the_opponents_pick(stage, red):
    stage.start("blind-bid")
    key(red, "Card 5").click()
    stage.do("host", "pause")
    cue(red).to_contain_text("The host has stopped the clock.")
    expect(key(red, "Card 5")).to_be_disabled()
    stage.do("host", "resume")
    expect(key(red, "Lock in 5")).to_be_enabled()
    key(red, "Lock in 5").hover()
    red.mouse.down()
    stage.do("blue", "play", card=2)
    expect(red.locator("#table .blue .card")).to_have_count(1)
    red.mouse.up()
    cue(red).to_contain_text("Your 5 against their 2.")


def test_a_tap_answers_at_once_and_one_that_is_lost_can_be_repeated(stage, red):
    stage.start(deal=bet_deal(7, 9))
    waiting = []
    red.route("**/actions/bet", lambda route: waiting.append(route), times=1)
    key(red, "Bet 3").click()
    expect(red.locator(".sent > button")).to_have_text("Bet 3")
    until(lambda: red.title() and waiting)[0].abort()
    expect(red.get_by_role("alert")).to_contain_text("That did not reach the server.")
    key(red, "Bet 3").click()
    cue(red).to_contain_text("Waiting for Blue Two")
    expect(red.locator("#refusal")).to_be_hidden()
    assert stage.view()["pot"] == 5


def test_a_tap_that_arrives_late_is_refused_in_words(stage, red):
    stage.start("blind-bid")
    waiting = []
    red.route("**/actions/play", lambda route: waiting.append(route))
    lock_in(red, 5)
    until(lambda: red.title() and waiting)
    stage.pick(1, 2)
    stage.do("host", "next")
    waiting[0].continue_()
    expect(red.get_by_role("alert")).to_contain_text("Too late")
    assert not stage.view()["seats"]["red"]["locked"]


def test_a_lost_connection_says_so_and_turns_the_moves_off(screens, stage):
    device, sockets = screens.device(), []
    device.route_web_socket(
        "**/socket*", lambda ours: sockets.append(ours) or ours.connect_to_server()
    )
    red = screens.tablet(stage, "red", context=device)
    stage.start(deal=bet_deal(7, 9))
    expect(key(red, "Bet 1")).to_be_enabled()
    red.route("**/ping", lambda route: route.abort())
    sockets[0].close()
    expect(red.get_by_text("No connection")).to_be_visible()
    expect(key(red, "Bet 1")).to_be_disabled()
    red.unroute("**/ping")
    expect(key(red, "Bet 1")).to_be_enabled()
    expect(red.get_by_text("No connection")).to_be_hidden()


def test_nothing_tells_the_result_before_the_verdict(stage, red):
    stage.start("blind-bid", deal=bid_deal(8), host_paced=True)
    stage.pick(9, 2)
    cue(red).to_contain_text("The host will call the reveal.")
    looks.at_rest(red).evaluate("document.documentElement.style.setProperty('--beat', '9999999ms')")
    stage.do("host", "reveal_cards")
    stage.do("host", "host_paced", on=False)
    expect(red.locator("#moves .interlude button")).to_contain_text("Next")
    expect(red.locator("#moves .interlude button")).to_be_hidden()
    cue(red).not_to_contain_text("takes")
    expect(red.locator("#plates .red b")).to_have_text("0")
    red.reload()
    expect(key(red, "Next")).to_be_visible()
    expect(red.locator("#plates .red b")).to_have_text("8")


def test_each_shuffle_is_sealed_before_its_deal_and_the_ending_has_the_receipt(stage, red):
    shown = []

    def read(caption):
        expect(red.locator(".hash")).to_contain_text(caption)
        shown.append(red.locator(".hash code").text_content())

    stage.set_up("blind-bid", cards=9)
    read("Shuffle sealed")
    stage.do("host", "start")
    for card in range(1, 9):
        stage.pick(card, card)
        stage.do("host", "next")
    stage.pick(9, 9)
    cue(red).to_contain_text("the game starts over")
    read("Shuffle sealed")
    sealed = [entry["data"]["commitment"] for entry in stage.entries("shuffle")]
    read("Receipt")
    assert shown == [*sealed, stage.audit()["receipt"]]


def test_a_turn_can_be_played_by_keyboard_alone(stage, red):
    def tab_to(name):
        target = red.get_by_role("button", name=re.compile(f"^{name}"))
        expect(target).to_be_enabled()
        for _ in range(15):
            red.keyboard.press("Tab")
            if target.evaluate("button => button === document.activeElement"):
                return
        pytest.fail(f"Tab does not reach {name}")

    def press(name):
        tab_to(name)
        red.keyboard.press("Enter")

    stage.set_up(deal=bet_deal(7, 9))
    press("I'm ready")
    cue(red).to_contain_text("Waiting for the host")
    stage.do("host", "start")
    expect(red.get_by_role("status")).to_contain_text("Blue Two's blind card is 9.")
    press("Bet 3")
    cue(red).to_contain_text("Waiting for Blue Two")
    stage.do("blue", "call")
    tab_to("Card 1$")
    red.keyboard.press("ArrowLeft")
    stage.do("blue", "play", card=1)
    expect(red.locator("#table .blue .picked .card")).to_have_count(1)
    expect(key(red, "Card 10")).to_be_focused()
    red.keyboard.press("Space")
    press("Lock in 10")
    expect(red.get_by_role("status")).to_contain_text("Your 17 against their 10.")
    press("Next turn")
    expect(red.locator("#bill")).to_contain_text("Turn 2")


def test_a_hint_costs_coins_and_rings_a_card_which_one_tap_bids(stage, red):
    stage.do("host", "privacy")
    stage.start("blind-bid", blue={"bot": "easy"}, cards=9, bot_seconds=600)
    hint = red.get_by_role("button", name="Hint")
    expect(hint).to_contain_text("Coins: 100")
    assert order_of(red) == list(range(1, 10))
    hint.click()
    card = red.locator(".ringed").get_attribute("value")
    expect(hint).to_contain_text("Coins: 80")
    expect(hint).to_be_disabled()
    expect(red.locator(".ringed")).to_have_count(0)
    view = stage.view("red")
    assert (view["hint"], view["seats"]["red"]["locked"]) == ({"card": int(card)}, False)
    red.reload()
    expect(red.locator("html[data-link=up] .ringed")).to_have_attribute("value", card)
    expect(hint).to_contain_text(f"Hint: card {card}")
    key(red, "Card 4").click()
    cue(red).to_contain_text("Your bid is sealed.")
    assert stage.view("red")["seats"]["red"]["played"] == 4
    expect(red.locator(".played, #table .red .face")).to_have_count(0)


def test_the_screen_is_kept_awake_where_the_browser_allows(screens, stage, red):
    def reloaded():
        with red.expect_websocket() as opened:
            red.reload()
        return opened.value

    def reports(socket, wake):
        socket.wait_for_event("framesent", lambda beat: json.loads(beat)["wake"] == wake)

    reports(reloaded(), "none")
    red.add_init_script("navigator.wakeLock = { request: async () => (lock = new EventTarget()) }")
    reports(socket := reloaded(), "on")
    red.evaluate("lock.dispatchEvent(new Event('release'))")
    reports(socket, "off")


def test_a_tablet_says_why_it_stands_by(stage, red):
    stage.start(red={"bot": "easy"}, bot_seconds=600)
    expect(red.locator("#cover")).to_contain_text("A bot plays this seat.")
    expect(red.locator("main .face, #moves button")).to_have_count(0)
    stage.do("host", "abandon")
    stage.start("blind-bid", face_off=True)
    expect(red.locator("#cover")).to_contain_text("This match is a face-off")
    stage.do("host", "abandon")
    stage.start("blind-bid")
    expect(key(red, "Card 1")).to_be_enabled()


def test_the_new_turns_moves_are_dead_from_the_moment_that_they_appear(screens, stage):
    red = screens.tablet(stage, "red")
    stage.start("blind-bid")
    stage.pick(1, 2)
    expect(key(red, "Next")).to_be_visible()
    red.evaluate("""() => new MutationObserver(() => {
      window.atFirst ??= getComputedStyle(document.querySelector("#moves .pick")).pointerEvents;
    }).observe(document.querySelector("#moves"), { childList: true })""")
    key(red, "Next").click()
    lock_in(red, 5)
    assert red.evaluate("atFirst") == "none"
