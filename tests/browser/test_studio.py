"""Branding, practice and the file for OBS, as a host and a guest use them."""

import pytest
from playwright.sync_api import expect

from tests.browser import looks
from tests.browser.screens import Screens, live
from tests.console.samples import opened, plain
from tests.support.api import Stage
from tests.support.servers import Server

pytestmark = pytest.mark.once

PHONE = (360, 740)
STILL = {"reduced_motion": "reduce"}


def picture(content):
    return {"name": "picture.png", "mimeType": "image/png", "buffer": content}


def is_sound(page):
    assert looks.violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def as_host(server, stage_id):
    return Stage(server.api, {"id": stage_id, "links": {}, "keys": {}})


def test_a_host_brands_a_stage_and_its_overlay_follows(screens, stage, tmp_path):
    name = looks.AWKWARD_NAMES[0][1]
    stage.start(red=name)
    overlay = screens.overlay(stage, **STILL)
    page = screens.open(screens.laptop(**STILL), f"/stages/{stage.id}/branding/")

    page.get_by_label("Title", exact=True).fill("The Winter Cup")
    page.get_by_label("Accent colour", exact=True).fill("#001f5b")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("too dark to read")).to_be_visible()
    expect(overlay.locator("#eyebrow")).to_contain_text("The Winter Cup")

    logo = page.get_by_label("Picture for the logo")
    (heavy := tmp_path / "heavy.png").write_bytes(bytes(30 * 1024 * 1024 + 1))
    logo.set_input_files(heavy)
    assert "over 30 MB" in logo.evaluate("(input) => input.validationMessage")
    logo.set_input_files(picture(plain()))
    page.get_by_role("button", name="Upload the logo").click()
    expect(overlay.locator("#eyebrow img")).to_have_js_property("naturalWidth", 40)

    page.get_by_label("Photo", exact=True).set_input_files(picture(plain(size=(50, 50))))
    page.get_by_role("button", name="Upload the photo").click()
    expect(overlay.locator(".plate.red img")).to_have_js_property("naturalWidth", 50)
    expect(page.locator(".gallery")).to_contain_text(name)
    is_sound(page)

    page.locator(".gallery li", has_text=name).get_by_role("button", name="Remove").click()
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(overlay.locator(".plate.red img")).to_have_count(0)


def test_one_click_plays_the_bot_and_another_plays_it_again(screens, server):
    page = screens.open(screens.laptop(**STILL), "/")
    is_sound(page)
    page.get_by_role("group", name="Blind Bid").get_by_role("button", name="Hard").click()
    looks.hurry(live(page)).get_by_role("button", name="Card 13").click()
    table = as_host(server, page.url.split("/")[-3])
    expect(page.get_by_role("button", name="Next")).to_be_visible()
    assert len(table.view()["history"]) == 1

    table.do("host", "forfeit", seat="blue")
    page.get_by_role("button", name="Play again").click()
    expect(page.get_by_role("button", name="Card 13")).to_be_enabled()

    table.do("host", "abandon")
    page.get_by_role("link", name="Another game").click()
    expect(page.get_by_role("heading", name="Try it in a minute")).to_be_visible()


def test_one_click_shows_two_bots_playing_and_another_shows_it_again(screens, server):
    page = screens.open(screens.laptop(**STILL), "/")
    page.get_by_role("button", name="Watch a demonstration").last.click()
    expect(looks.hurry(live(page)).locator(".plate.blue").first).to_contain_text("Hard Bot")
    page.wait_for_selector("#scene [data-moment=verdict]", state="attached")
    again = page.get_by_role("button", name="Watch again")
    expect(again).to_be_hidden()

    console = page.get_by_role("link", name="Open its console").get_attribute("href")
    table = as_host(server, console.split("/")[-2])
    first = table.do("host", "forfeit", seat="red")["match"]
    expect(again).to_be_visible()
    assert looks.violations(page) == []
    with page.expect_navigation():
        again.click()
    assert table.do("host", "abandon")["match"] != first


def test_a_guest_plays_by_the_link_until_the_host_closes_practice(screens, server):
    door = screens.open(screens.laptop(**STILL), "/")
    door.get_by_role("link", name="Practice for guests").click()
    door.get_by_role("button", name="Open practice to guests").click()
    expect(door.get_by_role("img", name="QR code for guests")).to_be_visible()
    is_sound(door)

    phone = screens.device(PHONE, is_mobile=True, has_touch=True, **STILL)
    guest = screens.open(phone, door.get_by_role("textbox").input_value())
    assert looks.faults(guest) == looks.violations(guest) == []
    guest.get_by_role("group", name="Blind Bet").get_by_role("button", name="Easy").tap()
    expect(looks.hurry(live(guest)).locator("#plates")).to_contain_text("Easy Bot")

    as_host(server, guest.url.split("/")[-3]).do("host", "forfeit", seat="red")
    expect(guest.get_by_role("button", name="Play again")).to_be_visible()
    assert looks.faults(guest) == looks.violations(guest) == []

    door.get_by_role("button", name="Close practice").click()
    door.get_by_role("dialog").get_by_role("button", name="Close practice").click()
    expect(guest.get_by_role("heading", name="Practice is over")).to_be_visible()


def test_the_file_for_obs_is_transparent_until_a_server_starts_after_it(browser, tmp_path):
    with Server(tmp_path) as server, Screens(browser, server) as screens:
        stage = server.api.stage("</script> & co")
        stage.start(red="Mina")
        console = screens.console(stage)
        console.get_by_role("button", name="Links").click()
        console.get_by_role("button", name="Mixers").click()
        with console.expect_download() as download:
            console.get_by_role("link", name="Lower third").click()
        file = tmp_path / download.value.suggested_filename
        download.value.save_as(file)
        console.close()
        server.process.stop()

        source = screens.device().new_page()
        with source.expect_event("requestfailed"):
            source.goto(file.as_uri())
        waiting = opened(source.screenshot(omit_background=True))
        assert waiting.getchannel("A").getextrema() == (0, 0)

        server.start()
        expect(live(source).locator("html.lower .plate.red")).to_contain_text("Mina")
