"""What real devices report differently from a desktop's Chromium, acted out in Chromium."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser import looks
from tests.browser.screens import live, module
from tests.browser.tablets import Fingers, face_up, seated
from tests.browser.test_studio_sound import until

pytestmark = pytest.mark.once

APPLE, GOOGLE = "Apple Computer, Inc.", "Google Inc."

# A press's pointerType, width and pressure, and whether it can hold.
PRESSES = {
    APPLE: {
        "a finger": ("touch", 41.7, 0, True),
        "a Pencil": ("pen", 0.5, 0.08, True),
        "a trackpad": ("mouse", 1, 0, True),
        "VoiceOver": ("touch", 1 / 3, 0, False),
        "an older VoiceOver": ("touch", 0, 0, False),
    },
    GOOGLE: {
        "a finger": ("touch", 23, 0.5, True),
        "a finger on a panel that measures nothing": ("touch", 0, 0, True),
        "a finger on a panel that measures too little": ("touch", 0.4, 1, True),
        "a mouse": ("mouse", 1, 0.5, True),
        "TalkBack": ("mouse", 1, 0, False),
    },
}
IS_FINGER = f"""async ([pointerType, width, pressure]) => {{
  const {{ isFinger }} = await {module("tablet/pointers.js")};
  return isFinger(new PointerEvent("pointerdown", {{ pointerType, width, pressure }}));
}}"""

# Each system as its browser names it, and whether the house link there is a guest's.
TOUCHSCREENS = {
    "Windows NT 10.0; Win64; x64": False,
    "X11; CrOS x86_64 14541.0.0": False,
    "iPhone; CPU iPhone OS 16_0 like Mac OS X": True,
    "Macintosh; Intel Mac OS X 10_15_7": True,  # an iPad
    "Linux; Android 10; K": True,
}


@pytest.mark.parametrize("vendor", PRESSES)
def test_a_finger_is_told_from_a_screen_reader(screens, vendor):
    device = screens.device()
    device.add_init_script(f"Object.defineProperty(navigator, 'vendor', {{ value: {vendor!r} }})")
    page = screens.open(device, "/join")
    for name, (*press, can_hold) in PRESSES[vendor].items():
        assert page.evaluate(IS_FINGER, press) is can_hold, name


def test_a_touch_with_no_width_sees_the_hand_before_it_bids(screens, stage):
    stage.do("host", "privacy")
    page = seated(screens, stage, "red", has_touch=True)
    page.evaluate("Object.defineProperty(PointerEvent.prototype, 'width', { value: 0 }) && 0")
    stage.start("blind-bid")
    hand, fingers = page.locator(".hand"), Fingers(page)
    hand.locator(".pick[value='13']").tap(trial=True)
    fingers.press(0, hand.locator(".pick[value='13']"))
    expect(hand).to_contain_class("held")
    assert sorted(face_up(hand)) == list(range(1, 14))


@pytest.mark.parametrize(("system", "is_viewer"), TOUCHSCREENS.items())
def test_a_touchscreen_laptop_is_not_taken_for_a_guests_phone(screens, stage, system, is_viewer):
    page = screens.device(has_touch=True, user_agent=f"Mozilla/5.0 ({system})").new_page()
    with page.expect_websocket() as socket:
        page.goto(stage.path("house"))
    assert live(page).evaluate("matchMedia('(pointer: coarse)').matches")
    assert parse_qs(urlsplit(socket.value.url).query)["viewer"] == [str(int(is_viewer))]
    if not is_viewer:
        until(page, "performance.getEntries().some(({ name }) => name.endsWith('/cues.js'))")


def test_names_are_fitted_again_when_the_font_comes_with_no_event(screens, stage):
    stage.start("blind-bid", "Maximiliana Wolfeschlegel")
    device, held = screens.device(reduced_motion="reduce"), []
    device.add_init_script("document.fonts.addEventListener = () => {}")
    device.route("**/*.ttf", lambda route: held.append(route))
    page = device.new_page()
    page.goto(stage.path("house"), wait_until="domcontentloaded")
    name = live(page).locator("#plates .red .fit").first
    in_the_fallback = name.get_attribute("style")
    for route in held:
        route.continue_()
    expect(name).not_to_have_attribute("style", in_the_fallback)
    assert looks.faults(page) == []
