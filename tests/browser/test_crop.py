"""A host moves the crop of a photo, and the overlay follows."""

from base64 import b64decode
from random import Random

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser import looks
from tests.console.samples import face_in, opened, portrait, saved

pytestmark = pytest.mark.once

STILL = {"reduced_motion": "reduce"}


@pytest.fixture
def name(request):
    """The server is shared, and a photo stays with its name."""
    return request.node.name[-60:]


def cropping(screens, stage, name, picture=None, **device):
    """The page of the contestant in Red's seat, reached after uploading their photo."""
    stage.set_up(red=name)
    page = screens.open(screens.laptop(**STILL, **device), f"/stages/{stage.id}/branding/")
    file = picture or {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": saved(portrait())}
    page.get_by_label("Photo", exact=True).set_input_files(file)
    page.get_by_role("button", name="Upload the photo").click()
    page.locator(".gallery li", has_text=name).get_by_role("link", name="Crop").click()
    expect(page.locator(".frame")).to_be_visible()
    return page


def face_on(picture):
    """Where the face is, in shares of the picture's side."""
    return [edge / picture.width for edge in face_in(picture).getbbox()]


def previewed(page):
    source = page.locator(".previews > img").get_attribute("src")
    return face_on(opened(b64decode(source.partition(",")[2])))


def on_screen(overlay, selector):
    image = overlay.locator(selector)
    image.evaluate("image => image.decode()")
    return opened(looks.at_rest(overlay).locator(selector).screenshot())


def middle_of(page):
    page.locator(".frame").scroll_into_view_if_needed()
    box = page.locator(".frame").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_every_shape_shows_the_whole_face_of_a_tall_portrait(screens, stage, name):
    cropping(screens, stage, name)
    overlay = looks.hurry(screens.overlay(stage, size=(1920, 1080), **STILL))
    whole = face_in(portrait()).histogram()[255] / 360**2
    for selector, border, action in [
        (".red .portrait img", 16, {"type_": "start"}),
        ("#plates .red img", 0, {"type_": "forfeit", "seat": "blue"}),
        (".medal img", 0, None),
    ]:
        picture = on_screen(overlay, selector)
        share = face_in(picture).histogram()[255] / (picture.width - border) ** 2
        assert share == pytest.approx(whole, rel=0.06), selector
        if action:
            stage.do("host", action.pop("type_"), **action)


def test_the_room_sees_what_the_mouse_and_the_keyboard_chose(screens, stage, name):
    page = cropping(screens, stage, name)
    overlay = looks.hurry(screens.overlay(stage, size=(1920, 1080), **STILL))
    stage.do("host", "start")
    assert looks.violations(page) == []
    expect(page.get_by_label("Left and right")).to_be_disabled()

    page.get_by_label("Zoom").fill("200")
    x, y = middle_of(page)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 12, y - 500, steps=3)
    page.mouse.up()
    page.mouse.move(x, y)
    # The table is 384 px for the photo's 640, so the square of 180 went 20 to the right.
    dragged = previewed(page)
    assert dragged == pytest.approx([24 / 180, 45 / 180, 116 / 180, 160 / 180], abs=0.02)

    for _ in range(5):
        page.get_by_label("Up and down").press("ArrowRight")
    chosen = previewed(page)
    assert chosen[1] == pytest.approx(dragged[1] - 0.05 * 460 / 180, abs=0.02)

    page.get_by_role("button", name="Keep this crop").click()
    expect(overlay.locator("#plates .red img")).to_have_js_property("naturalWidth", 180)
    assert face_on(on_screen(overlay, "#plates .red img")) == pytest.approx(chosen, abs=0.03)
    expect(page.get_by_role("status")).to_contain_text("Saved.")
    expect(page.locator(".frame")).to_be_visible()
    assert previewed(page) == chosen

    page.get_by_role("button", name="Remove the photo").click()
    page.locator("#confirm-yes").click()
    expect(overlay.locator("#plates .red img")).to_have_count(0)


def test_a_finger_moves_the_crop_of_a_phones_heavy_photo(screens, stage, name, tmp_path):
    grain = Image.frombytes("L", (1024, 1020), Random(1).randbytes(1024 * 1020))
    photo = Image.new("L", (6144, 8160))
    for n in range(48):
        photo.paste(grain, (n % 6 * 1024, n // 6 * 1020))
    photo.save(heavy := tmp_path / "me.jpg", quality=70)
    assert heavy.stat().st_size > 25 * 10**6
    page = cropping(screens, stage, name, heavy, size=(360, 740), has_touch=True)
    page.get_by_label("Up and down").fill("0")

    (x, y), finger = middle_of(page), page.context.new_cdp_session(page)
    for kind, points in [("Start", [y]), ("Move", [y + 40]), ("Move", [y + 120]), ("End", [])]:
        touches = [{"x": x, "y": each} for each in points]
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    expect(page.get_by_label("Up and down")).to_have_value("100")
    assert looks.violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
