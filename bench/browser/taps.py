"""A contestant's taps on a slow tablet, over a slow link."""

import time
from statistics import median

from bench.browser.matches import start
from bench.browser.traces import traced
from tests.browser.looks import at_rest
from tests.browser.screens import Screens
from tests.browser.tablets import Fingers, key
from tests.support.wifi import WiFi

SLOWDOWN, ROUND_TRIP = 4, 0.15
HELD_SECONDS = 0.06
UNDISTURBED_SECONDS = 0.8
"""After a tap, since Playwright's questions run on the page's own slow thread."""

MARKS = """() => {
  addEventListener("click", ({ timeStamp }) => {
    performance.mark("lifted", { startTime: timeStamp });
    performance.mark("clicked");
  }, true);
  document.addEventListener("htmx:beforeSend", () => performance.mark("sent"));
  moves.addEventListener("swapped", () => performance.mark("confirmed"));
}"""


def taps(browser, server, game: str, turns: int):
    with WiFi(server, ROUND_TRIP) as wifi, Screens(browser, wifi) as screens:
        stage = server.api.stage()
        page = screens.tablet(stage, "red", has_touch=True)
        start(stage, game, page)
        page.evaluate(MARKS)
        fingers = Fingers(page)
        fingers.session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        with traced(page) as trace:
            for turn in range(1, turns + 1):
                for control in _turn(stage, page, turn):
                    _tap(fingers, control)
            at_rest(page)

    lifted = trace.marks("lifted")
    clicks = zip(lifted, trace.marks("clicked"), strict=True)
    yield _line("a tap shows", [trace.shown(clicked) - lift for lift, clicked in clicks])
    waits = []
    for sent in trace.marks("sent"):
        confirmed = min(mark for mark in trace.marks("confirmed") if mark > sent)
        waits.append(trace.shown(confirmed) - max(lift for lift in lifted if lift < sent))
    yield _line("a tap is confirmed", waits)


def _turn(stage, page, turn: int):
    """Red's controls in order. Blue plays first in every other turn, so Red's lock reveals."""
    if opener := stage.view().get("to_act"):
        if opener == "blue":
            stage.do("blue", "bet", amount=1)
        yield page.locator(".choice > .main").first
        if opener == "red":
            stage.do("blue", "call")
    if turn % 2:
        stage.do("blue", "play", card=turn + 1)
    yield key(page, f"Card {turn}")
    yield page.get_by_role("button", name="Lock in")
    if not turn % 2:
        stage.do("blue", "play", card=turn - 1)
    yield page.locator("[data-anyones] button")


def _tap(fingers: Fingers, control) -> None:
    control.wait_for()
    time.sleep(ROUND_TRIP)  # for Blue's last move to arrive
    at_rest(control.page).wait_for_selector("html:not(.dealing)", state="attached")
    fingers.press(0, control)
    time.sleep(HELD_SECONDS)
    fingers.lift(0)
    time.sleep(UNDISTURBED_SECONDS)
    control.page.wait_for_selector("[data-sent]", state="detached")


def _line(what: str, waits: list[int]) -> str:
    middle, worst = median(waits) / 1000, max(waits) / 1000
    return f"{what} after {middle:.0f} ms; the slowest of {len(waits)}, {worst:.0f} ms"
