"""Screens whose requests work while their WebSocket will not open."""

from itertools import count

from playwright.sync_api import expect

from tests.browser.screens import live
from tests.browser.tablets import key, lock_in, shows
from tests.support.waiting import until

STILL = {"reduced_motion": "reduce"}
PROMISED = {"timeout": 10_000}
# Stays in CONNECTING, as is reported of Safari 26, until the test sets `works`.
HANGING = """window.WebSocket = new Proxy(WebSocket, {
  construct: (Real, [address]) => (window.works ? new Real(address) : { close() {} }),
})"""


def preflight_of(console):
    key(console, "Pre-flight").click()
    return console.get_by_role("dialog", name="Pre-flight")


def test_with_every_socket_refused_a_tablet_plays_through_a_balancer(screens, stage):
    def every_other_poll_reaches_the_wrong_process(route):
        if route.request.post_data_json["ticket"] and next(polls) % 2:
            route.fulfill(status=404, json={})
        else:
            route.continue_()

    laptop, tablet, polls = screens.laptop(**STILL), screens.device(**STILL), count()
    for device in (laptop, tablet):
        device.route_web_socket("**/socket*", lambda socket: socket.close(code=1000))
    tablet.route("**/socket?*", every_other_poll_reaches_the_wrong_process)
    red = screens.tablet(stage, "red", context=tablet)
    red.evaluate("document.addEventListener('link', () => (window.wasLost = true))")
    preflight = preflight_of(live(screens.open(laptop, stage.links["host"])))
    expect(preflight.get_by_role("row").filter(has_text="Plain HTTP")).to_have_count(2)

    row = preflight.get_by_role("row", name="Red")
    expect(row).to_contain_text(" ms")
    key(row, "Identify").click()
    expect(red.locator("#identify")).to_be_visible()
    shows(red, stage.start("blind-bid"))
    lock_in(red, 7)
    expect(red.locator(".pick.played")).to_have_attribute("value", "7")
    until(lambda: stage.view()["seats"]["red"]["locked"])
    assert not red.evaluate("window.wasLost")

    stage.do("host", "renew", role="red")
    expect(red.locator(".pick")).to_have_count(0)


def test_a_socket_that_hangs_is_stood_in_for_until_it_works(screens, stage):
    preflight = preflight_of(screens.console(stage, **STILL))
    projector = screens.device(**STILL)
    projector.add_init_script(HANGING)
    overlay = screens.open(projector, stage.links["house"])
    expect(overlay.locator("html")).to_have_attribute("data-link", "up", **PROMISED)
    row = preflight.get_by_role("row", name="House overlay")
    expect(row).to_contain_text("Plain HTTP")

    overlay.evaluate("works = true; document.addEventListener('link', () => (wasLost = true))")
    expect(preflight).not_to_contain_text("HTTP")
    stage.start("blind-bid", "Mina", "Jun")
    expect(overlay.locator("#plates")).to_contain_text("Mina")
    assert (row.count(), overlay.evaluate("window.wasLost")) == (1, None)
