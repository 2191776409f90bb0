"""Screens that are used before their scripts have come, or whose files are lost on the way."""

import re
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.browser.tablets import key, seated
from tests.support.processes import ROOT

pytestmark = pytest.mark.once

LOCK_IN_AT_FIRST_SIGHT = """() => new MutationObserver((changes, observer) => {
  const card = document.querySelector("#stand-in [type=password]");
  if (!card) return;
  observer.disconnect();
  card.value = 7;
  card.form.requestSubmit();
}).observe(document.body, { childList: true, subtree: true })"""


def test_a_pick_that_is_entered_the_moment_its_form_shows_is_played(screens, stage):
    stage.start("blind-bid")
    page = screens.console(stage)
    page.evaluate(LOCK_IN_AT_FIRST_SIGHT)
    with page.expect_response("**/actions/stand_in*"):
        key(page, "Stand in").click()
    assert stage.view("red")["seats"]["red"]["played"] == 7


def test_no_form_of_htmxs_can_put_its_fields_in_the_address():
    pages = [path.read_text("utf-8") for path in ROOT.glob("templates/**/*.html")]
    forms = [form for page in pages for form in re.findall(r"<form[^>]*hx-post[^>]*", page)]
    assert forms
    assert [form for form in forms if 'method="dialog"' not in form] == []


def test_names_that_are_sent_before_the_scripts_have_come_stay_in_their_form(screens):
    page, held = screens.laptop().new_page(), []
    page.route("**/htmx*.js", lambda route: held.append(route))
    with page.expect_request("**/htmx*.js"):
        page.goto("/roster/", wait_until="commit")
    page.get_by_label("Names", exact=True).fill("Ana\nBen")
    key(page, "Preview the names").press("Enter")

    held.pop().continue_()
    key(page, "Preview the names").click()
    expect(page.locator("#preview")).to_contain_text("Ben")
    assert page.url.endswith("/roster/")


def test_a_button_that_asks_first_takes_no_tap_until_it_can_ask(screens, stage):
    page, held = screens.open(screens.laptop(), "/hosts/"), []
    page.get_by_label("Name", exact=True).fill(f"Sora {stage.id}")
    key(page, "Add the host").click()
    turn_off = key(page.get_by_role("row", name=f"Sora {stage.id}"), "Turn off")
    expect(turn_off).to_be_visible()
    page.wait_for_load_state()

    page.route("**/console/page.js", lambda route: held.append(route))
    with page.expect_request("**/console/page.js"):
        page.goto("/hosts/", wait_until="commit")
    expect(turn_off).to_have_css("pointer-events", "none")
    held.pop().continue_()
    turn_off.click()
    expect(page.locator("#confirm")).to_be_visible()


@pytest.mark.parametrize(
    ("role", "lost"),
    [("red", "tablet/tablet.js"), ("house", "overlay/overlay.js"), ("host", "set/set.css")],
)
def test_a_screen_that_lost_a_file_on_the_way_loads_itself_again(screens, stage, role, lost):
    if role == "red":
        page = seated(screens, stage, role)
    else:
        page = screens.console(stage) if role == "host" else screens.overlay(stage)
    page.route(f"**/static/*/{lost}", lambda route: route.abort(), times=1)
    loads = count(1)
    with page.expect_event("framenavigated", lambda frame: next(loads) == 2):
        page.evaluate("location.reload()")
    expect(page.locator("html")).to_have_attribute("data-link", "up")
