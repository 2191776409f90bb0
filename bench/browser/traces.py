"""Chromium's own record of when frames reached the screen."""

import json
from contextlib import contextmanager

CATEGORIES = [
    "blink.user_timing",
    "devtools.timeline",
    "disabled-by-default-devtools.timeline.frame",
    "disabled-by-default-display.framedisplayed",
]


class Trace:
    """Times are in microseconds, as Chromium gives them."""

    events: list[dict]

    def named(self, name: str, phase: str) -> list[dict]:
        return [each for each in self.events if (each["name"], each["ph"]) == (name, phase)]

    def marks(self, name: str) -> list[int]:
        """When the page called `performance.mark(name)`."""
        return [mark["ts"] for mark in self.named(name, "I")]

    def shown(self, changed: int) -> int:
        """When the first frame that was drawn after that time was presented."""
        drawn = min(e["ts"] for e in self.named("AnimationFrame::Render", "b") if e["ts"] > changed)
        frames = self.named("AnimationFrame", "b")
        began = max(frame["ts"] for frame in frames if frame["ts"] <= drawn)
        ids = {frame["args"]["id"] for frame in frames if frame["ts"] >= began}
        presentations = self.named("AnimationFrame::Presentation", "n")
        return min(each["ts"] for each in presentations if each["args"]["id"] in ids)

    def presented(self, since: int, until: int) -> int:
        """How many frames reached the display."""
        return sum(
            since <= each["ts"] < until for each in self.named("Display::FrameDisplayed", "I")
        )

    def due(self, since: int, until: int) -> int:
        """How many refreshes of the display had something new to show, whether or not they did."""
        events = [
            each for each in self.named("PipelineReporter", "b") if since <= each["ts"] < until
        ]
        reports = [event["args"]["frame_reporter"] for event in events]
        # The page's thread and the compositor's can each report on one refresh.
        return len(
            {r["frame_sequence"] for r in reports if r["state"] != "STATE_NO_UPDATE_DESIRED"}
        )


@contextmanager
def traced(page):
    """The trace has its events once the block has ended."""
    browser, trace = page.context.browser, Trace()
    browser.start_tracing(page=page, categories=CATEGORIES)
    try:
        yield trace
    finally:
        trace.events = json.loads(browser.stop_tracing())["traceEvents"]
