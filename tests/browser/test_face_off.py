"""Two people on one device, with real touches."""

import pytest
from playwright.sync_api import expect

from tests.browser import looks
from tests.browser.screens import PHONE, SIDEWAYS_PHONE
from tests.browser.tablets import Fingers, face_up, key, order_of, seated

pytestmark = pytest.mark.once

ALL = list(range(1, 14))
RED, BLUE = 0, 1


class Device:
    def __init__(self, page):
        self.page, self.fingers = page, Fingers(page)
        self.red, self.blue = page.locator("#red-moves"), page.locator("#blue-moves")

    def dealt(self):
        card(self.red, 13).click(trial=True)
        looks.at_rest(self.page)

    def hold(self, finger, hand, number):
        self.fingers.press(finger, card(hand, number))
        expect(hand.locator(".hand")).to_contain_class("held")

    def bids(self):
        expect(key(self.red, "Next")).to_be_visible()
        return face_up(self.page.locator("#table .picked"))


def card(hand, number):
    return hand.locator(f".pick[value='{number}']")


@pytest.fixture
def device(screens, stage):
    made = Device(seated(screens, stage, "table", size=(768, 1024), has_touch=True))
    stage.start("blind-bid", face_off=True)
    made.dealt()
    return made


def test_both_hold_at_once_and_one_bid_leaves_the_others_hold_alone(device):
    red, blue, fingers = device.red, device.blue, device.fingers
    assert face_up(red) == face_up(blue) == []
    device.hold(RED, red, 1)
    assert (sorted(face_up(red)), face_up(blue)) == (ALL, [])
    device.hold(BLUE, blue, 2)
    fingers.slide(RED, card(red, 9))
    fingers.slide(BLUE, card(blue, 4))
    expect(red.locator(".under")).to_have_attribute("value", "9")
    expect(blue.locator(".under")).to_have_attribute("value", "4")

    fingers.lift(RED)
    expect(device.page.locator("#table .red .picked .card")).to_have_text("")
    assert (face_up(red), sorted(face_up(blue))) == ([], ALL)
    fingers.slide(BLUE, card(blue, 12))
    fingers.lift(BLUE)
    assert device.bids() == [9, 12]


def test_sliding_off_or_an_interrupted_touch_bids_nothing(device):
    red, fingers = device.red, device.fingers
    device.page.evaluate("passes = 0; document.addEventListener('pass', () => passes++)")
    device.hold(RED, red, 1)
    fingers.slide(RED, card(red, 2))
    fingers.slide(RED, card(device.blue, 3))
    fingers.lift(RED)
    device.hold(RED, red, 4)
    fingers.cancel()
    expect(red.locator(".held, .under")).to_have_count(0)
    assert device.page.evaluate("passes") == 3

    card(red, 5).tap()
    card(device.blue, 6).tap()
    assert device.bids() == [5, 6]


def test_a_quick_tap_bids_unseen_and_the_next_round_has_a_new_order(device):
    before = [number for number in order_of(device.red) if number != 5]
    # Stopped timers make the tap quick, however busy this machine is.
    device.page.evaluate("() => { timer = setTimeout; setTimeout = () => 0 }")
    device.fingers.press(RED, card(device.red, 5))
    assert face_up(device.red) == []
    device.page.evaluate("() => { setTimeout = timer }")
    device.fingers.lift(RED)
    card(device.blue, 6).tap()
    assert device.bids() == [5, 6]
    key(device.blue, "Next").tap()
    device.dealt()
    after = order_of(device.red)
    assert before != after != sorted(after) == sorted(before)


def test_a_keyboard_shows_a_hand_on_request_and_bids_from_it(device):
    for hand, number in ((device.red, 3), (device.blue, 8)):
        expect(key(hand, "Hidden card")).to_have_count(13)
        key(hand, "Show and speak my cards").press("Enter")
        assert sorted(face_up(hand)) == ALL
        device.page.keyboard.press("Tab")
        for _ in range(order_of(hand).index(number)):
            device.page.keyboard.press("ArrowRight")
        expect(key(hand, f"Card {number}")).to_be_focused()
        device.page.keyboard.press("Enter")
    assert device.bids() == [3, 8]


def test_blues_half_is_upside_down_and_a_phone_opens_the_tracker_on_request(device):
    expect(device.page.locator(".half.blue")).to_have_css("transform", "matrix(-1, 0, 0, -1, 0, 0)")
    device.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    tracker = device.page.locator("#red-tracker")
    expect(tracker).to_be_hidden()
    key(device.page.locator("#red-tools"), "Tracker").tap()
    expect(tracker).to_be_visible()
    for width, height in PHONE, SIDEWAYS_PHONE:
        device.page.set_viewport_size({"width": width, "height": height})
        room, taken = tracker.bounding_box(), tracker.locator(".tracker").bounding_box()
        assert taken["width"] <= room["width"]
        assert taken["height"] <= room["height"]
