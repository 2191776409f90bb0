"""A tablet as its contestant handles it."""

from playwright.sync_api import expect

from tests.browser import looks
from tests.browser.screens import HOST_NAME, PHONE, SIDEWAYS_PHONE, TABLET, live
from tests.support.sockets import Visitor

LEAST_TARGET = 56
LEAST_WITH_TWO_HANDS_ON_A_SMALL_PHONE = 44
LEAST_CARD = 30

_SMALL_TARGETS = """least => [...document.querySelectorAll("button, a, input")]
  .filter((each) => each.checkVisibility({ visibilityProperty: true }))
  .map((each) => [each, each.getBoundingClientRect()])
  .filter(([each, box]) => Math.min(each.offsetWidth, each.offsetHeight) < least
    || box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight)
  .map(([each]) => `${each.textContent.trim()} is small or off the screen`)"""

_SMALL_CARDS = """least => [...document.querySelectorAll("#table .picked .slot")]
  .filter((each) => each.checkVisibility({ visibilityProperty: true }) && each.offsetWidth < least)
  .map((each) => `a card on the table is ${each.offsetWidth} px wide`)"""


def seated(screens, stage, role, size=TABLET, **options):
    """Already paired, with instant scenes and nothing moving: the cheapest tablet to draw."""
    visitor = Visitor().take_seat(stage.do("host", "invite", role=role)["link"])
    cookie = next(each for each in visitor.jar if each.path.startswith("/play/"))
    device = screens.device(size, reduced_motion="reduce", **options)
    device.add_cookies(
        [{"name": cookie.name, "value": cookie.value, "domain": HOST_NAME, "path": cookie.path}]
    )
    return looks.hurry(live(screens.open(device, cookie.path)))


def key(page, name):
    return page.get_by_role("button", name=name, exact=True)


def shows(tablet, view):
    """Wait for the tablet to have that decision, since a tap on an earlier one is refused."""
    expect(tablet.locator("[data-prompt]")).to_have_attribute("data-prompt", view["prompt"])


def lock_in(page, card):
    key(page, f"Card {card}").click()
    page.get_by_role("button", name="Lock in").click()


def order_of(hand):
    return hand.locator(".pick").evaluate_all("picks => picks.map((pick) => Number(pick.value))")


def face_up(within):
    """The numbers that someone looking over a shoulder could read."""
    return within.locator(".face").evaluate_all("""faces => faces
      .filter((face) => !getComputedStyle(face).getPropertyValue("--turn").includes("180"))
      .map((face) => Number(face.textContent))""")


def faults_at(page, sizes):
    found = []
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        is_cramped = (width, height) in (PHONE, SIDEWAYS_PHONE) and page.locator(".half").count()
        least = LEAST_WITH_TWO_HANDS_ON_A_SMALL_PHONE if is_cramped else LEAST_TARGET
        here = looks.faults(page) + page.evaluate(_SMALL_TARGETS, least)
        here += page.evaluate(_SMALL_CARDS, LEAST_CARD)
        found += [f"{width}x{height}: {fault}" for fault in here]
    return found


class Fingers:
    """Real touches, as Chromium's own input: any number of them at once."""

    def __init__(self, page):
        self.session = page.context.new_cdp_session(page)
        self.points = {}

    def press(self, finger, target):
        self._place("touchStart", finger, target)

    def slide(self, finger, target):
        self._place("touchMove", finger, target)

    def lift(self, finger):
        self._send("touchEnd", [self.points.pop(finger)])

    def cancel(self):
        self.points.clear()
        self._send("touchCancel", [])

    def _place(self, kind, finger, target):
        box = target.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.points[finger] = {"id": finger, "x": x, "y": y}
        self._send(kind, list(self.points.values()))

    def _send(self, kind, points):
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
