"""The overlay at 1080p, from the last card of a turn to the end of its scene."""

from bench.browser.matches import start
from bench.browser.traces import traced
from tests.browser.looks import at_rest
from tests.browser.screens import Screens

FULL_HD, HERTZ = (1920, 1080), 60

# Asking the page again and again whether it has ended would cost it frames.
LISTEN = """() => {
  addEventListener("frame", () => performance.mark("began"), { capture: true, once: true });
  window.ended = new Promise((resolve) => document.addEventListener("moment", ({ detail }) => {
    if (detail.name === "settled") setTimeout(resolve, detail.ms);
  })).then(() => void performance.mark("ended"));
}"""


def reveals(browser, server, game: str, turns: int):
    """Only while something moves: a picture that stands still needs no frames."""
    counts = []
    with Screens(browser, server) as screens:
        stage = server.api.stage()
        page = screens.overlay(stage, size=FULL_HD)
        start(stage, game, page)
        for turn in range(1, turns + 1):
            if opener := stage.view().get("to_act"):
                stage.do(opener, "bet", amount=3)
                stage.do("blue" if opener == "red" else "red", "call")
            stage.do("red", "play", card=turn)
            page.wait_for_selector("#table .red .picked .card")
            at_rest(page).evaluate(LISTEN)
            with traced(page) as trace:
                stage.do("blue", "play", card=turn + 1)
                page.evaluate("ended")
            scene = *trace.marks("began"), *trace.marks("ended")
            counts.append((trace.presented(*scene), trace.due(*scene)))
            stage.do("host", "next")
            page.wait_for_selector("#table .blue .picked .card", state="detached")

    presented, due = map(sum, zip(*counts, strict=True))
    worst = min(HERTZ * shown / wanted for shown, wanted in counts)
    yield (
        f"a reveal has {HERTZ * presented / due:.1f} frames a second ({presented} of {due});"
        f" the worst of {turns}, {worst:.1f}"
    )
